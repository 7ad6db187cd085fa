package load

import (
	"maps"
	"slices"
	"strings"

	"loremaster/generator/internal/advice"
	"loremaster/generator/internal/decode"
	"loremaster/generator/internal/document"
	"loremaster/generator/problem"
	"loremaster/rules/book"
	"loremaster/rules/names"
)

// recordKeys is what a page that is a record may say of it, besides its fields and its aliases.
var recordKeys = []string{"id", "name", "nicknames", "replaces", "section", "origin"}

// wantsText adds the keys of records to the front matter whose values are read as they are written, so that 007 is not 7.
func (own *ownKinds) wantsText(name string) bool {
	switch {
	case decode.Find(frontKeys, name) != nil:
		return wantsText(name)
	case len(own.shapes) > 0 && (name == "kind" || slices.Contains(recordKeys, name)):
		return true
	}
	return slices.ContainsFunc(own.shapes, func(shape *decode.Shape) bool { return shape.KeyFor(name) != "" })
}

// takeRecord returns the record of a page whose front matter names a declared kind, and takes its keys out of that front matter.
// Its text and its name are the page's, and so are left to package site, as is its id if it gives none.
func (own *ownKinds) takeRecord(front document.FrontMatter, source *problem.Source, problems *problem.List) *Record {
	shape := own.shapeNamed(front, problems)
	if shape == nil {
		return nil
	}
	values := takeValues(front, shape)
	name, hasName := values["name"]
	if hasName && front.Values["title"] == nil {
		front.Values["title"] = name
	}
	_, hasID := values["id"]
	values["name"] = "page"
	decoder := &decode.Decoder{Places: front, Problems: problems}
	item := decoder.Item(values, shape)
	decoder.CheckIDs(&item.Meta)
	if decoder.Broken() {
		return nil
	}
	if !hasID {
		item.ID = ""
	}
	place := func(key string, offset int) problem.Place {
		if key == "id" && !hasID {
			key = "title"
		}
		return decoder.Places.Place(key, offset)
	}
	return &Record{Record: item, Raw: values, Source: source, Place: place}
}

// shapeNamed returns the kind that front matter names, or nil. In a site that declares none, kind is a key like any other.
func (own *ownKinds) shapeNamed(front document.FrontMatter, problems *problem.List) *decode.Shape {
	written, _ := front.Values["kind"].(string)
	if written == "" || len(own.Sound)+len(own.Lost) == 0 {
		return nil
	}
	delete(front.Values, "kind")
	id := strings.ToLower(strings.TrimSpace(written))
	for _, shape := range own.shapes {
		if shape.ID == id {
			return shape
		}
	}
	const unknown = "no [[kind]] has the id %q"
	switch near := names.Nearest(id, own.described.Names()); {
	case slices.Contains(own.Lost, id):
	case near == "" && front.Dashed: // other programs have their own uses for the key
		problems.Warn(front.ValuePlace("kind"), unknown+", so this page is not a record", advice.Clip(written))
		return nil
	default:
		problems.Add(front.ValuePlace("kind"), unknown, advice.Clip(written)).Suggest(near)
	}
	// Each of its fields would be reported too.
	maps.DeleteFunc(front.Values, func(key string, _ any) bool { return key != "title" })
	return nil
}

// takeValues moves a record's keys out of front matter. A field comes before the page's own key, as an item's weight does.
func takeValues(front document.FrontMatter, shape *decode.Shape) map[string]any {
	values := map[string]any{}
	for written, value := range front.Values {
		key := shape.KeyFor(written)
		isField := shape.Field(key) != nil
		isThePages := decode.Find(frontKeys, written) != nil || slices.Contains(foreignKeys, strings.ToLower(written))
		switch {
		case written == "title":
		case isField && (written == "description" || written == "draft"):
			values[written] = value
		case isField, slices.Contains(recordKeys, key), !isThePages && isMeantAsField(written, front.Dashed, shape):
			values[written] = value
			delete(front.Values, written)
		}
	}
	addOtherNames(values, front.Values["aliases"], shape)
	return values
}

// isMeantAsField reports whether an unknown key is a slip. Between --- lines an author may make up any key.
func isMeantAsField(written string, dashed bool, shape *decode.Shape) bool {
	return !dashed || shape.Field(names.Nearest(written, decode.Names(shape.Keys))) != nil
}

// addOtherNames sorts a page's aliases into former ids and, as Obsidian's are, other names.
// Hugo's are addresses, and are left to the page.
func addOtherNames(values map[string]any, aliases any, shape *decode.Shape) {
	if text, isText := values["nicknames"].(string); isText {
		values["nicknames"] = decode.SplitList(text)
	}
	listed, _ := aliases.([]any)
	for _, item := range listed {
		alias, _ := item.(string)
		key := "nicknames"
		if decode.IDFromName(alias, book.Kind(shape.ID)) == alias {
			key = "aliases"
		}
		if alias != "" && !strings.Contains(alias, "/") {
			earlier, _ := values[key].([]any)
			values[key] = append(earlier, alias)
		}
	}
}
