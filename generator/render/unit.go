package render

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"loremaster/rules/attack"
	"loremaster/rules/book"
	"loremaster/rules/movement"
	"loremaster/rules/view"
)

// Movement is a unit's speeds drawn and its figures under both sets of rules,
// or why the realistic rules cannot take it. It is empty on a site without them.
func (v *View) Movement() template.HTML {
	unit, ok := v.Record.(*book.Unit)
	rules := movementRules(v.Site().Book)
	if !ok || rules == nil {
		return ""
	}
	conversion, err := rules.Convert(unit)
	if err != nil {
		return v.Show(view.Notice("The realistic movement rules do not cover it: ", err.Error(), "."))
	}
	return v.Show(rules.Summary(conversion))
}

// EngineType names a unit's type of engine.
func (v *View) EngineType() string {
	if unit, ok := v.Record.(*book.Unit); ok {
		return movement.EngineLabel(unit.EngineType)
	}
	return ""
}

// OtherModels returns the other units of a unit's chassis, or the nearest if they are very many.
func (v *View) OtherModels() (views []*View) {
	if unit, ok := v.Record.(*book.Unit); ok {
		models := movement.Models(v.Site().Book, unit.Chassis)
		for _, other := range nearest(models, slices.Index(models, unit)) {
			if other.ID != unit.ID {
				views = append(views, v.Get(other.ID))
			}
		}
	}
	return views
}

// Armed returns the units that have a loadout or, given an item's id, those that carry it.
func (v *View) Armed(item string) []*View {
	b := v.Site().Book
	byItem := book.Index(b, "units by what they carry", func() map[string][]*book.Unit {
		found := map[string][]*book.Unit{}
		add := func(item string, unit *book.Unit) {
			if listed := found[item]; len(listed) == 0 || listed[len(listed)-1] != unit {
				found[item] = append(listed, unit)
			}
		}
		for _, unit := range book.All[*book.Unit](b) {
			for _, mount := range unit.Loadout {
				add("", unit)
				add(mount.Item, unit)
			}
		}
		return found
	})
	return viewsOf(v, byItem[item])
}

// Frame returns the unit that holds this one's heat sinks, armor and masses.
func (v *View) Frame() *book.Unit {
	if unit, ok := v.Record.(*book.Unit); ok {
		return attack.Frame(v.Site().Book, unit)
	}
	return nil
}

// A plate is where a location is drawn: x, y, width and height.
type plate struct {
	at, name string
	box      [4]int
}

var plates = []plate{
	{"HD", "Head", [4]int{112, 2, 56, 46}},
	{"CT", "Center torso", [4]int{112, 52, 56, 92}},
	{"LT", "Left torso", [4]int{54, 40, 54, 80}},
	{"RT", "Right torso", [4]int{172, 40, 54, 80}},
	{"LA", "Left arm", [4]int{2, 48, 48, 110}},
	{"RA", "Right arm", [4]int{230, 48, 48, 110}},
	{"LL", "Left leg", [4]int{72, 148, 56, 100}},
	{"RL", "Right leg", [4]int{152, 148, 56, 100}},
}

func plateAt(at string) plate {
	return plates[max(0, slices.IndexFunc(plates, func(p plate) bool { return p.at == at }))]
}

// Armor draws a unit's armor and structure on the outline of a 'Mech, and lists them.
func (v *View) Armor() template.HTML {
	locations := v.Frame().Locations
	headings, total := []string{"Location", "Armor", "Rear", "Structure"}, 0
	omni := slices.ContainsFunc(locations, func(l book.Location) bool { return l.Free != nil })
	if omni {
		headings = append(headings, "Free slots", "Built in")
	}
	var shapes, rows []*view.Node
	for _, l := range locations {
		total += l.Armor + l.Rear
		cells := []any{view.El("th", plateAt(l.At).name).Set("scope", "row"), l.Armor, orDash(l.Rear), l.Structure}
		if omni {
			cells = append(cells, *cmp.Or(l.Free, new(0)), cmp.Or(l.Fixed, "–"))
		}
		shapes, rows = append(shapes, drawPlate(l)), append(rows, view.Row(cells...))
	}
	drawing := view.Drawing(fmt.Sprintf("Armor diagram: %d points in all. The table gives each location.", total), 280, 250, shapes).Class("armor")
	caption := view.El("p.caption", total, " points of armor. Internal structure is in brackets.")
	return v.Show(view.Group(drawing, caption, view.Table(headings, rows...).Class("comparison")))
}

func drawPlate(l book.Location) *view.Node {
	box := plateAt(l.At).box
	x, y := box[0]+box[2]/2, box[1]+box[3]/2
	shape := view.Group(view.El("rect").Set("x", box[0], "y", box[1], "width", box[2], "height", box[3], "rx", 8))
	if l.Rear > 0 {
		y -= 6
		shape.Add(view.El("text.faint", "rear ", l.Rear).Set("x", x, "y", y+34))
	}
	return shape.Add(view.El("text.faint", l.At).Set("x", x, "y", y-11), view.El("text.points", l.Armor).Set("x", x, "y", y+6),
		view.El("text.faint", "(", l.Structure, ")").Set("x", x, "y", y+18))
}

func orDash[N int | float64](number N) *view.Node {
	if number == 0 {
		return view.El("td.number", "–").Set("data-sort", 0)
	}
	return view.El("td.number", number)
}

// Loadout lists what a unit carries, and then the rest of its tonnage.
func (v *View) Loadout() template.HTML {
	unit, ok := v.Record.(*book.Unit)
	if !ok {
		return ""
	}
	var rows []*view.Node
	for _, mount := range unit.Loadout {
		item := book.Peek[*book.Equipment](v.Site().Book, mount.Item)
		if item == nil {
			continue // its book is not on this site
		}
		count, label := max(1, mount.Count), view.Group(view.Link(item.OwnID(), item.Name))
		slots, tons := attack.Bulk(mount, item)
		if mount.Ammo {
			label.Add(" ammo, ", count*item.Shots, " shots")
		} else if count > 1 {
			label.Add(" × ", count)
		}
		rows = append(rows, view.Row(label.Add(view.Mark(string(mount.Origin))), view.El("abbr", mount.At).Set("title", plateAt(mount.At).name), slots, tons))
	}
	for _, part := range v.Frame().Masses {
		rows = append(rows, view.Row(part.Name, "", "", view.El("td.number", string(part.Value))).Class("muted"))
	}
	return v.Show(view.Table([]string{"Item", "Where", "Slots", "Tons"}, rows...))
}

// RosterLine is the row about this record in a table whose first column names
// records, as labelled figures. It is empty if there is none.
func (v *View) RosterLine(id string) template.HTML {
	t := book.Peek[*book.Table](v.Site().Book, id)
	if t == nil {
		return ""
	}
	own := v.Record.Head().ID
	if frame := v.Frame(); frame != nil {
		own = frame.ID
	}
	at := slices.IndexFunc(t.Rows, func(row book.Row) bool { return slices.Contains(row.Links, own) })
	if at < 0 {
		return ""
	}
	if t.Rows[at].Origin == book.Missing {
		return v.Show(view.El("p", "Its line of the ", view.Link(t.OwnID(), t.Name), " is lost.", view.Mark(string(book.Missing))))
	}
	var facts []any
	for column := 1; column < len(t.Columns); column++ {
		var value any = t.Rows[at].Cell(column)
		if strings.EqualFold(t.Rows[at].Cell(column), string(book.Missing)) {
			value = view.Mark(string(book.Missing))
		}
		facts = append(facts, t.Columns[column], value)
	}
	return v.Show(view.Facts(facts...))
}
