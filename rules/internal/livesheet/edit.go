package livesheet

import (
	"strconv"
	"strings"

	"loremaster/rules/effect"
	"loremaster/rules/eventlog"
	"loremaster/rules/internal/design"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/view"
)

// LimitsRule says what no sheet works out.
const LimitsRule = "record-sheet-limits"

func (u *Unit) editPanel() *view.Node {
	const highestHeat, lastTurn = 60, 99
	levels := view.El("div.sheet-setters",
		u.setter("Heat level", u.Heat, highestHeat, "what", "heat"),
		u.setter("Weapons' heat this turn", u.Now.Built, 2*highestHeat, "what", "built"),
		u.setter("Hits on the warrior", u.Wounds, u.Rules.Warrior.Fatal, "what", "wounds"),
		u.setter("Turn", u.Turn, lastTurn, "what", "turn"),
	)
	conditions := view.Controls(
		u.switcher("Prone", u.Prone, "what", recordsheet.Prone),
		u.switcher("Shut down", u.ShutDown, "what", recordsheet.ShutDown),
		u.switcher("Unconscious", u.Unconscious, "what", recordsheet.Unconscious),
	)
	byHand := view.El("div.sheet-work",
		u.fields(ownDiceParam),
		view.El("h2", "Correct by hand"),
		caption("Nothing follows from a correction. For points and slots, tap their location under Damage."),
		levels, conditions, u.ammunition(), eventlog.Panel("Weapons", u.weaponSwitches()),
	)
	return view.El("div.sheet-columns", byHand, view.El("div.sheet-work", u.formationRules(), u.limits()))
}

// setter is a menu that corrects a number as soon as it changes.
func (u *Unit) setter(label string, value, most int, fields ...any) *view.Node {
	query := u.do("correct", fields...)
	menu := eventlog.Menu(label, "to", strconv.Itoa(value), numbers(0, max(most, value)))
	return view.Action("Set", query, menu).Set("data-key", query).Class("sheet-setter").Instant()
}

// switcher is a button that corrects a yes or a no.
func (u *Unit) switcher(label string, on bool, fields ...any) *view.Node {
	to := 1
	if on {
		to = 0
	}
	return u.button(label, "correct", append([]any{"to", to}, fields...)...).Set("aria-pressed", strconv.FormatBool(on))
}

func (u *Unit) pointMenus(location *design.Location) *view.Node {
	menus := view.El("div.sheet-setters")
	add := func(label, what string, layer recordsheet.Layer) {
		if full := u.Full(location.At, layer); full > 0 {
			menus.Add(u.setter(label, u.Left(location.At, layer), full, "what", what, "at", location.At))
		}
	}
	add("Armor", "armor", recordsheet.Armor)
	add("Rear armor", "rear", recordsheet.Rear)
	add("Structure", "structure", recordsheet.Structure)
	return menus
}

func (u *Unit) ammunition() *view.Node {
	menus := view.El("div.sheet-setters")
	for i, bin := range u.Design.Bins() {
		if !u.Works(bin) {
			continue
		}
		one := view.El("div", u.setter(u.BinName(bin)+", "+bin.At, u.Shots(bin), bin.Bin.Shots, "what", "ammo", "number", i+1))
		if bin.Pellets > 0 {
			one.Add(u.switcher("Cluster rounds", u.Munition(bin) == design.Cluster, "what", "cluster", "number", i+1))
		}
		menus.Add(one)
	}
	if len(menus.Kids) == 0 {
		return nil
	}
	return view.Group(heading(recordsheet.FireRule, "Ammunition"), menus)
}

func (u *Unit) weaponSwitches() (rows []*view.Node) {
	for i, weapon := range u.Design.Weapons() {
		_, fired := u.Now.Fired[weapon.Index]
		row := view.Controls(view.El("span", view.Link(weapon.Page, weapon.Label), " ", weapon.At)).Class("sheet-line")
		row.Add(u.switcher("Fired", fired, "what", "fired", "number", i+1))
		if weapon.Has(design.OneShot) {
			row.Add(u.switcher("Spent", u.Spent[weapon.Index] > 0, "what", "spent", "number", i+1))
		}
		rows = append(rows, row.Add(u.switcher("Jammed", u.Jammed[weapon.Index], "what", "jam", "number", i+1)))
	}
	return rows
}

// formationRules lists the special rules that the sheet cannot count, and so leaves to the player.
func (u *Unit) formationRules() *view.Node {
	list := view.El("ul")
	for _, subject := range []string{"movement", "damage"} {
		for _, line := range u.scene().Side.Effects(subject, effect.Any) {
			if line.Rule.Formation != "" && (line.State == effect.Applied || line.State == effect.Pending) {
				list.Add(view.El("li", view.Link(line.Rule.ID, line.Text())))
			}
		}
	}
	if len(list.Kids) == 0 {
		return nil
	}
	return view.Group(view.El("h2", "Formation's rules to apply yourself"), list)
}

func (u *Unit) limits() *view.Node {
	all := view.Group(heading(LimitsRule, "Not modelled"))
	if items := u.Unmodelled(); items != nil {
		all.Add(view.El("p", "On this 'Mech: ", view.El("strong", strings.Join(items, ", ")), ". Apply their rules yourself."))
	}
	if u.Design.Arranged {
		all.Add(view.El("p", "Its record gives no critical slots, so their order here is ours."))
	}
	return all.Add(view.El("p",
		"The sheet has no map, so firing arcs, line of sight and facing are yours to judge. See ",
		view.Link(LimitsRule, "all that it leaves out"), ", and ",
		view.Link(recordsheet.ProcedureRule, "what it takes for granted"), "."))
}
