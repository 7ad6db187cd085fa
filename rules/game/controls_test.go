package game_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// moves lists the query of every button, and of one option of every menu.
func moves(node *view.Node, random *rand.Rand) (all []string) {
	name, _ := node.Attr("name")
	if query, ok := node.Attr("data-set"); ok {
		all = append(all, query)
	} else if node.Tag == "select" || node.Tag == "input" {
		for node.Tag != "option" && len(node.Kids) > 0 {
			node = node.Kids[random.IntN(len(node.Kids))]
		}
		value, _ := node.Attr("value")
		return []string{tool.Query(name, value)}
	}
	for _, kid := range node.Kids {
		all = append(all, moves(kid, random)...)
	}
	return all
}

func TestAnyRunOfControlsGivesAnAnswerOrARule(t *testing.T) {
	engine := booktest.Engine(t)
	random := rand.New(rand.NewPCG(1, 2))
	starts := []string{
		"game?a.force=adder-xi&b.force=horses-zeta-229th&size=binary",
		"game?a.force=adder-command&b.force=pirate&halve=yes",
		"game?a.mechs=7x Bane&type=hold-the-line",
		"game?type=trial-of-position",
		"game?even=no&size=trinary&type=chase&bids=4",
		"force?force=horses-theta&size=trinary&edit=s1",
		"scenario?",
		"bid?",
		"victory?type=trial-of-position",
	}
	for walk := range booktest.Sample(2, 10) * len(starts) {
		link := starts[walk%len(starts)]
		if !strings.HasPrefix(link, "victory") {
			link += fmt.Sprint("&seed=", walk)
		}
		answer, _ := booktest.Ask[any](t, engine, link)
		for range 20 {
			answer = useAControl(t, answer, random)
		}
	}
}

// useAControl returns the answer after any one control is used, or the same answer if a rule refuses that.
func useAControl(t *testing.T, answer *tool.Answer, random *rand.Rand) *tool.Answer {
	t.Helper()
	shown := view.Group(answer.View(), answer.Form())
	page := view.HTML{}.Write(shown)
	if strings.Contains(page, tool.ErrFault.Error()) {
		t.Fatalf("%s cannot be shown: %.400s", answer.Link, page)
	}
	all := moves(shown, random)
	link := answer.Link + "&rev=&" + all[random.IntN(len(all))]
	next, err := booktest.Engine(t).AskLink(link)
	if _, refused := errors.AsType[*tool.Refusal](err); refused {
		return answer
	}
	if err != nil {
		t.Fatalf("%s: %v", link, err)
	}
	return next
}
