package search

import (
	"bytes"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"loremaster/internal/booktest"
)

// TestQueries holds search to finding what was wanted in its first three
// results for 95% of each list. A pattern in our own list is matched against
// "title — where", and one in the shared list against the title alone.
func TestQueries(t *testing.T) {
	for _, file := range []string{"testdata/queries.tsv", "cases/queries.tsv"} {
		t.Run(file, func(t *testing.T) {
			if !strings.HasPrefix(file, "testdata") {
				file = booktest.Shared(t, file)
			}
			scoreQueries(t, file)
		})
	}
}

func scoreQueries(t *testing.T, file string) {
	list, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	var queries, patterns []string
	for line := range strings.Lines(string(list[bytes.IndexByte(list, '\n')+1:])) {
		fields := strings.Split(line, "\t")
		queries, patterns = append(queries, fields[0]), append(patterns, fields[1])
	}
	first, missed := 0, 0
	for i, answer := range ask(t, Files(booktest.Site(t)), requestsFor(queries...)...) {
		var found []string
		for _, result := range answer.Results[:min(len(answer.Results), 3)] {
			title := result.Title.plain()
			if strings.HasPrefix(file, "testdata") {
				title += " — " + result.Where
			}
			found = append(found, title)
		}
		switch slices.IndexFunc(found, regexp.MustCompile("(?i)"+patterns[i]).MatchString) {
		case 0:
			first++
		case -1:
			missed++
			t.Logf("%q finds %q, and nothing like /%s/", queries[i], found, patterns[i])
		}
	}
	t.Logf("of %d queries, %d are in the first three and %d first", len(queries), len(queries)-missed, first)
	if missed*20 > len(queries) {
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
		tokens := l.split(texts[i])
		for _, token := range tokens {
			terms = append(terms, token.term.text)
		}
		for at := 0; at < len(tokens); at++ {
			if number, length := spelledNumber(tokens[at:]); length > 0 {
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
	queries := []string{"physical attacks", "biffo", "good scraps"}
	for i, answer := range ask(t, Files(club), requestsFor(queries...)...) {
		found := answer.addresses()
		if slices.Index(found, "r/our-physicals/") != 0 || slices.Contains(found, "r/physical-attacks/") {
			t.Errorf("%q finds %v", queries[i], found)
		}
	}
}
