package effect

import (
	"strings"

	"loremaster/rules/book"
)

// reference is a fact, as one side or as its enemy has it.
type reference struct {
	*book.Fact
	enemy bool
}

// The types of fact that the evaluator tells apart.
const (
	choiceType     = "choice"
	setType        = "set"
	numberType     = "number"
	flagType       = "flag"
	textType       = "text"
	formationType  = "formation"
	formationsType = "formations"
)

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
func (r reference) label(b *book.Book) string {
	switch {
	case !r.enemy:
		return r.Name
	case r.key() == enemyKey:
		return b.Say("Enemy")
	}
	return b.Say("Enemy: {text}", lowerFirst(b, r.Name))
}

// lowerFirst drops a label's capital, unless its second character shows it to be an abbreviation.
func lowerFirst(b *book.Book, label string) string {
	if language := b.Language(); language != nil && language.Capitals {
		return label
	}
	if len(label) < 2 || label[0] < 'A' || label[0] > 'Z' || label[1] < 'a' {
		return label
	}
	return strings.ToLower(label[:1]) + label[1:]
}

func holdsFormations(fact *book.Fact) bool {
	return fact.Type == formationType || fact.Type == formationsType
}

// findFact returns the fact that a name in a condition or a link means.
func findFact(b *book.Book, name string) (ref reference, ok bool) {
	if fact := book.FactByKey(b, name); fact != nil {
		return reference{Fact: fact}, true
	}
	if force := book.FactByKey(b, forceKey); force != nil && (name == sideKey || name == enemyKey) {
		return reference{Fact: sideFact(b, force), enemy: name == enemyKey}, true
	}
	key, isEnemys := strings.CutPrefix(name, enemyPrefix)
	if fact := book.FactByKey(b, key); isEnemys && fact != nil && fact.Sided {
		return reference{Fact: fact, enemy: true}, true
	}
	return reference{}, false
}

// sideFact is the fact that holds all of a side's formations. No book declares it.
func sideFact(b *book.Book, force *book.Fact) *book.Fact {
	return book.Index(b, "the side fact", func() *book.Fact {
		return &book.Fact{
			Meta:   book.Meta{Name: b.Say("Side")},
			Key:    sideKey,
			Type:   formationsType,
			Sided:  true,
			Values: force.Values,
			Labels: force.Labels,
			Says:   b.Say("it includes {values}", valuesGap),
			Denies: b.Say("it does not include {values}", valuesGap),
		}
	})
}

// factNames lists every name that findFact takes.
func factNames(b *book.Book) (all []string) {
	for _, fact := range book.All[*book.Fact](b) {
		all = append(all, fact.Key)
		if fact.Sided {
			all = append(all, EnemyKey(fact.Key))
		}
		if fact.Key == forceKey {
			all = append(all, sideKey)
		}
	}
	return all
}
