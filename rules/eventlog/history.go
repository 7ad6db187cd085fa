package eventlog

import (
	"fmt"

	"loremaster/rules/tool"
	"loremaster/rules/view"
	"loremaster/rules/words"
)

// History tells a game's events in words. A line is worded only if someone
// reads it, since most of a long campaign's never are. A game's state embeds it.
type History struct {
	// Group is the heading of the lines that follow, such as the turn.
	Group string
	// The lines are kept in pages, since one list of thousands would be copied as it grew.
	pages  [][]line
	count  int
	latest int // where the lines of the last event start
}

// beginEvent is called by a replay before it applies each event.
func (h *History) beginEvent() { h.latest = h.count }

const pageLines = 128

type line struct {
	group, rule, format string
	args                []any
}

// Add appends a line that rests on a rule, or on none for "".
func (h *History) Add(rule, format string, args ...any) {
	if h.count%pageLines == 0 {
		h.pages = append(h.pages, make([]line, pageLines))
	}
	h.pages[h.count/pageLines][h.count%pageLines] = line{group: h.Group, rule: rule, format: format, args: args}
	h.count++
}

// Len counts the lines.
func (h *History) Len() int { return h.count }

// Steps words the lines from an index on. A rule that the site has since dropped is not cited.
func (h *History) Steps(r *tool.Run, from int) (steps []tool.Step) {
	for at := max(from, 0); at < h.count; at++ {
		line := h.pages[at/pageLines][at%pageLines]
		if r.Book.Lookup("rule", line.rule) == nil && r.Book.Lookup("table", line.rule) == nil {
			line.rule = ""
		}
		text := fmt.Sprintf(line.format, line.args...)
		steps = append(steps, tool.Step{Text: text, Rule: line.rule, Group: line.group, Kind: tool.NoteStep, Applied: true})
	}
	return steps
}

// Report lists the lines from an index on, under their headings.
func (h *History) Report(r *tool.Run, from int) *view.Node {
	report := view.El("div.history")
	var list *view.Node
	steps := mergeRepeats(h.Steps(r, from))
	for i, step := range steps {
		if i == 0 || step.Group != steps[i-1].Group {
			list = view.El("ul")
			report.Add(view.El("p.step-group", view.El("strong", step.Group)), list)
		}
		list.Add(view.El("li", step.Text))
	}
	return report
}

// mergeRepeats makes one line, with a count, of a run of the same: five taps on one button, say.
func mergeRepeats(steps []tool.Step) (merged []tool.Step) {
	for len(steps) > 0 {
		step, times := steps[0], 1
		for times < len(steps) && steps[times] == step {
			times++
		}
		if times > 1 {
			step.Text += fmt.Sprintf(" (× %d)", times)
		}
		merged = append(merged, step)
		steps = steps[times:]
	}
	return merged
}

// Shown is the parameter that says how much of a History the page lists.
var Shown = tool.Param{
	Name: "lines", Label: words.Phrase("Lines of history"), Type: tool.Number, Min: 1, Max: 10 * MaxEvents, Default: "20",
	Hidden: true, ViewOnly: true, Help: words.Phrase("How many of the latest lines of history to list."),
}

// AddSteps makes the lines of the last event the steps of the answer.
func (h *History) AddSteps(r *tool.Run) {
	for _, step := range h.Steps(r, h.latest) {
		r.Add(step)
	}
}

// Latest is the bar that stays at the foot of the screen: what has just happened, and Undo.
func (h *History) Latest(r *tool.Run, events []Event) *view.Node { return h.LatestWith(r, events, nil) }

// LatestWith is Latest with the Details of the last event, which follow its own lines.
func (h *History) LatestWith(r *tool.Run, events []Event, details []*view.Node) *view.Node {
	said := view.El("div")
	for _, step := range h.Steps(r, h.latest) {
		said.Add(view.El("p", view.Link(step.Rule, step.Text)))
	}
	status := view.El("div", said.Add(details)).Set("role", "status", "tabindex", 0, "aria-label", r.Say("What just happened"))
	return view.El("div.latest.no-print", status, Undo(events))
}

// Recent is the end of the history, folded away, with a button that lists more.
func (h *History) Recent(r *tool.Run) *view.Node {
	const more = 5
	shown := r.Int(Shown.Name)
	var earlier *view.Node
	if h.Len() > shown {
		query := tool.Query(Shown.Name, fmt.Sprint(min(more*shown, Shown.Max)))
		earlier = view.Controls(view.Button(r.Say("Show earlier"), query))
	}
	return Panel(r.Say("History"), earlier, h.Report(r, h.Len()-shown))
}
