package attack

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/effect"
	"loremaster/rules/eventlog"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// SuitTool runs a Point of battle armor.
var SuitTool = &tool.Tool{
	Name:    "battle-armor",
	Title:   "Battle armor Point",
	Summary: "Gives a Point's exact odds of each number of hits, fires its weapons, and counts its salvos and damage.",
	Needs:   []string{suitRule, toHitRule, locationTable},
	Reads:   reads,
	Params:  suitParams,
	Run:     runPoint,
}

func suitParams(b *book.Book) []tool.Param {
	isSuit := func(record book.Record) bool { suit, ok := record.(*book.Equipment); return ok && len(suit.Arms) > 0 }
	most := 1
	if rule := book.Peek[*book.Rule](b, suitRule); rule != nil {
		most = int(rule.Numbers["troopers"])
	}
	return slices.Concat([]tool.Param{
		{Name: "suit", Label: "Suit", Type: tool.Record, Of: "equipment", Accepts: isSuit, Required: true,
			Changeable: true, Owns: []string{"troopers", "weapon", eventlog.Log, tool.Seed.Name}, Help: "The battle armor's id or name."},
		{Name: "troopers", Label: "Troopers", Type: tool.Number, Min: 1, Max: most, Default: strconv.Itoa(most), Help: "How many the Point starts with."},
		{Name: "weapon", Label: "Weapon", Type: tool.Record, Of: "equipment", Accepts: isWeapon, Hidden: true, Help: "One of the suit's weapons. The default is its first."},
	}, aimParams(b), actions.Params())
}

// PointResult is the battle-armor tool's result.
type PointResult struct {
	Active int `json:"active"`
	// Left holds the damage that each trooper can still take.
	Left []int `json:"left"`
	// Salvos holds those left of each weapon that has a limit.
	Salvos map[string]int `json:"salvos"`
	Weapon string         `json:"weapon"`
	Target *int           `json:"target"`
	Chance float64        `json:"chance"`
	// OnHit is the distribution of hits once the attack hits, and Odds that of the whole attack.
	OnHit    []HitOdds `json:"on_hit"`
	Odds     []HitOdds `json:"odds"`
	Expected float64   `json:"expected"`
	Last     *Outcome  `json:"last"`
}

func runPoint(r *tool.Run) error {
	suit := tool.Need[*book.Equipment](r, r.Text("suit"))
	if r.Has("weapon") && !slices.ContainsFunc(suit.Arms, func(arm book.SuitWeapon) bool { return arm.Weapon == r.Text("weapon") }) {
		if err := r.Damaged(tool.Invalid("weapon", "a %s does not carry it", suit.Name)); err != nil {
			return err
		}
		r.Set("weapon", "")
	}
	// Some formations' rules are for Elementals alone, or for 'Mechs alone.
	r.Set("unit.type", "elemental")
	boxes := suit.Armor + r.Whole(suitRule, "trooper")
	p, events, err := actions.Play(r, func() *point {
		return &point{suit: suit, boxes: boxes, left: slices.Repeat([]int{boxes}, r.Int("troopers")), salvos: map[string]int{}}
	})
	if err != nil {
		return err
	}
	arm := p.arm(r)
	weapon := tool.Need[*book.Equipment](r, arm.Weapon)
	aimed := aim(r, weapon, "suit", "troopers")
	result := PointResult{Active: p.active(), Left: p.left, Salvos: map[string]int{}, Weapon: weapon.ID, Target: aimed.Target, Chance: aimed.Chance, Last: p.last}
	for _, each := range suit.Arms {
		if each.Salvos > 0 {
			result.Salvos[each.Weapon] = max(0, each.Salvos-p.salvos[each.Weapon])
		}
	}
	if result.Active > 0 {
		spread := suitSpread(r, arm, result.Active)
		result.OnHit, result.Odds = spread.odds(1), spread.odds(aimed.Chance)
		result.Expected = mean(result.Odds) * float64(weapon.Damage)
		explainSpread(r, suit, arm, result.Active)
	}
	r.Result = result
	r.Show(func() *view.Node {
		back := view.Controls(eventlog.Undo(events), view.Button("Start again", "log=&seed=").Set("disabled", len(events) == 0))
		return view.Group(p.weapons(r, &result), p.headline(), back, result.odds(weapon, aimed.Why), p.troopers(r), p.antiMechForms(r),
			view.El("h2", "How it is worked out"), effect.OpenNotice(r.Book, r.Open), tool.Breakdown(r.Book, r.Steps()))
	})
	return nil
}

func explainSpread(r *tool.Run, suit *book.Equipment, arm *book.SuitWeapon, active int) {
	r.Note(arm.Table, "Hits are read in the column for %d active", active)
	r.Mark(tool.Need[*book.Table](r, arm.Table).Origin)
	if arm.Times > 1 {
		r.Note(suit.ID, "The table's result is multiplied by %d", arm.Times)
	}
	if arm.Even {
		r.Note(suit.ID, "An odd number of hits rises by one")
	}
}

func (p *point) headline() *view.Node {
	last := p.last
	switch {
	case last == nil:
		return view.Headline(view.El("strong", p.active()), " ", view.Link(p.suit.ID, p.suit.Name), " active")
	case last.Action == "damage":
		return view.Headline(last.Text)
	}
	verdict := map[bool]string{true: "Success", false: "Failure"}[last.Hit]
	if last.Action == "fire" {
		verdict = map[bool]string{true: names.Count(last.Hits, "hit"), false: "Miss"}[last.Hit]
	}
	line := view.Headline(view.El("strong", verdict))
	if last.Damage > 0 {
		line.Add(" for ", last.Damage, " damage")
	}
	return view.Group(line, view.El("p", last.Text), strikeList(last.Locations))
}

func (p *point) weapons(r *tool.Run, result *PointResult) *view.Node {
	var choices []view.Choice
	for _, arm := range p.suit.Arms {
		choice := view.Choice{Value: arm.Weapon, Label: arm.Weapon}
		if weapon := book.Peek[*book.Equipment](r.Book, arm.Weapon); weapon != nil {
			choice.Label = weapon.Name
		}
		if left, limited := result.Salvos[arm.Weapon]; limited {
			choice.Label += fmt.Sprintf(" (%d left)", left)
		}
		choices = append(choices, choice)
	}
	chips := view.Chips("Weapon", "radio", "weapon", func(id string) bool { return id == result.Weapon }, choices)
	fire := eventlog.Button("Fire", "fire").Class("primary").Set("disabled", p.spent(p.arm(r)) || result.Active == 0)
	return view.Group(view.Controls(chips, fire), view.Controls(view.Fold("Use real dice",
		view.Action("Fire with these", eventlog.Do("fire"), view.Input("To hit, then hits, then locations", "text", tool.Rolled.Name, "", "placeholder", "8,3", "autocomplete", "off")))))
}

func (result *PointResult) odds(weapon *book.Equipment, why string) *view.Node {
	if result.Active == 0 {
		return view.Notice("The Point is destroyed.")
	}
	if result.Target == nil {
		return view.Notice(weapon.Name, ": ", why)
	}
	return view.Group(view.Facts("To hit", *result.Target, "Chance", dice.Percent(result.Chance), "Expected damage", result.Expected),
		oddsTable(result.Odds, weapon.Damage), view.Fold("Once the attack has hit", oddsTable(result.OnHit, weapon.Damage)))
}

func (p *point) troopers(r *tool.Run) *view.Node {
	const box, line, label = 17, 20, 66
	drawing := view.Drawing("Damage that each trooper can still take: "+strings.ReplaceAll(strings.Trim(fmt.Sprint(p.left), "[]"), " ", ", "), float64(max(drawingWidth, label+box*p.boxes)), float64(line*len(p.left))).Class("troopers")
	var alive []view.Choice
	for i, left := range p.left {
		drawing.Add(view.El("text", "Trooper ", i+1).Set("y", line*i+12))
		for n := range p.boxes {
			shape := view.El("rect").Set("x", label+box*n, "y", line*i+1, "width", box-3, "height", box-3, "rx", 3)
			if n >= left {
				shape.Class("lost")
			}
			drawing.Add(shape)
		}
		if left > 0 {
			alive = append(alive, view.Choice{Value: strconv.Itoa(i + 1), Label: fmt.Sprintf("%d (%d left)", i+1, left)})
		}
	}
	section := view.Group(view.El("h2", "Damage"), drawing)
	if len(alive) > 0 {
		section.Add(actions.Form(r.Book, "damage", nil, eventlog.Menu("Trooper", "trooper", "", alive)))
	}
	return section
}

func (p *point) antiMechForms(r *tool.Run) *view.Node {
	if !p.climbs() {
		return view.El("p.caption", "It can make no leg or swarm attack.")
	}
	return view.Group(view.El("h2", "Against a 'Mech"),
		view.El("p", "Leg and swarm attacks take ", view.Signed(int(p.suit.Numbers["anti_mech"])), ", and the 'Mech's roll to shed a swarm takes ",
			view.Signed(int(p.suit.Numbers["shed"])), ". Give the usual number from your rulebook."),
		view.Controls(view.Fold("Roll one", actions.Form(r.Book, "leg", nil), actions.Form(r.Book, "swarm", nil), actions.Form(r.Book, "shed", nil))))
}
