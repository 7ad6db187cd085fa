package game

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/battle"
	"loremaster/rules/book"
	"loremaster/rules/effect"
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

// spent are the subjects whose effects are over once the forces are rolled.
var spent = []string{"weight", "star-type", "assignment", "skills"}

// review finds the special rules that the scenario, the map and the forces leave in play.
func (g *Game) review() {
	r := g.r
	g.learn("stars", func(s *Side) string { return strconv.Itoa(len(s.Stars)) })
	g.learn("binaries", func(s *Side) string { return strconv.Itoa(s.muster.Companies()) })
	g.learn("status", func(s *Side) string { return strings.TrimPrefix(s.Line+"-line", "-line") })
	g.learn("types", func(s *Side) string { return strings.Join(g.types(s), ",") })
	if terrain := book.FactByKey(r.Book, "terrain"); terrain != nil && slices.Contains(terrain.Values, g.Terrain) {
		g.facts["terrain"] = g.Terrain
	}
	// The units in play change from turn to turn, so they are left open here.
	first := effect.New(r.Book, g.facts).With("world", "other").Ahead()
	g.learn("units", func(s *Side) string { return strconv.Itoa(s.Units) })
	for i, side := range []*effect.Side{first, first.Enemy()} {
		b := &g.Sides[i].brief
		b.honor = side.Effects("honor")
		for _, subject := range book.All[*book.Subject](r.Book) {
			if !slices.Contains(spent, subject.Key) {
				b.lines = append(b.lines, g.effects(side, subject.Key, g.Sides[i], g.Sides[1-i])...)
			}
		}
	}
	for i, side := range g.Sides {
		if side.Rules = []string{}; g.kind.IsTrial() {
			g.setAside(side)
		} else {
			g.choose(side, g.Sides[1-i])
		}
	}
}

// setAside turns off the rules of a side's formation, so that the tracker follows a Trial without them too.
func (g *Game) setAside(side *Side) {
	off := tool.Split(g.facts[effect.Off])
	for _, formation := range book.Lineage(g.r.Book, book.Peek[*book.Formation](g.r.Book, side.Force.Force)) {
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
	waiting := lines.Where(func(l *effect.Line) bool { return l.State == effect.Pending && l.Rule.Formation != "" })
	for _, unit := range g.types(own) {
		for _, target := range g.types(foe) {
			if len(waiting) > 0 {
				possible := side.With("unit.type", unit, "target.type", strings.TrimPrefix(target, "omni")).Effects(subject, effect.Any).Where(live)
				waiting = waiting.Where(func(l *effect.Line) bool {
					return !slices.ContainsFunc(possible, func(p *effect.Line) bool { return p.Effect == l.Effect && p.FromEnemy == l.FromEnemy })
				})
			}
		}
	}
	for _, line := range waiting {
		line.State, line.Why = effect.Unmet, "it is about a kind of unit that is not in this game"
	}
	return lines
}

func (g *Game) types(side *Side) []string {
	return append(side.Types(), g.r.List(side.prefix+"support")...)
}

// choose keeps the rules of a side's formation that have a live effect, or that are words alone.
func (g *Game) choose(side, foe *Side) {
	r := g.r
	lineage := book.Lineage(r.Book, book.Peek[*book.Formation](r.Book, side.Force.Force))
	for _, formation := range slices.Backward(lineage) {
		for _, rule := range book.RulesOf(r.Book, formation.ID) {
			lines := func(b *brief, fromEnemy bool) effect.Lines {
				return b.lines.Where(func(l *effect.Line) bool { return l.Rule == rule && l.FromEnemy == fromEnemy })
			}
			ours, onFoe := lines(&side.brief, false), lines(&foe.brief, true)
			all := slices.Concat(ours, onFoe)
			if len(all) == 0 && len(rule.Effects) > 0 {
				continue
			}
			step := tool.Step{Text: rule.Name, Rule: rule.ID, Kind: tool.NoteStep, Group: side.muster.Label + ": Special rules"}
			if step.Applied = len(all) == 0 || slices.ContainsFunc(all, live); step.Applied {
				r.Book.Read(rule)
				side.Rules, side.brief.rules = append(side.Rules, rule.OwnID()), append(side.brief.rules, rule)
			} else {
				step.Why = all[0].Why
			}
			if r.Add(step); slices.ContainsFunc(onFoe, live) {
				foe.brief.theirs = append(foe.brief.theirs, rule)
			}
		}
	}
}

func live(line *effect.Line) bool { return line.State >= effect.Pending }

// edgeRight finds a side whose rules let it pick the edges. Two such rights have cancelled already.
func (g *Game) edgeRight() scenario.EdgeRight {
	for _, side := range g.Sides {
		if line := side.brief.lines.Op(effect.Grant, "home-edge").First(); line != nil && !g.kind.IsTrial() {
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
		count, shared := line.Share(s.Units)
		if line.State == effect.Cancelled || line.State == effect.Overridden {
			notes = append(notes, line.Text()+": "+line.Why+".")
		} else if line.State == effect.Applied && shared {
			notes = append(notes, "In this game: up to "+names.Count(count, "unit")+".")
		}
	}
	return notes
}

// trackerQuery starts the battle tracker, with each fact of the set-up that it takes and each side's usual skills.
func (g *Game) trackerQuery() string {
	var pairs []string
	for _, param := range battle.Tracker.Parameters(g.r.Book) {
		// A club's own scenario is not among the tracker's choices.
		if value := g.facts[param.Name]; value != "" && value != "none" {
			if _, err := param.Read(g.r.Book, value); err == nil {
				pairs = append(pairs, param.Name, value)
			}
		}
	}
	for i, side := range g.Sides {
		if _, gunnery, piloting := side.Totals(); len(side.Mechs()) > 0 {
			prefix := []string{"", "enemy."}[i]
			pairs = append(pairs, prefix+"gunnery", strconv.Itoa(int(math.Round(gunnery))), prefix+"piloting", strconv.Itoa(int(math.Round(piloting))))
		}
	}
	return tool.Query(append(pairs, "do", "start")...)
}
