package render

import (
	"html/template"
	"slices"

	"loremaster/generator/site"
	"loremaster/internal/peers"
	"loremaster/rules/book"
	"loremaster/rules/view"
)

// equipmentMethods show equipment, and compare the items of one type.
type equipmentMethods struct{ view *View }

// Equipment returns the items of one type. On the page of an item of that type,
// it returns only the nearest if they are very many; WholeComparison then leads to them all.
func (e equipmentMethods) Equipment(kind string) []*View {
	sorted := comparisonsIn(e.view.Site().Book)
	items := sorted.byType[kind]
	if own, ok := e.view.Record.(*book.Equipment); ok && own.Type == kind {
		items = peers.Nearest(items, sorted.places[own.ID])
	}
	return viewsOf(e.view, items)
}

// WholeComparison is the address of the page that compares all the items of a type, or "" if it needs none.
func (e equipmentMethods) WholeComparison(kind string) string {
	address := comparisonsIn(e.view.Site().Book).addresses[kind]
	if address == "" {
		return ""
	}
	return e.view.Root() + site.EscapePath(address)
}

// Figures lists the figures that an item's author gave, in words that suit any game.
func (e equipmentMethods) Figures() []book.Stat {
	item, ok := e.view.Record.(*book.Equipment)
	if !ok {
		return nil
	}
	return item.Figures(e.view.Site().Book)
}

// FigureNames lists the first few figures that any of these items has.
func (equipmentMethods) FigureNames(items []*View) (headings []string) {
	const mostColumns = 12
	for _, item := range items {
		for _, figure := range item.Figures() {
			if len(headings) < mostColumns && !slices.Contains(headings, figure.Name) {
				headings = append(headings, figure.Name)
			}
		}
	}
	return headings
}

// FiguresNamed returns the item's figure under each heading, or "" where it has none.
func (e equipmentMethods) FiguresNamed(headings []string) []book.Value {
	values := make([]book.Value, len(headings))
	for _, figure := range e.Figures() {
		if column := slices.Index(headings, figure.Name); column >= 0 {
			values[column] = figure.Value
		}
	}
	return values
}

// Figure is a table cell for a number, with a dash for 0.
func (e equipmentMethods) Figure(number any) template.HTML {
	switch number.(type) {
	case int, float64:
		if number == 0 || number == 0.0 {
			return e.view.Show(view.El("td.number", "–").Set("data-sort", 0))
		}
		return e.view.Show(view.El("td.number", number))
	}
	return e.view.Show(view.El("td", number))
}
