package language

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
)

// formOrder is the order in which a phrase lists a word's forms.
var formOrder = []plural.Form{plural.Zero, plural.One, plural.Two, plural.Few, plural.Many, plural.Other}

// pluralsOf works out words.Language's Plurals and Forms from Unicode's rules for a language.
func pluralsOf(code string) (digits string, forms int) {
	tag := language.Make(code)
	taken := make([]plural.Form, 200)
	for number := range taken {
		taken[number] = plural.Cardinal.MatchPlural(tag, number, 0, 0, 0, 0)
	}
	used := slices.DeleteFunc(slices.Clone(formOrder), func(form plural.Form) bool { return !slices.Contains(taken, form) })
	var out strings.Builder
	for _, form := range taken {
		out.WriteString(strconv.Itoa(slices.Index(used, form)))
	}
	return out.String(), len(used)
}

// formExamples gives a number that takes each of a language's forms, as in "1|2|5".
func formExamples(code string) string {
	digits, forms := pluralsOf(code)
	examples := make([]string, forms)
	for form := range forms {
		// Zero is the example only of a form that no other number takes.
		examples[form] = strconv.Itoa(1 + strings.Index(digits[1:], strconv.Itoa(form)))
	}
	return strings.Join(examples, "|")
}

// wellFormed returns a code as browsers spell it, or "" if they would refuse it.
func wellFormed(code string) string {
	tag, err := language.Parse(code)
	if err != nil {
		return ""
	}
	return tag.String()
}
