package crusade

import (
	"fmt"
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/eventlog"
	"loremaster/rules/names"
	"loremaster/rules/tool"
)

// purchase is a requisition that the roster has bought, with all that it takes to reverse it.
type purchase struct {
	terms  terms // without the counts of earlier purchases, which a correction can change
	number int   // from 1, in order of buying
	round  int
	name   string // "" if its id spells it
	detail string
	cost   int
	supply int   // the rise in the Supply Limit
	unit   *Unit // nil for one that needs none
	points int   // the rise in the unit's points
	healed []Mark
}

// title is the requisition's name.
func (p *purchase) title() title { return title{id: p.terms.id, name: p.name} }

// title names a requisition. It is spelled out only when a line of history is read.
type title struct{ id, name string }

// String returns the name, or else spells the id as one: Rearm and Resupply.
func (t title) String() string {
	if t.name != "" {
		return t.name
	}
	words := strings.Split(t.id, "-")
	for i, word := range words {
		if word != "and" {
			words[i] = names.Label(word)
		}
	}
	return strings.Join(words, " ")
}

// termsFor returns what the roster and a unit bring to a price. unit is nil for a requisition that needs none.
func (o *Roster) termsFor(id string, unit *Unit) terms {
	t := terms{id: id, planets: o.Planets}
	if unit != nil {
		t.honours = len(unit.Honours)
		t.biological = unit.is(biological)
	}
	return t
}

// after returns the terms of a purchase in a round, with the like purchases before it counted.
func (t terms) after(before []*purchase, round int) terms {
	for _, bought := range before {
		if bought.terms.id != t.id {
			continue
		}
		t.earlier++
		if bought.round == round {
			t.earlierInRound++
		}
	}
	if t.id == repair {
		t.earlier = t.earlierInRound
	}
	return t
}

// quote prices a requisition for this roster now.
func (o *Roster) quote(r *tool.Run, id string, unit *Unit) Price {
	return price(r, o.termsFor(id, unit).after(o.purchases, o.Round))
}

// whyBarred says why a unit cannot have a requisition, or returns "". One recorded late is not held to its moment.
func whyBarred(id string, unit *Unit, late bool) string {
	switch {
	case id == renownedHeroes && !unit.is(character):
		return "only a Character takes an Enhancement"
	case id == renownedHeroes && !unit.fresh && !late:
		return "a Character takes an Enhancement only as it joins or gains a rank"
	case id == repair && len(unit.Scars) == 0:
		return "the unit has no scar"
	}
	return ""
}

// forUnit reports whether a requisition is bought for one unit.
func forUnit(id string) bool {
	return slices.Contains([]string{freshRecruits, renownedHeroes, rearm, repair, discharged}, id)
}

type requisitionBought struct {
	ID     string
	Cost   int
	Unit   int // 0 for none
	Points int // the unit's new cost
	Detail string
	Supply int    // the rise in the Supply Limit
	Name   string // "" if the id spells it
}

var lateField = tool.Param{Name: "late", Type: tool.Flag}

var buyRequisition = rosterAction{
	Name: "buy", Code: 'Q',
	Fields: []tool.Param{
		{Name: "name", Label: "Requisition", Type: tool.Record, Of: "rule", Accepts: isRequisition, Required: true},
		{Name: "unit", Label: "Unit"},
		number("points", "New points cost", 0, maxPoints),
		{Name: "detail", Label: "Detail"},
		lateField,
	},
	Decide: decideBuy,
	Apply:  applyBuy,
}

func decideBuy(o *Roster, in eventlog.Input) ([]any, error) {
	id := in.Text("name")
	event := requisitionBought{ID: id, Detail: in.Text("detail")}
	var unit *Unit
	if forUnit(id) || in.Has("unit") {
		unit = o.chosen(in)
		why := whyBarred(id, unit, in.Flag(lateField.Name))
		tool.Insist(why == "", id, "%s", why)
		event.Unit = unit.ID
		event.Points = intOr(in, "points", unit.Points)
		o.requireSupply(event.Points - unit.Points)
	}
	switch id {
	case renownedHeroes:
		tool.Insist(event.Detail != "", id, "name the Enhancement")
	case repair:
		event.Detail = unit.scarNamed(event.Detail)
	}
	quote := o.quote(in.Run, id, unit)
	tool.Insist(quote.Cost <= o.RP, id, "it costs %d RP, and you have %d", quote.Cost, o.RP)
	event.Cost = max(quote.Cost, 0)
	event.Supply = quote.Supply
	if name := tool.Need[*book.Rule](in.Run, id).Name; name != (title{id: id}).String() {
		event.Name = name
	}
	return eventlog.Values(event), nil
}

// scarNamed returns the name of the scar that a player means. A lone scar needs no naming.
func (u *Unit) scarNamed(typed string) string {
	if typed == "" && len(u.Scars) == 1 {
		return u.Scars[0].String()
	}
	at := slices.IndexFunc(u.Scars, func(scar Mark) bool { return names.Fold(scar.String()) == names.Fold(typed) })
	tool.Insist(at >= 0, repair, "name one of the unit's scars")
	return u.Scars[at].String()
}

func applyBuy(o *Roster, e eventlog.Event) {
	event := eventlog.Read[requisitionBought](e)
	o.purchased++
	bought := &purchase{
		number: o.purchased,
		round:  o.Round,
		name:   event.Name,
		detail: event.Detail,
		cost:   e.Within(event.Cost, 0, o.RP),
		supply: event.Supply,
	}
	if event.Unit != 0 {
		bought.unit = o.unitOf(e, event.Unit)
	}
	bought.terms = o.termsFor(event.ID, bought.unit)
	o.purchases = append(o.purchases, bought)
	o.RP -= bought.cost
	o.SupplyLimit += bought.supply
	if bought.unit == nil {
		what := joined(": ", bought.title().String(), bought.detail)
		o.History.Add(event.ID, "%s, for %d RP. The Supply Limit is %d", what, bought.cost, o.SupplyLimit)
		return
	}
	what := joined(", ", bought.unit.label(), bought.detail)
	bought.points = e.Within(event.Points, 0, maxPoints) - bought.unit.Points
	if bought.points != 0 {
		o.reprice(bought.unit, event.Points)
		what += fmt.Sprintf(", now %d points", event.Points)
	}
	o.History.Add(event.ID, "%s, for %d RP: %s", bought.title(), bought.cost, what)
	o.deliver(bought)
}

// deliver gives a unit what was bought for it, besides its new points.
func (o *Roster) deliver(bought *purchase) {
	unit := bought.unit
	switch bought.terms.id {
	case renownedHeroes:
		unit.fresh = false
		o.listEnhancements(unit)
	case repair:
		named := func(scar Mark) bool { return scar.String() == bought.detail }
		bought.healed = filter(unit.Scars, named)
		unit.Scars = slices.DeleteFunc(unit.Scars, named)
	case discharged:
		o.release(unit, dismissed)
	}
}

// enhancementsBought returns the purchase behind each of a unit's Enhancements.
func (o *Roster) enhancementsBought(unit *Unit) []*purchase {
	return filter(o.purchases, func(bought *purchase) bool { return bought.unit == unit && bought.terms.id == renownedHeroes })
}

func (o *Roster) listEnhancements(unit *Unit) {
	unit.Enhancements = nil
	for _, bought := range o.enhancementsBought(unit) {
		unit.Enhancements = append(unit.Enhancements, bought.detail)
	}
}
