package attack

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/movement"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

const (
	heatRule   = "movement-heat"
	everything = "all"
)

// HeatTool adds up a turn's heat for a 'Mech whose loadout the book has.
var HeatTool = &tool.Tool{
	Name:    "mech-heat",
	Title:   "'Mech heat",
	Summary: "Adds up a 'Mech's heat for the weapons that it fires and the way that it moves.",
	Needs:   []string{heatRule, "mech-hellfire"},
	Reads:   []book.Kind{"unit", "equipment", "rule", "ruling"},
	Params: func(*book.Book) []tool.Param {
		armed := func(record book.Record) bool { unit, ok := record.(*book.Unit); return ok && len(unit.Loadout) > 0 }
		return []tool.Param{
			{Name: "mech", Label: "'Mech", Type: tool.Record, Of: "unit", Accepts: armed, Required: true,
				Changeable: true, Owns: []string{"heat", "move", "fire"}, Help: "A 'Mech that has a loadout."},
			{Name: "heat", Label: "Heat now", Type: tool.Number, Max: 99, Default: "0", Help: "Its heat at the start of the turn."},
			{Name: "move", Label: "Movement", Type: tool.Choice, Choices: tool.Choices("still", "walk", "run", "sprint", "jump"), Default: "still", Help: "How it moves. A jump is its longest."},
			{Name: "fire", Label: "Fire", Default: everything, Hidden: true, Help: "The weapons fired, with a name repeated for each one; or all, or none."},
		}
	},
	Run: runHeat,
}

// HeatResult is the mech-heat tool's result.
type HeatResult struct {
	Weapons     int `json:"weapons"`
	Movement    int `json:"movement"`
	Dissipation int `json:"dissipation"`
	Net         int `json:"net"`
	Heat        int `json:"heat"`   // at the end of the turn
	Damage      int `json:"damage"` // if every shot and missile hits
}

// A battery is all of a 'Mech's weapons of one kind.
type battery struct {
	weapon         *book.Equipment
	carried, fired int
}

func runHeat(r *tool.Run) error {
	unit := tool.Need[*book.Unit](r, r.Text("mech"))
	batteries, result := outfit(r, unit)
	if err := chooseFire(r, unit, batteries); err != nil {
		return err
	}
	for _, b := range batteries {
		if b.fired > 0 {
			r.Modifier(b.weapon.ID, b.fired*b.weapon.Heat, strconv.Itoa(b.fired)+" × "+b.weapon.Name)
			r.Mark(b.weapon.Origin)
			result.Weapons, result.Damage = result.Weapons+b.fired*b.weapon.Heat, result.Damage+b.fired*MostDamage(b.weapon)
		}
	}
	var err error
	if result.Movement, err = moveHeat(r, unit); err != nil {
		return err
	}
	r.Modifier(heatRule, result.Movement, "Movement: "+r.Text("move"))
	r.Modifier(unit.ID, -result.Dissipation, "Heat sinks")
	result.Net = result.Weapons + result.Movement - result.Dissipation
	result.Heat = max(0, r.Int("heat")+result.Net)
	r.Result = result
	r.Show(func() *view.Node {
		return view.Group(view.Headline(view.El("strong", view.Signed(result.Net)), " heat, ending on ", result.Heat), result.gauge(),
			view.Facts("Built", result.Weapons+result.Movement, "Shed", result.Dissipation, "Damage if all hit", result.Damage),
			batteryTable(batteries), tool.Breakdown(r.Book, r.Steps()))
	})
	return nil
}

// outfit gathers a 'Mech's weapons, and the heat that it can shed.
func outfit(r *tool.Run, unit *book.Unit) (batteries []*battery, result HeatResult) {
	result.Dissipation = Frame(r.Book, unit).Dissipation
	for _, mount := range unit.Loadout {
		item, count := tool.Need[*book.Equipment](r, mount.Item), max(1, mount.Count)
		result.Dissipation += count * int(item.Numbers["dissipation"])
		if mount.Ammo || !isWeapon(item) {
			continue
		}
		if b := batteryOf(batteries, item.ID); b != nil {
			b.carried += count
		} else {
			batteries = append(batteries, &battery{weapon: item, carried: count})
		}
	}
	return batteries, result
}

func batteryOf(batteries []*battery, id string) *battery {
	if at := slices.IndexFunc(batteries, func(b *battery) bool { return b.weapon.ID == id }); at >= 0 {
		return batteries[at]
	}
	return nil
}

func chooseFire(r *tool.Run, unit *book.Unit, batteries []*battery) error {
	if r.Text("fire") == everything {
		for _, b := range batteries {
			b.fired = b.carried
		}
		return nil
	}
	for _, name := range r.List("fire") {
		weapon, err := tool.Find(r.Book, "equipment", name, isWeapon)
		if err != nil {
			return tool.Invalid("fire", "%s", err)
		}
		if b := batteryOf(batteries, weapon.Head().ID); b != nil && b.fired < b.carried {
			b.fired++
		} else if err := r.Damaged(tool.Invalid("fire", "the %s has no %s left to fire", unit.Name, weapon.Head().Name)); err != nil {
			return err
		}
	}
	r.Set("fire", fireList(batteries, nil, 0))
	return nil
}

// fireList spells the weapons fired, with one battery's count changed.
func fireList(batteries []*battery, changed *battery, count int) string {
	var ids []string
	for _, b := range batteries {
		fired := b.fired
		if b == changed {
			fired = count
		}
		ids = append(ids, slices.Repeat([]string{b.weapon.ID}, fired)...)
	}
	return cmp.Or(strings.Join(ids, ","), "none")
}

func moveHeat(r *tool.Run, unit *book.Unit) (int, error) {
	move := r.Text("move")
	switch {
	case move == "jump" && unit.Jump == 0:
		return 0, tool.Invalid("move", "the %s has no jump jets", unit.Name)
	case move == "jump":
		return max(unit.Jump, r.Whole(heatRule, "jump")), nil
	case move == "sprint":
		rules, err := movement.Load(r.Book)
		if err != nil {
			return 0, err
		}
		if c, err := rules.Convert(unit); err != nil || c.Boosted[movement.Sprint] == 0 {
			return 0, tool.Forbid("movement-modes", "the %s is too slow to sprint", unit.Name)
		}
	}
	modes := map[string]movement.Mode{"still": movement.Still, "walk": movement.Walk, "run": movement.Run, "sprint": movement.Sprint}
	return movement.Heat(r, modes[move], unit.EngineType), nil
}

// gauge draws the heat built against what the sinks shed.
func (h HeatResult) gauge() *view.Node {
	built := h.Weapons + h.Movement
	step := drawingWidth / float64(max(built, h.Dissipation, 1))
	return view.Drawing("Builds "+strconv.Itoa(built)+" heat and sheds "+strconv.Itoa(h.Dissipation), drawingWidth, 18,
		view.El("rect.spare").Set("width", step*float64(h.Dissipation), "height", 18),
		view.El("rect.shed").Set("width", step*float64(min(built, h.Dissipation)), "height", 18),
		view.El("rect.excess").Set("x", step*float64(h.Dissipation), "width", step*float64(max(0, h.Net)), "height", 18)).Class("heat-gauge")
}

func batteryTable(batteries []*battery) *view.Node {
	list := view.Controls().Class("batteries")
	for _, b := range batteries {
		counts := view.El("div.counts").Set("role", "group", "aria-label", b.weapon.Name+": how many fire")
		for count := range b.carried + 1 {
			counts.Add(view.Button(count, tool.Query("fire", fireList(batteries, b, count))).Set("aria-pressed", strconv.FormatBool(count == b.fired)))
		}
		list.Add(view.El("div.battery", view.El("span", b.weapon.Name, view.El("span.caption", b.weapon.Heat, " heat each")), counts))
	}
	return view.Group(list, view.Controls(view.Button("Fire everything", "fire="), view.Button("Hold fire", "fire=none")))
}
