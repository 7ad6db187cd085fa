package search

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
)

// The page reads what this file writes: see postings.ts.

// term is what the forms of a word share, with the list of where it is found.
type term struct {
	*postingList
	*termName
}

// termName is a term's text, and the forms of it that the site has.
type termName struct {
	text  string
	forms []string
}

// A postingList says where a term is found. Indexing visits one for every word of
// the site, so it fills just one line of the processor's cache, and the name is kept apart.
type postingList struct {
	postings []byte
	// places has an entry for each posting of a strength: where in the document's text the term first stands.
	places []byte
	last   int32 // the document of the last posting
	docs   int32
	// noted is what the document being read has of the term.
	noted tally
}

// field is a set of the parts of a document, besides its names and questions.
type field uint8

const (
	inText field = 1 << iota
	inAside
	inLabels
	inOwner
)

// A posting is the distance from the last document, and a code in four bits: one of these, or a strength from 1 up.
const (
	nameCode     = 0
	mostStrength = 13
	questionCode = 14
	ownerCode    = 15
)

// A name's posting has four bits for which name it is, and four for its length. A question's has four for its length.
const maxNames, maxNameWords = 16, 15

// A place is a count of words in seven bits, which wraps round and is never 0. The top bit says that another follows.
const (
	placeRange   = 127
	anotherPlace = 0x80
	mostPlaces   = 4
	// mostPlacedDocs bounds what a common word costs to fetch. Where it stands tells little.
	mostPlacedDocs = 800
)

func (t *postingList) post(doc int32, code int) {
	if doc != t.last || t.docs == 0 {
		t.docs++
	}
	t.postings = binary.AppendUvarint(t.postings, uint64(doc-t.last)<<4|uint64(code))
	t.last = doc
}

// postName says which words of a name the term stands for, with a bit for each.
func (t *postingList) postName(doc int32, number, length int, words uint64) {
	t.post(doc, nameCode)
	t.postings = append(t.postings, byte(number<<4|length))
	t.postings = binary.AppendUvarint(t.postings, words)
}

func (t *postingList) postQuestion(doc int32, number, length int) {
	t.post(doc, questionCode)
	t.postings = binary.AppendUvarint(t.postings, uint64(number<<4|min(max(length, 1), maxNameWords)))
}

// A tally is what one document has of one term.
type tally struct {
	count  uint16
	found  field
	placed uint8
	places [mostPlaces]byte
}

// note counts one use of the term.
func (t *tally) note(where field, place int32) {
	t.found |= where
	if (where == inText || where == inAside) && t.count < math.MaxUint16 {
		t.count++
	}
	if where != inText || t.placed == mostPlaces {
		return
	}
	if t.placed > 0 {
		t.places[t.placed-1] |= anotherPlace
	}
	t.places[t.placed] = byte(place%placeRange + 1)
	t.placed++
}

// postNoted posts what was noted in a document of so many words, and makes ready for the next.
func (t *postingList) postNoted(doc int32, length int) {
	if t.noted.found != inOwner && t.docs <= mostPlacedDocs {
		// A term that is not in the text has one place, of 0.
		t.places = append(t.places, t.noted.places[:max(t.noted.placed, 1)]...)
	}
	if t.noted.found&inOwner != 0 {
		t.post(doc, ownerCode)
	}
	if t.noted.found != inOwner {
		t.post(doc, t.noted.strength(length))
	}
	t.noted = tally{}
}

// strength is BM25's measure of how much a text is about the term.
// The usual length is fixed, so that an edit leaves other documents' postings alone.
func (t *tally) strength(length int) int {
	const usualLength, saturation, lengthShare, aboutShare = 60, 1.1, 0.5, 0.7
	count := float64(t.count)
	share := count / (count + saturation*(1-lengthShare+lengthShare*float64(length)/usualLength))
	if t.found&inLabels != 0 {
		share = aboutShare + float64((1-aboutShare)*share)
	}
	return max(1, int(math.Round(mostStrength*share)))
}

func (t term) keptPlaces() []byte {
	if t.docs > mostPlacedDocs || strings.HasPrefix(t.text, familyMark) {
		return nil
	}
	return t.places
}

// size is about how many bytes the term adds to a shard.
func (t term) size() int { return len(t.postings) + len(t.keptPlaces()) + 2*len(t.text) }

// join takes in the same term's list for later documents.
func (t *postingList) join(later postingList) {
	first, size := binary.Uvarint(later.postings)
	if size == 0 {
		return
	}
	distance := binary.AppendUvarint(nil, first-uint64(t.last)<<4)
	t.postings = slices.Concat(t.postings, distance, later.postings[size:])
	t.places = slices.Concat(t.places, later.places)
	t.last, t.docs = later.last, t.docs+later.docs
}

func (t *termName) spelt(form string) {
	if !slices.Contains(t.forms, form) {
		t.forms = append(t.forms, form)
	}
}
