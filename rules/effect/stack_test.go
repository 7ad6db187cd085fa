package effect

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"loremaster/rules/book"
)

func rule(id, formation string, effects ...book.Effect) *book.Rule {
	for i := range effects {
		if effects[i].Subject == "" {
			effects[i].Subject = "roll"
		}
	}
	return &book.Rule{Meta: meta(id), Formation: formation, Effects: effects}
}

var stateNames = []string{"unmet", "off", "overridden", "cancelled", "pending", "applied"}

// summary gives each line as rule:state, then the total and the open facts.
func summary(lines Lines) string {
	var parts []string
	for _, line := range lines {
		parts = append(parts, line.Rule.ID+":"+stateNames[line.State])
	}
	return strings.TrimSpace(fmt.Sprint(strings.Join(parts, " "), " = ", lines.Total(), " ", strings.Join(lines.Open(), ",")))
}

func TestStacking(t *testing.T) {
	type effect = book.Effect
	drill := rule("drill", "army", effect{Value: "1"})
	exception := rule("exception", "left", effect{Op: Suppress, Value: "drill", When: "role = attacker"})
	for name, c := range map[string]struct {
		rules []book.Record
		facts Facts
		want  string
	}{
		"two bonuses that do not stack give one, and the other is shown as overridden": {
			rules: []book.Record{
				rule("a", "", effect{Value: "2", Group: "g"}),
				rule("b", "", effect{Value: "2", Group: "g"}),
			},
			facts: Facts{},
			want:  "a:applied b:overridden = 2",
		},
		"a smaller member of a group leaves nothing open": {
			rules: []book.Record{
				rule("a", "", effect{Value: "1", Group: "g", When: "role = attacker"}),
				rule("b", "", effect{Value: "2", Group: "g"}),
			},
			facts: Facts{},
			want:  "a:overridden b:applied = 2",
		},
		"a rule reached through two formations counts once": {
			rules: []book.Record{drill},
			facts: Facts{"force": "left", "with": "right"},
			want:  "drill:applied = 1",
		},
		"nothing passes sideways": {
			rules: []book.Record{rule("a", "right", effect{Value: "1"})},
			facts: Facts{"force": "left"},
			want:  "= 0",
		},
		"an exception removes its parent's rule": {
			rules: []book.Record{drill, exception},
			facts: Facts{"force": "left", "role": "attacker"},
			want:  "drill:overridden exception:applied = 0",
		},
		"a sister formation still brings it": {
			rules: []book.Record{drill, exception},
			facts: Facts{"force": "left", "with": "right", "role": "attacker"},
			want:  "drill:applied exception:applied = 1",
		},
		"an exception that may apply leaves its fact open": {
			rules: []book.Record{drill, exception},
			facts: Facts{"force": "left"},
			want:  "drill:applied exception:pending = 1 role",
		},
		"turning the exception off restores the rule": {
			rules: []book.Record{drill, exception},
			facts: Facts{"force": "left", "role": "attacker", Off: "exception"},
			want:  "drill:applied exception:off = 1",
		},
		"the enemy removes bonuses, even those still open, and leaves penalties": {
			rules: []book.Record{
				rule("a", "army", effect{Value: "2", When: "role = attacker"}, effect{Value: "-1"}),
				rule("b", "rebels", effect{Op: Suppress, Value: "bonuses", Target: "enemy"}),
			},
			facts: Facts{"force": "left", "enemy": "rebels"},
			want:  "a:overridden a:applied b:applied = -1",
		},
		"only the bonuses that rest on one fact go": {
			rules: []book.Record{
				rule("a", "army", effect{Value: "1", When: "role = attacker or turn = 1"}, effect{Value: "4", When: "role != defender"}),
				rule("b", "rebels", effect{Op: Suppress, Value: "role-bonuses", Target: "enemy"}),
			},
			facts: Facts{"force": "left", "enemy": "rebels", "role": "attacker", "turn": "1"},
			want:  "a:applied a:overridden b:applied = 1",
		},
		"an enemy's effect reads the facts from its own side": {
			rules: []book.Record{rule("a", "rebels", effect{Value: "-units", Target: "enemy", When: "enemy has army"})},
			facts: Facts{"force": "left", "enemy": "rebels", "units": "9", "enemy.units": "2"},
			want:  "a:applied = -2",
		},
		"the same ability on both sides cancels": {
			rules: []book.Record{
				rule("a", "army", effect{Op: Grant, Value: "ambush"}),
				rule("b", "rebels", effect{Op: Grant, Value: "ambush"}),
			},
			facts: Facts{"force": "left", "enemy": "rebels"},
			want:  "a:cancelled = 0",
		},
		"the deepest grant wins": {
			rules: []book.Record{
				rule("a", "army", effect{Op: Grant, Value: "ambush"}),
				rule("b", "left", effect{Op: Grant, Value: "ambush"}),
			},
			facts: Facts{"force": "left"},
			want:  "a:overridden b:applied = 0",
		},
		"a loss beats a win, and two losses cancel": {
			rules: []book.Record{
				rule("a", "army", effect{Op: Decide, Value: win}, effect{Op: Decide, Value: lose}),
				rule("b", "rebels", effect{Op: Decide, Value: lose}),
			},
			facts: Facts{"force": "left", "enemy": "rebels"},
			want:  "a:overridden a:cancelled b:cancelled = 0",
		},
		"a term is set, then scaled, then shifted": {
			rules: []book.Record{
				rule("a", "", effect{Value: "1", Term: "t"}),
				rule("b", "army", effect{Op: Adjust, Value: "t", By: "-1"}),
				rule("c", "army", effect{Op: Adjust, Value: "t", Times: "1/2", Round: "up"}),
				rule("d", "army", effect{Op: Adjust, Value: "t", To: "7"}),
			},
			facts: Facts{"force": "left"},
			want:  "a:applied b:applied c:applied d:applied = 3",
		},
		"a floor leaves a lower term alone": {
			rules: []book.Record{
				rule("a", "", effect{Value: "-2", Term: "t"}),
				rule("b", "army", effect{Op: Adjust, Value: "t", By: "-1", Min: "0"}),
			},
			facts: Facts{"force": "left"},
			want:  "a:applied b:unmet = -2",
		},
	} {
		for range 2 {
			if got := summary(New(invented(c.rules...), c.facts).Effects("roll")); got != c.want {
				t.Errorf("%s: got %q, want %q", name, got, c.want)
			}
			slices.Reverse(c.rules)
		}
	}
}

func TestAnAbilityThatNeedsItselfEnds(t *testing.T) {
	b := invented(rule("loop", "", book.Effect{Op: Grant, Value: "ambush", When: "granted ambush"}))
	if got := summary(New(b, Facts{}).Effects("roll")); got != "loop:pending = 0" {
		t.Errorf("got %q", got)
	}
}

func TestCheck(t *testing.T) {
	circular := fact("a", "number")
	circular.Cases = []book.Case{{Value: "a + 1"}}
	twin := fact("turn", "number")
	twin.ID = "another-turn"
	wrongDefault := fact("mood", "choice", "calm", "angry")
	wrongDefault.Default = "clam"
	for want, record := range map[string]book.Record{
		"effect.1.subject roll": rule("r", "", book.Effect{Subject: "rol", Value: "1"}),
		"effect.1.when role":    rule("r", "", book.Effect{Value: "1", When: "roel = attacker"}),
		"effect.1.value units":  rule("r", "", book.Effect{Value: "unts / 2"}),
		"effect.1.value ambush": rule("r", "", book.Effect{Op: Suppress, Value: "ambusj"}),
		"effect.1.value win":    rule("r", "", book.Effect{Op: Decide, Value: "wim"}),
		"effect.1.scope army":   rule("r", "", book.Effect{Value: "1", Scope: "amry"}),
		"effect.1.count turn":   rule("r", "", book.Effect{Op: Grant, Value: "ambush", Count: "trun"}),
		"effect.1.subject ":     rule("r", "", book.Effect{}),
		"default calm":          wrongDefault,
		"case ":                 circular,
		"key ":                  twin,
		"traits.rnak rank":      &book.Formation{Meta: meta("f"), Traits: map[string]book.Value{"rnak": "low"}},
		"base turn":             &book.Calculator{Meta: meta("c"), Subject: "roll", Base: "turm"},
		"dice ":                 &book.Calculator{Meta: meta("c"), Subject: "roll", Dice: "two dice"},
	} {
		faults := Check(invented(record))
		if len(faults) != 1 || faults[0].Key+" "+faults[0].Suggestion != want {
			t.Errorf("want one fault %q, got %+v", want, faults)
		}
	}
}

func TestAnUnmetEffectNamesThePartThatFailed(t *testing.T) {
	b := invented(&book.Rule{Meta: meta("raid"), Formation: "army", Effects: []book.Effect{
		{Subject: "roll", Value: "1", When: "role = attacker and turn > 2 and night"},
	}})
	line := New(b, Facts{"force": "left", "turn": "2"}).Effects("roll")[0]
	if want := "only if fact-turn is over 2"; line.Why != want {
		t.Errorf("the reason is %q, want %q", line.Why, want)
	}
	if want := "only if fact-role is attacker and fact-turn is over 2 and “fact-night” is on"; line.WhyInFull() != want {
		t.Errorf("in full it is %q, want %q", line.WhyInFull(), want)
	}
}
