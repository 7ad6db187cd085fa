package recordsheet_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/book"
	"loremaster/rules/eventlog"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

func pick[T any](random *rand.Rand, among []T) T { return among[random.IntN(len(among))] }

// eachGame plays a sheet of some of the 'Mechs, or of all of them in a thorough run.
func eachGame(t *testing.T, few int, play func(*game, *rand.Rand)) {
	units := book.All[*book.Unit](booktest.Engine(t).Book)
	for i := 0; i < len(units); i += booktest.Sample(len(units)/few, 1) {
		play(start(t, fmt.Sprintf("%s&seed=%d&range=%d", units[i].ID, i, 1+i%9)), rand.New(rand.NewPCG(1, uint64(i))))
	}
}

func (g *game) pointsLeft() (points int) {
	for _, location := range g.Locations {
		points += location.Armor + location.Rear + location.Structure
	}
	return points
}

// lastEvents reads those of the last action from the link.
func (g *game) lastEvents() []recordsheet.Event {
	args, _ := tool.ParseQuery(g.answer.Query())
	for _, arg := range args {
		if entries, _ := eventlog.Parse(arg.Value); arg.Name == eventlog.Log {
			return eventlog.Read[struct{ Events []recordsheet.Event }](entries[len(entries)-1]).Events
		}
	}
	return nil
}

// Each point of a hit or an explosion takes a point from the sheet, or is told as going no further.
// The sheet loses nothing else but what goes with a lost location.
func TestNoPointOfDamageIsMadeOrLost(t *testing.T) {
	explosions := 0
	eachGame(t, 30, func(g *game, random *rand.Rand) {
		for !g.Destroyed {
			before, arriving := g.pointsLeft(), 0
			if g.due("Critical") != "" || g.due("slot") != "" {
				g.do("do=roll")
			} else {
				arriving = 1 + random.IntN(30)
				g.do("do=damage&do.at=%s&do.amount=%d&do.rear=%t", pick(random, g.Locations[1:]).At, arriving, random.IntN(3) == 0)
			}
			amounts := tally(g.lastEvents())
			g.want("the damage placed", amounts["taken"]+amounts["spilled"], arriving+amounts["exploded"])
			g.want("the points lost", before-g.pointsLeft(), amounts["taken"]+amounts["severed"])
			explosions += min(1, amounts["exploded"])
		}
	})
	if explosions == 0 {
		t.Error("nothing exploded")
	}
}

func tally(events []recordsheet.Event) map[string]int {
	amounts := map[string]int{}
	for _, e := range events {
		switch {
		case e.Detail == recordsheet.Severed:
			amounts["severed"] += e.Amount
		case e.Kind == recordsheet.Armor, e.Kind == recordsheet.Rear, e.Kind == recordsheet.Structure:
			amounts["taken"] += e.Amount
		case e.Kind == recordsheet.Spilled:
			amounts["spilled"] += e.Amount
		case e.Kind == recordsheet.Exploded:
			amounts["exploded"] += e.Amount
		}
	}
	return amounts
}

// buttons lists the queries of the buttons that can be pressed.
func buttons(node *view.Node) (queries []string) {
	query, sets := node.Attr("data-set")
	if _, disabled := node.Attr("disabled"); sets && !disabled && node.Tag != "form" && query != "do=undo" {
		queries = append(queries, query)
	}
	for _, kid := range node.Kids {
		queries = append(queries, buttons(kid)...)
	}
	return queries
}

func (g *game) screen() string { return view.HTML{}.Write(g.answer.Body()) }

// The games are played through the screen's own buttons.
func TestUndoRestoresTheSheetExactly(t *testing.T) {
	taken := map[string]bool{}
	eachGame(t, 6, func(g *game, random *rand.Rand) {
		for range 150 {
			query, before := pick(random, buttons(g.answer.Body())), *g
			if strings.Contains(g.screen(), "a fault in Loremaster") {
				t.Fatalf("%s: its view fails", g.link)
			}
			action, isAction := strings.CutPrefix(query, "do=")
			if err := g.try(query); err != nil && !strings.Contains(err.Error(), "still due") {
				t.Errorf("%s: the button %s is refused: %v", before.link, query, err)
			} else if err == nil && isAction {
				name, _, _ := strings.Cut(action, "&")
				taken[name] = true
				checkUndo(&before, *g)
			}
		}
	})
	for _, name := range []string{"damage", "critical", "move", "fire", "strike", "roll", "skip", "end-turn", "correct"} {
		if !taken[name] {
			t.Errorf("no game took the action %s", name)
		}
	}
}

func checkUndo(before *game, after game) {
	// A button may also have cleared what was picked, which is no part of the sheet.
	const unpicked = "fire=&declared="
	before.do(unpicked)
	after.do("do=undo&" + unpicked)
	if !reflect.DeepEqual(after.Result, before.Result) || after.screen() != before.screen() {
		before.t.Errorf("undo gives %s\nin place of %s", after.link, before.link)
	}
}
