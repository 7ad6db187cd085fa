// Package diceheading reads the dice in the heading of a table's column, for Markdown and CSV alike.
package diceheading

import (
	"slices"
	"strings"
)

var besideDice = []string{"ROLL", "RESULT", "DIE", "DICE"}

// Expression drops the words that books print beside the dice, as in "2D6 Roll" or "Roll (1D6)".
// What is left may or may not be dice.
func Expression(heading string) string {
	words := strings.FieldsFunc(strings.ToUpper(heading), func(r rune) bool { return strings.ContainsRune(" ():", r) })
	words = slices.DeleteFunc(words, func(word string) bool { return slices.Contains(besideDice, word) })
	return strings.Join(words, " ")
}
