package search

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	wording "loremaster/generator/internal/language"
)

// language is all that the index knows of words. It is published with the
// index, so that the page reads a query by the rules that read the text.
type language struct {
	// Letters respells the letters that Unicode does not decompose.
	Letters map[string]string `json:"letters"`
	// Stops are found in names only, and a query does not need them to match.
	Stops     []string          `json:"stops"`
	Irregular map[string]string `json:"irregular"`
	// Passes are made in turn. In each, the first ending that fits is changed.
	Passes [][]ending `json:"passes"`
	// Numbers gives the value of each number word; ordinals are negative.
	Numbers map[string]int `json:"numbers"`
	// Families holds groups of terms that mean much the same, with spaces between them.
	Families []string `json:"families"`

	familyOf map[string]string // the term of its family, for each term that has one
}

// ending changes the end of a word, if what comes before it fits a pattern.
type ending struct {
	From  string         `json:"from"`
	To    string         `json:"to"`
	After *regexp.Regexp `json:"after"`
}

// ordinalMark ends the term of an ordinal: 71st and seventy-first are "71#".
const ordinalMark = "#"

// languageOf returns the rules for a site's theme. Without one they are for English.
func languageOf(theme fs.FS) *language {
	chosen := wording.Of(theme)
	questionWords := chosen.QuestionWords
	if questionWords == nil {
		questionWords = wording.EnglishQuestionWords()
	}
	code, _, _ := strings.Cut(strings.ToLower(chosen.Code), "-")
	return newLanguage(code, questionWords)
}

// newLanguage takes the code and the question words of the site's language. One that has no rules here is read as English.
func newLanguage(code string, questionWords []string) *language {
	if grammars[code] == nil {
		code = wording.English
	}
	l := &language{
		Stops:   []string{},
		Letters: pairs("ß>ss æ>ae œ>oe ø>o ł>l đ>d ð>d þ>th ı>i ς>σ"),
		Numbers: numberWords(),
	}
	l.Irregular, l.Passes = grammars[code]()
	for _, word := range questionWords {
		l.Stops = append(l.Stops, asTyped(word), l.fold(word))
	}
	slices.Sort(l.Stops)
	l.Stops = slices.Compact(l.Stops)
	l.readFamilies(code)
	return l
}

// asTyped drops a word's case and apostrophes, but not its accents: in French, "de" is a stop and "dé" is not.
func asTyped(word string) string {
	return strings.ToLower(norm.NFKC.String(strings.Map(dropApostrophe, word)))
}

// fold drops a word's case, accents and apostrophes, and writes hiragana as katakana.
func (l *language) fold(word string) string {
	needsCare := func(r rune) bool { return r > unicode.MaxASCII || classOf(r) != letter }
	if !strings.ContainsFunc(word, needsCare) {
		return strings.ToLower(word)
	}
	var folded strings.Builder
	for _, r := range strings.ToLower(norm.NFKD.String(strings.Map(dropApostrophe, word))) {
		if r < unicode.MaxASCII && classOf(r) == letter {
			folded.WriteRune(r)
		} else if plain, ok := l.Letters[string(r)]; ok {
			folded.WriteString(plain)
		} else if unicode.In(r, unicode.L, unicode.N, unicode.M) && !unicode.Is(accents, r) {
			folded.WriteRune(asKatakana(r))
		}
	}
	return folded.String()
}

// asKatakana relies on Unicode having the two syllabaries in the same order.
func asKatakana(r rune) rune {
	if 'ぁ' <= r && r <= 'ゖ' || r == 'ゝ' {
		return r + 'ァ' - 'ぁ'
	}
	return r
}

func dropApostrophe(r rune) rune {
	if classOf(r) == apostrophe {
		return -1
	}
	return r
}

// accents are the marks that people leave out when they type: those of Latin,
// Greek and Cyrillic, and the points of Hebrew and Arabic.
var accents = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x300, Hi: 0x36f, Stride: 1}, {Lo: 0x591, Hi: 0x5c7, Stride: 1}, {Lo: 0x64b, Hi: 0x65f, Stride: 1},
}}

// stem gives the term that all the forms of a folded word share.
func (l *language) stem(word string) string {
	if term, ok := l.Irregular[word]; ok {
		return term
	}
	for _, pass := range l.Passes {
		for _, ending := range pass {
			if before, ok := strings.CutSuffix(word, ending.From); ok && ending.After.MatchString(before) {
				word = before + ending.To
				break
			}
		}
	}
	return word
}
