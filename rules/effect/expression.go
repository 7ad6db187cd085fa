package effect

import (
	"slices"
	"strings"

	"loremaster/rules/book"
)

// expression is a compiled condition or sum. A nil expression always holds.
type expression struct {
	op     string // an operator or a function as authors write it, or one of the leaves below
	kids   []*expression
	number float64
	fact   reference
	words  []string
	chart  chart
	record book.Record // the rule or table that a figure is read from
}

// The leaves of an expression.
const (
	constantLeaf = "constant"
	numberLeaf   = "fact"
	hasLeaf      = "has"
	withinLeaf   = "within"
	grantedLeaf  = "granted"
	rankLeaf     = "rank"
)

var comparisons = []string{"<=", ">=", "!=", "=", "<", ">"}

// isCondition reports whether it gives yes or no, and not a number.
func (e *expression) isCondition() bool {
	return slices.Contains(comparisons, e.op) ||
		slices.Contains([]string{"and", "or", "not", hasLeaf, withinLeaf, grantedLeaf}, e.op)
}

// walk visits the expression and everything in it.
func (e *expression) walk(visit func(*expression)) {
	if e == nil {
		return
	}
	visit(e)
	for _, kid := range e.kids {
		kid.walk(visit)
	}
}

// reference is a fact, as one side or as its enemy has it.
type reference struct {
	*book.Fact
	enemy bool
}

// The facts that say who is playing. A book declares force and with; side and
// enemy follow from them.
const (
	forceKey    = "force"
	withKey     = "with"
	sideKey     = "side"
	enemyKey    = "enemy"
	enemyPrefix = "enemy."
	levelKey    = "level" // a trait that every formation has
)

// EnemyKey is the name of the other side's copy of a sided fact.
func EnemyKey(key string) string {
	if key == forceKey || key == sideKey {
		return enemyKey
	}
	return enemyPrefix + key
}

// key is the fact's name in a link.
func (r reference) key() string {
	switch {
	case r.enemy:
		return EnemyKey(r.Key)
	case r.Key == sideKey:
		return forceKey
	}
	return r.Key
}

// label is the fact's name in a form.
func (r reference) label() string {
	switch {
	case !r.enemy:
		return r.Name
	case r.key() == enemyKey:
		return "Enemy"
	}
	return "Enemy: " + lowerFirst(r.Name)
}

// lowerFirst drops a label's capital, unless it is one of several.
func lowerFirst(label string) string {
	if len(label) < 2 || label[0] < 'A' || label[0] > 'Z' || label[1] < 'a' {
		return label
	}
	return strings.ToLower(label[:1]) + label[1:]
}

func holdsFormations(fact *book.Fact) bool { return strings.HasPrefix(fact.Type, "formation") }

// refer returns the fact that a name in a condition or a link means.
func refer(b *book.Book, name string) (reference, bool) {
	if fact := book.FactByKey(b, name); fact != nil {
		return reference{Fact: fact}, true
	}
	if force := book.FactByKey(b, forceKey); force != nil && (name == sideKey || name == enemyKey) {
		side := book.Index(b, "the side fact", func() *book.Fact {
			return &book.Fact{
				Meta: book.Meta{Name: "Side"}, Key: sideKey, Type: "formations", Sided: true, Values: force.Values, Labels: force.Labels,
				Says: "it includes {}", Denies: "it does not include {}",
			}
		})
		return reference{side, name == enemyKey}, true
	}
	key, prefixed := strings.CutPrefix(name, enemyPrefix)
	fact := book.FactByKey(b, key)
	return reference{fact, true}, prefixed && fact != nil && fact.Sided
}

// factNames lists every name that refer takes.
func factNames(b *book.Book) (all []string) {
	for _, fact := range book.All[*book.Fact](b) {
		if all = append(all, fact.Key); fact.Sided {
			all = append(all, EnemyKey(fact.Key))
		}
		if fact.Key == forceKey {
			all = append(all, sideKey)
		}
	}
	return all
}

func ids(b *book.Book, kind book.Kind) (all []string) {
	for _, record := range b.Records(kind) {
		all = append(all, record.Head().ID)
	}
	return all
}
