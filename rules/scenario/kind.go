// Package scenario sets up the manual's scenarios, runs the bidding for them
// and scores them.
package scenario

import (
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/force"
	"loremaster/rules/names"
	"loremaster/rules/table"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// The scenarios that have procedures of their own.
const (
	trialOfPosition = "trial-of-position"
	holdTheLine     = "hold-the-line"
	extraction      = "extraction"
	breakthrough    = "breakthrough"
	chase           = "chase"
	standUpFight    = "stand-up-fight"
)

// Kind is a type of scenario. Its rule's numbers say how it departs from the common set-up.
type Kind struct{ *book.Rule }

// IsTrial reports whether it is the Trial of Position, whose forces follow rules of their own.
func (k Kind) IsTrial() bool { return k.ID == trialOfPosition }

// IsExtraction reports whether the attacker must carry a target off the map.
func (k Kind) IsExtraction() bool { return k.ID == extraction }

// ByRole reports whether the score depends on which side attacks.
func (k Kind) ByRole() bool {
	return k.IsTrial() || k.IsExtraction() || k.Gauntlet() || k.ID == holdTheLine
}

// Pins reports whether the scenario keeps a role from leaving the map to flank.
func (k Kind) Pins(role string) bool {
	return k.IsTrial() || k.Gauntlet() && role == attacker || k.ID == holdTheLine && role == defender
}

func (k Kind) number(name string) int { return int(k.Numbers[name]) }

// Ratio is the attacker's and the defender's size, as multiples of the smaller side.
func (k Kind) Ratio() (attackerShare, defenderShare int) {
	return max(1, k.number("attacker_ratio")), max(1, k.number("defender_ratio"))
}

// Gap is how many experience levels the defender stands above the attacker.
func (k Kind) Gap() int { return k.number("defender_experience") }

// Gauntlet reports whether the attacker must run the length of one row of mapsheets.
func (k Kind) Gauntlet() bool { return k.number("single_row") > 0 }

// Hidden is how many of the defender's units the scenario itself lets start hidden.
func (k Kind) Hidden(defenders int) int {
	if share := k.number("hidden_one_in"); share > 0 {
		return defenders / share
	}
	return 0
}

// TypeParam declares the parameter that names a scenario.
func TypeParam(b *book.Book, fallback string) tool.Param {
	param := tool.Param{Name: "type", Label: "Scenario", Type: tool.Choice, Default: fallback, Help: "The type of scenario."}
	if fallback == "" {
		param.Unset = "Roll for it"
	}
	for _, rule := range kinds(b) {
		param.Choices = append(param.Choices, view.Choice{Value: rule.ID, Label: rule.Name})
	}
	return param
}

// kinds knows the manual's six by id, since a club's replacement may leave out the type.
func kinds(b *book.Book) []*book.Rule {
	return book.Index(b, "scenarios", func() []*book.Rule {
		printed := []string{standUpFight, trialOfPosition, holdTheLine, extraction, breakthrough, chase}
		return slices.DeleteFunc(slices.Clone(book.All[*book.Rule](b)), func(rule *book.Rule) bool {
			return rule.Type != "scenario" && !slices.Contains(printed, rule.ID)
		})
	})
}

// Choose returns the scenario that was asked for, or rolls one. If noTrial is
// not empty, a Trial of Position is rolled again for that reason.
func Choose(r *tool.Run, noTrial string) Kind {
	if id := r.Text("type"); id != "" {
		return Kind{Rule: tool.Need[*book.Rule](r, id)}
	}
	reject := func(o table.Outcome) string {
		if rule := ruleOf(r.Book, o); rule != nil && rule.ID == trialOfPosition {
			return noTrial
		}
		return force.RollAgain(o)
	}
	types := tool.Need[*book.Table](r, "scenario-type")
	rolled := table.Roll(r, types, table.Throw{Path: "scenario", Group: scenarioGroup, Reject: reject})
	if rule := ruleOf(r.Book, rolled); rule != nil {
		r.Book.Read(rule)
		return Kind{Rule: rule}
	}
	r.Notice("%s has no rule of its own, so it gets the common set-up.", tool.Quote(rolled.Text))
	return Kind{Rule: &book.Rule{Meta: book.Meta{Name: rolled.Text}}}
}

// ruleOf returns the scenario that a row links to or names, or nil.
func ruleOf(b *book.Book, o table.Outcome) *book.Rule {
	text := names.Fold(o.Text)
	for _, rule := range kinds(b) {
		if slices.Contains(o.Row.Links, rule.ID) || text == names.Fold(rule.Name) || text == names.Fold(rule.ID) {
			return rule
		}
	}
	return nil
}

// Slug is the scenario's id or, for a table's row with no rule behind it, its name as one.
func (k Kind) Slug() string {
	if k.ID == "" {
		return strings.Join(names.Words(k.Name), "-")
	}
	return k.ID
}
