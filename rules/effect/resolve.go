package effect

import (
	"slices"

	"loremaster/rules/book"
)

// Any is the subject that gives Effects the modifiers for every roll or quantity.
const Any = "*"

// selection says which effects a question is about.
type selection func(*compiledEffect) bool

// onSubject selects a subject's effects of one operation, and those that may suppress them.
func onSubject(subject, op string) selection {
	return func(c *compiledEffect) bool { return c.effect.Subject == subject && (c.op == op || c.op == Suppress) }
}

// Effects returns every effect on a subject, whatever became of it. on lists
// the rolls or quantities whose modifiers count; "" stands for the modifiers
// that name none, and is the default.
func (s *Side) Effects(subject string, on ...string) Lines {
	if on == nil {
		on = []string{""}
	}
	return s.effectsOf(s.contributors(subject), subject, on)
}

// Everyone returns the effects on a subject that any formation on the side has, for any roll.
func (s *Side) Everyone(subject string) Lines { return s.effectsOf(s.members, subject, []string{Any}) }

// effectsOf takes the steps of docs/authors/effects.md, "Order of evaluation".
func (s *Side) effectsOf(members []string, subject string, on []string) Lines {
	lines := s.resolve(members, func(c *compiledEffect) bool {
		return c.effect.Subject == subject && (on[0] == Any || slices.Contains(on, c.effect.On))
	})
	s.cancelSharedAbilities(lines)
	lines = s.settleOutcomes(lines, subject)
	lines.keepLargestOfGroups()
	lines.adjustTerms()
	return lines
}

// Granted returns the lines by which any formation on the side has an ability.
func (s *Side) Granted(ability string) Lines {
	lines := s.grants(ability)
	s.cancelSharedAbilities(lines)
	return lines
}

// grants is Granted before the enemy's own grants cancel any.
func (s *Side) grants(ability string) Lines {
	lines := s.resolve(s.members, func(c *compiledEffect) bool { return (c.op == Grant || c.op == Suppress) && c.word == ability })
	return lines.Op(Grant)
}

func (s *Side) hasAbility(ability string) value {
	return s.lead().once(grantedLeaf+" "+ability, func() value { return s.Granted(ability).anyApplies() })
}

// contributors lists the formations whose effects on a subject count.
func (s *Side) contributors(subject string) []string {
	if _, shared := s.index.shared[subject]; shared {
		return s.members
	}
	return s.members[:1]
}

// resolve collects the effects on some of the side's formations, and applies
// both sides' suppress effects to them.
func (s *Side) resolve(members []string, wanted selection) Lines {
	own := s.ownLines(members, wanted)
	hostile := s.enemy.hostileLines(wanted)
	own.suppress(hostile)
	return append(own, hostile...)
}

// ownLines merges the effects that these formations have on their own side.
func (s *Side) ownLines(members []string, wanted selection) (all Lines) {
	// A scoped effect that the lead formation overrides is lost to the whole side.
	var refused []*compiledEffect
	for _, line := range s.collect(members[0], wanted, false) {
		all = all.merge(line)
		if line.State == Overridden && line.Effect.Scope != "" {
			refused = append(refused, line.compiled)
		}
	}
	for _, member := range members[1:] {
		for _, line := range s.collect(member, wanted, false) {
			if !slices.Contains(refused, line.compiled) {
				all = all.merge(line)
			}
		}
	}
	all.sort()
	return all
}

// hostileLines merges the effects that the side's formations have on the other side.
func (s *Side) hostileLines(wanted selection) (all Lines) {
	for _, member := range s.members {
		for _, line := range s.collect(member, wanted, true) {
			all = all.merge(line)
		}
	}
	all.sort()
	return all
}

// collect returns one formation's effects after its own suppress and precedence:
// those on its own side or, if hostile, those on the other.
func (s *Side) collect(member string, wanted selection, hostile bool) (lines Lines) {
	s.eachEffect(member, func(c *compiledEffect, holder string) {
		if wanted(c) && c.targetsEnemy() == hostile && s.bearsOnSide(c, member, hostile) {
			lines = lines.merge(s.newLine(c, holder, member))
		}
	})
	if lines == nil {
		return nil
	}
	suppressors := s.ownSuppressors(member, lines)
	lines.sort()
	lines.suppress(suppressors)
	for _, line := range lines {
		line.FromEnemy = hostile
	}
	lines.keepDeepest()
	return lines
}

// ownSuppressors returns a formation's suppress effects that are among its lines, or that would remove one of them.
func (s *Side) ownSuppressors(member string, lines Lines) (suppressors Lines) {
	s.eachEffect(member, func(c *compiledEffect, holder string) {
		if c.op != Suppress || c.targetsEnemy() {
			return
		}
		if at := lines.indexOf(c); at >= 0 {
			suppressors = append(suppressors, lines[at])
		} else if slices.ContainsFunc(lines, func(l *Line) bool { return l.mayApply() && c.suppresses(s.book, l) }) {
			suppressors = append(suppressors, s.newLine(c, holder, member))
		}
	})
	suppressors.sort()
	return suppressors
}

// eachEffect visits the effects that a formation has: the general ones, its own and its ancestors',
// and those whose scope reaches it. holder is the formation of the side through which each comes.
func (s *Side) eachEffect(member string, visit func(c *compiledEffect, holder string)) {
	for _, c := range s.index.effects[""] {
		visit(c, member)
	}
	for _, holder := range union([]string{member}, s.members) {
		for _, formation := range lineage(s.book, holder) {
			s.book.Read(formation)
			for _, c := range s.index.effects[formation.ID] {
				if holder == member || s.reaches(c.effect.Scope, member) {
					visit(c, holder)
				}
			}
		}
	}
}

// reaches reports whether an effect's scope takes in a friendly formation.
func (s *Side) reaches(scope, member string) bool {
	switch scope {
	case "":
		return false
	case sideKey:
		return true
	}
	return Under(s.book, member, currentID(s.book, "formation", scope))
}

// bearsOnSide reports whether a formation's effect counts for the side. The lead formation's always do.
func (s *Side) bearsOnSide(c *compiledEffect, member string, hostile bool) bool {
	if member == s.Force() || c.op == Grant {
		return true
	}
	when, shared := s.index.shared[c.effect.Subject]
	if !shared {
		return !hostile
	}
	if c.isGeneral() {
		return false // the lead formation has it already
	}
	owner := evaluator{Side: s, member: ownerOf(s.book, c.rule)}
	return owner.evaluate(when).yes()
}

// newLine tests an effect that comes to a member through a holder, and works out its value.
func (s *Side) newLine(c *compiledEffect, holder, member string) *Line {
	line := &Line{
		Rule:      c.rule,
		Effect:    c.effect,
		compiled:  c,
		evaluator: evaluator{Side: s, member: holder, owner: ownerOf(s.book, c.rule)},
		borrowed:  holder != member,
	}
	when := line.testCondition()
	// A general rule that does not apply is not shown, so the answer does not rest on it.
	if !when.no() || !c.isGeneral() {
		s.book.Read(c.rule)
	}
	var amount value
	if sum := line.valueSum(); c.op == Modify && (!when.no() || sum.isConstant()) {
		amount = line.evaluator.evaluate(sum)
		if amount.known() {
			line.setValue(floor(amount.number))
		}
	}
	if !when.no() {
		line.settle(union(when.open, amount.open))
	}
	return line
}

// testCondition evaluates the line's condition. If that fails, it gives the line the reason.
func (l *Line) testCondition() value {
	ev := l.evaluator
	for _, fact := range l.compiled.assumes {
		if !ev.hasDefault(fact) {
			l.Why = onlyIf(ev.book, hasAny(reference{Fact: fact}, string(fact.Default)))
			return truth(false)
		}
	}
	when := ev.evaluate(l.compiled.when)
	if when.no() {
		l.Why = ev.firstFailure(l.compiled.clauses)
	}
	return when
}

func (s *Side) hasDefault(fact *book.Fact) bool {
	given := s.facts[fact.Key]
	return given == "" || given == string(fact.Default)
}

// settle gives a state to a line whose condition has not failed. open lists the facts that it still lacks.
func (l *Line) settle(open []string) {
	off := l.evaluator.off
	switch {
	case open != nil && l.hasValue && l.Value == 0:
		l.Why = l.book().Say("nothing to add")
	case slices.Contains(off, l.Rule.ID), l.Op() == Grant && slices.Contains(off, l.Word()):
		l.drop(TurnedOff, l.book().Say("turned off"))
	case open != nil:
		l.wait(open)
	default:
		l.State = Applied
	}
}
