package attack

import (
	"fmt"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/eventlog"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

func (p *point) headline() *view.Node {
	last := p.last
	switch {
	case last == nil:
		return view.Headline(view.Link(p.Suit.ID, p.Suit.Name), ": ", view.El("strong", p.Active()), " active")
	case last.Action == "damage":
		return view.Headline(last.Text)
	}
	line := view.Headline(view.El("strong", last.verdict()))
	if last.Damage > 0 {
		line.Add(" for ", last.Damage, " damage")
	}
	return view.Group(line, view.El("p", last.Text), strikeList(last.Locations, last.Covered))
}

func (o *Outcome) verdict() string {
	switch {
	case o.Action == "fire" && o.Hit:
		return names.Count(o.Hits, "hit")
	case o.Action == "fire":
		return "Miss"
	case o.Hit:
		return "Success"
	}
	return "Failure"
}

// weapons is the choice of weapon, and the controls that fire it.
func (p *point) weapons(r *tool.Run, result *PointResult) *view.Node {
	var choices []view.Choice
	for _, arm := range p.Suit.Arms {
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
	fire := eventlog.Button("Fire", "fire").Class("primary").Set("disabled", p.Spent(p.arm(r)) || result.Active == 0)
	totals := view.Input("To hit, then hits, then locations", "text", tool.Rolled.Name, "",
		"placeholder", "8,3", "autocomplete", "off")
	realDice := view.Fold("Use real dice", view.Action("Fire with these", eventlog.Do("fire"), totals))
	return view.Group(view.Controls(chips, fire), view.Controls(realDice))
}

func (result *PointResult) odds(weapon *book.Equipment, why string) *view.Node {
	if result.Active == 0 {
		return view.Notice("The Point is destroyed.")
	}
	if result.Target == nil {
		return view.Notice(weapon.Name, ": ", why)
	}
	return view.Group(
		view.Facts("To hit", *result.Target, "Chance", dice.Percent(result.Chance), "Expected damage", result.Expected),
		oddsTable(result.Odds, weapon.Damage),
		view.Fold("Once the attack has hit", oddsTable(result.OnHit, weapon.Damage)),
	)
}

// troopers shows the damage so far, and the form that adds to it. The form stays on the trooper who was last hit.
func (p *point) troopers(r *tool.Run) *view.Node {
	var alive []view.Choice
	chosen := ""
	for i, left := range p.Left {
		if left == 0 {
			continue
		}
		number := strconv.Itoa(i + 1)
		alive = append(alive, view.Choice{Value: number, Label: fmt.Sprintf("%s (%d left)", number, left)})
		if i+1 == p.struck {
			chosen = number
		}
	}
	section := view.Group(view.El("h2", "Damage"), p.damageBoxes())
	if len(alive) > 0 {
		section.Add(actions.Form(r.Book, "damage", nil, eventlog.Menu("Trooper", "trooper", chosen, alive)))
	}
	return section
}

// damageBoxes draws a row of boxes for each trooper, as on a record sheet.
func (p *point) damageBoxes() *view.Node {
	const boxWidth, lineHeight, labelWidth = 17, 20, 66
	figures := make([]string, len(p.Left))
	for i, left := range p.Left {
		figures[i] = strconv.Itoa(left)
	}
	description := "Damage that each trooper can still take: " + strings.Join(figures, ", ")
	width := max(drawingWidth, labelWidth+boxWidth*p.Boxes)
	drawing := view.Drawing(description, float64(width), float64(lineHeight*len(p.Left))).Class("troopers")
	for i, left := range p.Left {
		top := lineHeight * i
		drawing.Add(view.El("text", "Trooper ", i+1).Set("y", top+12))
		for n := range p.Boxes {
			box := view.El("rect").Set("x", labelWidth+boxWidth*n, "y", top+1, "width", boxWidth-3, "height", boxWidth-3, "rx", 3)
			if n >= left {
				box.Class("lost")
			}
			drawing.Add(box)
		}
	}
	return drawing
}

func (p *point) antiMechForms(r *tool.Run) *view.Node {
	if !p.climbs() {
		return view.El("p.caption", "It can make no leg or swarm attack.")
	}
	modifiers := view.El("p",
		"Give the usual target number from your rulebook. The modifier for the suit and the formations' rules is ",
		view.Signed(climbModifier(r, p.Suit)), " on a leg or swarm attack, and ",
		view.Signed(shedModifier(r, p.Suit)), " on the 'Mech's roll to shed a swarm.")
	forms := view.Fold("Roll one")
	for _, name := range []string{"leg", "swarm", "shed"} {
		forms.Add(actions.Form(r.Book, name, nil))
	}
	return view.Group(view.El("h2", "Against a 'Mech"), modifiers, view.Controls(forms))
}
