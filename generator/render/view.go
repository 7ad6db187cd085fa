package render

import (
	"cmp"
	"html/template"
	"strconv"
	"strings"

	"loremaster/generator/site"
	"loremaster/rules/book"
	"loremaster/rules/view"
)

// View is what a template sees: an entry, as shown on the page being rendered.
// Its own methods show the entry and lead to others. Each further job has a type of its own, embedded in jobs.
type View struct {
	*site.Entry
	// Level is that of its heading: 1 on its own page, and more where it is embedded.
	Level int
	// Args holds a part's parameters.
	Args map[string]string

	jobs

	page *page
	// repeated is set unless this is where the page first shows the entry whole. Its ids are then left out.
	repeated bool
}

// jobs lies a level below Entry so that a template finds an entry's field, such as .Title, without searching each job first.
type jobs struct {
	listMethods
	questionMethods
	dataMethods
	toolMethods
	exampleMethods
	historyMethods
	equipmentMethods
	formationMethods
	sheetMethods
	kindMethods
}

// view returns a view of an entry on this page.
func (p *page) view(entry *site.Entry, level int) *View {
	v := &View{Entry: entry, Level: level, page: p}
	v.listMethods.view = v
	v.questionMethods.view = v
	v.dataMethods.view = v
	v.toolMethods.view = v
	v.exampleMethods.view = v
	v.historyMethods.view = v
	v.equipmentMethods.view = v
	v.formationMethods.view = v
	v.sheetMethods.view = v
	v.kindMethods.view = v
	return v
}

// Summary is the entry's own words on one line.
func (v *View) Summary() string { return v.page.site.Summary(v.Entry) }

// FirstSentence is the opening of the entry's summary.
func (v *View) FirstSentence() string { return strings.SplitAfterN(v.Summary(), ". ", 2)[0] }

// Site is the whole model.
func (v *View) Site() *site.Site { return v.page.site }

// Root is the relative address of the site's root, ending in a slash.
func (v *View) Root() string { return v.page.root }

// Page is the entry whose page this is.
func (v *View) Page() *View { return v.Of(v.page.entry) }

// Embedded reports whether the entry is shown on another's page.
func (v *View) Embedded() bool { return v.Entry != v.page.entry }

// Href is the entry's address from this page.
func (v *View) Href() string { return v.page.root + v.URL() }

// Slot is the id by which tools and other records know this record. A
// replacement goes by the id of the record that it replaces.
func (v *View) Slot() string { return v.Record.Head().ID }

// Of returns a view of another entry at the same level, or nil for none.
func (v *View) Of(entry *site.Entry) *View {
	if entry == nil {
		return nil
	}
	other := v.page.view(entry, v.Level)
	other.repeated = entry != v.page.entry
	return other
}

// Each returns views of other entries.
func (v *View) Each(entries []*site.Entry) []*View {
	views := make([]*View, len(entries))
	for i, entry := range entries {
		views[i] = v.Of(entry)
	}
	return views
}

// PageAt returns a view of the page at an address such as "rulings/", or nil.
func (v *View) PageAt(address string) *View { return v.Of(v.Site().At(address)) }

// Get returns a view of the record in force for an id, or nil.
func (v *View) Get(id string) *View { return v.Of(v.page.site.Record(id)) }

// GetEach returns views of the records in force for some ids.
func (v *View) GetEach(ids []string) []*View {
	views := make([]*View, len(ids))
	for i, id := range ids {
		views[i] = v.Get(id)
	}
	return views
}

// All returns views of the records in force of one kind.
func (v *View) All(kind book.Kind) (views []*View) { return viewsOf(v, v.page.site.Book.Records(kind)) }

func viewsOf[T book.Record](v *View, records []T) []*View {
	views := make([]*View, len(records))
	for i, record := range records {
		views[i] = v.Get(record.Head().ID)
	}
	return views
}

// holds reports whether any of the views is of this entry.
func holds(views []*View, entry *site.Entry) bool {
	for _, each := range views {
		if each.Entry == entry {
			return true
		}
	}
	return false
}

// At returns the view with its heading at another level.
func (v *View) At(level int) *View {
	moved := v.page.view(v.Entry, level)
	moved.Args, moved.repeated = v.Args, v.repeated
	return moved
}

// Link is a link to the entry, with its title or else the label given.
func (v *View) Link(label ...string) template.HTML {
	return v.page.link(v.Entry, cmp.Or(cmp.Or(label...), v.Title))
}

// Heading is a heading one level below the entry's own. It has an id on the entry's own page.
func (v *View) Heading(anchor, text string) template.HTML {
	node := view.El(headingTag(v.Level+1), text)
	if !v.Embedded() && anchor != "" {
		node.Set("id", anchor)
	}
	return v.Show(node)
}

// Headline is the heading of an embedded entry, which links to its page.
func (v *View) Headline() template.HTML {
	heading := view.El(headingTag(v.Level)+".record-title", view.Href(v.URL(), v.Title))
	if !v.repeated {
		heading.Set("id", v.Anchor())
	}
	return v.Show(heading)
}

func headingTag(level int) string { return "h" + strconv.Itoa(min(level, 6)) }

// Show writes a tree that the rules core drew, without its controls.
func (v *View) Show(node *view.Node) template.HTML {
	node = node.In(v.Site().Language())
	return template.HTML(view.HTML{Root: v.page.root, Static: true}.Write(node)) //nolint:gosec // the writer escapes
}
