package effect

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/names"
)

// checkValue checks one value of a fact, and returns it as conditions compare it.
func checkValue(b *book.Book, fact *book.Fact, word string) (string, *mistake) {
	switch {
	case slices.Contains(fact.Values, word) || fact.Type == textType:
		return word, nil
	case fact.Type == numberType:
		if !withinLimits(fact, word) {
			return "", &mistake{message: fmt.Sprintf("%q is not a whole number within the limits of %s", word, fact.Key)}
		}
		return word, nil
	case fact.Type == flagType:
		if !slices.Contains([]string{"yes", "no", "true", "false"}, word) {
			return "", notAValue(fact, word, []string{"yes", "no"})
		}
		return flagWord(word), nil
	case holdsFormations(fact):
		if formation := b.Lookup("formation", word); formation != nil {
			return formation.Head().ID, nil
		}
		known := append(ids(b, "formation"), fact.Values...)
		return "", &mistake{message: fmt.Sprintf("there is no formation %q", word), suggestion: names.Nearest(word, known)}
	}
	return "", notAValue(fact, word, fact.Values)
}

func withinLimits(fact *book.Fact, word string) bool {
	number, err := strconv.Atoi(word)
	tooLow := fact.Min != nil && number < *fact.Min
	tooHigh := fact.Max != nil && number > *fact.Max
	return err == nil && !tooLow && !tooHigh
}

func notAValue(fact *book.Fact, word string, known []string) *mistake {
	return &mistake{
		message:    fmt.Sprintf("%q is not a value of %s, which takes %s", word, fact.Key, strings.Join(known, ", ")),
		suggestion: names.Nearest(word, known),
	}
}

func flagWord(word string) string {
	if word == "yes" || word == "true" {
		return "yes"
	}
	return "no"
}

func ids(b *book.Book, kind book.Kind) (all []string) {
	for _, record := range b.Records(kind) {
		all = append(all, record.Head().ID)
	}
	return all
}

// currentID follows a former id to the record's own. Any other word stays as it is.
func currentID(b *book.Book, kind book.Kind, word string) string {
	if record := b.Lookup(kind, word); record != nil {
		return record.Head().ID
	}
	return word
}

// SubjectByKey returns a declared subject, or nil.
func SubjectByKey(b *book.Book, key string) *book.Subject {
	for _, subject := range book.All[*book.Subject](b) {
		if subject.Key == key {
			return subject
		}
	}
	return nil
}

// subjectWords lists the words that a subject's effects may use.
func subjectWords(b *book.Book, key string) []string {
	if subject := SubjectByKey(b, key); subject != nil {
		return subject.Words
	}
	return nil
}

// Phase is when players are reminded of an effect, or "" if its subject does not say.
func Phase(b *book.Book, effect *book.Effect) string {
	if subject := SubjectByKey(b, effect.Subject); effect.Phase == "" && subject != nil {
		return subject.Phase
	}
	return effect.Phase
}

// Mentions lists the names of the facts that a condition tests directly, each
// with the values that it names.
func Mentions(b *book.Book, rule *book.Rule, condition string) map[string][]string {
	mentioned := map[string][]string{}
	when, _ := parseCondition(b, rule, condition) // Check reports a mistake
	when.walk(func(e *expression) {
		if e.fact.Fact != nil {
			name := e.fact.key()
			mentioned[name] = append(mentioned[name], e.words...)
		}
	})
	return mentioned
}
