package render

import (
	"bytes"
	"html/template"
	"net/url"

	"loremaster/generator/site"
	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// kindMethods show the kinds that a site declares, and their records.
type kindMethods struct{ view *View }

// Stat is one field of a record, as its stat block shows it.
type Stat struct {
	Key, Name string
	Value     template.HTML
}

// StatBlock is the fields that a record gives, in the order of its kind.
type StatBlock struct {
	// Figures holds the numbers and the dice, and Traits all the rest.
	Figures, Traits []Stat
}

// StatBlock returns the fields of a record of a declared kind, or nil if it gives none.
func (k kindMethods) StatBlock() (*StatBlock, error) {
	item, ok := k.view.Record.(*book.Item)
	if !ok || len(item.Values) == 0 {
		return nil, nil
	}
	block := &StatBlock{}
	for i := range k.view.Described.Declared.Fields {
		field := &k.view.Described.Declared.Fields[i]
		if item.Values[field.Key] == nil {
			continue
		}
		value, err := k.Stat(field.Key)
		if err != nil {
			return nil, err
		}
		stat := Stat{Key: field.Key, Name: field.Label(), Value: value}
		if field.Holds() == book.NumberField || field.Holds() == book.DiceField {
			block.Figures = append(block.Figures, stat)
		} else {
			block.Traits = append(block.Traits, stat)
		}
	}
	return block, nil
}

// Stat is the value of one field, with its links and its dice ready to roll; or "" if the record does not give it.
func (k kindMethods) Stat(key string) (template.HTML, error) {
	item, ok := k.view.Record.(*book.Item)
	if !ok {
		return "", nil
	}
	field := k.view.Described.Declared.Field(key)
	if field == nil {
		return "", nil
	}
	return collect(func(out *bytes.Buffer) error {
		for i, words := range item.Texts(field) {
			if i > 0 {
				out.WriteString(", ")
			}
			if err := k.writeValue(out, field, i, words); err != nil {
				return err
			}
		}
		return nil
	})
}

// writeValue writes a field's value, or the item at an index of a list.
func (k kindMethods) writeValue(out *bytes.Buffer, field *book.Field, index int, words string) error {
	if text := k.view.FieldText(field, index); text != nil {
		return k.view.writeText(out, text)
	}
	page := k.view.page
	switch {
	case field.Holds() == book.RecordField:
		named := page.site.Record(words)
		out.WriteString(string(page.link(named, named.Title)))
	case field.Holds() == book.DiceField && rolls(words):
		writeLink(out, page.root+rollAddress(words), words)
	case field.Values != nil:
		query := url.Values{filterKey(field): {words}}
		writeLink(out, page.root+site.EscapePath(k.view.Described.Home)+"?"+query.Encode(), words)
	default:
		item, _ := k.view.Record.(*book.Item)
		out.WriteString(view.Escape(item.Words(page.site.Book, field)))
	}
	return nil
}

func writeLink(out *bytes.Buffer, address, label string) {
	write(out, `<a href="`, view.Escape(address), `">`, view.Escape(label), "</a>")
}

// rolls reports whether the value of a dice field has dice in it, as a fixed damage of 3 has not.
func rolls(expression string) bool {
	_, err := dice.Parse(expression)
	return err == nil
}

func rollAddress(expression string) string {
	return tool.Address("roll", tool.Query("dice", expression))
}

// OwnKinds returns the kinds that the site declares. The page of each lists its records.
func (k kindMethods) OwnKinds() []*View { return k.view.All("kind") }

// mostOnHomePage is how many generators the home page offers. The generate tool's menu has them all.
const mostOnHomePage = 12

// FirstGenerators returns the site's first few generators.
func (k kindMethods) FirstGenerators() []*View {
	all := k.view.All("generator")
	return all[:min(len(all), mostOnHomePage)]
}

// bodyTemplate names the template for a record's body. A game's is never that of a declared kind, whose id it may share.
func (k kindMethods) bodyTemplate() string {
	name := "records/" + string(k.view.Kind()) + ".html"
	isDeclared := k.view.Record != nil && k.view.Described.Declared != nil
	switch {
	case isDeclared && !k.view.Site().HasOwnTemplate(name):
		return "kinds/record.html"
	case k.view.hasTemplate(name):
		return name
	}
	return "records/default.html"
}
