package game

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/battle"
	"loremaster/rules/effect"
	"loremaster/rules/eventlog"
	"loremaster/rules/force"
	"loremaster/rules/names"
	"loremaster/rules/scenario"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// The stages of a game.
const (
	setUpStage   = "set-up"
	biddingStage = "bidding"
	battleStage  = "battle"
	resultStage  = "result"
)

// presentSetUp answers with a game whose battle has not begun.
func (g *Game) presentSetUp() {
	r := g.r
	if !g.mayBid() {
		r.Set(stageParam.Name, "")
	}
	g.Stage = r.Text(stageParam.Name)
	if g.Stage == biddingStage {
		r.Folded = "Scenario, forces and options"
	}
	r.Asks = g.asks
	r.Show(func() *view.Node {
		switch {
		case r.Flag(briefingParam.Name):
			return g.briefings()
		case g.Stage == biddingStage:
			return view.El("div.game", g.stages(), g.biddingView(), g.onward())
		}
		return view.El("div.game", g.stages(), g.setUpView(), g.onward())
	})
}

// stages shows where the game has got to. The first two can be chosen freely.
func (g *Game) stages() *view.Node {
	tab := func(stage string, disabled bool) *view.Node {
		value := strings.TrimPrefix(stage, setUpStage) // the default keeps the link short
		return toggle(names.Capital(stage), stage == g.Stage, stageParam.Name, value).Set("disabled", disabled)
	}
	tabs := view.Controls(tab(setUpStage, false), tab(biddingStage, !g.mayBid()), tab(battleStage, true), tab(resultStage, true))
	return tabs.Class("battle-tabs").Set("role", "group", "aria-label", "Stage").Reveal(g.Stage)
}

// toggle is a button that sets parameters, and shows whether they are set.
func toggle(label any, on bool, pairs ...string) *view.Node {
	return view.Button(label, tool.Query(pairs...)).Set("aria-pressed", strconv.FormatBool(on))
}

// onward is the bar at the foot of the screen, which leads to the next stage.
func (g *Game) onward() *view.Node {
	start := view.Button(startAction.Label, eventlog.Do(startAction.Name)+"&"+tool.Query(stageParam.Name, ""))
	biddingOver := g.Bidding != nil && g.Bidding.Over
	var bid *view.Node
	if g.Stage == setUpStage && g.mayBid() && !biddingOver {
		bid = view.Button("Bid for the attack", tool.Query(stageParam.Name, biddingStage))
	}
	if g.Stage == setUpStage || biddingOver {
		start.Class("primary")
	}
	return view.Controls(bid, start).Class("game-onward")
}

func (g *Game) setUpView() *view.Node {
	return view.Group(
		g.headline(),
		g.comparison(),
		g.balanceNote(),
		g.keptNote(),
		g.setAsideNote(),
		g.roles(),
		view.El("div.players", g.playerSection(0, g.editableRoster(0)), g.playerSection(1, g.editableRoster(1))),
		view.El("h2", g.field.Title()),
		g.field.View(g.kind),
		g.field.Picker(g.r),
		g.Setup.View(),
		g.papers(),
		g.passOn(),
		g.switches(),
		force.Workings(g.r),
	)
}

// papers offers all that can be printed or downloaded for both sides.
func (g *Game) papers() *view.Node {
	first, second := g.Sides[0].muster, g.Sides[1].muster
	sheets := slices.Concat(first.Printable(playerLabel(0)+", "), second.Printable(playerLabel(1)+", "))
	buttons := view.Controls(
		view.Button("Briefings to print", "briefing=yes"),
		force.PrintAll(g.r, sheets),
		view.Download("Both forces for MegaMek", "mul", "game.mul"),
		view.Download("Both forces as CSV", "csv", "game.csv"),
	)
	return view.Group(buttons, force.MegaMekNote(first.Force, second.Force))
}

func (g *Game) editableRoster(index int) *view.Node {
	side := g.Sides[index]
	if g.kind.IsTrial() && side == g.attacker() {
		return view.Group(scenario.CandidateMenus(g.r, len(side.Stars)), side.muster.Roster())
	}
	return side.muster.Roster()
}

// playerSection is one player's force, with its rules and its MegaMek file.
func (g *Game) playerSection(index int, roster *view.Node) *view.Node {
	side := g.Sides[index]
	section := view.El("section.player", view.El("h2", side.Player, ", ", side.Role), view.El("p.player-force", side.muster.Link()))
	number := strconv.Itoa(index + 1)
	download := view.Download("MegaMek file", "mul-"+number, "player-"+number+".mul")
	download.Set("aria-label", "MegaMek file for "+side.Player)
	section.Add(roster, g.rulesOf(side), view.Controls(download))
	return side.muster.Tint(section)
}

func (g *Game) headline() *view.Node {
	title := view.Link(g.kind.OwnID(), g.kind.Name)
	if g.kind.IsTrial() {
		return force.Headline(title, g.attacker().muster.Link())
	}
	return force.Headline(title, g.attacker().muster.Link(), " attacks ", g.defender().muster.Link())
}

// comparison sets the two forces' strength side by side.
func (g *Game) comparison() *view.Node {
	row := func(label, first, second string) *view.Node {
		return view.Row(view.El("th", label).Set("scope", "row"), first, second)
	}
	a, b := g.Sides[0], g.Sides[1]
	aGunnery, aPiloting := a.meanSkills()
	bGunnery, bPiloting := b.meanSkills()
	opening := battle.Opening(g.r.Book, g.facts)
	return view.Table([]string{"Side", a.Player, b.Player},
		row("Role", names.Label(a.Role), names.Label(b.Role)),
		row("Units", a.unitCount(), b.unitCount()),
		row("Battle Value", valueText(a.BV), valueText(b.BV)),
		row("Tons", strconv.Itoa(a.Tons), strconv.Itoa(b.Tons)),
		row("Experience", names.Label(a.Experience), names.Label(b.Experience)),
		row("Line", cmp.Or(names.Label(a.Line), noValue), cmp.Or(names.Label(b.Line), noValue)),
		row("Avg. Gunnery", aGunnery, bGunnery),
		row("Avg. Piloting", aPiloting, bPiloting),
		row("First Initiative", opening[0], opening[1]),
	).Class("balance")
}

// noValue fills a cell that does not apply to a side.
const noValue = "–"

func valueText(value *int) string {
	if value == nil {
		return noValue
	}
	return strconv.Itoa(*value)
}

func (s *Side) unitCount() string {
	if s.Points() > 0 {
		return strconv.Itoa(s.Units) + " (" + names.Count(s.Points(), "Point") + ")"
	}
	return strconv.Itoa(s.Units)
}

func (s *Side) meanSkills() (gunnery, piloting string) {
	if len(s.Mechs()) == 0 {
		return noValue, noValue
	}
	_, meanGunnery, meanPiloting := s.Totals()
	return strconv.FormatFloat(meanGunnery, 'f', 1, 64), strconv.FormatFloat(meanPiloting, 'f', 1, 64)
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

// roles says how the bidding stands, or else offers the swap that the winner of the roll-off may choose.
func (g *Game) roles() *view.Node {
	var standing, swap *view.Node
	if g.Bidding != nil {
		standing = view.El("p", view.Link("bidding", "Bidding"), ": ", g.Bidding.Standing(), ".")
	}
	if !g.attacker().hasBid() {
		defenderNumber := slices.Index(g.Sides, g.defender()) + 1
		swap = view.Controls(view.Button("Swap roles", tool.Query(attackerParam.Name, strconv.Itoa(defenderNumber))))
	}
	return view.Group(standing, swap)
}

// switches lets the players turn off any formation's rule that is in play.
func (g *Game) switches() *view.Node {
	if g.kind.IsTrial() {
		return nil
	}
	all := slices.Concat(g.Sides[0].brief.lines, g.Sides[1].brief.lines)
	special := all.Where(func(l *effect.Line) bool { return l.Rule.Formation != "" && live(l) })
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
	if side.hasBid() {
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
	liveLink := g.linkWithout(briefingParam.Name)
	opening := battle.Opening(g.r.Book, g.facts)
	pages := view.Group(
		view.Headline(g.kind.Name, ": a briefing for each player").Class("no-print"),
		view.Controls(view.Print("Print").Class("primary"), view.Button("Back to the game", "briefing=").WayBack()),
	)
	for i, side := range g.Sides {
		foe := g.Sides[1-i]
		summary := view.El("div",
			view.El("h2", g.kind.Name, ": ", side.Player, ", ", side.Role),
			view.El("p", view.El("strong", side.muster.Link()), ". ", side.Summary(), ". Initiative in turn 1: ", opening[i], "."),
			view.El("p", "Against ", foe.muster.Link(), ". ", foe.Summary(), "."),
		)
		code := view.El("figure", view.QR(liveLink), view.El("figcaption", view.Href(liveLink, "The live game")))
		page := view.El("section.briefing",
			view.El("div.briefing-head", summary, code),
			view.El("div.briefing-map", g.field.View(g.kind), g.Setup.View()),
			side.muster.Sheet(),
			g.rulesOf(side),
		)
		pages.Add(side.muster.Tint(page))
	}
	return pages
}
