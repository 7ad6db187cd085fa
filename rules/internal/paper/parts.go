package paper

import (
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// none fills a cell that has no figure.
const none = "–"

// head is the top of a sheet: the unit, whose it is, its Battle Value, the panels under those, and its code.
func (l *leaf) head(printed Printed, id, about string, panels ...any) *view.Node {
	var owner []string
	if l.Label != "" {
		owner = append(owner, l.Label)
	}
	if l.Force != "" {
		owner = append(owner, tool.FormationTitle(l.r.Book, l.Force))
	}
	value := view.El("span.paper-blank")
	if printed.BV != nil {
		value = view.El("strong", *printed.BV)
	}
	live := l.liveAddress()
	code := view.El("figure", view.QR(live), view.El("figcaption", view.Href(live, "Live sheet")))
	return view.El("div.paper-head",
		view.El("div.paper-title", view.El("h2", view.Link(id, printed.Name)), view.El("p.paper-value", "Battle Value ", value)),
		view.El("div.paper-title", view.El("p", about), view.El("p", view.El("strong", strings.Join(owner, " · ")))),
		view.El("div.paper-panels", panels...),
		code,
	)
}

func box(title string, content ...any) *view.Node {
	return view.El("div.paper-box", view.El("h3", title), view.Group(content...))
}

// marked adds to a title where its figures come from, if that is not the book itself.
func marked(title string, origin book.Origin) string {
	if origin.Marked() {
		return title + " (" + string(origin) + ")"
	}
	return title
}

// fitted sets content in smaller type if it needs more room than it has.
func fitted(content *view.Node, needs, has int) *view.Node {
	switch {
	case needs*5 > has*6:
		return content.Class("paper-tightest")
	case needs > has:
		return content.Class("paper-tight")
	}
	return content
}

// ticks is a run of boxes to cross off.
func ticks(count int) *view.Node {
	return view.El("span.paper-ticks", slices.Repeat([]*view.Node{view.El("i")}, max(0, count))).
		Set("role", "img", "aria-label", strconv.Itoa(count)+" boxes")
}

// chart is a table whose rows each start with their heading.
func chart(rows ...*view.Node) *view.Node { return view.El("table", view.El("tbody", rows)) }

func row(heading any, cells ...any) *view.Node {
	line := view.El("tr", view.El("th", heading).Set("scope", "row"))
	for _, cell := range cells {
		line.Add(view.El("td", cell))
	}
	return line
}

func headings(labels ...any) *view.Node {
	line := view.El("tr.paper-headings")
	for _, label := range labels {
		if label == "" {
			line.Add(view.El("td")) // a corner heads nothing
			continue
		}
		line.Add(view.El("th", label).Set("scope", "col"))
	}
	return line
}

func orNone(figure int) string {
	if figure == 0 {
		return none
	}
	return strconv.Itoa(figure)
}

func signedOrNone(modifier int) string {
	if modifier == 0 {
		return none
	}
	return view.Signed(modifier)
}

// A reading is one column of a dice table, under the name that a sheet gives it.
type reading struct {
	label  string
	table  *book.Table
	column int
}

// rollChart turns columns of dice tables on their side, with the rolls across the top. It is nil if there are none.
// A reading whose rolls are not those of the first is left out.
func rollChart(readings []reading, shorten func(string) string) *view.Node {
	if len(readings) == 0 {
		return nil
	}
	rolls := rollsOf(readings[0].table)
	rows := []*view.Node{headings(append([]any{readings[0].table.Dice}, rolls...)...)}
	for _, each := range readings {
		if !slices.Equal(rollsOf(each.table), rolls) {
			continue
		}
		var cells []any
		for i := range each.table.Rows {
			cells = append(cells, shorten(each.table.Rows[i].Cell(each.column)))
		}
		rows = append(rows, row(each.label, cells...))
	}
	return chart(rows...).Class("paper-grid")
}

func rollsOf(table *book.Table) (rolls []any) {
	for _, each := range table.Rows {
		rolls = append(rolls, string(each.Roll))
	}
	return rolls
}

// everyColumn reads each column of a table, if the site has it.
func everyColumn(table *book.Table) (readings []reading) {
	if table == nil {
		return nil
	}
	for column, label := range table.Columns {
		readings = append(readings, reading{label: label, table: table, column: column})
	}
	return readings
}

func asWritten(cell string) string { return cell }
