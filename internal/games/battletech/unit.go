package battletech

import (
	"html/template"
	"slices"
	"strings"

	"loremaster/internal/peers"
	"loremaster/rules/attack"
	"loremaster/rules/book"
	"loremaster/rules/force"
	"loremaster/rules/movement"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// Movement is a unit's speeds drawn and its figures under both sets of rules,
// or why the realistic rules cannot take it. It is empty on a site without them.
func (h Helpers) Movement() (template.HTML, error) {
	unit, isUnit := h.Record.(*book.Unit)
	rules, err := movementRules(h.Book)
	if !isUnit || rules == nil {
		return "", err
	}
	conversion, refusal := rules.Convert(unit)
	if refusal != nil {
		return h.HTML(view.Notice("The realistic movement rules do not cover it: ", refusal.Error(), ".")), nil
	}
	return h.HTML(rules.Summary(conversion)), nil
}

// EngineType names a unit's type of engine.
func (h Helpers) EngineType() string {
	if unit, ok := h.Record.(*book.Unit); ok {
		return movement.EngineLabel(unit.EngineType)
	}
	return ""
}

// OtherModels returns the ids of the other units of a unit's chassis, or of the nearest if they are very many.
func (h Helpers) OtherModels() []string {
	unit, ok := h.Record.(*book.Unit)
	if !ok {
		return nil
	}
	models := movement.Models(h.Book, unit.Chassis)
	ids := idsOf(peers.Nearest(models, slices.Index(models, unit)))
	return slices.DeleteFunc(ids, func(id string) bool { return id == unit.ID })
}

// Armed returns the ids of the units that have a loadout or, given an item's id, of those that carry it.
func (h Helpers) Armed(item string) []string {
	byItem := book.Index(h.Book, "units by what they carry", func() map[string][]string {
		found := map[string][]string{}
		for _, unit := range book.All[*book.Unit](h.Book) {
			for _, mount := range unit.Loadout {
				found[""] = append(found[""], unit.ID)
				found[mount.Item] = append(found[mount.Item], unit.ID)
			}
		}
		for item, units := range found {
			found[item] = slices.Compact(units)
		}
		return found
	})
	return byItem[item]
}

// Frame returns the unit that holds this one's heat sinks, armor and masses.
func (h Helpers) Frame() *book.Unit {
	if unit, ok := h.Record.(*book.Unit); ok {
		return attack.Frame(h.Book, unit)
	}
	return nil
}

// Loadout lists what a unit carries, and then the rest of its tonnage.
func (h Helpers) Loadout() template.HTML {
	unit, ok := h.Record.(*book.Unit)
	if !ok {
		return ""
	}
	var rows []*view.Node
	for _, mount := range unit.Loadout {
		// An item is absent if its book is not on this site.
		if item := book.Peek[*book.Equipment](h.Book, mount.Item); item != nil {
			rows = append(rows, mountRow(mount, item))
		}
	}
	for _, part := range h.Frame().Masses {
		rows = append(rows, view.Row(part.Name, "", "", view.El("td.number", string(part.Value))).Class("muted"))
	}
	return h.HTML(view.Table([]string{"Item", "Where", "Slots", "Tons"}, rows...))
}

var locationNames = map[string]string{
	"HD": "Head", "CT": "Center torso", "LT": "Left torso", "RT": "Right torso",
	"LA": "Left arm", "RA": "Right arm", "LL": "Left leg", "RL": "Right leg",
}

func mountRow(mount book.Mount, item *book.Equipment) *view.Node {
	count := max(1, mount.Count)
	label := view.Group(view.Link(item.OwnID(), item.Name))
	if mount.Ammo {
		label.Add(" ammo, ", count*item.Shots, " shots")
	} else if count > 1 {
		label.Add(" × ", count)
	}
	label.Add(view.Mark(string(mount.Origin)))
	where := view.El("abbr", mount.At).Set("title", locationNames[mount.At])
	slots, tons := attack.Bulk(mount, item)
	return view.Row(label, where, slots, tons)
}

// RosterLine is the row about this record in a table whose first column names
// records, as labelled figures. It is empty if there is none.
func (h Helpers) RosterLine(id string) template.HTML {
	roster := book.Peek[*book.Table](h.Book, id)
	if roster == nil {
		return ""
	}
	own := h.Record.Head().ID
	if frame := h.Frame(); frame != nil {
		own = frame.ID
	}
	at := slices.IndexFunc(roster.Rows, func(row book.Row) bool { return slices.Contains(row.Links, own) })
	if at < 0 {
		return ""
	}
	row, missing := &roster.Rows[at], view.Mark(string(book.Missing))
	if row.Origin == book.Missing {
		return h.HTML(view.El("p", "Its line of the ", view.Link(roster.OwnID(), roster.Name), " is lost.", missing))
	}
	var facts []any
	for column := 1; column < len(roster.Columns); column++ {
		var value any = row.Cell(column)
		if strings.EqualFold(row.Cell(column), string(book.Missing)) {
			value = missing
		}
		facts = append(facts, roster.Columns[column], value)
	}
	return h.HTML(view.Facts(facts...))
}

// Fielded is a table of the assignment tables that hold this unit, with its odds on each, or "" if none does.
func (h Helpers) Fielded() template.HTML {
	return h.HTML(force.FieldedView(h.Book, h.Record.Head().ID))
}

// MegaMekTable is where an assignment table is exported for MegaMek, or "" for any other table.
func (h Helpers) MegaMekTable() string {
	if !force.IsAssignmentTable(h.Record) || !force.RATTool.Offered(h.Book) {
		return ""
	}
	return h.Root + tool.Address(force.RATTool.Name, tool.Query("id", h.Record.Head().LinkID()))
}
