package eventlog

import "loremaster/rules/view"

// Details is the small print of a log's last event, such as each roll of a volley. It is shown once, and is in no report.
// Only the last few events of a log are put into words, since a long battle has thousands.
type Details struct {
	from  int // the first entry that may turn out to be the last
	entry int // whose lines these are
	lines []detail
}

type detail struct{ subject, rule, text string }

// NewDetails is for the replay of a log, which one action may lengthen or shorten.
func NewDetails(log string) *Details {
	entries, quoted := 0, false
	for i := range len(log) {
		if log[i] == '~' {
			quoted = !quoted
		} else if !quoted && isCode(log[i]) {
			entries++
		}
	}
	// The closing letter was counted too, and Undo drops one more.
	return &Details{from: entries - 2}
}

// Teller returns what takes the lines of an event about one subject, or nil if nobody will read them.
func (d *Details) Teller(e Event, subject string) func(rule, text string) {
	if e.Entry < d.from {
		return nil
	}
	if e.Entry != d.entry {
		d.entry, d.lines = e.Entry, nil
	}
	return func(rule, text string) { d.lines = append(d.lines, detail{subject: subject, rule: rule, text: text}) }
}

// Of lists the lines of the last of these events. Each run of lines about one subject starts with its name.
func (d *Details) Of(events []Event) (lines []*view.Node) {
	if d.entry != len(events) {
		return nil
	}
	for i, each := range d.lines {
		line := view.El("p")
		if i == 0 || each.subject != d.lines[i-1].subject {
			line.Add(view.El("strong", each.subject, ": "))
		}
		lines = append(lines, line.Add(view.Link(each.rule, each.text)))
	}
	return lines
}
