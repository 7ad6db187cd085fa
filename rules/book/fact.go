package book

import "slices"

// Fact is something about a game that a condition can test and a form can ask.
// An option is a fact that the players choose, such as a reading of a rule.
type Fact struct {
	Meta
	Key     string   `json:"key" is:"required" doc:"Its name in conditions and in links, such as role."`
	Type    string   `json:"type" is:"required,enum=choice|set|number|flag|text|formation|formations" doc:"The sort of value that it takes."`
	Values  []string `json:"values,omitempty" doc:"For a choice or a set: the values, in order."`
	Min     *int     `json:"min,omitempty" doc:"For a number: the least."`
	Max     *int     `json:"max,omitempty" doc:"For a number: the most."`
	Default Value    `json:"default,omitempty" doc:"Its value when nobody gives one. Without a default it is open until given."`
	Rare    bool     `json:"rare,omitempty" is:"prose" doc:"Fold it away in forms, and never list it as open."`
	Option  bool     `json:"option,omitempty" doc:"It is a choice of rules. site.toml can change its default, and answers name it."`

	Labels   map[string]string `json:"labels,omitempty" is:"prose" doc:"What to call each value, where the value itself will not do, as it would stand within a sentence."`
	Says     string            `json:"says,omitempty" is:"prose" doc:"How a breakdown words a test of it, with {} for the values, as in: it fields {}. For a number, what to call it. A leading it or its becomes its enemy for the other side."`
	Denies   string            `json:"denies,omitempty" is:"prose" doc:"The same for a test under not. The default is says, with is not for is."`
	Implies  map[string]string `json:"implies,omitempty" doc:"Values that also count as another, as a longbow is a bow."`
	Also     string            `json:"also,omitempty" doc:"The key of a second fact whose values a test of this one may name."`
	Sided    bool              `json:"sided,omitempty" doc:"Each side has its own. The other side's is enemy.<key>."`
	Opposite map[string]string `json:"opposite,omitempty" doc:"Pairs of values that swap when the other side reads the fact."`
	Trait    bool              `json:"trait,omitempty" doc:"Unless it is given, the formation's traits give it."`
	Cases    []Case            `json:"case,omitempty" doc:"Unless it is given, the first case that holds gives it."`
	Decided  string            `json:"decided,omitempty" doc:"The subject, and after a space the sphere, whose decide effects give it."`
	Counts   []string          `json:"counts,omitempty" doc:"Unless it is given, it counts the side's formations of these levels under the formation that has the rule."`
	From     string            `json:"from,omitempty" doc:"The key of the fact that a tool works it out from, which is the one to ask for."`
	Assumed  bool              `json:"assumed,omitempty" doc:"A formation's effect that does not test it applies only while it has its default."`

	PerRoll bool      `json:"per_roll,omitempty" is:"prose,kept" doc:"A tracker asks for it with each roll, and not in the set-up."`
	Roll    *FactRoll `json:"roll,omitempty" is:"prose,kept" doc:"A tracker rolls it each turn that an effect waits for it."`
}

// FactRoll says how a tracker rolls for a fact. The total is kept once it makes an effect apply.
type FactRoll struct {
	Dice    string `json:"dice" is:"required" doc:"What is rolled, such as 2D6."`
	Label   string `json:"label" is:"required" doc:"What the roll is for, as it would stand within a sentence."`
	Subject string `json:"subject" is:"required" doc:"The subject of the effects that wait for it."`
	When    string `json:"when,omitempty" is:"enum=before-initiative|after-initiative" doc:"The default is any time in the turn."`

	Assumes map[string]string `json:"assumes,omitempty" doc:"Facts to take as given when looking for those effects."`
}

// Case is one way to work a fact out from others.
type Case struct {
	When  string `json:"when,omitempty" doc:"The condition. The default is always."`
	Value Value  `json:"value" is:"required" doc:"One of the fact's values, a sum, or the key of a fact to copy."`
}

// Kind implements Record.
func (*Fact) Kind() Kind { return "fact" }

// FactByKey returns the fact with this key, or nil. It does not count as read.
func FactByKey(b *Book, key string) *Fact {
	return Index(b, "facts by key", func() map[string]*Fact {
		facts := map[string]*Fact{}
		// Of two with one key, which the build reports, the first stands.
		for _, fact := range slices.Backward(All[*Fact](b)) {
			facts[fact.Key] = fact
		}
		return facts
	})[key]
}
