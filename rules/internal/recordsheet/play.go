package recordsheet

import (
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/effect"
	"loremaster/rules/table"
	"loremaster/rules/tool"
)

// Play works out one action. It changes a copy of the sheet as it goes, and Events returns what
// it did. An action that the rules forbid stops the run.
type Play struct {
	*Sheet
	Scene

	run    *tool.Run
	path   string
	rolls  int
	events []Event
	older  int // how many of the dues are from earlier actions
}

// Scene is what a sheet cannot know of the table.
type Scene struct {
	// Side, if set, has the formation's rules for Piloting rolls.
	Side *effect.Side
	Foe  Foe
	// Simultaneous has the 'Mech attack as it stood when the phase began.
	Simultaneous bool
}

// Attacker is the sheet by which a 'Mech attacks in this scene.
func (scene Scene) Attacker(s *Sheet) *Sheet {
	if scene.Simultaneous {
		return s.AsPhaseBegan()
	}
	return s
}

func (p *Play) attacker() *Sheet { return p.Attacker(p.Sheet) }

// Foe is the unit that the 'Mech attacks.
type Foe struct {
	Hexes  int // the range
	Legs   int // 0 is taken for two
	Aspect Aspect
	// NoLocations is set for a target that is not a 'Mech.
	NoLocations       bool
	AntiMissile, Narc bool
}

// Begin starts an action. The path names its dice, and must differ from that of any other action.
func (s *Sheet) Begin(r *tool.Run, path string, scene Scene) *Play {
	return &Play{Sheet: s.Clone(), Scene: scene, run: r, path: path, older: len(s.Dues)}
}

// Events ends the action, and returns what it did, for a log to hold and Replay to read.
func (p *Play) Events() []Event {
	if p.Destroyed() {
		p.drop(func(due Due) bool { return !due.IsAttack() })
	}
	if p.Now.Cooling && len(p.Dues) == 0 {
		p.add(Event{Kind: PhaseEnded})
	}
	for i := range p.events {
		// A log would have to quote capitals.
		p.events[i].At = strings.ToLower(p.events[i].At)
	}
	return p.events
}

// Suffer applies what another 'Mech's action has done to this one. It comes before that action's Events.
func (p *Play) Suffer(attack *Play) {
	for _, e := range attack.events {
		switch {
		case e.Kind == Dealt && e.At != "":
			p.Damage(hitOf(e))
		case e.Kind == Rolled && e.Roll == BlowRoll && e.Amount >= e.Target:
			p.oweEvent(struckBy[e.Detail])
		}
	}
}

func (p *Play) add(e Event) {
	if err := p.Apply(e); err != nil {
		tool.Stop(err)
	}
	p.events = append(p.events, e)
}

func (p *Play) set(condition string, holds bool) {
	p.add(Event{Kind: Became, Detail: condition, Amount: oneIf(holds)})
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// owe makes a roll due.
func (p *Play) owe(due Due) {
	due.Kind = FellDue
	p.add(Event(due))
}

// strikeOff ends the due at an index. One that arose in this action leaves no trace, which keeps links short.
func (p *Play) strikeOff(index int, detail string) {
	if index < p.older {
		p.older--
		p.add(Event{Kind: Settled, Item: index, Detail: detail})
		return
	}
	p.Dues = slices.Delete(p.Dues, index, index+1)
	earlier := index - p.older
	for at, e := range p.events {
		if e.Kind != FellDue {
			continue
		}
		if earlier == 0 {
			p.events = slices.Delete(p.events, at, at+1)
			return
		}
		earlier--
	}
}

// drop ends the dues that no longer matter.
func (p *Play) drop(needless func(Due) bool) {
	for index := len(p.Dues) - 1; index >= 0; index-- {
		if needless(p.Dues[index]) {
			p.strikeOff(index, "")
		}
	}
}

func (p *Play) nextPath() string {
	p.rolls++
	return p.path + "/" + strconv.Itoa(p.rolls)
}

func (p *Play) throw(d dice.Dice) int { return p.run.Roll(p.nextPath(), d).Total }

func (p *Play) throwOn(id, column string) table.Outcome {
	return table.Roll(p.run, tool.Need[*book.Table](p.run, id), table.Throw{Path: p.nextPath(), Column: column})
}

// passes rolls 2D6 for a due, notes the roll, and reports whether it reached the target.
func (p *Play) passes(due Due, target int) (total int, passed bool) {
	total = p.throw(dice.TwoD6)
	p.add(Event{Kind: Rolled, Roll: due.Roll, Detail: due.Detail, At: due.At, Item: due.Item, Amount: total, Target: target})
	return total, total >= target
}

func modifier(rule string, value int, text string) tool.Step {
	return tool.Step{Text: text, Value: value, Rule: rule, Applied: true, Kind: tool.ModifierStep, Origin: book.Recovered}
}

// Total adds up the modifiers that apply.
func Total(steps []tool.Step) (total int) {
	for _, step := range steps {
		if step.Applied && step.Kind == tool.ModifierStep {
			total += step.Value
		}
	}
	return total
}

func divideUp(number, by int) int { return (number + by - 1) / by }

// Groups splits damage into groups of a size, with the remainder last.
func Groups(damage, size int) (groups []int) {
	for size = max(1, size); damage > 0; damage -= size {
		groups = append(groups, min(damage, size))
	}
	return groups
}
