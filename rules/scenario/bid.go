package scenario

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/force"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

const (
	bidding      = "bidding" // the id of its rule
	biddingGroup = "Bidding"
	pass         = "pass"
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
	starts  [2]int // the units that each player would attack with
}

// Hold replays the bids from the attacker's usual number of units.
func Hold(r *tool.Run, kind Kind, start int, players [2]string) *Batchall {
	return HoldFrom(r, kind, [2]int{start, start}, players)
}

// HoldFrom is Hold for two players whose forces may differ in number.
func HoldFrom(r *tool.Run, kind Kind, starts [2]int, players [2]string) *Batchall {
	tool.Insist(!kind.IsTrial(), bidding, "there is no bidding in a %s", kind.Name)
	b := &Batchall{Start: starts[0], Units: starts[0], Bid: "none", players: players, starts: starts}
	if err := b.replay(r); err != nil {
		// A page goes on with the bids before the bad one.
		if refusal := r.Damaged(err); refusal != nil {
			tool.Stop(refusal)
		}
		r.Set(BidsParam.Name, strings.Join(b.bids, ","))
	}
	givenUp := b.Start - b.Units
	if givenUp == 0 {
		return b
	}
	b.Bid = "some"
	if 2*givenUp >= b.Start {
		b.Bid = "half"
	}
	b.Bonus = r.Whole(bidding, b.Bid)
	r.Add(tool.Step{
		Text:  fmt.Sprintf("Experience and Initiative, for bidding away %d of %s", givenUp, names.Count(b.Start, "unit")),
		Value: b.Bonus, Rule: bidding, Applied: true, Group: biddingGroup,
	})
	return b
}

// replay takes the bids in order, up to the first that the rules forbid.
func (b *Batchall) replay(r *tool.Run) error {
	for _, bid := range r.List(BidsParam.Name) {
		if err := b.take(r, bid); err != nil {
			return err
		}
	}
	return nil
}

// Turn is the index of the player who bids next.
func (b *Batchall) Turn() int { return len(b.bids) % 2 }

// Ceiling is the number that the next bid must be under: the last bid, or the player's whole force if that is smaller.
func (b *Batchall) Ceiling() int {
	if b.Attacker == 0 {
		return b.starts[b.Turn()]
	}
	return min(b.Units, b.starts[b.Turn()])
}

func (b *Batchall) take(r *tool.Run, bid string) error {
	units, _ := strconv.Atoi(bid)
	player := b.players[b.Turn()]
	switch {
	case bid == pass && b.Over && b.Units == 1:
		return nil // the only answer to a bid of one
	case b.Over:
		return tool.Forbid(bidding, "the bidding was over before the bid of %s", bid)
	case bid == pass:
		b.Over = len(b.bids) > 0
		force.Note(r, biddingGroup, bidding, "%s passes", player)
	case units < 1 || units >= b.Ceiling():
		return tool.Forbid(bidding,
			"a bid must be lower than %d and keep at least one unit, so %s cannot bid %d", b.Ceiling(), player, units)
	default:
		b.Attacker = b.Turn() + 1
		b.Start = b.starts[b.Turn()]
		b.Units = units
		// An opening pass is final, so a bid that follows one wins.
		followsOpeningPass := len(b.bids) == 1 && b.bids[0] == pass
		b.Over = units == 1 || followsOpeningPass
		force.Note(r, biddingGroup, bidding, "%s bids %s", player, names.Count(units, "unit"))
	}
	b.bids = append(b.bids, bid)
	return nil
}

// Standing says whose turn it is, or how the bidding ended.
func (b *Batchall) Standing() string {
	if !b.Over && b.Ceiling() == 1 {
		return b.players[b.Turn()] + " can only pass, as no bid is lower than 1 unit"
	}
	if !b.Over {
		return fmt.Sprintf("%s to bid: fewer than %s, or pass", b.players[b.Turn()], names.Count(b.Ceiling(), "unit"))
	}
	attacker := b.players[b.Attacker-1]
	if b.Bonus == 0 && b.Units == b.Start {
		return "Nobody bid, so " + attacker + " attacks, with no bonus"
	}
	return fmt.Sprintf("%s attacks with %d of %s, at %s to experience and Initiative",
		attacker, b.Units, names.Count(b.Start, "unit"), view.Signed(b.Bonus))
}

// Buttons offers each bid that can come next. Every button also sets the parameters in pinned.
func (b *Batchall) Buttons(pinned ...string) *view.Node {
	return b.ButtonsWith(func(int) []string { return pinned })
}

// ButtonsWith is Buttons for parameters that depend on the bid. also is given its units, or 0 for a pass or an undo.
func (b *Batchall) ButtonsWith(also func(units int) []string) *view.Node {
	button := func(label any, bids []string, units int) *view.Node {
		pairs := append([]string{BidsParam.Name, strings.Join(bids, ",")}, also(units)...)
		// A quick second tap must not make the other player's bid too.
		return view.Button(label, tool.Query(pairs...)).Set("data-once", units > 0)
	}
	then := func(bid string) []string { return append(slices.Clone(b.bids), bid) }
	row := view.Controls().Class("bids")
	if !b.Over {
		for units := b.Ceiling() - 1; units > 0; units-- {
			row.Add(button(units, then(strconv.Itoa(units)), units).Set("aria-label", "Bid "+names.Count(units, "unit")))
		}
		row.Add(button("Pass", then(pass), 0))
	}
	if len(b.bids) > 0 {
		row.Add(button("Undo", b.bids[:len(b.bids)-1], 0))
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
	Reads:   []book.Kind{"rule", "ruling", "force-organisation"},
	Params:  bidParams,
	Run:     runBid,
}

func bidParams(b *book.Book) []tool.Param {
	kind := TypeParam(b, standUpFight)
	kind.Owns = []string{BidsParam.Name}
	size := force.SizesParam(b, "Smaller side", "The size of the smaller side. The scenario sets the attacker's from it.")
	size.Owns = []string{BidsParam.Name, "units"}
	return []tool.Param{
		kind,
		size,
		{
			Name: "units", Label: "Attacker's units", Type: tool.Number, Min: 1, Max: MaxUnits, Rare: true, Unset: "By size",
			Help: "In place of size: the number of units that the bidding starts from.",
		},
		{Name: "a.name", Label: "First player", Default: "Player 1", Rare: true, Parse: force.ParseName, Help: "Who bids first."},
		{Name: "b.name", Label: "Second player", Default: "Player 2", Rare: true, Parse: force.ParseName, Help: "Who bids second."},
		BidsParam, tool.Rolled, tool.Seed,
	}
}

func runBid(r *tool.Run) error {
	kind := Choose(r, "")
	force.SettleSize(r)
	start := r.Int("units")
	if start == 0 {
		ratio, _ := kind.Ratio()
		start = ratio * force.UnitsIn(r, r.Text("size"))
	}
	players := [2]string{r.Text("a.name"), r.Text("b.name")}
	b := Hold(r, kind, start, players)
	if b.Over && b.Attacker == 0 {
		b.Attacker = 1 + RollOff(r, "role", bidding, players, "the attack")
	}
	r.Result = b
	if len(b.bids) > 0 {
		r.Folded = "Scenario, size and names"
	}
	r.Show(func() *view.Node {
		return view.Group(view.Headline(b.Standing()), b.Buttons(), b.onward(r, kind), tool.Breakdown(r.Book, r.Steps()))
	})
	return nil
}

// onward opens a finished bid as a game, whose forces have just the units that were bid for.
func (b *Batchall) onward(r *tool.Run, kind Kind) *view.Node {
	if !b.Over {
		return nil
	}
	pairs := append(given(r, "size", "a.name", "b.name", "bids", "seed"), "type", kind.ID, "nova", "no")
	if r.Has("units") {
		attackerShare, defenderShare := kind.Ratio()
		defenders := max(1, b.Start*defenderShare/attackerShare)
		pairs = append(pairs, "attackers", strconv.Itoa(b.Start), "defenders", strconv.Itoa(min(defenders, MaxUnits)))
	}
	if b.Units == b.Start {
		pairs = append(pairs, "attacker", strconv.Itoa(b.Attacker))
	}
	return view.Controls(view.Href(tool.Address("game", tool.Query(pairs...)), "Set up this game").Class("button primary"))
}

// given returns those of these parameters that were given, as name, value, name, value.
func given(r *tool.Run, names ...string) (pairs []string) {
	for _, name := range names {
		if r.Has(name) {
			pairs = append(pairs, name, r.Text(name))
		}
	}
	return pairs
}
