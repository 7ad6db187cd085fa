package render

import (
	"bytes"
	"html/template"
	"strconv"
	"strings"

	"loremaster/generator/site"
	"loremaster/rules/book"
	"loremaster/rules/view"
)

// A short list is whole on its page. A longer one has a page for each stretch, so that it all reads without a script.
const (
	wholeListRows = 200
	stretchRows   = 50
)

// List is the stretch of a declared kind's records that one page shows.
type List struct {
	Columns []*Column
	// Rows holds a <tr> for each of the records that are Shown, of the Total.
	Rows                  template.HTML
	Shown, Total, PerPage int
	Pages                 []ListPage
	// Data is the address of all its rows, for the script, and Cards that of its sheet of cards.
	Data, Cards string
}

// ListPage is a link to one stretch of a long list.
type ListPage struct {
	Href, From string
	Current    bool
}

func (t *kindTable) perPage() int {
	if len(t.records) <= wholeListRows {
		return wholeListRows
	}
	return stretchRows
}

func (t *kindTable) countPages() int { return (len(t.records) + t.perPage() - 1) / t.perPage() }

// stretchAddress is where a stretch of a kind's list is, counting from 0.
func stretchAddress(kind *site.Entry, stretch int) string {
	if stretch == 0 {
		return kind.Address
	}
	return kind.Address + "page-" + strconv.Itoa(stretch+1) + "/"
}

// ListPages returns the pages of each long list, after its first.
func ListPages(s *site.Site) (pages []*site.Entry) {
	for _, kind := range declaringEntries(s) {
		table := tableOf(s, kind)
		for stretch := 1; stretch < table.countPages(); stretch++ {
			records := table.stretch(stretch)
			pages = append(pages, &site.Entry{
				Address:     stretchAddress(kind, stretch),
				Title:       kind.Title,
				Label:       kind.Label,
				Description: records[0].Title + " – " + records[len(records)-1].Title,
				Template:    "kinds/page.html",
				Source:      kind.Source,
				Parent:      kind,
				Book:        kind.Book,
				Colour:      kind.Colour,
			})
		}
	}
	return pages
}

func declaringEntries(s *site.Site) (kinds []*site.Entry) {
	for _, record := range s.Book.Records("kind") {
		kinds = append(kinds, s.Record(record.Head().ID))
	}
	return kinds
}

func (t *kindTable) stretch(index int) []*site.Entry {
	from := index * t.perPage()
	return t.records[from:min(from+t.perPage(), len(t.records))]
}

// List returns this page's stretch of the records that a [[kind]] declares, or nil for any other entry.
func (k kindMethods) List() *List {
	kind, page := k.view.Entry, k.view.page
	if kind.Declaration() == nil {
		return nil
	}
	table := tableOf(page.site, kind)
	list := &List{Columns: table.columns, Total: len(table.records), PerPage: table.perPage(), Data: page.root + listDataPath(kind)}
	if cards := page.site.At("sheets/" + kind.ID + "-cards/"); cards != nil {
		list.Cards = page.root + cards.URL()
	}
	records := table.records
	// Paper has no next page to lead to.
	if onPaper := page.entry.Sheet != nil || page.volume != nil; !onPaper {
		current := 0
		if number, ok := strings.CutPrefix(page.entry.Address, kind.Address+"page-"); ok {
			current, _ = strconv.Atoi(strings.TrimSuffix(number, "/"))
			current--
		}
		records = table.stretch(current)
		list.Pages = table.pageLinks(page.root, kind, current)
	}
	list.Shown = len(records)
	list.Rows = collectText(func(out *bytes.Buffer) {
		for _, entry := range records {
			table.writeRow(out, page, entry)
		}
	})
	return list
}

// pageLinks leads to the stretches beside the current one, and to some that are spread over the whole list.
func (t *kindTable) pageLinks(root string, kind *site.Entry, current int) (links []ListPage) {
	const spread, beside, longestName = 16, 2, 24
	count := t.countPages()
	if count < 2 {
		return nil
	}
	step := (count + spread - 1) / spread
	for stretch := range count {
		if stretch%step == 0 || stretch == count-1 || max(stretch-current, current-stretch) <= beside {
			links = append(links, ListPage{
				Href:    root + site.EscapePath(stretchAddress(kind, stretch)),
				From:    strings.TrimSuffix(site.Shorten(t.stretch(stretch)[0].Title, longestName), "…"),
				Current: stretch == current,
			})
		}
	}
	return links
}

// writeRow writes the row that scripts/list/kind.ts draws too.
func (t *kindTable) writeRow(out *bytes.Buffer, p *page, entry *site.Entry) {
	write(out, `<tr><th scope="row">`, string(p.link(entry, entry.Title)), "</th>")
	item, _ := entry.Record.(*book.Item)
	for _, column := range t.columns {
		if column.Hidden {
			continue
		}
		texts := item.Texts(column.Field)
		if column.Holds() == book.NumberField {
			out.WriteString(`<td class="number">`)
		} else {
			out.WriteString("<td>")
		}
		switch {
		case texts == nil:
		case column.Holds() == book.RecordField:
			named := p.site.Record(texts[0])
			out.WriteString(string(p.link(named, named.Title)))
		case column.Holds() == book.DiceField && rolls(texts[0]):
			writeLink(out, p.root+rollAddress(texts[0]), texts[0])
		default:
			out.WriteString(view.Escape(clipCell(item.Words(p.site.Book, column.Field))))
		}
		out.WriteString("</td>")
	}
	out.WriteString("</tr>\n")
}

// clipCell shortens a text as the list's script does.
func clipCell(text string) string {
	if letters := []rune(text); len(letters) > longestCell {
		return string(letters[:longestCell-1]) + "…"
	}
	return text
}
