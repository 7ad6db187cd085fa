package battle

import (
	"cmp"
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

func showMatchup(r *tool.Run, sides []*Standing) *view.Node {
	columns := view.El("div.sides")
	for _, side := range sides {
		if r.Has("enemy") || len(side.lines) > 0 {
			columns.Add(sideCard(r.Book, side.force, side.name).Add(side.breakdown(r.Book)))
		}
	}
	headline := view.Headline(sides[0].name)
	if r.Has("enemy") {
		headline.Add(" against ", sides[1].name)
	} else {
		sides = sides[:1]
	}
	return view.Group(headline, effect.OpenNotice(r.Book, r.Open), compare(r, sides), columns)
}

// compare is a table of what the rules come to, with a column for each side.
func compare(r *tool.Run, sides []*Standing) *view.Node {
	headings := []string{"Side"}
	for _, side := range sides {
		headings = append(headings, side.name)
	}
	var rows []*view.Node
	row := func(rule, label string, cell func(*Standing) any) {
		cells := []any{view.El("th", view.Link(rule, label)).Set("scope", "row")}
		for _, side := range sides {
			cells = append(cells, cell(side))
		}
		rows = append(rows, view.Row(cells...))
	}
	row(initiativeRule, "Initiative", (*Standing).initiativeCell)
	row("", "Abilities", func(s *Standing) any { return abilityLinks(r.Book, s.Abilities) })
	if len(sides[0].Cancelled) > 0 {
		row("overlapping-abilities", "Cancelled", func(s *Standing) any { return abilityLinks(r.Book, s.Cancelled) })
	}
	row(duelRule, "Duels", honorCell("duel"))
	row(physicalRule, "Physical attacks", honorCell("physical"))
	row(retreatRule, "Retreat", honorCell("retreat"))
	return view.Table(headings, rows...).Class("matchup")
}

func honorCell(sphere string) func(*Standing) any {
	return func(s *Standing) any { return names.Label(levelName(cmp.Or(s.Honor[sphere], "depends"))) }
}

func (s *Standing) initiativeCell() any {
	if s.Automatic != nil {
		return view.El("strong", "Automatic ", *s.Automatic)
	}
	cell := view.Group(view.El("strong", view.Signed(s.Initiative)))
	if len(s.lines.Where(func(l *effect.Line) bool { return l.Effect.Subject == "initiative" }).Open()) > 0 {
		cell.Add(view.El("span.muted", " so far"))
	}
	return cell
}

func abilityLinks(b *book.Book, ids []string) *view.Node {
	if len(ids) == 0 {
		return view.El("span.muted", "None")
	}
	links := view.Group()
	for i, id := range ids {
		if i > 0 {
			links.Add(", ")
		}
		ability := book.Peek[*book.Rule](b, id)
		links.Add(view.Link(ability.OwnID(), ability.Name))
	}
	return links
}

// breakdown lists a side's lines under what became of them.
func (s *Standing) breakdown(b *book.Book) *view.Node {
	if len(s.lines) == 0 {
		return view.El("p.muted", "No special rule bears on it.")
	}
	const applies, sometimes, cancelled = "Applies", "May apply", "Cancelled"
	steps := make([]tool.Step, len(s.lines))
	for i, line := range s.lines {
		step := line.Step()
		step.Text = topic(b, line) + ": " + step.Text
		if owner := line.Rule.Formation; owner != "" && !line.FromEnemy && !effect.Under(b, s.force, owner) {
			step.Text = nameOf(b, owner) + ". " + step.Text
		}
		switch {
		case line.State == effect.Applied:
			step.Group = applies
		case s.mayYetApply(line):
			step.Group = sometimes
			step.Why = line.WhyInFull()
		case line.State != effect.Unmet:
			step.Group = cancelled
		}
		// Only what cannot matter in this battle is folded away.
		step.Applied = step.Group != ""
		steps[i] = step
	}
	order := []string{applies, sometimes, cancelled, ""}
	slices.SortStableFunc(steps, func(x, y tool.Step) int { return slices.Index(order, x.Group) - slices.Index(order, y.Group) })
	return tool.Breakdown(b, steps)
}

// topic names what a line is about: the ability that it grants, or else its subject.
func topic(b *book.Book, line *effect.Line) string {
	if ability := book.Peek[*book.Rule](b, line.Word()); ability != nil && line.Op() == effect.Grant {
		return ability.Name
	}
	return effect.SubjectByKey(b, line.Effect.Subject).Name
}

// mayYetApply reports whether a line waits for a fact, or for some turn or roll of this battle.
func (s *Standing) mayYetApply(line *effect.Line) bool {
	if line.State != effect.Unmet {
		return line.State == effect.Pending
	}
	return slices.ContainsFunc(s.ahead, func(l *effect.Line) bool { return l.Effect == line.Effect && mayApply(l) })
}
