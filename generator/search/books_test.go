package search

import (
	"slices"
	"strings"
	"testing"

	"loremaster/generator/output"
	"loremaster/internal/booktest"
	"loremaster/internal/querylist"
)

// TestQueries holds search to finding what was wanted in its first three results, for a share of each list.
// The questions were written in a player's loose words, and were in view while the ranking was made.
func TestQueries(t *testing.T) {
	index := Files(booktest.Site(t))
	for file, percent := range map[string]int{
		"testdata/queries.tsv": 95, "cases/queries.tsv": 95,
		"testdata/questions/books.tsv": 92, "testdata/questions/fresh.tsv": 92, "cases/questions.tsv": 92,
	} {
		t.Run(file, func(t *testing.T) {
			if file != "testdata/queries.tsv" && file != "testdata/questions/books.tsv" {
				booktest.Long(t)
			}
			if !strings.HasPrefix(file, "testdata") {
				file = booktest.Shared(t, file)
			}
			scoreQueries(t, index, file, percent)
		})
	}
}

func scoreQueries(t *testing.T, index []output.File, file string, percent int) {
	queries, err := querylist.Read(file)
	if err != nil {
		t.Fatal(err)
	}
	var requests []request
	for _, query := range queries {
		requests = append(requests, request{Text: query.Text})
	}
	hits := 0
	for i, answer := range ask(t, index, requests...) {
		var found []querylist.Result
		for _, result := range answer.Results[:min(len(answer.Results), querylist.Counted)] {
			// The shared patterns are for the title alone.
			heading := result.Title.plain()
			if strings.HasPrefix(file, "testdata") {
				heading += " — " + result.Where
			}
			found = append(found, querylist.Result{Addresses: []string{result.Address}, Heading: heading})
		}
		if queries[i].Place(found) >= 0 {
			hits++
		} else {
			t.Logf("%q finds %v, and not %s", queries[i].Text, found, queries[i].Wanted)
		}
	}
	t.Logf("of %d queries, %d are in the first three", len(queries), hits)
	if 100*hits < percent*len(queries) {
		t.Fail()
	}
}

// TestPageReadsWordsAsTheBuildDoes compares the two readers on every text of the books.
func TestPageReadsWordsAsTheBuildDoes(t *testing.T) {
	texts := []string{
		"Jägermech Ja\u0308ger STRASSE Straße İstanbul ΟΔΟΣ Ærø Łódź ﬁre ＡＳ７ ½ x² soft\u00adhyphen",
		"l'attaque Hell’s you`re ʼMech o'' a'b'c'def",
		"移動できます。カード ｶｰﾄﾞ 사격 การเคลื่อนที่ हिन्दी שָׁלוֹם مَرْحَبًا Стрельба 𠮷野家 〆 々",
		"one hundred and first, twenty-one twenty twenty, two thousand three hundred and forty-fifth and one, a hundred and",
	}
	for _, entry := range booktest.Site(t).Entries {
		texts = append(texts, entry.Title+" "+entry.Text.Plain())
	}
	l := newLexicon(languageOf(nil))
	for i, answer := range ask(t, Index(nil, nil), requestsFor(texts...)...) {
		var terms []string
		tokens := l.splitString(texts[i])
		for _, token := range tokens {
			terms = append(terms, l.names[token.term].text)
		}
		for at := 0; at < len(tokens); at++ {
			if number, length := l.spelledNumber(tokens[at:]); length > 0 {
				terms, at = append(terms, number), at+length-1
			}
		}
		if !slices.Equal(terms, answer.Terms) {
			t.Errorf("the build reads %q\nand the page  %q", terms, answer.Terms)
		}
	}
}

func TestHouseRuleIsFoundInPlaceOfItsOriginal(t *testing.T) {
	club := booktest.Own(t, map[string]string{"site.toml": booktest.Extend, "data/club.toml": `
[[rule]]
id = "our-physicals"
name = "Fisticuffs"
replaces = "physical-attacks"
text = "Anything goes."

[[synonym]]
id = "our-words"
name = "Our words"
words = { fisticuffs = ["biffo", "a good scrap"] }
`})
	queries := []string{"physical attacks and honor", "biffo", "good scraps"}
	for i, answer := range ask(t, Files(club), requestsFor(queries...)...) {
		found := answer.addresses()
		if slices.Index(found, "r/our-physicals/") != 0 || slices.Contains(found, "r/physical-attacks/") {
			t.Errorf("%q finds %v", queries[i], found)
		}
	}
}
