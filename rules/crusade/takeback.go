package crusade

import (
	"slices"

	"loremaster/rules/eventlog"
	"loremaster/rules/tool"
)

type purchaseTakenBack struct {
	Purchase int
	Rebates  []rebate // for later purchases that it made dearer
}

type rebate struct{ Purchase, RP int }

var takeBack = rosterAction{
	Name: "take-back", Label: "Take it back", Code: 'F',
	Fields: []tool.Param{required(number("purchase", "Purchase", 1, eventlog.MaxEvents))},
	Decide: decideTakeBack,
	Apply:  applyTakeBack,
}

// purchase returns the purchase with this number, or nil.
func (o *Roster) purchase(number int) *purchase {
	return find(o.purchases, func(bought *purchase) bool { return bought.number == number })
}

func decideTakeBack(o *Roster, in eventlog.Input) ([]any, error) {
	bought := o.purchase(in.Int("purchase"))
	tool.Insist(bought != nil, "", "the roster has no purchase %d", in.Int("purchase"))
	needed := bought.supply
	switch {
	case bought.unit == nil:
	case bought.terms.id == discharged:
		o.requireRoom(bought.unit.Points - bought.points)
	case bought.unit.service == serving:
		needed -= min(bought.points, bought.unit.Points)
	}
	o.requireSupply(needed)
	return eventlog.Values(purchaseTakenBack{Purchase: bought.number, Rebates: o.rebates(in.Run, bought)}), nil
}

// rebates returns how much less each later purchase would have cost without this one.
func (o *Roster) rebates(r *tool.Run, dropped *purchase) (all []rebate) {
	for at, later := range o.purchases {
		if later.number <= dropped.number || later.terms.id != dropped.terms.id || r.Book.Lookup("rule", later.terms.id) == nil {
			continue
		}
		before := o.purchases[:at]
		paid := price(r, later.terms.after(before, later.round)).Cost
		due := price(r, later.terms.after(without(before, dropped), later.round)).Cost
		if saving := min(paid-due, later.cost); saving > 0 {
			all = append(all, rebate{Purchase: later.number, RP: saving})
		}
	}
	return all
}

// purchaseOf returns the purchase that an event names.
func (o *Roster) purchaseOf(e eventlog.Event, number int) *purchase {
	bought := o.purchase(number)
	e.Expect(bought != nil, "it names a purchase that was not made")
	return bought
}

func applyTakeBack(o *Roster, e eventlog.Event) {
	event := eventlog.Read[purchaseTakenBack](e)
	bought := o.purchaseOf(e, event.Purchase)
	o.purchases = without(o.purchases, bought)
	o.RP += bought.cost
	o.SupplyLimit -= bought.supply
	o.History.Add(bought.terms.id, "Correction: %s is taken back, and %d RP returned", bought.description(), bought.cost)
	if bought.unit != nil {
		o.undeliver(e, bought)
	}
	for _, each := range event.Rebates {
		later := o.purchaseOf(e, each.Purchase)
		later.cost -= e.Within(each.RP, 0, later.cost)
		o.RP += each.RP
		o.History.Add(later.terms.id, "%s now costs less, so %d RP is returned", later.description(), each.RP)
	}
}

// description is a purchase in a few words: "Renowned Heroes (Canoness, Litany)".
func (p *purchase) description() string {
	about := p.detail
	if p.unit != nil {
		about = joined(", ", p.unit.label(), p.detail)
	}
	if about == "" {
		return p.title().String()
	}
	return p.title().String() + " (" + about + ")"
}

// undeliver takes from a unit what a purchase gave it.
func (o *Roster) undeliver(e eventlog.Event, bought *purchase) {
	unit := bought.unit
	o.reprice(unit, max(unit.Points-bought.points, 0))
	switch bought.terms.id {
	case renownedHeroes:
		o.listEnhancements(unit)
	case repair:
		for _, scar := range bought.healed {
			// The unit may have rolled the same scar again since.
			if !slices.Contains(held(unit.Scars, scarTable), scar.String()) {
				unit.Scars = append(unit.Scars, scar)
			}
		}
	case discharged:
		o.reinstate(e, unit)
	}
}
