package book

import (
	"iter"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// Effect is what a rule does, as data: a subject, an operation, a value and a
// condition over declared facts.
type Effect struct {
	Text    string `json:"text,omitempty" is:"markdown,prose" doc:"Its line in a breakdown, such as Attacking. The default is the rule's name."`
	Subject string `json:"subject" is:"required" doc:"What it acts on, such as initiative, to-hit or weight."`
	Op      string `json:"op,omitempty" is:"enum=modify|grant|table|adjust|suppress|decide|reroll|remind" doc:"What it does. The default is modify, which adds the value."`
	Value   Value  `json:"value,omitempty" doc:"For modify, a number or a sum over facts. For the rest, the word or the rule id that it acts on."`
	When    string `json:"when,omitempty" doc:"The condition under which it applies. The default is always."`
	Target  string `json:"target,omitempty" is:"enum=self|enemy" doc:"The side that it acts on. The default is self."`
	Scope   string `json:"scope,omitempty" doc:"Extends it to the whole side, or to friendly units under the formation named."`
	Group   string `json:"group,omitempty" doc:"Effects of one group are not cumulative: only the largest counts."`
	Phase   string `json:"phase,omitempty" is:"enum=setup|initiative|movement|weapon|physical|end|campaign" doc:"When players are reminded of it. The default follows from the subject."`

	Term           string `json:"term,omitempty" doc:"For modify: the standard term that it is part of, which adjust can rewrite."`
	On             string `json:"on,omitempty" doc:"For modify: the one roll or quantity that it is for."`
	To             Value  `json:"to,omitempty" is:"sum" doc:"For adjust: sets the term."`
	Times          Value  `json:"times,omitempty" is:"sum" doc:"For adjust: scales the term."`
	Round          string `json:"round,omitempty" is:"enum=up|down" doc:"For adjust: how a scaled term is rounded."`
	By             Value  `json:"by,omitempty" is:"sum" doc:"For adjust: shifts the term."`
	Min            Value  `json:"min,omitempty" is:"sum" doc:"For adjust: the least that the term may fall to."`
	Count          Value  `json:"count,omitempty" is:"sum" doc:"For grant: how many units have it."`
	Share          Value  `json:"share,omitempty" is:"sum" doc:"For grant: the share of the force that has it, rounded down."`
	PerStar        Value  `json:"per_star,omitempty" is:"sum,game" doc:"For grant and table: how many in each Star, or all."`
	Time           Value  `json:"time,omitempty" is:"sum" doc:"For off-map movement: multiplies the travel time."`
	Return         string `json:"return,omitempty" doc:"For off-map movement: the phase in which units come back."`
	Hexes          Value  `json:"hexes,omitempty" is:"sum" doc:"For grant: a distance."`
	MP             Value  `json:"mp,omitempty" is:"sum" doc:"For grant: movement points gained or paid."`
	Forced         bool   `json:"forced,omitempty" doc:"For table: the player has no choice."`
	Pick           bool   `json:"pick,omitempty" doc:"For table: the player chooses in place of rolling."`
	Designs        Value  `json:"designs,omitempty" doc:"For table: the only designs allowed."`
	Roll           Value  `json:"roll,omitempty" is:"sum" doc:"For table: the total that gives this result, or all."`
	OmniMechs      Value  `json:"omnimechs,omitempty" is:"sum,game" doc:"For table: the most OmniMechs in the force."`
	ElementalStars Value  `json:"elemental_stars,omitempty" is:"sum,game" doc:"For table: the most Elemental Stars in the force."`
	Scenario       string `json:"scenario,omitempty" is:"enum=too" doc:"For suppress: too also cancels what the scenario itself allows."`
	Sphere         string `json:"sphere,omitempty" doc:"For decide: the one part of the subject that it settles."`
	Uses           Value  `json:"uses,omitempty" is:"sum" doc:"For reroll: how many in a battle."`
	Per            string `json:"per,omitempty" is:"enum=warrior|formation|side" doc:"For reroll: who has that many."`
	Also           string `json:"also,omitempty" doc:"For reroll: a second subject that shares the uses."`
	Limit          Value  `json:"limit,omitempty" is:"sum" doc:"For reroll: how many for one roll, or none."`
	Keep           string `json:"keep,omitempty" is:"enum=lowest|choice" doc:"For reroll and adjust: which of several rolls stands."`
}

// Sums yields the key and the text of each of the effect's figures that is given and may be a sum.
func (e *Effect) Sums() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		fields := reflect.ValueOf(e).Elem()
		for _, sum := range sumFields() {
			text := Value(fields.Field(sum.index).String())
			if text != "" && !yield(sum.key, text) {
				return
			}
		}
	}
}

type sumField struct {
	key   string
	index int
}

var sumFields = sync.OnceValue(func() (sums []sumField) {
	effect := reflect.TypeFor[Effect]()
	for i := range effect.NumField() {
		if tag := effect.Field(i).Tag; slices.Contains(strings.Split(tag.Get("is"), ","), "sum") {
			key, _, _ := strings.Cut(tag.Get("json"), ",")
			sums = append(sums, sumField{key: key, index: i})
		}
	}
	return sums
})

// Subject is something that effects act on, such as a roll.
type Subject struct {
	Meta
	Key   string   `json:"key" is:"required" doc:"Its name in effects, such as initiative."`
	Side  string   `json:"side,omitempty" doc:"The condition under which the effects of every formation on a side count, or always. Without it each formation has only its own."`
	Phase string   `json:"phase,omitempty" is:"enum=setup|initiative|movement|weapon|physical|end|campaign" doc:"When players are reminded of its effects."`
	Words []string `json:"words,omitempty" doc:"The words, besides rule ids, that its effects may use as value, on, to and sphere."`
}

// Kind implements Record.
func (*Subject) Kind() Kind { return "subject" }

// Calculator is a tool that adds up the effects on one subject.
type Calculator struct {
	Meta
	Subject string   `json:"subject" is:"required" doc:"The subject whose effects it adds up. It need not be declared elsewhere."`
	Base    Value    `json:"base,omitempty" doc:"A number, or a sum over facts, that the effects are added to."`
	Label   string   `json:"label,omitempty" is:"prose" doc:"What the total is called, such as Target number."`
	Dice    string   `json:"dice,omitempty" doc:"What is rolled, such as 2D6. The answer then gives the odds. Braces hold a sum over facts, or the total: {pool}d6, {total}d10>=8."`
	Succeed string   `json:"succeed,omitempty" is:"enum=at-least|at-most" doc:"Whether the dice must show at least the total or at most. The default is at-least."`
	Facts   []string `json:"facts,omitempty" is:"prose" doc:"The keys of the facts to put first in its form, in order."`

	Cases    []DiceCase `json:"case,omitempty" doc:"Other dice for some circumstances, such as advantage. The first case that holds is used."`
	Against  string     `json:"against,omitempty" doc:"What an opponent rolls. The outcomes then go by how far ahead the dice are."`
	Outcomes []Outcome  `json:"outcomes,omitempty" doc:"What can come of the roll, each with its chance. The total is added to the roll, unless {total} places it."`
}

// DiceCase is the dice that a calculator rolls in some circumstance.
type DiceCase struct {
	When string `json:"when" is:"required" doc:"The condition."`
	Dice string `json:"dice" is:"required" doc:"The dice, written as the calculator's are."`
}

// Outcome is one thing that can come of a calculator's roll.
type Outcome struct {
	Name string `json:"name" is:"required" doc:"What it is called, such as Mixed success."`
	Roll Value  `json:"roll" is:"required" doc:"The totals that give it, as in a table: 7-9, 10+ or <={total}. A total goes to the first outcome that takes it."`
}

// Kind implements Record.
func (*Calculator) Kind() Kind { return "calculator" }
