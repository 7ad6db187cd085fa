package effect

import (
	"cmp"
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/tool"
)

// Lines are effects in the order of a breakdown: general rules, then each
// formation's from the top down, then the enemy's.
type Lines []*Line

// Where keeps the lines that pass a test.
func (lines Lines) Where(keep func(*Line) bool) (kept Lines) {
	for _, line := range lines {
		if keep(line) {
			kept = append(kept, line)
		}
	}
	return kept
}

// Applied keeps the lines that apply.
func (lines Lines) Applied() Lines { return lines.Where((*Line).applies) }

// Op keeps the lines of one operation and, if any words are given, of one of those values.
func (lines Lines) Op(op string, words ...string) Lines {
	return lines.Where(func(l *Line) bool { return l.Op() == op && (words == nil || slices.Contains(words, l.Word())) })
}

// First returns the first line that applies, or nil.
func (lines Lines) First() *Line {
	for _, line := range lines {
		if line.applies() {
			return line
		}
	}
	return nil
}

// Total adds up the lines that apply.
func (lines Lines) Total() (total int) {
	for _, line := range lines {
		if line.applies() {
			total += line.Value
		}
	}
	return total
}

// Open lists, sorted, the facts not given that could change what these lines
// come to. Rare facts are never listed.
func (lines Lines) Open() (open []string) {
	for _, line := range lines {
		open = union(open, worthAsking(line.book(), line.open))
	}
	slices.Sort(open)
	return open
}

// Rare lists the rare facts, never open, for want of which a modifier is left out.
func (lines Lines) Rare() (rare []string) {
	for _, line := range lines {
		changesTotal := line.Op() == Modify || line.Op() == Adjust
		if line.State == Pending && changesTotal && len(worthAsking(line.book(), line.open)) == 0 {
			rare = union(rare, line.open)
		}
	}
	return rare
}

// worthAsking keeps the names that are facts, and are not rare.
func worthAsking(b *book.Book, names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		fact, ok := findFact(b, name)
		return !ok || fact.Rare
	})
}

// Steps gives the lines as steps under a heading, which may be "". It leaves
// out the general rules whose conditions do not hold.
func (lines Lines) Steps(group string) (steps []tool.Step) {
	for _, line := range lines {
		if line.worthShowing() {
			step := line.Step()
			step.Group = group
			steps = append(steps, step)
		}
	}
	return steps
}

// Decision returns the decide line that settles a sphere, or nil. One that
// names the sphere outranks one that names none, and then the deepest formation's wins.
func (lines Lines) Decision(sphere string) *Line {
	line, _ := lines.decision(sphere)
	return line
}

// decision is Decision, with the facts not given that could make another line win.
func (lines Lines) decision(sphere string) (winner *Line, open []string) {
	rivals := lines.Where(func(l *Line) bool {
		return l.Op() == Decide && l.mayApply() && (l.Effect.Sphere == "" || l.Effect.Sphere == sphere)
	})
	// Each rival names this sphere or none, so the longer name is the one that names it.
	slices.SortStableFunc(rivals, func(a, b *Line) int {
		return cmp.Or(len(b.Effect.Sphere)-len(a.Effect.Sphere), b.rank()-a.rank())
	})
	for _, line := range rivals {
		// A rare fact is never open: without it, the ordinary case stands.
		open = union(open, Lines{line}.Open())
		if line.applies() {
			return line, open
		}
	}
	return nil, open
}

// Outcome is "win" or "lose" if a contest is settled without a roll, with the line that settles it.
func (lines Lines) Outcome() (string, *Line) {
	line := lines.Op(Decide, win, lose).First()
	if line == nil {
		return "", nil
	}
	isEnemysOwn := line.FromEnemy && !line.compiled.targetsEnemy()
	switch {
	case !isEnemysOwn:
		return line.Word(), line
	case line.Word() == win:
		return lose, line
	}
	return win, line
}

// anyApplies tells whether one of the lines applies, or else what could change that.
func (lines Lines) anyApplies() value {
	var open []string
	for _, line := range lines {
		if line.applies() && line.open == nil {
			return truth(true)
		}
		open = union(open, line.open)
	}
	return value{open: open}
}

func (lines Lines) sort() {
	slices.SortFunc(lines, func(a, b *Line) int { return a.compiled.compare(b.compiled) })
}

// indexOf finds an effect's line, or returns -1.
func (lines Lines) indexOf(c *compiledEffect) int {
	return slices.IndexFunc(lines, func(l *Line) bool { return l.compiled == c })
}

// merge adds a line. An effect counts once, however many formations bring it, in the strongest state that any gives it.
func (lines Lines) merge(line *Line) Lines {
	at := lines.indexOf(line.compiled)
	if at < 0 {
		return append(lines, line)
	}
	either := Lines{lines[at], line}.anyApplies()
	if line.State > lines[at].State {
		lines[at] = line
	}
	if lines[at].mayApply() {
		lines[at].open = either.open
	}
	return lines
}
