package search

import (
	"strconv"
	"strings"
)

func numberWords() map[string]int {
	numbers := map[string]int{"hundred": 100, "hundredth": -100, "thousand": 1000, "thousandth": -1000}
	ordinals := strings.Fields(`first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
		thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth`)
	for i, word := range strings.Fields(`one two three four five six seven eight nine ten eleven twelve
		thirteen fourteen fifteen sixteen seventeen eighteen nineteen`) {
		numbers[word], numbers[ordinals[i]] = i+1, -i-1
	}
	for i, word := range strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety") {
		numbers[word], numbers[strings.TrimSuffix(word, "y")+"ieth"] = 10*i+20, -10*i-20
	}
	return numbers
}

// spelledNumber reads the number that the tokens start with, such as "six
// hundred and sixty-sixth". It returns its term and the count of its tokens.
func (l *lexicon) spelledNumber(tokens []token) (term string, length int) {
	thousands, rest := 0, 0
	for i, token := range tokens {
		value := int(max(token.number, -token.number))
		switch {
		case strings.EqualFold(l.spelling(&token), "and") && i == length && thousands+rest >= 100 && rest%100 == 0:
			continue
		case value == 1000 && thousands == 0:
			thousands, rest = 1000*max(rest, 1), 0
		case value == 100 && rest < 20:
			rest = 100 * max(rest, 1)
		case value > 0 && value < 100 && (rest%100 == 0 || value < 10 && rest%10 == 0 && rest%100 >= 20):
			rest += value
		default:
			return term, length
		}
		term, length = strconv.Itoa(thousands+rest), i+1
		if token.number < 0 {
			return term + ordinalMark, length
		}
	}
	return term, length
}
