package battle

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/effect"
	"loremaster/rules/eventlog"
	"loremaster/rules/tool"
)

// keptDie is a die that a formation's rule rolls, and whose total is a fact from then on.
// The fact's record declares it.
type keptDie struct {
	key     string // the fact's
	label   string
	subject string
	when    string
	assumes map[string]string
	dice    dice.Dice
}

const (
	diePrefix = "dice."
	// highestKept is the highest total that a kept die may have.
	highestKept = 100
)

// When a kept die is rolled, if not at any time in the turn.
const (
	beforeInitiative = "before-initiative"
	afterInitiative  = "after-initiative"
)

// keptDice lists the book's kept dice, with those that follow the Initiative last.
func keptDice(b *book.Book) []keptDie {
	return book.Index(b, "kept dice", func() []keptDie {
		var early, late []keptDie
		for _, fact := range book.All[*book.Fact](b) {
			if fact.Roll == nil {
				continue
			}
			rolled, err := dice.Parse(fact.Roll.Dice)
			if err != nil {
				continue // Check reports it
			}
			die := keptDie{
				key: fact.Key, label: fact.Roll.Label, subject: fact.Roll.Subject,
				when: fact.Roll.When, assumes: fact.Roll.Assumes, dice: rolled,
			}
			if die.when == afterInitiative {
				late = append(late, die)
			} else {
				early = append(early, die)
			}
		}
		return append(early, late...)
	})
}

// name is what actions and events call the die.
func (d keptDie) name() string { return strings.TrimPrefix(d.key, diePrefix) }

func dieNamed(b *book.Book, name string) (die keptDie, found bool) {
	for _, each := range keptDice(b) {
		if each.name() == name {
			return each, true
		}
	}
	return keptDie{}, false
}

// lines are the effects that could turn on the die.
func (d keptDie) lines(side *effect.Side) effect.Lines {
	var assumed []string
	for key, value := range d.assumes {
		assumed = append(assumed, key, value)
	}
	return side.With(assumed...).Everyone(d.subject)
}

// awaiting returns the effect that waits for a side to roll this die now, or nil.
func (s *State) awaiting(die keptDie, side int, of *effect.Side) *effect.Line {
	if die.when == afterInitiative && !s.now().settled() {
		return nil
	}
	name := sided(side, die.key)
	waiting := die.lines(of).Where(func(l *effect.Line) bool { return l.Needs(name) })
	if len(waiting) == 0 || slices.Contains(s.now().diceRolled, name) {
		return nil
	}
	return waiting[0]
}

// dieBefore returns a die that must be rolled before this turn's Initiative, and the side that rolls it. The die may be nil.
func (s *State) dieBefore(c contest) (int, *keptDie) {
	for side, each := range c {
		for _, die := range keptDice(s.book) {
			name := sided(side, die.key)
			if die.when != beforeInitiative || slices.Contains(s.now().diceRolled, name) {
				continue
			}
			if slices.ContainsFunc(each.lines, func(l *effect.Line) bool { return l.Needs(name) }) {
				return side, &die
			}
		}
	}
	return nobody, nil
}

var dieAction = action{
	Name: "die", Label: "Roll", Code: 'E', Decide: decideDie, Apply: applyDie,
	Fields: []tool.Param{
		sideField,
		{Name: "for", Label: "For", Required: true, Parse: parseDieName},
		{Name: "dice", Label: ownDice, Type: tool.Number, Min: 1, Max: highestKept},
	},
}

func parseDieName(b *book.Book, text string) (string, error) {
	choice := tool.Param{Type: tool.Choice}
	for _, die := range keptDice(b) {
		choice.Choices = append(choice.Choices, tool.Choices(die.name())...)
	}
	return choice.Read(b, text)
}

type dieRolled struct {
	Side        int
	Die         string
	Total       int
	TakesEffect bool // until it does, the die is rolled again each turn
}

func decideDie(s *State, in eventlog.Input) ([]any, error) {
	side := sideOf(in)
	of := s.sides()[side]
	die, _ := dieNamed(s.book, in.Text("for")) // the field has been checked
	line := s.awaiting(die, side, of)
	if line == nil {
		return nil, fmt.Errorf("%s has no %s roll to make now", s.names[side], die.label)
	}
	total := in.Int("dice")
	if !in.Has("dice") {
		total = in.Run.Roll(streamOf(in), die.dice).Total
	} else if !die.dice.Gives(total) {
		return nil, fmt.Errorf("%s cannot roll %d", die.dice, total)
	}
	applied := die.lines(of.With(sided(side, die.key), strconv.Itoa(total))).Applied()
	takesEffect := slices.ContainsFunc(applied, func(l *effect.Line) bool { return l.Effect == line.Effect })
	return eventlog.Values(dieRolled{Side: side + 1, Die: die.name(), Total: total, TakesEffect: takesEffect}), nil
}

func applyDie(s *State, e eventlog.Event) {
	rolled := eventlog.Read[dieRolled](e)
	side := sideIn(e, rolled.Side)
	total := e.Within(rolled.Total, 1, highestKept)
	e.Expect(rolled.Die != "", "it names no die")
	die, found := dieNamed(s.book, rolled.Die)
	if !found {
		// The site has dropped the die since, and the battle must still open.
		die = keptDie{key: diePrefix + rolled.Die, label: rolled.Die}
	}
	s.now().diceRolled = append(s.now().diceRolled, sided(side, die.key))
	outcome := "to no effect"
	if rolled.TakesEffect {
		s.armies[side].dice[die.key] = total
		outcome = "which takes effect"
	}
	s.Add("", "%s rolls %d for its %s, %s.", s.names[side], total, die.label, outcome)
}
