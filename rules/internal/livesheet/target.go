package livesheet

import (
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/effect"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// SheetFacts are those that a sheet settles, so that a player is never asked for them.
var SheetFacts = []string{"move", "unit.heat", "unit.type", "unit.weight", "attack.physical", "bracket"}

// IsAboutAttack reports whether a parameter describes one attack, so that the sheet has its control.
func IsAboutAttack(b *book.Book, name string) bool {
	family, _, _ := strings.Cut(strings.TrimPrefix(name, "enemy."), ".")
	if slices.Contains([]string{"range", "attack", "unit", "target", "woods", "terrain", "weather", "modifier", "base"}, family) {
		return name != "terrain"
	}
	fact := book.FactByKey(b, name)
	return fact != nil && fact.PerRoll
}

// reach is the longest range of any shot that the sheet rolls for.
func (u *Unit) reach() (hexes int) {
	for _, weapon := range u.Design.Weapons() {
		for _, shot := range u.Ways(weapon) {
			if shot.Aimed() {
				hexes = max(hexes, u.Figures(shot, 0).Long)
			}
		}
	}
	return hexes
}

// RangeStepper is a menu of ranges, with buttons for the next hex either way.
func RangeStepper(r *tool.Run, nearest, reach int) *view.Node {
	const farthest = 99
	hexes := r.Int("range")
	choices := append([]view.Choice{{Label: "Not set"}}, numbers(nearest, min(max(reach, hexes), farthest))...)
	step := func(label, description string, to int) *view.Node {
		return view.Button(label, tool.Query("range", strconv.Itoa(to))).Set("aria-label", description, "disabled", to < nearest)
	}
	menu := view.Select("Range in hexes", "range", r.Text("range"), choices)
	return view.Controls(menu, step("−", "One hex nearer", hexes-1), step("+", "One hex farther", hexes+1)).Class("sheet-range")
}

// targetFields asks for the target's movement, and folds away whatever else the sums have needed.
// The fold counts what is set, since a modifier left over from the last target is easily forgotten.
func (u *Unit) targetFields() *view.Node {
	r := u.Run
	folded := []string{recordsheet.SideParam.Name, "target.cover", "target.state", defenseParam}
	for _, param := range r.Params() {
		name := param.Name
		isShown := name == "range" || name == "target.hexes" || slices.Contains(folded, name) || slices.Contains(SheetFacts, name)
		if !isShown && IsAboutAttack(r.Book, name) && (u.Asked(name) || r.Has(name) || u.isOwnFigure(name)) {
			folded = append(folded, name)
		}
	}
	var blanks []string
	for _, name := range folded {
		if r.Has(name) {
			blanks = append(blanks, name, "")
		}
	}
	fold := view.Fold("Side, cover and other modifiers", view.El("div.fields", u.fields(folded...))).Class("panel")
	if len(blanks) > 0 {
		fold.Kids[0].Add(" (", len(blanks)/2, " set)")
		fold.Add(view.Controls(view.Button("Clear these", tool.Query(blanks...))))
	}
	all := view.Group(TargetMovement(r), fold)
	if u.AsPhaseBegan() != u.Sheet {
		all.Add(u.fields(declaredParam))
	}
	return all
}

// isOwnFigure reports a parameter that is no fact, but that the sum on show can take from the player.
func (u *Unit) isOwnFigure(name string) bool {
	return name == effect.OwnParam.Name || name == "base" && u.Run.Text(panelParam) == physicalPanel
}

// TargetMovement has a chip for each band of the target movement chart. It is nil if the site has no such chart.
func TargetMovement(r *tool.Run) *view.Node {
	const name = "target.hexes"
	chart := book.Peek[*book.Table](r.Book, "target-movement")
	if chart == nil {
		return nil
	}
	var choices []view.Choice
	chosen := ""
	for i := range chart.Rows {
		band := effect.Band(&chart.Rows[i])
		from, _, _ := dice.D6.Span(band)
		choices = append(choices, view.Choice{Value: strconv.Itoa(from), Label: band})
		if r.Has(name) && r.Int(name) >= from {
			chosen = strconv.Itoa(from)
		}
	}
	isChosen := func(value string) bool { return value == chosen }
	return view.Chips(effect.Label(r.Book, name), "radio", name, isChosen, choices).Class("even")
}
