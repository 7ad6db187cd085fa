package battle

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/eventlog"
	"loremaster/rules/tool"
)

// rerollPools returns the rules that let a side reroll an attack or a Piloting roll.
func rerollPools(side *effect.Side) effect.Lines {
	return slices.Concat(side.Everyone("to-hit"), side.Everyone("piloting")).Op(effect.Reroll).Where(mayApply)
}

// poolKey names the pool of one rule's rerolls: a warrior's own or, for "", the formation's.
func poolKey(b *book.Book, rule, warrior string) string {
	if record := b.Lookup("rule", rule); record != nil {
		rule = record.Head().ID
	}
	return rule + " " + strings.ToLower(warrior)
}

// taken counts the rerolls that a side has spent from one pool.
func (a *army) taken(pool string) (count int) {
	for _, key := range a.spent {
		if key == pool {
			count++
		}
	}
	return count
}

// spenders lists the warriors who have spent a reroll of their own under a rule, given as its shared pool's key.
func (a *army) spenders(pool string) (warriors []string) {
	for _, key := range a.spent {
		if warrior, ok := strings.CutPrefix(key, pool); ok {
			warriors = append(warriors, warrior)
		}
	}
	return warriors
}

var spendAction = action{
	Name: "spend", Label: "Spend a reroll", Code: 'S', Decide: decideSpend, Apply: applySpend,
	Fields: []tool.Param{
		sideField,
		{Name: "rule", Label: "Rule", Type: tool.Record, Of: "rule", Required: true},
		{Name: "warrior", Label: "Warrior"},
	},
}

type rerollSpent struct {
	Side    int
	Rule    string
	Warrior string // "" if the pool is shared
}

func decideSpend(s *State, in eventlog.Input) ([]any, error) {
	side, rule := sideOf(in), in.Text("rule")
	found := rerollPools(s.sides()[side]).Where(func(l *effect.Line) bool { return l.Rule.ID == rule })
	if len(found) == 0 {
		return nil, tool.Forbid(rule, "this rule gives %s no reroll", s.names[side])
	}
	pool := found[0]
	spent := rerollSpent{Side: side + 1, Rule: rule}
	if pool.Effect.Per == "warrior" {
		if !in.Has("warrior") {
			return nil, errors.New("name the warrior, since each has their own rerolls")
		}
		spent.Warrior = in.Text("warrior")
	}
	uses, limited := pool.Whole(pool.Effect.Uses)
	if limited && s.armies[side].taken(poolKey(s.book, rule, spent.Warrior)) >= uses {
		return nil, tool.Forbid(rule, "%s has no reroll left", cmp.Or(spent.Warrior, s.names[side]))
	}
	return eventlog.Values(spent), nil
}

func applySpend(s *State, e eventlog.Event) {
	spent := eventlog.Read[rerollSpent](e)
	side := sideIn(e, spent.Side)
	s.armies[side].spent = append(s.armies[side].spent, poolKey(s.book, spent.Rule, spent.Warrior))
	who := s.names[side]
	if spent.Warrior != "" {
		who = spent.Warrior + " of " + who
	}
	s.Add("", "%s spends a reroll.", who)
}
