package game

import (
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/eventlog"
	"loremaster/rules/force"
	"loremaster/rules/names"
	"loremaster/rules/scenario"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

func giveParam(prefix, player string) tool.Param {
	return tool.Param{
		Name: prefix + "give", Label: player + ": gives up", Many: true, Hidden: true,
		Help: "The units that a winning bid leaves behind: s1.m3 is a 'Mech's place, and s1.p2 a Point. The default is the lightest.",
	}
}

func (s *Side) giveParam() string { return s.prefix + "give" }

// whyNoBids says why this game cannot be bid for, or is "".
func (g *Game) whyNoBids() string {
	switch {
	case g.Sides[0].muster.Outsider || g.Sides[1].muster.Outsider:
		return "only two Clan forces bid"
	case g.kind.IsTrial():
		return "there is no bidding in a " + g.kind.Name
	}
	return ""
}

func (g *Game) mayBid() bool { return g.whyNoBids() == "" }

func clearBids(r *tool.Run, why string) {
	r.Set(scenario.BidsParam.Name, "")
	for _, prefix := range prefixes {
		r.Set(prefix+"give", "")
	}
	r.Notice("The bids are cleared: %s.", why)
}

// takeBids replays the bids, unless something that they were made on has changed.
func (g *Game) takeBids() {
	r, agreed := g.r, g.kept.Terms
	g.kept.Terms = ""
	if !r.Has(scenario.BidsParam.Name) {
		return
	}
	if why := g.whyNoBids(); why != "" {
		// Bids that this game never had are a mistake in the question, which only a page forgives.
		if agreed == "" {
			if err := r.Damaged(tool.Forbid("bidding", "%s", why)); err != nil {
				tool.Stop(err)
			}
		}
		clearBids(r, why)
		return
	}
	starts := g.startingUnits()
	terms := fingerprint(g.Type, starts, g.Sides[0].Force.Force, g.Sides[1].Force.Force, r.Text("a.mechs"), r.Text("b.mechs"))
	if agreed != "" && agreed != terms && !r.Has(eventlog.Log) {
		clearBids(r, "they were made for another scenario or other forces")
		return
	}
	g.kept.Terms = terms
	g.Bidding = scenario.HoldFrom(r, g.kind, starts, g.players())
	if share, _ := g.kind.Ratio(); g.Bidding.Start != share*g.smallerSide() || r.Has("a.mechs") || r.Has("b.mechs") {
		// The first release counted these bids wrongly. Reading this flags the links that it posted.
		book.Get[*book.Ruling](r.Book, "ruling-short-forces")
	}
}

// startingUnits counts the units that each side would really attack with, before any bid.
func (g *Game) startingUnits() (starts [2]int) {
	for i := range starts {
		share, _ := g.kind.Ratio()
		// If the rules refuse the force, they will say so when it is raised.
		starts[i] = share * g.smallerSide()
		g.rehearse(nil, func(rehearsal *Game) {
			rehearsal.assignRoles(i)
			orders, types := rehearsal.plan()
			starts[i], _ = rehearsal.attacker().muster.Count(types[i], orders[i].units)
		})
	}
	return starts
}

// raisesWhole reports whether the attacker is rolled whole and then cut down. If it has not chosen which units to give
// up, its lightest places are left empty before any roll, as posted links have it. A Nova cannot be counted that way.
func (g *Game) raisesWhole(types []force.Type) bool {
	_, hasNova := g.attacker().muster.Count(types, 0)
	return g.whole || hasNova || g.r.Has(g.attacker().giveParam())
}

// toGiveUp returns so many keys: those chosen first, and then those that stay behind by default.
func (s *Side) toGiveUp(chosen []string, count int) (keys []string) {
	for _, key := range slices.Concat(chosen, s.spared) {
		if len(keys) < count && slices.Contains(s.spared, key) && !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// unlocked lists the keys of the units that the player has not locked, in the order that they would stay behind.
func (s *Side) unlocked() []string {
	return slices.DeleteFunc(slices.Clone(s.spared), func(key string) bool {
		return slices.ContainsFunc(s.offered, func(member force.Member) bool { return member.Key == key && member.Locked })
	})
}

// asAttacker is a side with the whole force that it would attack with, and what its bid gives up if that is the lowest.
func (g *Game) asAttacker(index int) *Side {
	side := g.Sides[index]
	g.rehearse(nil, func(rehearsal *Game) {
		if side.hasBid() {
			rehearsal.Bidding, rehearsal.whole = g.Bidding, true
		}
		rehearsal.assignRoles(index)
		rehearsal.raise()
		side = rehearsal.attacker()
	})
	return side
}

func (g *Game) biddingView() *view.Node {
	bidding := g.Bidding
	if bidding == nil {
		bidding = scenario.HoldFrom(g.r.Fork(), g.kind, g.startingUnits(), g.players())
	}
	sides := [2]*Side{g.asAttacker(0), g.asAttacker(1)}
	bidder := sides[bidding.Turn()]
	buttons := bidding.ButtonsWith(func(units int) []string {
		if units == 0 {
			return nil
		}
		// A bid keeps what the player has chosen so far, and spares the units that are locked.
		chosen := slices.Concat(g.r.List(bidder.giveParam()), bidder.unlocked())
		return []string{bidder.giveParam(), strings.Join(bidder.toGiveUp(chosen, len(bidder.offered)-units), ",")}
	})
	cards := view.El("div.players")
	for i, side := range sides {
		if bidding.Over && i != g.attackerIndex {
			side = g.Sides[i]
		}
		cards.Add(g.bidCard(side, bidding.Over))
	}
	return view.Group(
		view.Headline(bidding.Standing()),
		buttons,
		view.El("p.small.muted", "The lowest bid attacks in the ", view.Link(g.kind.OwnID(), g.kind.Name), ". ",
			view.Link("bidding", "How bidding works")),
		cards,
		force.ValueNote(sides[0].Force, sides[1].Force),
		g.passOn(),
	)
}

// bidCard lists a side's units with their Battle Values. The lowest bidder's are buttons, which choose who stays behind.
func (g *Game) bidCard(side *Side, over bool) *view.Node {
	standing := "would attack with "
	switch {
	case over && side.Role == "defender":
		standing = "defends with "
	case over || side.hasBid():
		standing = "attacks with "
	}
	card := view.El("section.player",
		view.El("h2", side.Player, " ", standing, names.Count(side.Size(), "unit")),
		view.El("p.player-force", side.muster.Link(), ", ", side.Experience, ". BV ", view.El("b", valueText(side.Value()))),
	)
	if side.hasBid() {
		card.Add(view.El("p.small.muted", "Tap a unit to give it up, or to take it back."))
	}
	list := view.El("ul.game-units")
	for _, member := range side.offered {
		list.Add(view.El("li", side.bidRow(member)))
	}
	return side.muster.Tint(card.Add(list))
}

func (s *Side) bidRow(member force.Member) *view.Node {
	facts := view.El("small", "Skills ", member.Gunnery, "/", member.Piloting, " · BV ", valueText(member.BV))
	if member.Locked {
		facts.Add(" · locked")
	}
	name := view.El("span.unit-name", view.El("strong", member.Name), " ", facts)
	if !s.hasBid() {
		return name
	}
	givenUp := slices.Contains(s.givenUp, member.Key)
	fate := view.El("span.unit-state", "Fielded")
	if givenUp {
		fate = view.El("span.unit-state", "Given up")
	}
	return toggle(view.Group(name, " ", fate), givenUp, s.giveParam(), strings.Join(s.swapped(member.Key), ",")).Class("unit")
}

// swapped returns the units given up once this one changes places. The bid's number stays, so another goes the other way.
func (s *Side) swapped(key string) []string {
	if !slices.Contains(s.givenUp, key) {
		// The one that was given up first comes back.
		return append(slices.Clone(s.givenUp[min(1, len(s.givenUp)):]), key)
	}
	// The lightest unlocked unit that is fielded goes in its place, and is the first to come back.
	fielded := slices.DeleteFunc(slices.Concat(s.unlocked(), s.spared), func(other string) bool {
		return slices.Contains(s.givenUp, other)
	})
	others := slices.DeleteFunc(slices.Clone(s.givenUp), func(other string) bool { return other == key })
	return append([]string{fielded[0]}, others...)
}
