package attack

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/internal/design"
	"loremaster/rules/internal/livesheet"
	"loremaster/rules/internal/mech"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/movement"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

const (
	heatRule   = recordsheet.MoveHeatRule
	everything = "all"
)

// HeatTool adds up a turn's heat for any 'Mech.
var HeatTool = &tool.Tool{
	Name:    "mech-heat",
	Title:   "'Mech heat",
	Summary: "Adds up a 'Mech's heat for the weapons that it fires and the way that it moves.",
	Needs:   []string{heatRule, "mech-hellfire"},
	Reads:   []book.Kind{"unit", "equipment", "rule", "ruling"},
	Params:  heatParams,
	Run:     runHeat,
}

func heatParams(*book.Book) []tool.Param {
	which := mech.Named
	which.Required = true
	which.Owns = []string{"heat", "move", "fire"}
	return []tool.Param{
		which,
		{Name: "heat", Label: "Heat now", Type: tool.Number, Max: 99, Default: "0", Help: "Its heat at the start of the turn."},
		{
			Name: "move", Label: "Movement", Type: tool.Choice, Choices: tool.Choices("still", "walk", "run", "sprint", "jump"),
			Default: "still", Help: "How it moves. A jump is its longest.",
		},
		{
			Name: "fire", Label: "Fire", Default: everything, Hidden: true,
			Help: "The weapons fired, with a name repeated for each shot; or all, for one shot from each, or none.",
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
	weapon         *design.Item
	carried, fired int // fired counts shots
}

// most is the number of shots that it can fire in a turn.
func (b *battery) most() int { return b.carried * max(1, b.weapon.Rate) }

func runHeat(r *tool.Run) error {
	whole := mech.Design(r)
	readOutfit(r, whole)
	unit, batteries := whole.Unit, batteriesOf(whole)
	if err := chooseFire(r, whole, batteries); err != nil {
		return err
	}
	move := r.Text("move")
	if recordsheet.Overheats(r.Book, r.Int("heat")) {
		r.Notice("At %d heat the %s is shut down, so it neither moves nor fires.", r.Int("heat"), unit.Name)
		move = "still"
		for _, b := range batteries {
			b.fired = 0
		}
	}
	if err := checkMove(r, unit, move); err != nil {
		return err
	}
	result := HeatResult{Movement: recordsheet.MoveHeat(r, whole, move, whole.Jump), Dissipation: whole.Dissipation}
	for _, b := range batteries {
		if b.fired > 0 {
			r.Modifier(b.weapon.Page, b.fired*b.weapon.Heat, strconv.Itoa(b.fired)+" × "+b.weapon.Name)
			r.Mark(b.weapon.Origin)
			result.Weapons += b.fired * b.weapon.Heat
			result.Damage += b.fired * MostDamage(b.weapon.Equipment)
		}
	}
	r.Modifier(heatRule, result.Movement, "Movement: "+move)
	r.Modifier(unit.ID, -result.Dissipation, "Heat sinks")
	result.Net = result.built() - result.Dissipation
	result.Heat = max(0, r.Int("heat")+result.Net)
	r.Result = result
	r.Show(func() *view.Node {
		return view.Group(
			result.view(r), heatEffects(r, whole, result.Heat), batteryTable(batteries), tool.Breakdown(r.Book, r.Steps()),
		)
	})
	return nil
}

// readOutfit counts what the answer rests on. Posted links count a loadout by its items, and so must go on doing.
func readOutfit(r *tool.Run, whole *design.Design) {
	if len(whole.Unit.Loadout) == 0 {
		whole.Read(r.Book)
		return
	}
	Frame(r.Book, whole.Unit)
	for _, mount := range whole.Unit.Loadout {
		tool.Need[*book.Equipment](r, mount.Item)
	}
}

func batteriesOf(whole *design.Design) (batteries []*battery) {
	for _, weapon := range whole.Weapons() {
		if b := batteryOf(batteries, weapon.ID); b != nil {
			b.carried++
		} else {
			batteries = append(batteries, &battery{weapon: weapon, carried: 1})
		}
	}
	return batteries
}

// heatEffects says what a level of heat does to the 'Mech, if the site has the heat scale.
func heatEffects(r *tool.Run, whole *design.Design, heat int) *view.Node {
	if heat == 0 || !SheetTool.Offered(r.Book) {
		return nil
	}
	unit := livesheet.Unit{Sheet: recordsheet.New(whole, recordsheet.Load(r), 0, 0), Run: r, Side: effect.New(r.Book, nil)}
	return unit.HeatLine(heat)
}

func batteryOf(batteries []*battery, id string) *battery {
	if at := slices.IndexFunc(batteries, func(b *battery) bool { return b.weapon.ID == id }); at >= 0 {
		return batteries[at]
	}
	return nil
}

func chooseFire(r *tool.Run, whole *design.Design, batteries []*battery) error {
	if r.Text("fire") == everything {
		for _, b := range batteries {
			b.fired = b.carried
		}
		return nil
	}
	for _, name := range r.List("fire") {
		weapon, err := mech.Weapon(r.Book, whole, name)
		if err == nil {
			r.ReadAs(name, weapon.Equipment)
			if b := batteryOf(batteries, weapon.ID); b.fired < b.most() {
				b.fired++
				continue
			}
			err = fmt.Errorf("the %s has no %s left to fire", whole.Unit.Name, weapon.Name)
		}
		if err := r.Damaged(tool.Invalid("fire", "%s", err)); err != nil {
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

func checkMove(r *tool.Run, unit *book.Unit, move string) error {
	switch {
	case move == recordsheet.Sprint:
		return checkSprint(r, unit)
	case move == recordsheet.Jump && unit.Jump == 0:
		return tool.Invalid("move", "the %s has no jump jets", unit.Name)
	}
	return nil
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

func (h HeatResult) built() int { return h.Weapons + h.Movement }

func (h HeatResult) view(r *tool.Run) *view.Node {
	headline := view.Headline(view.El("strong", view.Signed(h.Net)), " heat, ending on ", h.Heat)
	if recordsheet.Overheats(r.Book, h.Heat) {
		headline.Add(" and ", view.Link(recordsheet.ShutdownRule, "shut down"))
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
		counts := view.El("div.counts").Set("role", "group", "aria-label", b.weapon.Name+": how many shots")
		for count := range b.most() + 1 {
			button := view.Button(count, tool.Query("fire", fireList(batteries, b, count)))
			counts.Add(button.Set("aria-pressed", strconv.FormatBool(count == b.fired)))
		}
		name := view.El("span", b.weapon.Name, view.El("span.caption", b.weapon.Heat, " heat a shot"))
		list.Add(view.El("div.battery", name, counts))
	}
	return view.Group(list, view.Controls(view.Button("Fire everything", "fire="), view.Button("Hold fire", "fire=none")))
}
