package search

import (
	"encoding/binary"
	"slices"
	"strings"
)

// MaxWord is the most bytes of a word that is indexed. Nobody types a longer one.
const MaxWord = 64

// term is what the forms of a word share, with the list of where it is found.
type term struct {
	postings []byte
	last     int32 // the document of the last posting
	docs     int32
	// count and found describe the document being read.
	count int32
	found field

	text  string
	forms []string
}

// post starts a posting: the distance from the last document, and a strength
// from 1 to 15, or 0 if the place of the term in a name follows.
func (t *term) post(doc int32, strength int) {
	if doc != t.last || t.docs == 0 {
		t.docs++
	}
	t.postings = binary.AppendUvarint(t.postings, uint64(doc-t.last)<<4|uint64(strength))
	t.last = doc
}

func (t *term) spelt(form string) {
	if !slices.Contains(t.forms, form) {
		t.forms = append(t.forms, form)
	}
}

// word is one spelling as the text has it. Each is analysed once.
type word struct {
	term   *term
	folded string
	number int16
	stop   bool
	digit  bool // starts it
}

// token is a word in its place.
type token struct {
	word
	joined bool // to the word before it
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
		found := l.term(text)
		if first, size := binary.Uvarint(more.postings); size > 0 {
			found.postings = append(binary.AppendUvarint(found.postings, first-uint64(found.last)<<4), more.postings[size:]...)
			found.last, found.docs = more.last, found.docs+more.docs
		}
		for _, form := range more.forms {
			found.spelt(form)
		}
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
		found.term.spelt(folded)
		l.words[spelling] = found
	}
	return found
}

// split returns the words of a text, which are good until it is next called.
func (l *lexicon) split(text string) []token {
	l.tokens = l.tokens[:0]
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
			l.tokens = append(l.tokens, token{word: word, joined: near && len(l.tokens) > 0})
		}
	}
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
