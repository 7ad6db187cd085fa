package solo_test

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/solo"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

func TestScans(t *testing.T) {
	for query, want := range map[string]string{
		"distance=11&cards=J,10&contact=7&rolled=7":          "outcome=resolved; blip=enemy",
		"distance=11&cards=J,10&contact=7&rolled=6":          "outcome=resolved; blip=false-reading",
		"distance=9&cards=8,Q,5":                             "outcome=out-of-range; return=resolved; contact=none; blip=enemy",
		"distance=9&cards=8,Q,5&return-contact=yes&rolled=6": "contact=6; blip=false-reading",
		"distance=6&cards=9,9,4":                             "outcome=resisted; return=out-of-range; blip=stays",
		"distance=20&cards=Joker,A":                          "outcome=resolved",
		"distance=20&cards=Joker,Joker":                      "outcome=resisted; blip=none",
		"distance=15&cards=A":                                "outcome=out-of-range; return=none",
		"distance=14&cards=ace+of+spades,K♥":                 "outcome=resolved",
		"distance=3&cards=10h+jack":                          "outcome=resisted",
	} {
		booktest.Expect(t, "scan?"+query, want)
	}
	for query, why := range map[string]string{
		"cards=Q":                 "give its card too",
		"cards=1,5":               "not a card",
		"cards=Joker,Joker,Joker": "only 2 Jokers",
	} {
		booktest.Refuses(t, booktest.Engine(t), "scan?distance=5&"+query, why)
	}
}

func TestOddsAreExact(t *testing.T) {
	// At 13 hexes a King beats 44 cards, an Ace 48 and a Joker 52, of the 53 left.
	const pairs = 54 * 53.0
	answer, err := booktest.Engine(t).AskLink("scan?distance=13&seed=a")
	if err != nil {
		t.Fatal(err)
	}
	odds := answer.Result.(solo.ScanResult).Odds
	for name, off := range map[string]float64{
		"out of range": odds.OutOfRange - 44.0/54,
		"resolved":     odds.Resolved - (4*44+4*48+2*52)/pairs,
		"resisted":     odds.Resisted - (4*9+4*5+2*1)/pairs,
		"found":        odds.Found - foundByCounting(13),
	} {
		if math.Abs(off) > 1e-9 {
			t.Errorf("%s is off by %g", name, off)
		}
	}
}

// foundByCounting deals every run of four different cards.
func foundByCounting(distance int) float64 {
	const cards, firstJoker = 54, 52
	value := func(card int) int {
		if card >= firstJoker {
			return math.MaxInt
		}
		return 2 + card/4
	}
	reaches := func(card int) bool { return value(card) >= distance }
	wins := func(own, other int) bool { return reaches(own) && value(own) > value(other) }
	found := 0
	for deal := range cards * cards * cards * cards {
		a, b, c, d := deal%cards, deal/cards%cards, deal/cards/cards%cards, deal/cards/cards/cards
		if a == b || a == c || a == d || b == c || b == d || c == d {
			continue
		}
		if !reaches(a) && wins(b, c) || reaches(a) && !wins(a, b) && wins(c, d) {
			found++
		}
	}
	return float64(found) / (54 * 53 * 52 * 51)
}

// table is a game in progress, played through its links.
type table struct {
	testing.TB
	engine *tool.Engine
	answer *tool.Answer
}

func setUp(t testing.TB, engine *tool.Engine, query string) *table {
	t.Helper()
	g := &table{TB: t, engine: engine, answer: &tool.Answer{Link: "solo?seed=test&force=horses"}}
	return g.do("start&" + query)
}

func (g *table) do(actions ...string) *table {
	g.Helper()
	for _, action := range actions {
		answer, err := g.engine.AskLink(g.answer.Link + "&do=" + action)
		if err != nil {
			g.Fatalf("%s: %v", action, err)
		}
		g.answer = answer
	}
	return g
}

func (g *table) refuses(action, why string) {
	g.Helper()
	if _, err := g.engine.AskLink(g.answer.Link + "&do=" + action); err == nil || !strings.Contains(err.Error(), why) {
		g.Errorf("%s: got %v, want a refusal that says %q", action, err, why)
	}
}

func (g *table) game() *solo.Game { return g.answer.Result.(*solo.Game) }

func (g *table) last() *solo.Piece { return g.game().Pieces[len(g.game().Pieces)-1] }

const (
	scan    = "scan&do.unit=a&do.blip=1&do.sight=yes"
	contact = scan + "&do.distance=5&do.cards=K,2&rolled=12"
)

func TestABlipStopsAtTheEdge(t *testing.T) {
	g := setUp(t, booktest.Engine(t), "do.blips=1").do("place&do.piece=1&do.hex=0403", "move&rolled=1,5")
	if g.last().Hex != 401 || !strings.Contains(g.answer.Steps[0].Text, "after 2 hexes") {
		t.Error(g.last().Hex, g.answer.Steps)
	}
	g.refuses("move", "once a turn")
	g.refuses("place&do.piece=a&do.hex=1618", "not on this map")
}

func TestStance(t *testing.T) {
	for _, each := range []struct {
		level, roll int
		want        string
	}{
		{7, 7, "aggressive"},
		{7, 6, "passive"},
		{10, 9, "passive"},
		{3, 3, "aggressive"},
	} {
		g := setUp(t, booktest.Engine(t), fmt.Sprint("do.blips=1&do.aggression=", each.level))
		g.do("move", contact, fmt.Sprint("orders&do.enemy=1&rolled=", each.roll))
		if g.last().Stance != each.want {
			t.Errorf("%+v gave %s", each, g.last().Stance)
		}
	}
}

func TestATurnWithoutTheMap(t *testing.T) {
	g := setUp(t, booktest.Engine(t), "do.blips=1&do.map=no&do.units=Atlas,Locust,Wasp")
	g.refuses(contact, "move the blips first")
	g.do("move").refuses(scan, "give the distance")
	g.refuses("scan&do.unit=a&do.blip=1&do.distance=4", "line of sight")
	g.refuses(scan+"&do.distance=9&do.cards=2", "add those cards")
	g.do(scan+"&do.distance=9&do.cards=2,3").refuses(contact, "has scanned this turn")
	g.do("next", "move", contact).refuses("orders&do.enemy=1", "give the range")
	if mech := g.last(); mech.Kind != "enemy" || mech.Unit == "" || *mech.Gunnery > 6 || g.game().CardsLeft != 50 {
		t.Errorf("%+v", mech)
	}
	targets := map[string]bool{}
	for range 20 {
		g.do("orders&do.enemy=1&do.heat=15&rolled=2&do.range.a=4&do.range.b=7&do.range.c=4")
		targets[g.last().Target] = true
		if !strings.HasPrefix(g.last().Order, "Hold fire") {
			t.Error(g.last().Order)
		}
		g.do("next")
	}
	if fmt.Sprint(targets) != "map[Atlas (A), at 4 hexes:true Wasp (C), at 4 hexes:true]" {
		t.Error(targets)
	}
}

func TestTheDeckIsDrawnWithoutReplacement(t *testing.T) {
	const deckSize = 54
	g := setUp(t, booktest.Engine(t), "do.blips=30&do.contact=12&do.map=no")
	cardInWords := regexp.MustCompile(`(?:draws?|with) (\d+|[A-Z]\w+)`)
	var drawn []string
	for len(drawn) < deckSize {
		marker := slices.IndexFunc(g.game().Pieces, func(piece *solo.Piece) bool { return piece.Kind == "blip" })
		g.do("move", "scan&do.unit=a&do.sight=yes&do.distance=9&do.blip="+g.game().Pieces[marker].ID)
		said := fmt.Sprint(g.answer.Steps)
		for _, match := range cardInWords.FindAllStringSubmatch(said, -1) {
			drawn = append(drawn, match[1])
		}
		if strings.Contains(said, "reshuffled") != (len(drawn) >= deckSize) {
			t.Errorf("after %d cards: %s", len(drawn), said)
		}
		for g.game().Phase != "move" {
			g.do("next")
		}
	}
	counts := map[string]int{}
	for _, card := range drawn[:deckSize] {
		counts[card]++
	}
	if want := "map[10:4 2:4 3:4 4:4 5:4 6:4 7:4 8:4 9:4 Ace:4 Jack:4 Joker:2 King:4 Queen:4]"; fmt.Sprint(counts) != want {
		t.Error(counts)
	}
}

func TestAClubReplacesTheMatrixAndOldGamesStayWhole(t *testing.T) {
	g := setUp(t, booktest.Engine(t), "do.blips=1").do("move", contact, "orders&do.enemy=1")
	before, _ := json.Marshal(g.game())
	g.engine = booktest.Own(t, map[string]string{"site.toml": booktest.Extend, "data/club.toml": `
[[table]]
id = "our-tactics"
name = "Our tactics"
replaces = "solo-tactics"
columns = ["Heat", "Aggressive", "Passive"]
rows = [{ cells = ["0-9", "Charge", "Hide"] }, { cells = ["10+", "Burn", "Swim"] }]

[[rule]]
id = "short-kings"
name = "Short Kings"
replaces = "solo-cards"
numbers = { jack = 1, queen = 1, king = 1, ace = 1 }
`}).Engine
	if after, _ := json.Marshal(g.do("note&do.text=x").game()); string(after) != string(before) {
		t.Errorf("opened as %s, want %s", after, before)
	}
	if order := g.do("next", "orders&do.enemy=1&do.heat=10&rolled=2").last().Order; order != "Swim" {
		t.Error(order)
	}
}

func TestContactsComeFromAListOfOnesOwn(t *testing.T) {
	g := setUp(t, booktest.Engine(t), "do.blips=1&mechs=Hellion+Prime+2/3").do("move", contact)
	if mech := g.last(); mech.Name != "Hellion Prime" || *mech.Gunnery != 2 || *mech.Piloting != 3 {
		t.Errorf("%+v", mech)
	}
}

func FuzzAnyLogShowsAGame(f *testing.F) {
	engine := booktest.Engine(f)
	played := setUp(f, engine, "do.blips=2&do.columns=5&do.rows=5")
	played.do("move", contact, "orders&do.enemy=1", "remove&do.piece=1", "next", "end")
	f.Add(played.answer.Query())
	f.Add("log=Ax...7.7.5.5.y.2.3.1.x.101M1.0.9NZ&aim=1&pick=1")
	engine.Forgiving = true
	f.Fuzz(func(t *testing.T, query string) {
		answer, err := engine.AskLink("solo?" + query)
		said := fmt.Sprint(err)
		if err == nil {
			said = view.HTML{}.Write(answer.View())
		}
		if strings.Contains(said, tool.ErrFault.Error()) {
			t.Fatal(said)
		}
	})
}
