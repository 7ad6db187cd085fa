// Package search builds the index that the search page reads. All that can be
// worked out ahead is worked out here, and the index is cut into shards so that
// a query fetches only a few. docs/developers/formats.md describes the files.
package search

import (
	"cmp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"loremaster/generator/markdown"
)

// Document is anything that can be a result: a record, a tool, or one section of a page.
type Document struct {
	*Shelf
	Title     string
	Nicknames []string
	Address   string // from the site's root, with its anchor
	Label     string // what readers call it, such as Table
	Where     string // what it belongs to, such as "Rules › Combat"
	About     string // more words that describe it as Where does, but are not shown
	Owner     string // the names of the particular things that it is, or is part of: a query with one asks for what is theirs
	Questions []string
	Aside     string // words that count as its text does, but are not quoted
	Text      string
	Section   *markdown.Section // whose text follows Text

	sections laterSections // set for a page
}

// Shelf is what results are filtered and weighed by. Many documents share one.
type Shelf struct {
	Book   string  `json:"book"`
	Game   string  `json:"game"`
	Kind   string  `json:"kind"`
	Weight float64 `json:"weight"` // multiplies the score; a rule has 1
	Minor  bool    `json:"minor,omitempty"`
	// Particular marks what is about one of many, such as a formation or a monster. It ranks low unless a query names its Owner.
	Particular bool `json:"particular,omitempty"`
}

func (s *Shelf) compare(other *Shelf) int {
	if s == other {
		return 0
	}
	return cmp.Or(cmp.Compare(other.Weight, s.Weight), strings.Compare(s.Kind, other.Kind),
		strings.Compare(s.Book, other.Book), strings.Compare(s.Game, other.Game), compareBools(s.Particular, other.Particular))
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// Synonym makes a query that holds Typed also look for Meant.
type Synonym struct {
	Typed, Meant string
	// Loose marks words that are related rather than the same.
	Loose bool
}

// indexer reads documents into the postings of a lexicon's terms.
type indexer struct {
	*lexicon
	doc int32
	// seen and body are the terms and the text of the document being read.
	seen []termID
	body []byte
}

// readAll gives each core a run of the documents, and joins their lexicons in order.
func readAll(results []result, rules *language) *indexer {
	const mostRuns = 4 // each run analyses the common words again
	runs := make([]*indexer, min(runtime.GOMAXPROCS(0), mostRuns))
	cuts := evenCuts(results, len(runs))
	var readers sync.WaitGroup
	for i := range runs {
		from, to := cuts[i], cuts[i+1]
		readers.Go(func() {
			runs[i] = &indexer{lexicon: newLexicon(rules), doc: int32(from)} //nolint:gosec // far fewer fit in memory
			for at := from; at < to; at++ {
				runs[i].add(&results[at])
			}
			runs[i].words = map[uint64]word{} // they only save time, and hold much memory
		})
	}
	readers.Wait()
	for _, run := range runs[1:] {
		runs[0].join(run.lexicon)
	}
	return runs[0]
}

// evenCuts parts the results into runs of about equal effort. It returns where each starts, and where the last ends.
func evenCuts(results []result, runs int) []int {
	effortBefore := make([]int, len(results)+1)
	for i := range results {
		effortBefore[i+1] = effortBefore[i] + results[i].effort()
	}
	total := effortBefore[len(results)]
	cuts := make([]int, runs+1)
	for run := range cuts {
		cuts[run], _ = slices.BinarySearch(effortBefore, run*total/runs)
	}
	return cuts
}

func (x *indexer) add(r *result) {
	doc := r.document()
	x.body = r.appendText(x.body[:0])
	x.name(0, doc.Title)
	for i, nickname := range doc.Nicknames {
		if i+1 < maxNames {
			x.name(i+1, nickname)
		} else {
			x.read(nickname, inLabels)
		}
	}
	x.read(doc.Where, inLabels)
	x.read(doc.About, inLabels)
	x.read(doc.Label, inLabels)
	x.read(doc.Owner, inOwner)
	for number, question := range doc.Questions {
		x.question(number, question)
	}
	words := x.split(x.body)
	x.tally(words, inText)
	length := len(words)
	x.read(doc.Aside, inAside)
	r.shownSize = shownSize(&doc, len(x.body))
	for _, id := range x.seen {
		x.lists[id].postNoted(x.doc, length)
	}
	x.seen = x.seen[:0]
	x.doc++
}

func (x *indexer) read(text string, where field) { x.tally(x.splitString(text), where) }

// tally notes the terms of some tokens.
func (x *indexer) tally(tokens []token, where field) {
	note := func(id termID, from, _ int) {
		noted := &x.lists[id].noted
		if noted.found == 0 {
			x.seen = append(x.seen, id)
		}
		noted.note(where, tokens[from].place)
	}
	x.eachTerm(tokens, note)
}

// question posts each term of a question, from which the page works out how like it a query is.
func (x *indexer) question(number int, question string) {
	tokens := x.splitString(question)
	words := 0
	for _, token := range tokens {
		if !token.stop {
			words++
		}
	}
	x.eachTerm(tokens, func(id termID, _, _ int) { x.lists[id].postQuestion(x.doc, number, words) })
}

// name posts each term of a name with the words of the name that it stands for,
// from which the page works out how much of the name a query has matched.
func (x *indexer) name(number int, name string) {
	tokens := x.splitString(name)
	// A stop word is no part of a name unless it ends it, as in "Plan A".
	before := make([]int, 1, maxNameWords+1)
	for i, token := range tokens {
		words := before[i]
		if (!token.stop || i == len(tokens)-1) && words < maxNameWords {
			words++
		}
		before = append(before, words)
	}
	post := func(id termID, from, to int) {
		x.lists[id].postName(x.doc, number, before[len(tokens)], 1<<before[to]-1<<before[from])
	}
	for i, token := range tokens {
		post(token.term, i, i+1)
		if token.family != noTerm {
			post(token.family, i, i+1)
		}
	}
	x.variants(tokens, post)
}

// synonyms turns synonyms into terms, as "typed>meant" or, if loose, "typed~meant".
func (x *indexer) synonyms(synonyms []Synonym) []string {
	lines := []string{}
	for _, synonym := range synonyms {
		typed, meant, sign := x.phrase(synonym.Typed), x.phrase(synonym.Meant), ">"
		if synonym.Loose {
			sign = "~"
		}
		if typed != "" && meant != "" && typed != meant && x.hasAll(meant) {
			lines = append(lines, typed+sign+meant)
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// hasAll reports whether every term of a phrase is in some document. The page need not look for one that is not.
func (x *indexer) hasAll(phrase string) bool {
	return !slices.ContainsFunc(strings.Fields(phrase), func(text string) bool {
		id := x.termID(text)
		return x.lists[id].docs == 0
	})
}
