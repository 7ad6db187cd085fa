package game_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/game"
	"loremaster/rules/scenario"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// player plays a whole game at random, with nothing but the controls on the page.
type player struct {
	*page
	random *rand.Rand
}

func pickOne[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }

func TestRandomGamesHoldTogether(t *testing.T) {
	kinds := []string{"stand-up-fight", "trial-of-position", "hold-the-line", "extraction", "breakthrough", "chase"}
	for number, kind := range kinds {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			for seed := range booktest.Sample(2, 1000) {
				random := rand.New(rand.NewPCG(uint64(number), uint64(seed)))
				extras := []string{
					"", "", "&even=no", "&balance=bv", "&nova=yes&a.force=wolf&b.force=falcon", "&a.mechs=2x Adder, Mad Cat", "&b.force=pirate",
				}
				if kind == "trial-of-position" {
					extras = []string{"", "&candidates=2"}
				}
				link := fmt.Sprint("game?type=", kind, pickOne(random, extras), "&seed=", seed)
				t.Run(fmt.Sprint(seed), func(t *testing.T) { player{page: openPage(t, link), random: random}.play() })
			}
		})
	}
}

func (p player) play() {
	p.setUp()
	p.bid()
	p.replays()
	p.fight()
	p.replays()
}

// offers lists what each control that can be used would lay over the link. A form's fields take any of their values.
func (p player) offers(node *view.Node) (all []string) {
	_, disabled := node.Attr("disabled")
	query, isControl := node.Attr("data-set")
	switch {
	case disabled:
		return nil
	case isControl && node.Tag == "form":
		for _, kid := range node.Kids {
			query += "&" + strings.Join(p.offers(kid), "&")
		}
		return []string{query}
	case isControl:
		return []string{query}
	case node.Tag == "select":
		var values []string
		walk(node, func(option *view.Node) {
			if option.Tag == "option" {
				values = append(values, attr(option, "value"))
			}
		})
		return []string{tool.Query(attr(node, "name"), pickOne(p.random, values))}
	case node.Tag == "input" && attr(node, "type") == "number":
		return []string{tool.Query(attr(node, "name"), fmt.Sprint(1+p.random.IntN(9)))}
	case node.Tag == "input":
		return []string{tool.Query(attr(node, "name"), attr(node, "value"))}
	}
	for _, kid := range node.Kids {
		all = append(all, p.offers(kid)...)
	}
	return all
}

// wander uses any one control that passes a test. The rules may refuse it, which must leave the game as it was and on show.
func (p player) wander(wanted func(query string) bool) {
	p.Helper()
	offers := slices.DeleteFunc(p.offers(p.shown), func(query string) bool { return !wanted(query) })
	if len(offers) == 0 {
		return
	}
	link := p.state() + "&" + pickOne(p.random, offers)
	answer, err := p.engine.AskLink(link)
	if _, refused := errors.AsType[*tool.Refusal](err); refused {
		return // the page keeps its last answer
	}
	if err != nil || answer.Damaged {
		p.Fatalf("%s: %v %q", link, err, answer.Notices)
	}
	p.answer, p.shown = answer, answer.View()
	if strings.Contains(p.text(), tool.ErrFault.Error()) {
		p.Fatalf("%s cannot be shown: %s", link, p.text())
	}
}

func (p player) setUp() {
	for range p.random.IntN(4) {
		p.wander(func(query string) bool {
			return !strings.Contains(query, "do=") && !strings.Contains(query, "briefing")
		})
		p.press("Set-up")
	}
}

// bid bids to the end, and holds that the units on the bidder's card are those fielded.
func (p player) bid() {
	if len(p.controls("Bidding")) == 0 || p.random.IntN(4) == 0 {
		return
	}
	p.press("Bidding")
	for p.game().Bidding == nil || !p.game().Bidding.Over {
		p.wander(func(query string) bool { return strings.Contains(query, "bids=") || strings.Contains(query, "give=") })
	}
	p.wander(func(query string) bool { return !strings.Contains(query, "bids=") && strings.Contains(query, "give=") })
	var shown, fielded []string
	for _, row := range p.unitButtons() {
		if attr(row, "aria-pressed") == "false" {
			name, _, _ := strings.Cut(wordsOf(row), " · BV")
			shown = append(shown, name)
		}
	}
	bidding := p.game().Bidding
	units := p.press("Start the battle").game().Battle.Units[bidding.Attacker-1]
	for _, unit := range units {
		fielded = append(fielded, fmt.Sprintf("%s Skills %d/%d", unit.Name, unit.Gunnery, unit.Piloting))
	}
	if bidding.Bid != "none" && (len(units) != bidding.Units || !slices.Equal(shown, fielded)) {
		p.Fatalf("%s: a bid of %d shows %q, and fields %q", p.answer.Link, bidding.Units, shown, fielded)
	}
}

// fight plays until there is a result. From wherever it has wandered, marking units must lead to one.
func (p player) fight() {
	if p.game().Battle == nil {
		p.press("Start the battle")
	}
	for step := 0; p.game().Stage != "result"; step++ {
		switch roll := p.random.IntN(10); {
		case step > 400:
			p.Fatalf("%s never ends", p.answer.Link)
		case p.game().Battle.Question != "":
			p.press("Units")
			p.wander(func(query string) bool { return strings.HasPrefix(query, "do=answer") })
		case roll < 5 || step > 60:
			p.markAnyone()
		case roll < 6:
			p.press("Turn").advance()
		case roll < 7:
			p.press("Attack")
			for _, start := range []string{"who=", "foe=", "range=", "fire=", "do=sheet-fire", "do="} {
				p.wander(func(query string) bool { return strings.HasPrefix(query, start) })
			}
		default:
			p.wander(func(query string) bool { return !strings.Contains(query, "briefing") })
		}
		if p.game().Battle == nil {
			p.press("Start the battle") // all of it was undone
		}
		p.checkScore()
	}
	if report := p.export("markdown"); strings.Contains(report, "%!") || !strings.Contains(report, "(A1)") {
		p.Fatalf("%s reports\n%s", p.answer.Link, report)
	}
}

// advance presses the button at the foot of the screen, which must never be refused.
func (p *page) advance() {
	var last *view.Node
	walk(p.shown, func(node *view.Node) {
		if node.Tag == "button" && strings.Contains(attr(node, "class"), "primary") {
			last = node
		}
	})
	if p.use(last); strings.HasPrefix(wordsOf(last), "Rolls due") {
		p.press("Roll")
	}
}

func (p player) markAnyone() {
	units := slices.Concat(p.game().Battle.Units[0], p.game().Battle.Units[1])
	units = slices.DeleteFunc(units, isOut)
	if marks := p.press("Units").marks(pickOne(p.random, units).ID); len(marks) > 0 {
		p.lay(pickOne(p.random, marks))
	}
}

func isOut(unit *game.Unit) bool {
	return slices.Contains([]string{"destroyed", "gone", "forced"}, unit.Status)
}

// checkScore counts each unit once, by its status, and holds that the victory tool makes the same of those counts.
func (p player) checkScore() {
	g := p.game()
	verdict := g.Battle.Verdict
	if verdict == nil {
		return
	}
	counts := map[string]int{}
	for i, units := range g.Battle.Units {
		if len(units) != g.Sides[i].Units {
			p.Fatalf("%s has %d units in the set-up, and %d in the battle", p.answer.Link, g.Sides[i].Units, len(units))
		}
		countUnits(counts, g.Sides[i].Role+"s", units)
	}
	if g.Type == "trial-of-position" {
		p.checkTrial(counts)
		return
	}
	query := "victory?type=" + g.Type
	for name, count := range counts {
		query += fmt.Sprint("&", name, "=", count)
	}
	if strings.Contains(p.export("text"), "carry the target out? Yes") && verdict.Winner == "attacker" {
		query += "&extracted=yes"
	}
	if strings.Contains(p.answer.Link, "survivors-exit=yes") {
		query += "&survivors-exit=yes"
	}
	_, alone := booktest.Ask[scenario.Verdict](p, booktest.Engine(p), query)
	if fmt.Sprint(alone.Winner, alone.Victory, alone.Points) != fmt.Sprint(verdict.Winner, verdict.Victory, verdict.Points) {
		p.Fatalf("%s gives %+v %v\nbut %s gives %+v %v", p.answer.Link, verdict, verdict.Points, query, alone, alone.Points)
	}
}

// countUnits fills in one role's parameters of the victory tool.
func countUnits(counts map[string]int, role string, units []*game.Unit) {
	counts[role] = len(units)
	onMap := slices.ContainsFunc(units, func(unit *game.Unit) bool { return !isOut(unit) && unit.Status != "away" })
	for _, unit := range units {
		switch status := unit.Status; {
		case status == "gone" || status == "away" && !onMap:
			counts[role+".left"]++
		case status == "destroyed" || status == "forced" && role == "defenders":
			counts[role+".destroyed"]++
		case role == "attackers" && (status == "forced" || status == "crippled"):
			counts[role+"."+status]++
		}
	}
}

func (p player) checkTrial(counts map[string]int) {
	verdict, kills := p.game().Battle.Verdict, 0
	for _, candidate := range verdict.Candidates {
		kills += candidate.Kills
	}
	defeated := counts["defenders.destroyed"] + counts["defenders.left"]
	candidatesOut := counts["attackers.destroyed"] + counts["attackers.left"] + counts["attackers.forced"]
	over := defeated == counts["defenders"] || candidatesOut == counts["attackers"]
	if kills != defeated || len(verdict.Candidates) != counts["attackers"] || over != verdict.Over() {
		p.Fatalf("%s gives %+v for %v", p.answer.Link, verdict, counts)
	}
}
