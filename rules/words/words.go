// Package words says the engine's phrases in a site's language.
//
// A phrase is written in English where it is used, and that English is its key in
// each language's file. Braces in it hold one of three things:
//
//	{name}             a value
//	{name:die|dice}    the form that suits the number called name
//	{#note}            a note that tells two like phrases apart, and is never shown
//
// Values are given in the order in which the English first names them. A translation may use them in any order.
package words

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Language is a site's wording. A nil Language is English.
type Language struct {
	// Phrases gives the wording of each phrase, by its English. One that it lacks stays English.
	Phrases map[string]string `json:"phrases"`
	// Plurals has a digit for each number from 0 to 199: which of a word's forms it takes, from 0.
	// A larger number goes by its last two digits, as one from 100 to 199 does.
	Plurals string `json:"plurals"`
	// Forms is how many forms a counted word has.
	Forms int `json:"forms"`
	// Capitals is set if a noun keeps its capital within a sentence, as in German.
	Capitals bool `json:"capitals"`
}

// Phrase marks English that is declared in one place and said in another, so that it is listed for translation.
func Phrase(english string) string { return english }

// Say returns a phrase in the language, with its values filled in.
func (l *Language) Say(english string, values ...any) string {
	if len(values) == 0 {
		return withoutNote(l.wording(english))
	}
	var out strings.Builder
	for _, part := range l.SayParts(english, values...) {
		out.WriteString(text(part))
	}
	return out.String()
}

// SayParts is Say for values that are more than text, such as links. It returns the wording
// in pieces, with the values between them.
func (l *Language) SayParts(english string, values ...any) []any {
	names := Names(english)
	rest := withoutNote(l.wording(english))
	var parts []any
	for {
		before, slot, after, found := cutSlot(rest)
		if !found {
			return append(parts, rest)
		}
		rest = after
		at := slices.Index(names, slot.Name)
		switch {
		case at < 0 || at >= len(values):
			parts = append(parts, before, "{"+slot.Name+"}")
		case slot.Forms != nil:
			parts = append(parts, before, l.formFor(values[at], slot.Forms))
		default:
			parts = append(parts, before, l.value(values[at]))
		}
	}
}

func (l *Language) wording(english string) string {
	if l == nil || l.Phrases[english] == "" {
		return english
	}
	return l.Phrases[english]
}

// value puts a value that is itself words into the language.
func (l *Language) value(value any) any {
	switch value := value.(type) {
	case Text:
		return value.In(l)
	case error:
		return value.Error()
	}
	return value
}

// formFor chooses among a word's forms. If they are not as many as the language has, the phrase is still in English.
func (l *Language) formFor(number any, forms []string) string {
	count, err := strconv.Atoi(strings.TrimLeft(text(number), "+-"))
	switch {
	case err != nil:
		return forms[len(forms)-1]
	case l != nil && len(forms) == l.Forms && count < 100:
		return forms[l.Plurals[count]-'0']
	case l != nil && len(forms) == l.Forms:
		return forms[l.Plurals[100+count%100]-'0']
	case count == 1:
		return forms[0]
	}
	return forms[len(forms)-1]
}

func text(value any) string {
	if plain, isText := value.(string); isText {
		return plain
	}
	return fmt.Sprint(value)
}
