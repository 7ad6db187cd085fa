package search

import (
	"slices"
	"strings"
	"testing"

	"loremaster/internal/booktest"
)

// The figures in this file are those of docs/authors/limits.md.

func TestAQueryIsWholeAtItsLimitsAndCutPastThem(t *testing.T) {
	booktest.Long(t)
	endingInCavalry := func(length int) string { return "scan" + strings.Repeat(" ", length-len("scancavalry")) + "cavalry" }
	cases := []struct {
		name, query string
		words       int
		shortened   bool
	}{
		{name: "24 words", query: strings.Repeat("scan ", 24), words: 24},
		{name: "25 words", query: strings.Repeat("scan ", 25), words: 24, shortened: true},
		{name: "300 characters", query: endingInCavalry(300), words: 2},
		{name: "301 characters", query: endingInCavalry(301), words: 2, shortened: true},
	}
	var queries []string
	for _, c := range cases {
		queries = append(queries, c.query)
	}
	for i, got := range ask(t, sample(), requestsFor(queries...)...) {
		if c := cases[i]; got.Words != c.words || got.Shortened != c.shortened {
			t.Errorf("%s: %d words were searched for, and shortened is %t", c.name, got.Words, got.Shortened)
		}
	}
}

func TestTheSpellingOfThreeWordsIsMended(t *testing.T) {
	booktest.Long(t)
	three := []string{"mapshets", "cavalyr", "infnatry"}
	const fourth = "multpily"
	query := strings.Join(three, " ")
	answers := ask(t, sample(), requestsFor(query+" ", query+" "+fourth+" ", fourth+" ")...)
	if got := answers[0]; !slices.Equal(got.Mended, three) || len(got.Absent) > 0 {
		t.Errorf("of three slips, %q are mended and %q are absent", got.Mended, got.Absent)
	}
	if got := answers[1]; !slices.Equal(got.Mended, three) || !slices.Equal(got.Absent, []string{fourth}) {
		t.Errorf("of four slips, %q are mended and %q are absent", got.Mended, got.Absent)
	}
	if got := answers[2]; !slices.Equal(got.Mended, []string{fourth}) {
		t.Errorf("the fourth slip is not mended by itself: %+v", got)
	}
}

func TestAWordOf64BytesIsIndexedAndALongerOneIsNot(t *testing.T) {
	booktest.Long(t)
	at, past := strings.Repeat("k", 64), strings.Repeat("q", 65)
	index := Index([]*Document{{Shelf: tactics, Address: "long", Title: "Long", Text: at + " " + past}}, nil)
	answers := ask(t, index, requestsFor(at, past)...)
	if answers[0].Total != 1 || answers[1].Total != 0 {
		t.Errorf("64 bytes find %d results, and 65 find %d", answers[0].Total, answers[1].Total)
	}
}

func TestResultsQuoteTheFirst16KBOfASectionAndFindTheRest(t *testing.T) {
	booktest.Long(t)
	section := func(word string, size int) *Document {
		filler := strings.Repeat("The hills go on. ", size)[:size-len(" "+word)]
		return &Document{Shelf: tactics, Address: word, Title: "Long", Text: filler + " " + word}
	}
	index := Index([]*Document{section("heron", 16<<10), section("otter", 16<<10+1)}, nil)
	answers := ask(t, index, requestsFor("heron", "otter")...)
	if got := answers[0]; got.Total != 1 || !strings.Contains(got.Results[0].Excerpt.plain(), "heron") {
		t.Errorf("a word that ends at the limit gives %+v", got)
	}
	if got := answers[1]; got.Total != 1 || strings.Contains(got.Results[0].Excerpt.plain(), "otter") {
		t.Errorf("a word that ends past the limit gives %+v", got)
	}
}
