package force

import (
	"fmt"

	"loremaster/rules/effect"
	"loremaster/rules/table"
	"loremaster/rules/tool"
)

// Note adds a step that has no number, under a heading.
func Note(r *tool.Run, group, rule, format string, args ...any) {
	r.Add(tool.Step{Text: fmt.Sprintf(format, args...), Rule: rule, Applied: true, Kind: tool.NoteStep, Group: group})
}

// Discard marks every step from one onwards as not applied, for a reason.
func Discard(r *tool.Run, from int, why string) {
	steps := r.Steps()[from:]
	for i := range steps {
		if steps[i].Applied {
			steps[i].Applied = false
			steps[i].Why = why
		}
	}
}

// RollAgain rejects the rows of a table that say to roll again.
func RollAgain(o table.Outcome) string {
	if o.Row.Again {
		return "rolled again"
	}
	return ""
}

// group is a heading of this force's steps.
func (m *Muster) group(part string) string {
	if m.Label == "" {
		return part
	}
	return m.Label + ": " + part
}

func (m *Muster) note(part, rule, format string, args ...any) {
	Note(m.r, m.group(part), rule, format, args...)
}

// explain adds effects as steps.
func (m *Muster) explain(part string, lines effect.Lines) {
	for _, step := range lines.Steps(m.group(part)) {
		m.r.Add(step)
	}
}

// retitle says whom the last step was about.
func (m *Muster) retitle(subject string) {
	last := &m.r.Steps()[len(m.r.Steps())-1]
	last.Text = subject + ". " + last.Text
}
