package search

import (
	"hash/maphash"
	"slices"
	"strings"
)

// MaxWord is the most bytes of a word that is indexed. Nobody types a longer one.
const MaxWord = 64

// termID is a term's place in its lexicon's list.
type termID int32

// noTerm is the first of that list, which nothing is filed under.
const noTerm termID = 0

// word is one spelling as the text has it. Each is analysed once. Indexing is
// mostly looking words up, so this is small enough to stay in the processor's cache.
type word struct {
	term   termID // noTerm if nothing is left of it once it is folded
	family termID // that it shares with the words of like meaning, or noTerm
	number int16
	stop   bool
	digit  bool // starts it
}

// token is a word in its place.
type token struct {
	word
	place      int32  // the count of the words before it that are not stops
	start, end int32  // in the text
	joined     bool   // to the word before it
	key        uint64 // in the lexicon's words
}

// lexicon holds every word and term of a site.
type lexicon struct {
	*language
	// words goes by a 64-bit hash of the spelling. Among a million words, two share one in about one build in 37 million.
	words map[uint64]word
	seed  maphash.Seed
	// names and lists have a place for each term.
	names   []termName
	lists   []postingList
	termIDs map[string]termID
	stops   map[string]bool

	// These are used again for each text.
	text      []byte // that was last split
	tokens    []token
	shortText []byte
}

func newLexicon(rules *language) *lexicon {
	l := &lexicon{
		language: rules,
		words:    map[uint64]word{},
		seed:     maphash.MakeSeed(),
		names:    []termName{noTerm: {}},
		lists:    []postingList{noTerm: {}},
		termIDs:  map[string]termID{},
		stops:    map[string]bool{},
	}
	for _, stop := range l.Stops {
		l.stops[stop] = true
	}
	return l
}

// termID adds the term if it is new.
func (l *lexicon) termID(text string) termID {
	id, known := l.termIDs[text]
	if !known {
		id = termID(len(l.names)) //nolint:gosec // far fewer fit in memory
		l.names = append(doubledIfFull(l.names), termName{text: text})
		l.lists = append(doubledIfFull(l.lists), postingList{})
		l.termIDs[text] = id
	}
	return id
}

// doubledIfFull is for a long list, which append would grow by a quarter at a time, leaving many large copies to collect.
func doubledIfFull[T any](list []T) []T {
	if len(list) < cap(list) {
		return list
	}
	return slices.Grow(list, len(list))
}

func (l *lexicon) all() []term {
	terms := make([]term, 0, len(l.names))
	for id := noTerm + 1; int(id) < len(l.names); id++ {
		terms = append(terms, term{termName: &l.names[id], postingList: &l.lists[id]})
	}
	return terms
}

// join takes in the terms of later documents.
func (l *lexicon) join(later *lexicon) {
	for laterID := noTerm + 1; int(laterID) < len(later.names); laterID++ {
		name := later.names[laterID]
		id := l.termID(name.text)
		for _, form := range name.forms {
			l.names[id].spelt(form)
		}
		l.lists[id].join(later.lists[laterID])
		later.lists[laterID] = postingList{} // so that the site's postings are not held twice
	}
}

func (l *lexicon) word(spelling string) word {
	key := maphash.String(l.seed, spelling)
	found, known := l.words[key]
	if !known {
		found = l.analyse(spelling)
		l.words[key] = found
	}
	return found
}

func (l *lexicon) analyse(spelling string) word {
	folded := l.fold(spelling)
	if folded == "" {
		return word{term: noTerm}
	}
	stem := l.stem(folded)
	found := word{
		term:   l.termID(stem),
		number: int16(l.Numbers[folded]),
		stop:   l.stops[folded] && l.stops[asTyped(spelling)],
		digit:  folded[0] <= '9',
	}
	if family := l.familyOf[stem]; family != "" && !found.stop {
		found.family = l.termID(family)
	}
	l.names[found.term].spelt(folded)
	return found
}

// split returns the words of a text, which are good until it is next called, or the text changes.
func (l *lexicon) split(text []byte) []token {
	l.text = text
	tokens := slices.Grow(l.tokens[:0], countIfLong(text))
	for start, end, near := nextWord(text, 0); start < end; start, end, near = nextWord(text, end) {
		if end-start <= MaxWord {
			found := token{start: int32(start), end: int32(end), joined: near} //nolint:gosec // a text has a limit
			found.key = maphash.Bytes(l.seed, text[start:end])
			tokens = append(tokens, found)
		}
	}
	l.tokens = tokens
	// In a loop that does nothing else, the processor waits for several look-ups at once.
	for i := range tokens {
		tokens[i].word = l.words[tokens[i].key]
	}
	return l.finishTokens(tokens)
}

// spelling gives a token of the text that was last split, as it is written there.
func (l *lexicon) spelling(t *token) string { return string(l.text[t.start:t.end]) }

// countIfLong counts the words of a very long text, whose list would otherwise be copied again and again as it grows.
func countIfLong(text []byte) (count int) {
	const long = 256 << 10
	if len(text) < long {
		return 0
	}
	for start, end, _ := nextWord(text, 0); start < end; start, end, _ = nextWord(text, end) {
		count++
	}
	return count
}

// finishTokens analyses the tokens that are new, drops those that are no word, and numbers the rest.
func (l *lexicon) finishTokens(tokens []token) []token {
	kept, place := 0, int32(0)
	for i := range tokens {
		token := &tokens[i]
		if token.term == noTerm { // as it is if the look-up found nothing
			token.word = l.word(l.spelling(token))
		}
		if token.term == noTerm {
			continue
		}
		token.joined = token.joined && kept > 0
		token.place = place
		if !token.stop {
			place++
		}
		if kept < i {
			tokens[kept] = *token
		}
		kept++
	}
	return tokens[:kept]
}

// splitString is split for a short text, such as a name.
func (l *lexicon) splitString(text string) []token {
	l.shortText = append(l.shortText[:0], text...)
	return l.split(l.shortText)
}

// eachTerm finds every term of the tokens that are not stops. Each stands for tokens[from:to].
func (l *lexicon) eachTerm(tokens []token, found func(id termID, from, to int)) {
	for i := range tokens {
		token := &tokens[i]
		if !token.stop {
			found(token.term, i, i+1)
		}
		if token.family != noTerm {
			found(token.family, i, i+1)
		}
	}
	l.variants(tokens, found)
}

// variants finds the terms that the tokens have besides their own: two joined
// words as one, and numbers as digits. Each stands for tokens[from:to].
func (l *lexicon) variants(tokens []token, found func(id termID, from, to int)) {
	numberEnd := 0
	for i := range tokens {
		token := &tokens[i]
		if token.joined {
			first, second := l.fold(l.spelling(&tokens[i-1])), l.fold(l.spelling(token))
			// Two numbers are one only in 2,000, not in the range 2-5.
			if !token.digit || !tokens[i-1].digit || len(second) == len("000") {
				found(l.word(first+second).term, i-1, i+1)
			}
		}
		if token.number == 0 && !token.digit {
			continue
		}
		number, end := "", i+1
		if token.number != 0 && i >= numberEnd {
			var length int
			number, length = l.spelledNumber(tokens[i:])
			end, numberEnd = i+length, i+length
			found(l.termID(number), i, end)
		} else if token.digit {
			number = l.names[token.term].text
		}
		if digits, ok := strings.CutSuffix(number, ordinalMark); ok {
			found(l.termID(digits), i, end)
		}
	}
}

// phrase gives the terms of a text, without its stop words unless it has no others.
func (l *lexicon) phrase(text string) string {
	var all, kept []string
	for _, token := range l.splitString(text) {
		text := l.names[token.term].text
		all = append(all, text)
		if !token.stop {
			kept = append(kept, text)
		}
	}
	if kept == nil {
		kept = all
	}
	return strings.Join(kept, " ")
}
