package booktest

import (
	"errors"
	"fmt"
	"html"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"loremaster/rules/book"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// inventor makes up questions for a tool: from its parameters, and by pressing
// the buttons of its answers, which leads far into a game.
type inventor struct {
	*rand.Rand
	engine *tool.Engine
	tool   *tool.Tool
}

func pick[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }

func (in inventor) value(param *tool.Param) string {
	choices := param.Choices
	if param.Of != "" {
		choices = book.Index(in.engine.Book, "choices of "+in.tool.Name+" "+param.Name, func() []view.Choice {
			return tool.RecordChoices(in.engine.Book, param.Of, param.Accepts)
		})
	}
	switch {
	case len(choices) > 0:
		return pick(in.Rand, choices).Value
	case param.Type == tool.Flag:
		return pick(in.Rand, []string{"yes", "no"})
	case param.Type == tool.Number:
		return strconv.Itoa(min(max(param.Min, min(-3, param.Max))+in.IntN(pick(in.Rand, []int{8, 30, 100})), param.Max))
	}
	return pick(in.Rand, []string{"3", "7,4", "2D6+1", "D66", "wwl", "Q,5", "Timber Wolf Prime", "star-type", "Jäger <b>“&"})
}

// step changes a question in one way.
func (in inventor) step(query string, last *tool.Answer) string {
	if last != nil && in.IntN(3) > 0 {
		if buttons := dataSet.FindAllStringSubmatch(view.HTML{}.Write(last.Body()), -1); len(buttons) > 0 {
			return query + "&" + html.UnescapeString(pick(in.Rand, buttons)[1])
		}
	}
	if params := in.tool.Parameters(in.engine.Book); len(params) > 0 {
		if param := pick(in.Rand, params); !strings.HasSuffix(param.Name, ".") {
			return query + "&" + tool.Query(param.Name, in.value(&param))
		}
	}
	return query
}

var dataSet = regexp.MustCompile(`data-set="([^"]*)"`)

// Questions makes up queries that a tool answers, the same ones each time. Each has a seed if it rolls.
// It fails the test if it cannot find so many.
func Questions(t testing.TB, engine tool.Engine, asked *tool.Tool, count int) (queries []string) {
	t.Helper()
	in := inventor{Rand: rand.New(rand.NewPCG(1, 2)), engine: &engine, tool: asked}
	var query string
	var last *tool.Answer
	for attempt := 0; len(queries) < count && attempt < 50*max(count, 20); attempt++ {
		if attempt%40 == 0 {
			query, last = "", nil
		}
		next := in.step(query, last)
		seed := fmt.Sprint("seed-", in.IntN(1e9))
		in.engine.NewSeed = func() string { next += "&seed=" + seed; return seed }
		answer, err := in.engine.AskLink(in.tool.Name + "?" + next)
		if refusal, ok := errors.AsType[*tool.Refusal](err); ok && refusal.Missing {
			query = next
		} else if err == nil {
			queries, query, last = append(queries, next), answer.Query()+"&"+answer.Secrets()+"&rev=", answer
		}
	}
	if len(queries) < count {
		t.Fatalf("%s answered only %d of %d invented questions", asked.Name, len(queries), count)
	}
	return queries
}
