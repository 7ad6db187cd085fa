package attack

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/internal/weapons"
	"loremaster/rules/movement"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

const (
	heatRule     = "movement-heat"
	shutdownRule = "to-hit-heat"
	everything   = "all"
)

// HeatTool adds up a turn's heat for a 'Mech whose loadout the book has.
var HeatTool = &tool.Tool{
	Name:    "mech-heat",
	Title:   "'Mech heat",
	Summary: "Adds up a 'Mech's heat for the weapons that it fires and the way that it moves.",
	Needs:   []string{heatRule, "mech-hellfire"},
	Reads:   []book.Kind{"unit", "equipment", "rule", "ruling"},
	Params:  heatParams,
	Run:     runHeat,
}

func hasLoadout(record book.Record) bool {
	unit, ok := record.(*book.Unit)
	return ok && len(unit.Loadout) > 0
}

func heatParams(*book.Book) []tool.Param {
	return []tool.Param{
		{
			Name: "mech", Label: "'Mech", Type: tool.Record, Of: "unit", Accepts: hasLoadout, Required: true,
			Changeable: true, Owns: []string{"heat", "move", "fire"},
			Help: "A 'Mech that has a loadout.",
		},
		{Name: "heat", Label: "Heat now", Type: tool.Number, Max: 99, Default: "0", Help: "Its heat at the start of the turn."},
		{
			Name: "move", Label: "Movement", Type: tool.Choice, Choices: tool.Choices("still", "walk", "run", "sprint", "jump"),
			Default: "still", Help: "How it moves. A jump is its longest.",
		},
		{
			Name: "fire", Label: "Fire", Default: everything, Hidden: true,
			Help: "The weapons fired, with a name repeated for each one; or all, or none.",
		},
	}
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
	batteries, dissipation := outfit(r, unit)
	if err := chooseFire(r, unit, batteries); err != nil {
		return err
	}
	move := r.Text("move")
	if shutsDown(r, r.Int("heat")) {
		r.Notice("At %d heat the %s is shut down, so it neither moves nor fires.", r.Int("heat"), unit.Name)
		move = "still"
		for _, b := range batteries {
			b.fired = 0
		}
	}
	moving, err := moveHeat(r, unit, move)
	if err != nil {
		return err
	}
	result := HeatResult{Movement: moving, Dissipation: dissipation}
	for _, b := range batteries {
		if b.fired > 0 {
			r.Modifier(b.weapon.ID, b.fired*b.weapon.Heat, strconv.Itoa(b.fired)+" × "+b.weapon.Name)
			r.Mark(b.weapon.Origin)
			result.Weapons += b.fired * b.weapon.Heat
			result.Damage += b.fired * MostDamage(b.weapon)
		}
	}
	r.Modifier(heatRule, result.Movement, "Movement: "+move)
	r.Modifier(unit.ID, -result.Dissipation, "Heat sinks")
	result.Net = result.built() - result.Dissipation
	result.Heat = max(0, r.Int("heat")+result.Net)
	r.Result = result
	r.Show(func() *view.Node {
		return view.Group(result.view(r), batteryTable(batteries), tool.Breakdown(r.Book, r.Steps()))
	})
	return nil
}

// shutsDown reports whether a 'Mech with this much heat is shut down without a roll.
func shutsDown(r *tool.Run, heat int) bool {
	rule := book.Peek[*book.Rule](r.Book, shutdownRule)
	if rule == nil {
		return false
	}
	limit, limited := rule.Numbers["shutdown"]
	if !limited || heat < int(limit) {
		return false
	}
	r.Book.Read(rule)
	return true
}

// outfit gathers a 'Mech's weapons, and the heat that it can shed.
func outfit(r *tool.Run, unit *book.Unit) (batteries []*battery, dissipation int) {
	dissipation = Frame(r.Book, unit).Dissipation
	for _, mount := range unit.Loadout {
		item, count := tool.Need[*book.Equipment](r, mount.Item), max(1, mount.Count)
		dissipation += count * int(item.Numbers["dissipation"])
		if mount.Ammo || !isWeapon(item) {
			continue
		}
		if b := batteryOf(batteries, item.ID); b != nil {
			b.carried += count
		} else {
			batteries = append(batteries, &battery{weapon: item, carried: count})
		}
	}
	return batteries, dissipation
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
		weapon, err := weapons.Find(r.Book, name, isWeapon)
		if err != nil {
			return tool.Invalid("fire", "%s", err)
		}
		r.ReadAs(name, weapon)
		if b := batteryOf(batteries, weapon.ID); b != nil && b.fired < b.carried {
			b.fired++
			continue
		}
		if err := r.Damaged(tool.Invalid("fire", "the %s has no %s left to fire", unit.Name, weapon.Name)); err != nil {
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

func moveHeat(r *tool.Run, unit *book.Unit, move string) (int, error) {
	mode := movement.Still
	switch move {
	case "walk":
		mode = movement.Walk
	case "run":
		mode = movement.Run
	case "sprint":
		mode = movement.Sprint
		if err := checkSprint(r, unit); err != nil {
			return 0, err
		}
	case "jump":
		return jumpHeat(r, unit)
	}
	return movement.Heat(r, mode, unit.EngineType), nil
}

func checkSprint(r *tool.Run, unit *book.Unit) error {
	rules, err := movement.Load(r.Book)
	if err != nil {
		return err
	}
	converted, err := rules.Convert(unit)
	if err != nil || converted.Boosted[movement.Sprint] == 0 {
		return tool.Forbid("movement-modes", "the %s is too slow to sprint", unit.Name)
	}
	return nil
}

func jumpHeat(r *tool.Run, unit *book.Unit) (int, error) {
	switch {
	case unit.Jump == 0:
		return 0, tool.Invalid("move", "the %s has no jump jets", unit.Name)
	case unit.EngineType == "xxl":
		return 0, tool.Forbid(heatRule, "this site has no figures for the heat of jumping with an XXL engine")
	}
	return max(unit.Jump, r.Whole(heatRule, "jump")), nil
}

func (h HeatResult) built() int { return h.Weapons + h.Movement }

func (h HeatResult) view(r *tool.Run) *view.Node {
	headline := view.Headline(view.El("strong", view.Signed(h.Net)), " heat, ending on ", h.Heat)
	if shutsDown(r, h.Heat) {
		headline.Add(" and ", view.Link(shutdownRule, "shut down"))
	}
	return view.Group(headline, h.gauge(), view.Facts("Built", h.built(), "Shed", h.Dissipation, "Damage if all hit", h.Damage))
}

// gauge draws the heat built against what the sinks shed.
func (h HeatResult) gauge() *view.Node {
	const height = 18
	step := drawingWidth / float64(max(h.built(), h.Dissipation, 1))
	return view.Drawing("Builds "+strconv.Itoa(h.built())+" heat and sheds "+strconv.Itoa(h.Dissipation), drawingWidth, height,
		view.El("rect.spare").Set("width", step*float64(h.Dissipation), "height", height),
		view.El("rect.shed").Set("width", step*float64(min(h.built(), h.Dissipation)), "height", height),
		view.El("rect.excess").Set("x", step*float64(h.Dissipation), "width", step*float64(max(0, h.Net)), "height", height),
	).Class("heat-gauge")
}

func batteryTable(batteries []*battery) *view.Node {
	list := view.Controls().Class("batteries")
	for _, b := range batteries {
		counts := view.El("div.counts").Set("role", "group", "aria-label", b.weapon.Name+": how many fire")
		for count := range b.carried + 1 {
			button := view.Button(count, tool.Query("fire", fireList(batteries, b, count)))
			counts.Add(button.Set("aria-pressed", strconv.FormatBool(count == b.fired)))
		}
		name := view.El("span", b.weapon.Name, view.El("span.caption", b.weapon.Heat, " heat each"))
		list.Add(view.El("div.battery", name, counts))
	}
	return view.Group(list, view.Controls(view.Button("Fire everything", "fire="), view.Button("Hold fire", "fire=none")))
}
