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
}

// Hold replays the bids from the attacker's usual number of units.
func Hold(r *tool.Run, kind Kind, start int, players [2]string) *Batchall {
	tool.Insist(!kind.IsTrial(), bidding, "there is no bidding in a %s", kind.Name)
	b := &Batchall{Start: start, Units: start, Bid: "none", players: players}
	if err := b.replay(r); err != nil {
		// A page goes on with the bids before the bad one.
		if refusal := r.Damaged(err); refusal != nil {
			tool.Stop(refusal)
		}
		r.Set(BidsParam.Name, strings.Join(b.bids, ","))
	}
	givenUp := start - b.Units
	if givenUp == 0 {
		return b
	}
	b.Bid = "some"
	if 2*givenUp >= start {
		b.Bid = "half"
	}
	b.Bonus = r.Whole(bidding, b.Bid)
	r.Add(tool.Step{
		Text:  fmt.Sprintf("Experience and Initiative, for bidding away %d of %s", givenUp, names.Count(start, "unit")),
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

// turn is the index of the player who bids next.
func (b *Batchall) turn() int { return len(b.bids) % 2 }

func (b *Batchall) take(r *tool.Run, bid string) error {
	units, _ := strconv.Atoi(bid)
	player := b.players[b.turn()]
	switch {
	case bid == pass && b.Over && b.Units == 1:
		return nil // the only answer to a bid of one
	case b.Over:
		return tool.Forbid(bidding, "the bidding was over before the bid of %s", bid)
	case bid == pass:
		b.Over = len(b.bids) > 0
		force.Note(r, biddingGroup, bidding, "%s passes", player)
	case units < 1 || units >= b.Units:
		return tool.Forbid(bidding,
			"a bid must be lower than %d and keep at least one unit, so %s cannot bid %d", b.Units, player, units)
	default:
		b.Attacker = b.turn() + 1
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
	if !b.Over {
		return fmt.Sprintf("%s to bid: fewer than %s, or pass", b.players[b.turn()], names.Count(b.Units, "unit"))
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
	button := func(label any, bids []string) *view.Node {
		pairs := append([]string{BidsParam.Name, strings.Join(bids, ",")}, pinned...)
		return view.Button(label, tool.Query(pairs...))
	}
	then := func(bid string) []string { return append(slices.Clone(b.bids), bid) }
	row := view.Controls().Class("bids")
	if !b.Over {
		for units := b.Units - 1; units > 0; units-- {
			row.Add(button(units, then(strconv.Itoa(units))).Set("aria-label", "Bid "+names.Count(units, "unit")))
		}
		row.Add(button("Pass", then(pass)))
	}
	if len(b.bids) > 0 {
		row.Add(button("Undo", b.bids[:len(b.bids)-1]))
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
		pairs = append(pairs, "type", r.Text("type"))
		links.Add(view.Href(tool.Address("game", tool.Query(pairs...)), "Set up this game").Class("button primary"))
	}
	query := tool.Query("size", force.SizeFor(r, b.Units), "bid", b.Bid)
	return links.Add(view.Href(tool.Address("force", query), "Roll the attacker's force").Class("button"))
}
