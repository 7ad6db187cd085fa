package datafile

import (
	"regexp"
	"slices"
	"strings"

	"loremaster/generator/internal/advice"
	"loremaster/generator/internal/decode"
	"loremaster/generator/internal/document"
	"loremaster/generator/internal/limit"
	"loremaster/generator/internal/tomltext"
	"loremaster/generator/problem"
	"loremaster/rules/book"
)

// Declared is what some files say of a site's own kinds. It must be known before any of their records can be read.
type Declared struct {
	// Sound holds the first declaration of each id, with only what it takes to read a record.
	Sound []*book.Declaration
	// Lost holds the ids of the declarations that have a mistake.
	// Their records are passed over, since it would be met again in each.
	Lost []string
}

var (
	declaresKinds = regexp.MustCompile(`^\s*\[\[?\s*["']?kind["']?\s*\]`)
	listsKinds    = regexp.MustCompile(`(?m)^\s*kind\s*=\s*\[`)
	idLine        = regexp.MustCompile(`(?m)^\s*id\s*=\s*\W?([\w-]+)`)
)

// Declarations finds the [[kind]] records of a file, and parses nothing else. Read reports their mistakes.
// taken holds the kinds that no site may declare.
func Declarations(text string, taken book.Descriptions) (found Declared) {
	if !strings.Contains(text, "kind") {
		return found
	}
	for rest := text; rest != ""; {
		stretch := rest[:tomltext.RecordLength(rest)]
		atTop := len(rest) == len(text)
		rest = rest[len(stretch):]
		if declaresKinds.MatchString(stretch) || atTop && listsKinds.MatchString(stretch) {
			found.read(strings.Clone(stretch), taken)
		}
	}
	return found
}

func (found *Declared) read(text string, taken book.Descriptions) {
	d := document.TOML(&problem.Source{Text: text}, new(problem.List))
	items, _ := d.Values["kind"].([]any)
	if id := idLine.FindStringSubmatch(text); items == nil && id != nil {
		found.Lost = append(found.Lost, id[1])
	}
	for _, item := range items {
		raw, _ := item.(map[string]any)
		if raw == nil {
			continue
		}
		var problems problem.List
		declared := new(book.Declaration)
		decoder := &decode.Decoder{Places: d, Problems: &problems, KeysLost: true}
		decoder.Struct(raw, declared, "kind")
		decoder.CheckIDs(&declared.Meta)
		switch {
		case isTaken(declared.ID, taken):
		case decoder.Broken() || !checkDeclaration(declared, d, taken, &problems):
			found.Lost = append(found.Lost, declared.ID, decode.AsID(declared.ID))
		default:
			found.Sound = append(found.Sound, &book.Declaration{Meta: book.Meta{ID: declared.ID}, Fields: declared.Fields})
		}
	}
}

// Add takes in what another file declares.
func (found *Declared) Add(more Declared) {
	for _, declared := range more.Sound {
		if !slices.ContainsFunc(found.Sound, func(first *book.Declaration) bool { return first.ID == declared.ID }) {
			found.Sound = append(found.Sound, declared)
		}
	}
	found.Lost = append(found.Lost, more.Lost...)
}

func isTaken(id string, taken book.Descriptions) bool {
	return id == defaultsKey || taken.Of(book.Kind(id)) != nil
}

var fieldKey = regexp.MustCompile(`^\pL[\pL\d_-]*$`)

// keptKeys says why no field may have each of these keys.
var keptKeys = map[string]string{
	"id":        "every record has an id already",
	"name":      "every record has a name already",
	"text":      "every record has a text already",
	"nicknames": "every record has nicknames already",
	"aliases":   "it holds a record's former ids",
	"replaces":  "it names the record whose place a house rule takes",
	"kind":      "it says which kind a page's record is",
}

// checkDeclaration reports what is wrong with a [[kind]], and whether records can be read by it.
func checkDeclaration(declared *book.Declaration, at decode.Places, taken book.Descriptions, problems *problem.List) bool {
	before := len(*problems)
	if isTaken(declared.ID, taken) {
		problems.Add(at.ValuePlace("id"), "every site has [[%s]] already; give your kind another id", declared.ID).
			Suggest("our-" + declared.ID)
	}
	if declared.Replaces != "" {
		problems.Add(at.KeyPlace("replaces"), "a kind cannot replace another; give replaces to each record that takes another's place")
	}
	if len(declared.Fields) > limit.Columns {
		problems.Add(at.KeyPlace("fields"), "this kind has too many fields; the limit is %d", limit.Columns)
		return false
	}
	for i := range declared.Fields {
		checkField(declared, &declared.Fields[i], document.Item("fields", i), at, problems)
	}
	return len(*problems) == before
}

func checkField(declared *book.Declaration, field *book.Field, path string, at decode.Places, problems *problem.List) {
	place := func(key string) problem.Place { return at.ValuePlace(document.Join(path, key)) }
	switch why := keptKeys[strings.ToLower(field.Key)]; {
	case why != "":
		problems.Add(place("key"), "a field cannot have the key %q: %s", field.Key, why).
			Note(problem.Place{}, `leave the field out, or give it another key; readers see only its name`)
	case len(field.Key) > limit.IDLength:
		problems.Add(place("key"), "this key has too many characters; the limit is %d", limit.IDLength)
	case !fieldKey.MatchString(field.Key):
		const notKey = "the key %q must start with a letter, and hold only letters, digits, hyphens and underscores"
		problems.Add(place("key"), notKey, advice.Clip(field.Key)).Suggest(decode.AsID(advice.Clip(field.Key)))
	case declared.Field(field.Key) != field:
		problems.Add(place("key"), "two fields have the key %q; change one", field.Key)
	}
	switch holds := field.Holds(); {
	case holds == book.ChoiceField && len(field.Values) == 0:
		problems.Add(place("type"), `a choice needs its values, as in values = ["cave", "wood"]`)
	case field.Values != nil && holds != book.ChoiceField && holds != book.ListField:
		problems.Add(place("values"), `only a choice or a list has values; give this field type = "choice"`)
	case field.Of != "" && holds != book.RecordField:
		problems.Add(place("kind"), `only a field with type = "record" has a kind; what a field holds goes in type`)
	}
	seen := map[string]bool{}
	for i, choice := range field.Choices() {
		folded := strings.ToLower(choice)
		if seen[folded] || strings.TrimSpace(choice) != choice || choice == "" {
			problems.Add(place(document.Item("values", i)), "the value %q is empty, has spaces around it or is given twice", choice)
		}
		seen[folded] = true
	}
}
