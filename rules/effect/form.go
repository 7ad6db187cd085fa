package effect

import (
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/tool"
	"loremaster/rules/view"
	"loremaster/rules/words"
)

// Label is what a form calls the fact with this name.
func Label(b *book.Book, name string) string {
	if fact, ok := findFact(b, name); ok {
		return fact.label(b)
	}
	return name
}

// Params makes the parameters for those of these facts that the book declares.
// A name may be the enemy's copy of a sided fact.
func Params(b *book.Book, names ...string) (params []tool.Param) {
	for _, name := range union(nil, names) {
		fact, ok := findFact(b, name)
		if !ok || name == sideKey {
			continue
		}
		// A condition reads enemy as the whole side, but a form asks for its lead formation.
		if name == enemyKey {
			fact.Fact = book.FactByKey(b, forceKey)
		}
		param := tool.FactParam(fact.Fact)
		param.Name = name
		param.Label = fact.label(b)
		params = append(params, param)
	}
	return params
}

// Given returns the parameters of a run that are facts, and the rules turned off.
func Given(r *tool.Run) Facts {
	facts := Facts{Off: r.Text(Off)}
	for _, name := range r.Given("") {
		if _, isFact := findFact(r.Book, name); isFact {
			facts[name] = r.Text(name)
		}
	}
	return facts
}

// Finish tells a run what its evaluation needed. The answer names the options that
// were read, and the form asks only for the facts that were read and for those in always.
func (s *Side) Finish(r *tool.Run, always ...string) {
	for _, fact := range book.All[*book.Fact](s.book) {
		if fact.Option && s.asked[fact.Key] {
			r.Option(fact.Key)
		}
	}
	r.Asks = func(name string) bool {
		_, isFact := findFact(s.book, name)
		return !isFact || s.asked[name] || slices.Contains(always, name)
	}
}

// OpenNotice tells the reader which facts could still change an answer.
func OpenNotice(b *book.Book, open []string) *view.Node {
	if len(open) == 0 {
		return nil
	}
	facts := view.El("strong", listFacts(b, open, "; "))
	return view.El("p.open-facts", b.SayParts("Not given, and could change this: {facts}.", facts))
}

// OffParam is the parameter with which players leave rules out of one game.
var OffParam = tool.Param{
	Name: Off, Label: words.Phrase("Rules turned off"), Type: tool.Record, Of: "rule", Many: true, Hidden: true,
	Help: words.Phrase("The ids of special rules that the players have agreed to leave out."),
}

// Switches is a button for each special rule among the lines, to turn it off or on again.
func Switches(b *book.Book, off []string, lines Lines) *view.Node {
	shown := slices.Clone(off)
	for _, line := range lines {
		isSpecial := line.Effect.Term == ""
		if isSpecial && line.worthShowing() {
			shown = union(shown, []string{line.Rule.ID})
		}
	}
	if len(shown) == 0 {
		return nil
	}
	slices.Sort(shown)
	row := view.El("div.rule-switches")
	for _, id := range shown {
		row.Add(ruleSwitch(b, id, off))
	}
	return view.Controls(view.Fold(b.Say("Turn a special rule off"), row))
}

func ruleSwitch(b *book.Book, id string, off []string) *view.Node {
	isOn := !slices.Contains(off, id)
	offAfter := slices.DeleteFunc(slices.Clone(off), func(other string) bool { return other == id })
	if isOn {
		offAfter = append(offAfter, id)
	}
	button := view.Button(book.Peek[*book.Rule](b, id).Name, tool.Query(Off, strings.Join(offAfter, ",")))
	return button.Set("role", "switch", "aria-checked", strconv.FormatBool(isOn), "data-key", id)
}
