package search

import (
	"embed"
	"slices"
	"strings"
)

// familyFiles has a file for each language, with a line for each group of everyday words that mean much the same in any game.
//
//go:embed families
var familyFiles embed.FS

// familyMark starts the term that all the words of a family are also filed under, so that a query fetches one list and not many.
const familyMark = "~"

// readFamilies takes the families of a language. A word stays in the first that has it.
func (l *language) readFamilies(code string) {
	l.Families, l.familyOf = []string{}, map[string]string{}
	text, _ := familyFiles.ReadFile("families/" + code + ".txt") // every language with a grammar has one
	for line := range strings.Lines(string(text)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		var members []string
		for word := range strings.FieldsSeq(line) {
			if term := l.stem(l.fold(word)); l.familyOf[term] == "" && !slices.Contains(members, term) {
				members = append(members, term)
			}
		}
		for _, term := range members {
			l.familyOf[term] = familyMark + members[0]
		}
		if members != nil {
			l.Families = append(l.Families, strings.Join(members, " "))
		}
	}
}
