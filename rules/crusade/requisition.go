package crusade

import (
	"fmt"
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// The requisitions that do more than cost points.
const (
	freshRecruits  = "fresh-recruits"
	increaseSupply = "increase-supply-limit"
	renownedHeroes = "renowned-heroes"
	rearm          = "rearm-and-resupply"
	repair         = "repair-and-recuperate"
	discharged     = "discharged"
)

// RequisitionTool prices one requisition.
var RequisitionTool = &tool.Tool{
	Name:    "requisition",
	Title:   "Price a requisition",
	Summary: "Works out what a Crusade requisition costs, with the planets' help.",
	Needs:   []string{rpRule},
	Reads:   []book.Kind{"rule", "table", "fact", "ruling"},
	Params:  requisitionParams,
	Run:     runRequisition,
}

func requisitionParams(b *book.Book) []tool.Param {
	params := []tool.Param{
		{
			Name: "name", Label: "Requisition", Type: tool.Record, Of: "rule", Accepts: isRequisition, Required: true,
			Owns: []string{"earlier"}, Help: "Its id or name.",
		},
		{Name: "honours", Label: "The unit's Battle Honours", Type: tool.Number, Max: 999, Default: "0", Help: "How many it has."},
		{
			Name: "earlier", Label: "Times bought before", Type: tool.Number, Max: 999, Default: "0",
			Help: "For Renowned Heroes, in the whole campaign. For Repair and Recuperate, in this round.",
		},
		{
			Name: "planets", Label: "Planets held", Type: tool.Choice, Many: true, Choices: chartChoices(b, planetChart),
			Help: "Those that your faction controls.",
		},
		{
			Name: "biological", Label: "The unit is biological", Type: tool.Flag,
			Help: "Only a biological unit heals more cheaply on a planet.",
		},
	}
	return append(params, tool.Options(b, roundUp)...)
}

func isRequisition(record book.Record) bool {
	switch record.Head().ID {
	case freshRecruits, increaseSupply, renownedHeroes, rearm, repair, discharged:
		return true
	}
	rule, ok := record.(*book.Rule)
	return ok && rule.Type == "requisition"
}

// terms is what a requisition's price can depend on.
type terms struct {
	id             string
	honours        int
	earlier        int // purchases of it that raise the price
	earlierInRound int // purchases of it that use up a planet's discount
	planets        []string
	biological     bool
}

// Price is the requisition tool's result.
type Price struct {
	Cost int `json:"cost"`
	// Supply is how far the Supply Limit rises.
	Supply int `json:"supply,omitempty"`

	steps []tool.Step
	asks  []string // the parameters that bear on it
}

// price works out a cost from whichever of these numbers the rule has, so a
// club's own requisition needs no code.
func price(r *tool.Run, buy terms) Price {
	numbers := tool.Need[*book.Rule](r, buy.id).Numbers
	p := Price{asks: []string{"name"}}
	add := func(applies bool, value int, format string, args ...any) {
		text := fmt.Sprintf(format, args...)
		p.steps = append(p.steps, tool.Step{Text: text, Value: value, Rule: buy.id, Applied: applies, Kind: tool.ModifierStep})
		if applies {
			p.Cost += value
		}
	}
	add(true, r.Whole(buy.id, "cost"), "Base cost")
	if each := int(numbers["honours_per_rp"]); each > 0 {
		charged := buy.honours
		if r.Switched(roundUp) {
			charged += each - 1
		}
		p.asks = append(p.asks, "honours", roundUp)
		add(charged >= each, charged/each, "Battle Honours: %d, at 1 RP for each %d", buy.honours, each)
	}
	if each := int(numbers["per_honour"]); each != 0 {
		p.asks = append(p.asks, "honours")
		add(buy.honours > 0, each*buy.honours, "Battle Honours: %d", buy.honours)
	}
	if each := int(numbers["per_earlier"]); each != 0 {
		p.asks = append(p.asks, "earlier")
		add(buy.earlier > 0, each*buy.earlier, "Earlier purchases: %d", buy.earlier)
	}
	if most, capped := numbers["most"]; capped && p.Cost > int(most) {
		add(true, int(most)-p.Cost, "It never costs more than %d RP", int(most))
	}
	if discount := int(numbers["planet_discount"]); discount > 0 {
		p.asks = append(p.asks, "planets", "biological", "earlier")
		why := whyNoDiscount(helpingPlanet(r, buy.planets, buy.id), buy)
		add(why == "", -min(discount, p.Cost), "A planet's discount")
		p.steps[len(p.steps)-1].Why = why
	}
	p.Supply = int(numbers["supply"])
	if p.Supply > 0 {
		p.asks = append(p.asks, "planets")
		p.addPlanetSupply(helpingPlanet(r, buy.planets, buy.id), int(numbers["planet_supply"]))
	}
	return p
}

func (p *Price) addPlanetSupply(planet string, more int) {
	if planet == "" {
		return
	}
	p.Supply += more
	text := fmt.Sprintf("%s adds %d points of supply", planet, more)
	p.steps = append(p.steps, tool.Step{Text: text, Rule: planetChart, Applied: true, Kind: tool.NoteStep})
}

func whyNoDiscount(planet string, buy terms) string {
	switch {
	case planet == "":
		return "no planet that helps is held"
	case !buy.biological:
		return "the unit is not biological"
	case buy.earlierInRound > 0:
		return "it is not the round's first"
	}
	return ""
}

func runRequisition(r *tool.Run) error {
	p := price(r, terms{
		id:             r.Text("name"),
		honours:        r.Int("honours"),
		earlier:        r.Int("earlier"),
		earlierInRound: r.Int("earlier"),
		planets:        r.List("planets"),
		biological:     r.Flag("biological"),
	})
	for _, step := range p.steps {
		r.Add(step)
	}
	r.Result = p
	r.Asks = func(name string) bool { return slices.Contains(p.asks, name) }
	r.Show(func() *view.Node {
		line := view.Headline(view.El("strong", p.Cost, " RP"), " for ", tool.Need[*book.Rule](r, r.Text("name")).Name)
		if p.Supply > 0 {
			line.Add(", which adds ", p.Supply, " points")
		}
		return view.Group(line, tool.Breakdown(r.Book, r.Steps()))
	})
	return nil
}
