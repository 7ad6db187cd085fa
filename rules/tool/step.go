package tool

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/view"
)

// Step is one line of an answer's breakdown.
type Step struct {
	Text string `json:"text"`
	// Value is a modifier's amount or a roll's total, and 0 for a note.
	Value   int    `json:"value"`
	Rule    string `json:"rule,omitempty"`
	Applied bool   `json:"applied"`
	Kind    string `json:"kind"`
	// Why says why a step did not apply, or what overrode it.
	Why string `json:"why,omitempty"`
	// Group is the heading that it is listed under, such as a turn or a side.
	Group string `json:"group,omitempty"`
	// Origin is set if its figure is not straight from the book's source.
	Origin book.Origin `json:"origin,omitempty"`
}

// The kinds of step.
const (
	ModifierStep = "modifier"
	RollStep     = "roll"
	NoteStep     = "note"
)

// Add appends a step. Without a kind it is a modifier.
func (r *Run) Add(step Step) {
	if step.Kind == "" {
		step.Kind = ModifierStep
	}
	r.steps = append(r.steps, step)
}

// Modifier appends a modifier that applies.
func (r *Run) Modifier(rule string, value int, text string) {
	r.Add(Step{Text: text, Value: value, Rule: rule, Applied: true})
}

// Note appends a step that has no number.
func (r *Run) Note(rule, format string, args ...any) {
	r.Add(Step{Text: fmt.Sprintf(format, args...), Rule: rule, Applied: true, Kind: NoteStep})
}

// Mark gives the last step the origin of its figure: the first that is set, as
// a row's comes before its table's.
func (r *Run) Mark(origins ...book.Origin) {
	if origin := cmp.Or(origins...); origin.Marked() {
		r.steps[len(r.steps)-1].Origin = origin
	}
}

// Steps returns the steps so far. The caller may change them in place.
func (r *Run) Steps() []Step { return r.steps }

// Breakdown lists steps, each linked to its rule and to the rulings on that
// rule. Those that did not apply are folded away after the rest.
func Breakdown(b *book.Book, steps []Step) *view.Node {
	var applied, passed []Step
	for _, step := range steps {
		if step.Applied {
			applied = append(applied, step)
		} else {
			passed = append(passed, step)
		}
	}
	breakdown := view.El("div.breakdown", listSteps(b, applied))
	// A mark on each modifier would bury the sum.
	for _, origin := range []book.Origin{book.Recovered, book.Inferred} {
		fromOrigin := func(step Step) bool { return step.Kind == ModifierStep && step.Origin == origin }
		if slices.ContainsFunc(applied, fromOrigin) {
			caveat := b.Say("Some of these figures are not in the book itself")
			breakdown.Add(view.El("p.muted.small", caveat, view.Mark(string(origin))))
		}
	}
	if len(passed) > 0 {
		breakdown.Add(view.Fold(b.Say("Considered, not applied ({count})", len(passed)), listSteps(b, passed)))
	}
	return breakdown
}

// listSteps lists steps under their groups. A rule's rulings are marked on its first step alone.
func listSteps(b *book.Book, steps []Step) (lists []*view.Node) {
	var list *view.Node
	marked := map[string]bool{}
	for i, step := range steps {
		if i == 0 || step.Group != steps[i-1].Group {
			if step.Group != "" {
				lists = append(lists, view.El("p.step-group", view.El("strong", step.Group)))
			}
			list = view.El("ul.steps")
			lists = append(lists, list)
		}
		item := stepItem(step)
		if !marked[step.Rule] {
			marked[step.Rule] = true
			item.Add(rulingLinks(b, step.Rule))
		}
		list.Add(item)
	}
	return lists
}

func stepItem(step Step) *view.Node {
	item := view.El("li.step-" + step.Kind)
	link := view.Link(step.Rule, step.Text)
	if step.Kind == ModifierStep {
		item.Add(view.El("span.value", view.Signed(step.Value)), " ", link)
	} else {
		item.Add(link, view.Mark(string(step.Origin)))
	}
	if step.Why != "" {
		item.Add(" ", view.El("span.why", "("+step.Why+")"))
	}
	return item
}

const editorial = "editorial"

// rulingLinks marks a step with the rulings on its rule. Editorial ones are many,
// so several share one mark, which leads to the rule's page.
func rulingLinks(b *book.Book, rule string) (marks []*view.Node) {
	var ids, questions []string
	for _, ruling := range book.RulingsOn(b, rule) {
		if ruling.Status != editorial {
			marks = append(marks, rulingMark(ruling.OwnID(), b.Say(ruling.Status+" ruling"), ruling.Status, ruling.Name))
			continue
		}
		ids = append(ids, ruling.OwnID())
		questions = append(questions, ruling.Name)
	}
	switch len(ids) {
	case 0:
		return marks
	case 1:
		return append(marks, rulingMark(ids[0], b.Say("ruling"), editorial, questions[0]))
	}
	label := b.Say("{count} {count:ruling|rulings}", len(ids))
	return append(marks, rulingMark(rule, label, editorial, strings.Join(questions, "\n")))
}

func rulingMark(id, label, status, title string) *view.Node {
	link := view.Link(id, label).Set("title", title)
	if status == editorial { // a quote has no colour to tell it from an official one
		link.Add(view.El("span.visually-hidden", ", ", view.Say(editorial)))
	}
	return view.Group(" ", view.El("span.mark.ruling-links.mark-"+status, link))
}
