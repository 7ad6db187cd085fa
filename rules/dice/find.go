package dice

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Found is a dice expression in running text, from one byte up to another.
type Found struct {
	Start, End int
	Dice       Dice
}

// Find returns the dice that a text tells its reader to roll: "2d6 goblins", "1d8 + 3 damage", "3W6 × 10".
// It leaves alone what only looks like dice: "D20 System", "AS7-D", "room D5", "a d6-based game".
func Find(text string) (found []Found) {
	for at := 0; at < len(text); {
		next := nextDie(text[at:])
		if next < 0 {
			break
		}
		letter := at + next
		start := len(strings.TrimRight(text[at:letter], "0123456789")) + at
		at = letter + 1
		if one, ok := findAt(text, start); ok {
			found = append(found, one)
			at = one.End
		}
	}
	return found
}

// MayHold reports whether a text could have dice in it. It is far quicker than Find.
func MayHold(text string) bool { return nextDie(text) >= 0 }

// dieParts marks the bytes that may be the letter of a die, and those that may start its sides.
var dieParts = [256]struct{ letter, sides uint8 }{
	'd': {letter: 1}, 'D': {letter: 1}, 'w': {letter: 1}, 'W': {letter: 1},
	'0': {sides: 1}, '1': {sides: 1}, '2': {sides: 1}, '3': {sides: 1}, '4': {sides: 1},
	'5': {sides: 1}, '6': {sides: 1}, '7': {sides: 1}, '8': {sides: 1}, '9': {sides: 1},
	'%': {sides: 1}, 'f': {sides: 1}, 'F': {sides: 1},
}

// nextDie returns the offset of the first D or W that sides follow, or -1.
func nextDie(text string) int {
	for i := 1; i < len(text); i++ {
		// Either part is common in prose, and the pair is rare. So one test of both is far faster than a test of each.
		if dieParts[text[i-1]].letter&dieParts[text[i]].sides != 0 {
			return i - 1
		}
	}
	return -1
}

func findAt(text string, start int) (Found, bool) {
	end := groupEnd(text, start)
	if end == start || !startsWord(text[:start]) {
		return Found{}, false
	}
	// Each further term is taken only if the whole still reads as dice.
	ends := []int{end}
	for more := termEnd(text, end); more > end && more-start <= MaxLength; more = termEnd(text, end) {
		end = more
		ends = append(ends, end)
	}
	for _, end := range slices.Backward(ends) {
		written := text[start:end]
		if !endsWord(text[end:]) || isName(text[:start], written, text[end:]) {
			continue
		}
		if d, err := Parse(strings.ReplaceAll(written, ",", "")); err == nil {
			return Found{Start: start, End: end, Dice: d}, true
		}
	}
	return Found{}, false
}

func inWord(letter rune) bool {
	// Scripts that are written without spaces put dice straight after a word.
	spaceless := unicode.In(letter, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul) || letter == 'ー'
	return (unicode.IsLetter(letter) || unicode.IsDigit(letter) || letter == '_') && !spaceless
}

// startsWord reports whether what follows this text is not part of a word, a number, a code or an address.
func startsWord(before string) bool {
	last, size := utf8.DecodeLastRuneInString(before)
	beforeThat, _ := utf8.DecodeLastRuneInString(before[:len(before)-size])
	switch last {
	case '-', '/':
		return !unicode.IsLetter(beforeThat) || last == '/' && !strings.Contains(lastWord(before), "://")
	case '.':
		return !inWord(beforeThat)
	case '#', '@', '=':
		return false
	}
	return !inWord(last)
}

// endsWord reports whether what comes before this text is a whole word.
func endsWord(after string) bool {
	first, size := utf8.DecodeRuneInString(after)
	second, _ := utf8.DecodeRuneInString(after[size:])
	switch first {
	case '-':
		return !unicode.IsLetter(second) || groupEnd(after, size) > size
	case '.':
		return !inWord(second)
	}
	return !inWord(first)
}

func lastWord(text string) string {
	const longest = 300
	text = strings.TrimRight(text[max(len(text)-longest, 0):], " ")
	return strings.ToLower(text[strings.LastIndexByte(text, ' ')+1:])
}

var (
	usualSides   = []string{"2", "3", "4", "5", "6", "7", "8", "10", "12", "14", "16", "20", "24", "30", "66", "100", "666", "1000"}
	capitalSides = []string{"3", "4", "6", "8", "10", "12", "20", "30", "66", "100", "666"}
	placeWords   = []string{
		"room", "area", "hex", "square", "cell", "map", "module", "appendix", "vitamin",
		"raum", "salle", "sala",
	}
	productTitles = []string{"system", "systems", "modern", "srd", "ogl"}
)

// isName reports whether a lone die, such as D20, is the name of a place or a product.
func isName(before, written, after string) bool {
	sides := written[1:]
	if isDigit(rune(written[0])) || strings.Trim(sides, "0123456789") != "" {
		// A lone dF is more often an abbreviation than a die.
		return strings.EqualFold(sides, "f")
	}
	const longest = 20
	next, _, _ := strings.Cut(strings.TrimLeft(after[:min(len(after), longest)], " "), " ")
	next = strings.ToLower(strings.TrimRight(next, ".,;:!?)"))
	known := usualSides
	if unicode.IsUpper(rune(written[0])) {
		known = capitalSides
	}
	return !slices.Contains(known, sides) || slices.Contains(placeWords, lastWord(before)) || slices.Contains(productTitles, next)
}

func digitsEnd(text string, at int) int {
	for at < len(text) && isDigit(rune(text[at])) {
		at++
	}
	return at
}

// prefixEnd returns where the first of some words ends, if it stands at this place in any case, or else the place.
func prefixEnd(text string, at int, words ...string) int {
	for _, word := range words {
		if end := at + len(word); end <= len(text) && strings.EqualFold(text[at:end], word) {
			return end
		}
	}
	return at
}

// groupEnd returns where dice such as 4d6kh3 end, or their start if there are none here.
func groupEnd(text string, start int) int {
	letter := digitsEnd(text, start)
	sides := prefixEnd(text, letter, "d", "w")
	end := max(digitsEnd(text, sides), prefixEnd(text, sides, "%", "f"))
	if sides == letter || end == sides {
		return start
	}
	for more := suffixEnd(text, end); more > end; more = suffixEnd(text, end) {
		end = more
	}
	return end
}

func suffixEnd(text string, at int) int {
	if word := prefixEnd(text, at, "kh", "kl", "dh", "dl", "k"); word > at {
		return digitsEnd(text, word)
	}
	if word := prefixEnd(text, at, "ro", "r", ">=", "<=", ">", "<"); word > at && digitsEnd(text, word) > word {
		return digitsEnd(text, word)
	}
	// An exclamation mark ends a sentence, unless the sentence or the expression goes on after it.
	if rest, marked := strings.CutPrefix(text[at:], "!"); marked {
		next, _ := utf8.DecodeRuneInString(strings.TrimPrefix(rest, " "))
		if unicode.IsLower(next) || strings.ContainsRune("+-*<>,", next) {
			return at + 1
		}
	}
	return at
}

// termEnd returns where a term such as " + 3", "-1d4" or " × 1,000" ends, or its start if there is none here.
func termEnd(text string, start int) int {
	const spaces = " \u00a0\u2009\u202f"
	sign := len(text) - len(strings.TrimLeft(text[start:], spaces))
	afterSign := prefixEnd(text, sign, "+", "-", "−", "–", "×", "*", "x")
	value := len(text) - len(strings.TrimLeft(text[afterSign:], spaces))
	dash := strings.ContainsAny(text[sign:afterSign], "-–")
	if afterSign == sign {
		return start
	}
	if end := groupEnd(text, value); end > value {
		if dash && value > afterSign {
			return start // "d6 - d8" is more often a list than a sum
		}
		return end
	}
	end := digitsEnd(text, value)
	for end > value && strings.HasPrefix(text[end:], ",") && digitsEnd(text, end+1) == end+len(",000") {
		end += len(",000")
	}
	// "+ 1/2 level" and "+ 10%" add something other than the number.
	if end == value || strings.HasPrefix(text[end:], "/") || strings.HasPrefix(text[end:], "%") {
		return start
	}
	return end
}
