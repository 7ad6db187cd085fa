package names

import "slices"

// Misspelt returns the candidate that one slip of the fingers turns into the
// word, or "". It is stricter than Nearest: sure enough to call the word a mistake.
func Misspelt(word string, candidates []string) string {
	typed := []rune(Fold(word))
	for _, candidate := range candidates {
		meant := []rune(Fold(candidate))
		if slices.Equal(typed, meant) {
			return candidate
		}
		// One change to a very short word makes another word as often as not.
		const shortest = 3
		if len(meant) >= shortest && lengthGap(typed, meant) <= 1 && edits(typed, meant) == 1 {
			return candidate
		}
	}
	return ""
}
