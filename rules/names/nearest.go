package names

import (
	"slices"
	"strings"

	"loremaster/rules/words"
)

// Nearest returns the candidate that is a likely misspelling away from the
// word, or "" if none is near. Of equals, the first in sorted order wins.
func Nearest(word string, candidates []string) string {
	const longest = 100
	if len(word) > longest {
		return ""
	}
	typed := []rune(strings.ToLower(word))
	mostEdits := max(1, (len(typed)+1)/3)
	best, bestDistance := "", mostEdits+1
	for _, candidate := range candidates {
		letters := []rune(strings.ToLower(candidate))
		var distance int
		switch {
		case abbreviates(typed, letters):
			distance = min(edits(typed, letters), abbreviationEdits)
		case lengthGap(typed, letters) > bestDistance:
			continue // it takes at least that many edits
		default:
			distance = edits(typed, letters)
		}
		winsTie := distance == bestDistance && best != "" && candidate < best
		if distance < bestDistance || winsTie {
			best, bestDistance = candidate, distance
		}
	}
	return best
}

// abbreviationEdits is the most edits that a word cut short counts as.
const abbreviationEdits = 2

func lengthGap(a, b []rune) int { return max(len(a)-len(b), len(b)-len(a)) }

// abbreviates reports whether one word starts with the other, as "attack" and "attacker" do.
func abbreviates(a, b []rune) bool {
	const shortest = 5
	shared := min(len(a), len(b))
	return shared >= shortest && string(a[:shared]) == string(b[:shared])
}

// edits counts the insertions, deletions, changes and swaps from a to b.
func edits(a, b []rune) int {
	// Each row holds the edits from a start of a to every start of b. Only the last three rows are needed.
	twoAbove, above, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		twoAbove, above, row = above, row, twoAbove
		row[0] = i
		for j := 1; j <= len(b); j++ {
			change := above[j-1]
			if a[i-1] != b[j-1] {
				change++
			}
			row[j] = min(change, above[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], twoAbove[j-2]+1)
			}
		}
	}
	return row[len(b)]
}

// Hint returns `; did you mean "x"?` for the nearest candidate, or "".
func Hint(word string, candidates []string) string { return Meant(word, candidates).In(nil) }

// Meant is Hint as the end of a phrase.
func Meant(word string, candidates []string) words.Text {
	near := Nearest(word, candidates)
	for _, candidate := range candidates {
		// "heat" is no misspelling of "unit.heat", but that is what was meant.
		if near == "" && slices.Contains(strings.Split(candidate, "."), word) {
			near = candidate
		}
	}
	if near == "" {
		return words.Later("")
	}
	return words.Later("; did you mean \"{word}\"?", near)
}
