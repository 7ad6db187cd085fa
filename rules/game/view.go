package game

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/battle"
	"loremaster/rules/effect"
	"loremaster/rules/force"
	"loremaster/rules/names"
	"loremaster/rules/scenario"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

func (g *Game) view() *view.Node {
	if g.r.Flag("briefing") {
		return g.briefings()
	}
	sides := view.El("div.players")
	for i, side := range g.Sides {
		number := strconv.Itoa(i + 1)
		section := side.muster.Tint(view.El("section.player", view.El("h2", side.Player, ", ", side.Role), view.El("p.player-force", side.muster.Link())))
		if g.kind.IsTrial() && i == g.attacker {
			section.Add(scenario.CandidateMenus(g.r, len(side.Stars)))
		}
		sides.Add(section.Add(side.muster.Roster(), g.rulesOf(side), view.Controls(view.Download("MegaMek file", "mul-"+number, "player-"+number+".mul").
			Set("aria-label", "MegaMek file for "+side.Player))))
	}
	return view.Group(g.headline(), g.balance(), g.setAsideNote(),
		view.Controls(view.Href(strings.TrimPrefix(g.Tracker, g.r.Root()), "Start the battle").Class("button primary"), view.Button("Briefings to print", "briefing=yes")),
		g.roles(), sides, view.El("h2", g.field.Title()), g.field.View(g.kind), g.field.Picker(g.r), g.Setup.View(),
		view.Controls(g.scoreLink(), view.Download("Both forces as CSV", "csv", "game.csv")), g.switches(), force.Workings(g.r))
}

func (g *Game) headline() *view.Node {
	attacker, defender := g.role(0).muster.Link(), g.role(1).muster.Link()
	title := view.Link(g.kind.OwnID(), g.kind.Name)
	if g.kind.IsTrial() {
		return force.Headline(title, attacker)
	}
	return force.Headline(title, attacker, " attacks ", defender)
}

// balance sets the two forces' strength side by side.
func (g *Game) balance() *view.Node {
	row := func(label string, value func(*Side) string) *view.Node {
		return view.Row(view.El("th", label).Set("scope", "row"), value(g.Sides[0]), value(g.Sides[1]))
	}
	mean := func(skill float64, s *Side) string {
		if len(s.Mechs()) == 0 {
			return "–"
		}
		return strconv.FormatFloat(skill, 'f', 1, 64)
	}
	opening := battle.Opening(g.r.Book, g.facts)
	return view.Table([]string{"Side", g.Sides[0].Player, g.Sides[1].Player},
		row("Role", func(s *Side) string { return names.Label(s.Role) }),
		row("Units", func(s *Side) string {
			if s.Points() > 0 {
				return strconv.Itoa(s.Units) + " (" + names.Count(s.Points(), "Point") + ")"
			}
			return strconv.Itoa(s.Units)
		}),
		row("Tons", func(s *Side) string { return strconv.Itoa(s.Tons) }),
		row("Experience", func(s *Side) string { return names.Label(s.Experience) }),
		row("Line", func(s *Side) string { return cmp.Or(names.Label(s.Line), "–") }),
		row("Avg. Gunnery", func(s *Side) string { _, gunnery, _ := s.Totals(); return mean(gunnery, s) }),
		row("Avg. Piloting", func(s *Side) string { _, _, piloting := s.Totals(); return mean(piloting, s) }),
		row("First Initiative", func(s *Side) string { return opening[slices.Index(g.Sides, s)] }),
	).Class("balance")
}

// setAsideNote says which formations' rules an even game left out, and offers the game with them.
func (g *Game) setAsideNote() *view.Node {
	note := view.Group()
	for _, side := range g.Sides {
		for _, line := range side.muster.SetAside() {
			effectText := line.Text()
			if line.Effect.Subject == "weight" {
				effectText = view.Signed(line.Step().Value) + " to the roll for weight class"
			}
			note.Add(view.El("p.set-aside", "“Same weight and experience” set aside a rule of ", side.Player, ": ",
				view.Link(line.Rule.OwnID(), line.Rule.Name), " (", effectText, ")."))
		}
	}
	if len(note.Kids) == 0 {
		return nil
	}
	return note.Add(view.Controls(view.Button("Let each side roll its own", "even=no")))
}

// roles offers the bidding, or else the swap that the winner of the roll-off may choose.
func (g *Game) roles() *view.Node {
	var swap *view.Node
	if g.role(0).Bid == "none" {
		swap = view.Controls(view.Button("Swap roles", tool.Query("attacker", strconv.Itoa(2-g.attacker))))
	}
	if g.batchall == nil || g.kind.ID == "" {
		return swap
	}
	// The bids start from what this scenario allows, so bidding keeps the scenario.
	fold := view.Fold("Bid for the attack, or swap roles", view.El("p", g.batchall.Standing(), ". ", view.Link("bidding", "How bidding works")),
		g.batchall.Buttons("type", g.kind.ID), swap)
	return view.Controls(fold.Set("open", g.r.Has(scenario.BidsParam.Name))).Class("batchall")
}

func (g *Game) scoreLink() *view.Node {
	if g.kind.ID == "" {
		return nil
	}
	return scenario.ScoreLink(g.kind, g.role(0).Units, g.role(1).Units)
}

func (g *Game) switches() *view.Node {
	if g.kind.IsTrial() {
		return nil
	}
	special := slices.Concat(g.Sides[0].brief.lines, g.Sides[1].brief.lines).Where(func(l *effect.Line) bool { return l.Rule.Formation != "" && live(l) })
	return effect.Switches(g.r.Book, g.r.List(effect.Off), special)
}

// rulesOf lists what a player must keep in mind during the game.
func (g *Game) rulesOf(side *Side) *view.Node {
	list := view.El("ul.special-rules")
	add := func(id, name string, text ...any) {
		list.Add(view.El("li", view.El("strong", view.Link(id, name+".")), " ", view.Group(text...)))
	}
	if honor := g.honorOf(side); honor != "" {
		add("clan-honor", "Honor", honor)
	}
	if side.Bid != "none" {
		add("bidding", "Won the bid", view.Signed(g.bonus()), " to Initiative for the whole game.")
	}
	for _, rule := range side.brief.rules {
		add(rule.OwnID(), rule.Name, rule.Text, " ", view.El("em", strings.Join(side.consequences(rule), " ")))
	}
	for _, rule := range side.brief.theirs {
		add(rule.OwnID(), "The opponent's rule: "+rule.Name, rule.Text)
	}
	if len(list.Kids) == 0 {
		return nil
	}
	return view.Group(view.El("h3", "Rules in play"), list)
}

// briefings is a page for each player, with a code that leads back to the live game.
func (g *Game) briefings() *view.Node {
	live, opening := strings.Replace(g.r.Link(), "briefing=yes&", "", 1), battle.Opening(g.r.Book, g.facts)
	pages := view.Group(view.Headline(g.kind.Name, ": a briefing for each player").Class("no-print"),
		view.Controls(view.Print("Print").Class("primary"), view.Button("Back to the game", "briefing=")))
	for i, side := range g.Sides {
		foe := g.Sides[1-i]
		pages.Add(side.muster.Tint(view.El("section.briefing",
			view.El("div.briefing-head", view.El("div",
				view.El("h2", g.kind.Name, ": ", side.Player, ", ", side.Role),
				view.El("p", view.El("strong", side.muster.Link()), ". ", side.Summary(), ". Initiative in turn 1: ", opening[i], "."),
				view.El("p", "Against ", foe.muster.Link(), ". ", foe.Summary(), ".")),
				view.El("figure", view.QR(live), view.El("figcaption", view.Href(live, "The live game")))),
			view.El("div.briefing-map", g.field.View(g.kind), g.Setup.View()),
			side.muster.Sheet(), g.rulesOf(side))))
	}
	return pages
}
