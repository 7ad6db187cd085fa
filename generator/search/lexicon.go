package search

import (
	"strings"
)

// MaxWord is the most bytes of a word that is indexed. Nobody types a longer one.
const MaxWord = 64

// word is one spelling as the text has it. Each is analysed once.
type word struct {
	term   *term
	family *term // that it shares with the words of like meaning, or nil
	folded string
	number int16
	stop   bool
	digit  bool // starts it
}

// token is a word in its place.
type token struct {
	word
	joined bool // to the word before it
	place  int  // the count of the words before it that are not stops
}

// lexicon holds every word and term of a site.
type lexicon struct {
	*language
	words  map[string]word
	terms  map[string]*term
	stops  map[string]bool
	tokens []token
}

func newLexicon(rules *language) *lexicon {
	l := &lexicon{language: rules, words: map[string]word{}, terms: map[string]*term{}, stops: map[string]bool{}}
	for _, stop := range l.Stops {
		l.stops[stop] = true
	}
	return l
}

func (l *lexicon) term(text string) *term {
	found := l.terms[text]
	if found == nil {
		found = &term{text: text}
		l.terms[text] = found
	}
	return found
}

// join takes in the terms of later documents.
func (l *lexicon) join(later *lexicon) {
	for text, more := range later.terms {
		l.term(text).join(more)
	}
}

func (l *lexicon) word(spelling string) word {
	found, known := l.words[spelling]
	if !known {
		// A copy lies near the other keys, where a slice of the text would cost a cache miss at each look-up.
		spelling = strings.Clone(spelling)
		folded := l.fold(spelling)
		found = word{
			term:   l.term(l.stem(folded)),
			folded: folded,
			number: int16(l.Numbers[folded]),
			stop:   l.stops[folded] && l.stops[asTyped(spelling)],
			digit:  folded == "" || folded[0] <= '9',
		}
		if family := l.familyOf[found.term.text]; family != "" && !found.stop {
			found.family = l.term(family)
		}
		found.term.spelt(folded)
		l.words[spelling] = found
	}
	return found
}

// split returns the words of a text, which are good until it is next called.
func (l *lexicon) split(text string) []token {
	l.tokens = l.tokens[:0]
	place := 0
	for {
		spelling, rest, near := nextWord(text)
		text = rest
		if spelling == "" {
			return l.tokens
		}
		if len(spelling) > MaxWord {
			continue
		}
		if word := l.word(spelling); word.folded != "" {
			l.tokens = append(l.tokens, token{word: word, joined: near && len(l.tokens) > 0, place: place})
			if !word.stop {
				place++
			}
		}
	}
}

// eachTerm finds every term of the tokens that are not stops. Each stands for tokens[from:to].
func (l *lexicon) eachTerm(tokens []token, found func(t *term, from, to int)) {
	for i := range tokens {
		token := &tokens[i]
		if !token.stop {
			found(token.term, i, i+1)
		}
		if token.family != nil {
			found(token.family, i, i+1)
		}
	}
	l.variants(tokens, found)
}

// variants finds the terms that the tokens have besides their own: two joined
// words as one, and numbers as digits. Each stands for tokens[from:to].
func (l *lexicon) variants(tokens []token, found func(t *term, from, to int)) {
	numberEnd := 0
	for i := range tokens {
		token := &tokens[i]
		// Two numbers are one only in 2,000, not in the range 2-5.
		if token.joined && (!token.digit || !tokens[i-1].digit || len(token.folded) == len("000")) {
			found(l.word(tokens[i-1].folded+token.folded).term, i-1, i+1)
		}
		if token.number == 0 && !token.digit {
			continue
		}
		number, end := "", i+1
		if token.number != 0 && i >= numberEnd {
			var length int
			number, length = spelledNumber(tokens[i:])
			end, numberEnd = i+length, i+length
			found(l.term(number), i, end)
		} else if token.digit {
			number = token.term.text
		}
		if digits, ok := strings.CutSuffix(number, ordinalMark); ok {
			found(l.term(digits), i, end)
		}
	}
}

// phrase gives the terms of a text, without its stop words unless it has no others.
func (l *lexicon) phrase(text string) string {
	var all, kept []string
	for _, token := range l.split(text) {
		if all = append(all, token.term.text); !token.stop {
			kept = append(kept, token.term.text)
		}
	}
	if kept == nil {
		kept = all
	}
	return strings.Join(kept, " ")
}
