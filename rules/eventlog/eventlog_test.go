package eventlog

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/tool"
)

// purse is the smallest game: coins are won on a die, and spent on named things.
type purse struct {
	Coins  int
	Bought []string
}

var shop = Tracker[purse]{
	{
		Name: "win", Code: 'W',
		Decide: func(_ *purse, in Input) ([]any, error) {
			in.Run.Note("", "rolling")
			return []any{in.Run.Roll(fmt.Sprint("win/", in.Entry), dice.D6).Total}, nil
		},
		Apply: func(p *purse, e Event) { p.Coins += e.Between(0, 1, 6) },
	},
	{
		Name: "buy", Code: 'B',
		Fields: []tool.Param{{Name: "name", Required: true}, {Name: "price", Type: tool.Number, Max: 99, Default: "1"}},
		Decide: func(p *purse, in Input) ([]any, error) {
			if in.Int("price") > p.Coins {
				return nil, tool.Forbid("thrift", "that costs too much")
			}
			return in.Values(), nil
		},
		Apply: func(p *purse, e Event) {
			p.Bought = append(p.Bought, e.Text(0))
			p.Coins -= e.Between(1, 0, p.Coins)
		},
	},
}

func emptyPurse() *purse { return new(purse) }

func ask(query string, onPage bool) (*tool.Answer, error) {
	engine := tool.Engine{Book: book.Of(), Forgiving: onPage, NewSeed: func() string { return "s" }, Tools: []*tool.Tool{{
		Name:   "shop",
		Params: func(*book.Book) []tool.Param { return shop.Params() },
		Run: func(r *tool.Run) (err error) {
			r.Result, _, err = shop.Play(r, emptyPurse)
			return err
		},
	}}}
	return engine.AskLink("shop?" + query)
}

func TestActionsChangeTheLogAndLeaveTheLink(t *testing.T) {
	for query, want := range map[string]string{
		"do=win&rolled=4":                       "log=W4Z",
		"log=W4Z&do=buy&do.name=hat":            "log=W4Bhat.1Z",
		"log=W4Z&do=buy&do.name=+Big%0A+H_a~t,": "log=W4B~Big_H,_a,-t,,~.1Z",
		"log=W4Bhat.1Z&do=undo&rev=123456":      "log=W4Z",
		"log=W4Z&do=undo":                       "",
	} {
		answer, err := ask(query, false)
		if err != nil {
			t.Fatal(query, err)
		}
		if got := strings.TrimPrefix(want+"&rev=000000", "&"); answer.Query() != got || len(answer.Steps)+len(answer.Notices) > 0 {
			t.Errorf("%s gave %s %v %v, want %s", query, answer.Query(), answer.Steps, answer.Notices, got)
		}
	}
}

func TestARefusalSaysWhyAndChangesNothing(t *testing.T) {
	for _, c := range []struct{ action, inTerminal, onPage string }{
		{"do=buy&do.name=hat&do.price=5", "costs too much", "costs too much"},
		{"do=buy", "this is needed", "This is needed"},
		{"do=buy&do.nmae=hat", `did you mean "name"`, "Not done. It gives something that this page does not ask for"},
		{"do=bye", "is not one of undo, win, buy", "is not one of undo, win, buy"},
		{"do=win&rolled=7", "cannot roll 7", "cannot roll 7"},
		{"do.name=hat", "no action is given", "Not done. This link does not say what to do"},
		{"do=buy&do.name=" + strings.Repeat("x", MaxText+1), "limit of 200", "limit of 200"},
	} {
		if _, err := ask("log=W4Z&"+c.action, false); err == nil || !strings.Contains(err.Error(), c.inTerminal) {
			t.Errorf("%s on the command line: %v", c.action, err)
		}
		answer, err := ask("log=W4Z&"+c.action, true)
		if err != nil || !strings.HasPrefix(answer.Query(), "log=W4Z&") ||
			len(answer.Notices) != 1 || !strings.Contains(answer.Notices[0], c.onPage) {
			t.Errorf("%s on a page: %v, %s, %q", c.action, err, answer.Query(), answer.Notices)
		}
	}
}

func TestADamagedLogReplaysAsFarAsItCan(t *testing.T) {
	for log, why := range map[string]string{
		"W4Bhat.1":    "cut off",
		"W4B~Big_h":   "cut off",
		"W4Bhat!Z":    "garbled",
		"W4ZW4Z":      "garbled",
		"W4Q1W2Z":     "does not know",
		"W4Bhat.9W2Z": "from 0 to 4",
	} {
		state, events, err := shop.Replay(log, emptyPurse)
		if len(events) != 1 || state.Coins != 4 || state.Bought != nil || err == nil ||
			!strings.Contains(err.Error(), "entry 2") || !strings.Contains(err.Error(), why) {
			t.Errorf("%s gave %+v, %v", log, state, err)
		}
	}
}

func TestAFullLogRefusesMore(t *testing.T) {
	full := strings.Repeat("W1", MaxEvents)
	for _, query := range []string{"do=win&log=" + Join(full), "log=" + Join(full, "W1")} {
		if _, err := ask(query, false); err == nil || !strings.Contains(err.Error(), "at most 10000") {
			t.Error(err)
		}
	}
}

func FuzzTypedTextSurvivesALink(f *testing.F) {
	for _, seed := range []string{"hat", "a.b", "Z", "~", ",_", "<b>&amp;%41+", "移動", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		text := OneLine(typed)
		args, _ := tool.ParseQuery(tool.Query(Log, Join(Write('B', text, -3, true))))
		events, err := Parse(args[0].Value)
		if err != nil || len(events) != 1 || !slices.Equal(events[0].values, []string{text, "-3", "y"}) {
			t.Errorf("%q came back as %v, %v", text, events, err)
		}
	})
}

func FuzzACutLogGivesOnlyWholeEvents(f *testing.F) {
	f.Add("W4B~Big_hat~.12W1..yZ", 9)
	f.Add("~.Z", 1)
	f.Fuzz(func(t *testing.T, log string, cut int) {
		whole, damage := Parse(log)
		if damage != nil || cut < 1 || cut >= len(log) {
			return
		}
		part, err := Parse(log[:cut])
		if err == nil || !slices.EqualFunc(part, whole[:len(part)], func(a, b Event) bool { return slices.Equal(a.values, b.values) }) {
			t.Errorf("%q cut to %d gave %v, %v", log, cut, part, err)
		}
	})
}
