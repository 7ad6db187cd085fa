// Package showcase draws a design for its unit's own page.
package showcase

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/internal/design"
	"loremaster/rules/internal/outline"
	"loremaster/rules/view"
)

// Armor draws the armor and structure, and lists them. listed may add what is built into an OmniMech.
func Armor(whole *design.Design, listed []book.Location) *view.Node {
	headings := []string{"Location", "Armor", "Rear", "Structure"}
	omni := slices.ContainsFunc(listed, func(location book.Location) bool { return location.Free != nil })
	if omni {
		headings = append(headings, "Free slots", "Built in")
	}
	total := 0
	var rows []*view.Node
	for _, location := range whole.Locations {
		total += location.Armor + location.Rear
		rear := view.El("td.number", location.Rear)
		if !location.IsTorso {
			rear = view.El("td.number", "–").Set("data-sort", 0)
		}
		cells := []any{view.El("th", location.Name).Set("scope", "row"), location.Armor, rear, location.Structure}
		for _, given := range listed {
			if omni && given.At == location.At {
				cells = append(cells, *cmp.Or(given.Free, new(0)), cmp.Or(given.Fixed, "–"))
			}
		}
		rows = append(rows, view.Row(cells...))
	}
	return view.Group(
		view.El("div.armor", outline.Draw(whole, outline.Marks{})),
		view.El("p.caption", total, " points of armor, drawn as squares. The diamonds are internal structure."),
		view.Table(headings, rows...).Class("comparison"),
	)
}

// A line is all of a design's items that are alike, with how many are in each place.
type line struct {
	item   *design.Item
	count  int
	places []string
}

func linesOf(items []*design.Item) (lines []*line) {
	for _, item := range items {
		at := slices.IndexFunc(lines, func(other *line) bool { return other.item.ID == item.ID && other.item.Label == item.Label })
		if at < 0 {
			at = len(lines)
			lines = append(lines, &line{item: item})
		}
		lines[at].count++
		lines[at].places = append(lines[at].places, item.At)
	}
	return lines
}

func (l *line) label() *view.Node {
	label := view.Group(view.Link(l.item.Page, l.item.Label))
	if l.count > 1 {
		label.Add(" × ", l.count)
	}
	if l.item.Unknown {
		label.Add(" (unknown)")
	}
	return label
}

// where lists the places, as in "2 LA, RT".
func (l *line) where(whole *design.Design) string {
	var places []string
	for _, at := range slices.Compact(slices.Clone(l.places)) {
		code := whole.Location(at).Code()
		if count := countOf(l.places, at); count > 1 && count < l.count {
			code = fmt.Sprint(count, " ", code)
		}
		places = append(places, code)
	}
	return strings.Join(places, ", ")
}

func countOf(places []string, at string) (count int) {
	for _, place := range places {
		if place == at {
			count++
		}
	}
	return count
}

// Weapons lists the weapons with their figures, and then the ammunition and the other equipment.
func Weapons(whole *design.Design) *view.Node {
	var rows []*view.Node
	weapons := linesOf(whole.Weapons())
	slices.SortStableFunc(weapons, func(a, b *line) int { return b.item.Long - a.item.Long })
	for _, each := range weapons {
		weapon := each.item
		rows = append(rows, view.Row(each.label(), each.where(whole), weapon.Heat, design.DamageOf(weapon.Equipment), rangesOf(weapon)))
	}
	shown := view.Group()
	if len(rows) > 0 {
		shown.Add(view.Table([]string{"Weapon", "Where", "Heat", "Damage", "Ranges"}, rows...).Class("comparison"))
	}
	bins := listOf(linesOf(whole.Bins()), func(each *line) any {
		return view.Group(view.Link(each.item.Page, each.item.Label), " (", each.count*each.item.Bin.Shots, " shots)")
	})
	others := slices.DeleteFunc(slices.Clone(whole.Items), func(item *design.Item) bool {
		return item.IsWeapon() || item.IsBin() || item.IsPart() || item.Sheds() > 0
	})
	equipment := listOf(linesOf(others), func(each *line) any { return each.label() })
	return shown.Add(paragraph("Ammunition", bins), paragraph("Equipment", equipment))
}

func rangesOf(weapon *design.Item) string {
	if weapon.Long == 0 {
		return "–"
	}
	ranges := fmt.Sprintf("%d/%d/%d", weapon.Short, weapon.Medium, weapon.Long)
	if weapon.Minimum > 0 {
		ranges += fmt.Sprintf(", min. %d", weapon.Minimum)
	}
	return ranges
}

func listOf(lines []*line, show func(*line) any) (parts []any) {
	for i, each := range lines {
		if i > 0 {
			parts = append(parts, ", ")
		}
		parts = append(parts, show(each))
	}
	return parts
}

func paragraph(label string, parts []any) *view.Node {
	if len(parts) == 0 {
		return nil
	}
	return view.El("p", view.El("strong", label, ":"), " ", view.Group(parts...), ".")
}

// Slots lists what is in each location, from its first slot to its last. An item of several slots is named once.
func Slots(whole *design.Design) *view.Node {
	var rows []*view.Node
	for _, location := range whole.Locations {
		rows = append(rows, view.Row(view.El("th", location.Name).Set("scope", "row"), view.El("td.wraps", runsOf(location.Slots))))
	}
	return view.Table([]string{"Location", "Slots"}, rows...).Class("comparison")
}

func runsOf(slots []design.Slot) string {
	var runs []string
	for first := 0; first < len(slots); {
		last := first
		for last+1 < len(slots) && slots[last+1] == slots[first] {
			last++
		}
		numbers := fmt.Sprint(first + 1)
		if last > first {
			numbers += fmt.Sprint("–", last+1)
		}
		runs = append(runs, numbers+":\u00a0"+cmp.Or(slots[first].Label(), "empty"))
		first = last + 1
	}
	return strings.Join(runs, "; ")
}
