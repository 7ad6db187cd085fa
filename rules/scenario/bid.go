package scenario

import (
	"errors"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/force"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

const (
	bidding = "bidding"
	pass    = "pass"
)

// BidsParam declares the parameter that Hold reads.
var BidsParam = tool.Param{
	Name: "bids", Label: "Bids", Hidden: true, Parse: parseBids,
	Help: "The bids so far, the first player's first: the units that each would attack with, or pass, as in 9,7,pass.",
}

func parseBids(_ *book.Book, text string) (string, error) {
	bids := tool.Split(strings.ToLower(text))
	for _, bid := range bids {
		if _, err := strconv.Atoi(bid); err != nil && bid != pass {
			return "", errors.New(tool.Quote(bid) + " is not a bid; list numbers of units, or pass, as in 9,7,pass")
		}
	}
	return strings.Join(bids, ","), nil
}

// Batchall is the bidding as it stands.
type Batchall struct {
	// Attacker is the player with the lowest bid, 1 or 2, or 0 while nobody has bid.
	Attacker int `json:"attacker"`
	Start    int `json:"start"`
	Units    int `json:"units"`
	// Bid is the battle fact: none, some or half.
	Bid string `json:"bid"`
	// Bonus is added to the attacker's experience roll and Initiative.
	Bonus int  `json:"bonus"`
	Over  bool `json:"over"`

	bids    []string
	players [2]string
}

// Hold replays the bids from the attacker's usual number of units.
func Hold(r *tool.Run, kind Kind, start int, players [2]string) *Batchall {
	if kind.IsTrial() {
		tool.Stop(tool.Forbid(bidding, "there is no bidding in a %s", kind.Name))
	}
	b := &Batchall{Start: start, Units: start, Bid: "none", players: players}
	for _, bid := range r.List(BidsParam.Name) {
		if err := b.take(r, bid); err != nil {
			if err := r.Damaged(err); err != nil {
				tool.Stop(err)
			}
			r.Set(BidsParam.Name, strings.Join(b.bids, ","))
			break
		}
	}
	if given := start - b.Units; given > 0 {
		if b.Bid = "some"; 2*given >= start {
			b.Bid = "half"
		}
		b.Bonus = r.Whole(bidding, b.Bid)
		r.Add(tool.Step{Text: "Experience and Initiative, for bidding away " + strconv.Itoa(given) + " of " + names.Count(start, "unit"),
			Value: b.Bonus, Rule: bidding, Applied: true, Group: "Bidding"})
	}
	return b
}

func (b *Batchall) turn() int { return len(b.bids) % 2 }

func (b *Batchall) take(r *tool.Run, bid string) error {
	units, _ := strconv.Atoi(bid)
	switch player := b.players[b.turn()]; {
	case bid == pass && b.Over && b.Units == 1:
		return nil // the only answer to a bid of one
	case b.Over:
		return tool.Forbid(bidding, "the bidding was over before the bid of %s", bid)
	case bid == pass:
		b.Over = len(b.bids) > 0
		force.Note(r, "Bidding", bidding, "%s passes", player)
	case units < 1 || units >= b.Units:
		return tool.Forbid(bidding, "a bid must be lower than %d and keep at least one unit, so %s cannot bid %d", b.Units, player, units)
	default:
		// An opening pass was final, so a bid that follows one wins.
		b.Attacker, b.Units, b.Over = b.turn()+1, units, units == 1 || len(b.bids) == 1 && b.bids[0] == pass
		force.Note(r, "Bidding", bidding, "%s bids %s", player, names.Count(units, "unit"))
	}
	b.bids = append(b.bids, bid)
	return nil
}

// Standing says whose turn it is, or how the bidding ended.
func (b *Batchall) Standing() string {
	switch {
	case !b.Over:
		return b.players[b.turn()] + " to bid: fewer than " + names.Count(b.Units, "unit") + ", or pass"
	case b.Bonus == 0 && b.Units == b.Start:
		return "Nobody bid, so " + b.players[b.Attacker-1] + " attacks, with no bonus"
	}
	return b.players[b.Attacker-1] + " attacks with " + strconv.Itoa(b.Units) + " of " + names.Count(b.Start, "unit") +
		", at " + view.Signed(b.Bonus) + " to experience and Initiative"
}

// Buttons offers each bid that can come next. Every button also sets the parameters in pinned.
func (b *Batchall) Buttons(pinned ...string) *view.Node {
	button := func(label any, bids ...string) *view.Node {
		return view.Button(label, tool.Query(append([]string{BidsParam.Name, strings.Join(bids, ",")}, pinned...)...))
	}
	row, made := view.Controls().Class("bids"), b.bids[:len(b.bids):len(b.bids)]
	for units := b.Units - 1; units > 0 && !b.Over; units-- {
		row.Add(button(units, append(made, strconv.Itoa(units))...).Set("aria-label", "Bid "+names.Count(units, "unit")))
	}
	if !b.Over {
		row.Add(button("Pass", append(made, pass)...))
	}
	if len(made) > 0 {
		row.Add(button("Undo", made[:len(made)-1]...))
	}
	return row
}

// BidTool runs the batchall.
var BidTool = &tool.Tool{
	Name:    "bid",
	Title:   "Bid for the attack",
	Summary: "Runs the batchall: two players bid units away in turn, and the lowest bid attacks with a bonus.",
	Verb:    "Open the bidding",
	Needs:   []string{bidding, "force-size"},
	Reads:   []book.Kind{"rule", "ruling"},
	Params: func(b *book.Book) []tool.Param {
		kind := TypeParam(b, standUpFight)
		size := force.SizeParam("Smaller side", "The size of the smaller side. The scenario sets the attacker's from it.")
		kind.Owns, size.Owns = []string{BidsParam.Name}, []string{BidsParam.Name, "units"}
		return []tool.Param{
			kind, size,
			{Name: "units", Label: "Attacker's units", Type: tool.Number, Min: 1, Max: MaxUnits, Rare: true, Unset: "By size",
				Help: "In place of size: the number of units that the bidding starts from."},
			{Name: "a.name", Label: "First player", Default: "Player 1", Rare: true, Parse: force.ParseName, Help: "Who bids first."},
			{Name: "b.name", Label: "Second player", Default: "Player 2", Rare: true, Parse: force.ParseName, Help: "Who bids second."},
			BidsParam, tool.Rolled, tool.Seed,
		}
	},
	Run: runBid,
}

func runBid(r *tool.Run) error {
	kind := Choose(r, "")
	ratio, _ := kind.Ratio()
	start := r.Int("units")
	if start == 0 {
		start = ratio * force.UnitsIn(r, r.Text("size"))
	}
	players := [2]string{r.Text("a.name"), r.Text("b.name")}
	b := Hold(r, kind, start, players)
	if b.Over && b.Attacker == 0 {
		b.Attacker = 1 + RollOff(r, "role", bidding, players, "the attack")
	}
	if r.Result = b; len(b.bids) > 0 {
		r.Folded = "Scenario, size and names"
	}
	r.Show(func() *view.Node {
		return view.Group(view.Headline(b.Standing()), b.Buttons(), b.onward(r), tool.Breakdown(r.Book, r.Steps()))
	})
	return nil
}

// onward carries a finished bid into the tools that use its bonus.
func (b *Batchall) onward(r *tool.Run) *view.Node {
	if !b.Over {
		return nil
	}
	links := view.Controls()
	if !r.Has("units") {
		var pairs []string
		for _, name := range []string{"size", "a.name", "b.name", "bids", "seed"} {
			if r.Has(name) {
				pairs = append(pairs, name, r.Text(name))
			}
		}
		links.Add(view.Href(tool.Address("game", tool.Query(append(pairs, "type", r.Text("type"))...)), "Set up this game").Class("button primary"))
	}
	query := tool.Query("size", force.SizeFor(r, b.Units), "bid", b.Bid)
	return links.Add(view.Href(tool.Address("force", query), "Roll the attacker's force").Class("button"))
}
