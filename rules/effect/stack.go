package effect

import (
	"slices"

	"loremaster/rules/words"
)

// The outcomes of a contest that a decide effect can fix.
const (
	win  = "win"
	lose = "lose"
)

// keepDeepest leaves one formation with one grant of each ability and one decision for each sphere.
func (lines Lines) keepDeepest() {
	lines.override(words.Phrase("overridden by {rule}"), func(winner, loser *Line) bool {
		return winner.rank() > loser.rank() && settleSameThing(winner, loser)
	})
}

// settleSameThing reports whether two lines grant the same ability or decide the same sphere.
func settleSameThing(a, b *Line) bool {
	if a.Op() != b.Op() || a.Effect.Subject != b.Effect.Subject {
		return false
	}
	switch a.Op() {
	case Grant:
		return a.Word() == b.Word()
	case Decide:
		return a.Effect.Sphere == b.Effect.Sphere && !a.compiled.isOutcome() && !b.compiled.isOutcome()
	}
	return false
}

// keepLargestOfGroups leaves only the modifier of each group that is furthest from zero. Of equals, the first stays.
func (lines Lines) keepLargestOfGroups() {
	lines.override(words.Phrase("not cumulative: overridden by {rule}"), func(winner, loser *Line) bool {
		sameGroup := winner.Effect.Group != "" && winner.Effect.Group == loser.Effect.Group
		if !sameGroup || !winner.hasValue || !loser.hasValue {
			return false
		}
		if abs(winner.Value) != abs(loser.Value) {
			return abs(winner.Value) > abs(loser.Value)
		}
		return winner.compiled.compare(loser.compiled) < 0
	})
}

func abs(number int) int { return max(number, -number) }

// override drops each line that is beaten by one that applies. Its reason is why, followed by the winner's rule.
func (lines Lines) override(why string, beats func(winner, loser *Line) bool) {
	for _, loser := range lines {
		for _, winner := range lines {
			if winner.State != Applied || !loser.mayApply() || !beats(winner, loser) {
				continue
			}
			open := loser.open
			loser.drop(Overridden, loser.book().Say(why, winner.Rule.Name))
			if winner.open != nil {
				// The winner may yet be suppressed, and then this line counts again.
				loser.open = open
			}
		}
	}
}

// cancelSharedAbilities removes the abilities that both sides have.
func (s *Side) cancelSharedAbilities(lines Lines) {
	for _, line := range lines.Op(Grant) {
		if !line.mayApply() {
			continue
		}
		enemyHasIt := s.enemy.grants(line.Word()).anyApplies()
		if enemyHasIt.yes() {
			line.drop(Cancelled, line.book().Say("cancelled: the enemy has it too"))
		} else {
			line.open = union(line.open, enemyHasIt.open)
		}
	}
}

// settleOutcomes settles automatic wins and losses. A side's loss beats its own win,
// and equal outcomes on both sides cancel. It returns the lines with the enemy's outcomes added.
func (s *Side) settleOutcomes(lines Lines, subject string) Lines {
	ours := lines.Op(Decide, win, lose)
	theirs := s.enemy.resolve(s.enemy.contributors(subject), func(c *compiledEffect) bool {
		return c.effect.Subject == subject && c.isOutcome() && !c.targetsEnemy()
	})
	lossBeatsWin := func(winner, loser *Line) bool { return winner.Word() == lose && loser.Word() == win }
	ours.override(words.Phrase("overridden by {rule}"), lossBeatsWin)
	theirs.override(words.Phrase("overridden by {rule}"), lossBeatsWin)
	if our, their := ours.First(), theirs.First(); our != nil && their != nil && our.Word() == their.Word() {
		for _, line := range slices.Concat(ours, theirs).Applied() {
			line.State = Cancelled
			line.Why = line.book().Say("cancelled: both sides have the same result")
		}
	}
	for _, line := range theirs {
		line.FromEnemy = true
	}
	return append(lines, theirs...)
}
