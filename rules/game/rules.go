package game

import (
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/internal/organisation"
	"loremaster/rules/names"
	"loremaster/rules/scenario"
	"loremaster/rules/tool"
)

// brief is what one side needs to know of the special rules.
type brief struct {
	honor  effect.Lines
	rules  []*book.Rule // its own that can bear on this game
	theirs []*book.Rule // the opponent's that act on it
	lines  effect.Lines // every effect on it, whatever became of it
}

// musterSubjects are the subjects whose effects are over once the forces are rolled.
var musterSubjects = []string{"weight", "star-type", "assignment", "skills"}

// review finds the special rules that the scenario, the map and the forces leave in play.
func (g *Game) review() {
	g.learnForcesAndMap()
	// The units in play change from turn to turn, so the rules are read before their number is learnt.
	first := effect.New(g.r.Book, g.facts).With("world", "other").Ahead()
	g.learn("units", func(s *Side) string { return strconv.Itoa(s.Units) })
	g.Sides[0].brief = g.briefOf(first, g.Sides[0], g.Sides[1])
	g.Sides[1].brief = g.briefOf(first.Enemy(), g.Sides[1], g.Sides[0])
	for i, side := range g.Sides {
		side.Rules = []string{}
		if g.kind.IsTrial() {
			g.turnOffRules(side)
			continue
		}
		for _, rule := range g.formationRules(side) {
			g.reviewRule(rule, side, g.Sides[1-i])
		}
	}
}

func (g *Game) learnForcesAndMap() {
	g.learn("stars", func(s *Side) string { return strconv.Itoa(len(s.Stars)) })
	g.learn("binaries", func(s *Side) string { return strconv.Itoa(s.muster.Companies()) })
	g.learn("types", func(s *Side) string { return strings.Join(g.types(s), ",") })
	g.learn("status", func(s *Side) string {
		if s.Line == "" {
			return ""
		}
		return s.Line + "-line"
	})
	if terrain := book.FactByKey(g.r.Book, "terrain"); terrain != nil && slices.Contains(terrain.Values, g.Terrain) {
		g.facts["terrain"] = g.Terrain
	}
}

// briefOf gathers the effects that can act on a side once play begins.
func (g *Game) briefOf(rules *effect.Side, own, foe *Side) brief {
	b := brief{honor: organisation.ForHonor(g.r.Book, rules).Effects("honor")}
	for _, subject := range book.All[*book.Subject](g.r.Book) {
		if !slices.Contains(musterSubjects, subject.Key) {
			b.lines = append(b.lines, g.effects(rules, subject.Key, own, foe)...)
		}
	}
	return b
}

// turnOffRules turns off the rules of a side's formation, so that the tracker follows a Trial without them too.
func (g *Game) turnOffRules(side *Side) {
	off := tool.Split(g.facts[effect.Off])
	for _, formation := range g.lineage(side.Force.Force) {
		for _, rule := range book.RulesOf(g.r.Book, formation.ID) {
			if len(rule.Effects) > 0 && !slices.Contains(off, rule.ID) {
				off = append(off, rule.ID)
			}
		}
	}
	g.facts[effect.Off] = strings.Join(off, ",")
}

// effects returns a side's effects on a subject. One that hangs on a kind of unit that is not in the game is Unmet.
func (g *Game) effects(side *effect.Side, subject string, own, foe *Side) effect.Lines {
	lines := side.Effects(subject, effect.Any)
	doubtful := lines.Where(func(l *effect.Line) bool { return l.State == effect.Pending && l.Rule.Formation != "" })
	for _, unit := range g.types(own) {
		for _, target := range g.types(foe) {
			if len(doubtful) == 0 {
				return lines
			}
			// As a target, an OmniMech is just a 'Mech.
			pairing := side.With("unit.type", unit, "target.type", strings.TrimPrefix(target, "omni"))
			doubtful = without(doubtful, pairing.Effects(subject, effect.Any).Where(live))
		}
	}
	for _, line := range doubtful {
		line.State = effect.Unmet
		line.Why = "it is about a kind of unit that is not in this game"
	}
	return lines
}

// without returns the lines whose effects are not among the others.
func without(lines, others effect.Lines) effect.Lines {
	return lines.Where(func(line *effect.Line) bool {
		same := func(other *effect.Line) bool { return other.Effect == line.Effect && other.FromEnemy == line.FromEnemy }
		return !slices.ContainsFunc(others, same)
	})
}

// types lists the kinds of unit that a side fields, rolled or not.
func (g *Game) types(side *Side) []string {
	return append(side.Types(), g.r.List(side.prefix+"support")...)
}

// formationRules lists the rules of a side's formation, from its Clan's down to its own.
func (g *Game) formationRules(side *Side) []*book.Rule {
	var rules []*book.Rule
	for _, formation := range slices.Backward(g.lineage(side.Force.Force)) {
		rules = append(rules, book.RulesOf(g.r.Book, formation.ID)...)
	}
	return rules
}

// reviewRule keeps a rule in play if it has a live effect on either side, or if it is words alone.
func (g *Game) reviewRule(rule *book.Rule, side, foe *Side) {
	onSelf := side.brief.lines.Where(func(l *effect.Line) bool { return l.Rule == rule && !l.FromEnemy })
	onFoe := foe.brief.lines.Where(func(l *effect.Line) bool { return l.Rule == rule && l.FromEnemy })
	lines := slices.Concat(onSelf, onFoe)
	if len(lines) == 0 && len(rule.Effects) > 0 {
		return // all that it does was done in rolling the force
	}
	step := tool.Step{Text: rule.Name, Rule: rule.ID, Kind: tool.NoteStep, Group: side.muster.Label + ": Special rules"}
	step.Applied = len(lines) == 0 || slices.ContainsFunc(lines, live)
	if step.Applied {
		g.r.Book.Read(rule)
		side.Rules = append(side.Rules, rule.OwnID())
		side.brief.rules = append(side.brief.rules, rule)
	} else {
		step.Why = lines[0].Why
	}
	g.r.Add(step)
	if slices.ContainsFunc(onFoe, live) {
		foe.brief.theirs = append(foe.brief.theirs, rule)
	}
}

// live reports an effect that applies, or may yet.
func live(line *effect.Line) bool { return line.State >= effect.Pending }

// edgeRight finds a side whose rules let it pick the edges. Two such rights have cancelled already.
func (g *Game) edgeRight() scenario.EdgeRight {
	if g.kind.IsTrial() {
		return scenario.EdgeRight{}
	}
	for _, side := range g.Sides {
		if line := side.brief.lines.Op(effect.Grant, "home-edge").First(); line != nil {
			return scenario.EdgeRight{Role: side.Role, Rule: line.Rule.ID}
		}
	}
	return scenario.EdgeRight{}
}

// consequences says what this game makes of a rule: what cancels, and how many units a share comes to.
func (s *Side) consequences(rule *book.Rule) (notes []string) {
	for _, line := range s.brief.lines {
		if line.Rule != rule || line.FromEnemy {
			continue
		}
		count, isShare := line.Share(s.Units)
		switch {
		case line.State == effect.Cancelled || line.State == effect.Overridden:
			notes = append(notes, line.Text()+": "+line.Why+".")
		case line.State == effect.Applied && isShare:
			notes = append(notes, "In this game: up to "+names.Count(count, "unit")+".")
		}
	}
	return notes
}
