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
	questionWords := wording.Of(theme).QuestionWords
	if questionWords == nil {
		questionWords = wording.EnglishQuestionWords()
	}
	return newLanguage(questionWords)
}

// newLanguage takes the question words of the site's language.
func newLanguage(questionWords []string) *language {
	l := &language{
		Stops:   []string{},
		Letters: pairs("ß>ss æ>ae œ>oe ø>o ł>l đ>d ð>d þ>th ı>i ς>σ"),
		Irregular: pairs(`dice>die dying>die died>die used>use using>use ran>run won>win lost>lose fell>fall fallen>fall
			shot>shoot shots>shoot hid>hide hidden>hide drew>draw drawn>draw withdrawn>withdraw withdrawal>withdraw
			broke>break broken>break chose>choos chosen>choos bought>buy paid>pay spent>spend fought>fight held>hold
			grey>gray men>man feet>foot tonne>ton tonnes>ton hexes>hex boxes>box axes>axe judgement>judg tied>tie
			aluminium>aluminum`),
		Passes:  [][]ending{plurals(), inflections(), endings(`.{4}`, "e>"), spellings()},
		Numbers: numberWords(),
	}
	for _, word := range questionWords {
		l.Stops = append(l.Stops, asTyped(word), l.fold(word))
	}
	slices.Sort(l.Stops)
	l.Stops = slices.Compact(l.Stops)
	return l
}

// asTyped drops a word's case and apostrophes, but not its accents: in French, "de" is a stop and "dé" is not.
func asTyped(word string) string {
	return strings.ToLower(norm.NFKC.String(strings.Map(dropApostrophe, word)))
}

func plurals() []ending {
	return append(endings(`^\d+$`, "st># nd># rd># th>#"), endings(`..`, "ies>y lves>lf ss>ss us>us s>")...)
}

func inflections() []ending {
	// A short stem keeps its e, so that "rating" is "rate" and not "rat".
	short := endings(`^[^aeiou][aeiou][^aeiouwxy]$`, "ing>e ed>e")
	long := endings(`.{4}`, "isation>iz ization>iz tion>t rsion>rt ment>")
	irregular := endings(`..`, "eed>eed ied>y")
	usual := endings(`[aeiouy].+.|..[aeiouy]|.[aeiouy].`, "ing> ed>")
	return slices.Concat(short, long, irregular, usual)
}

// spellings brings British and American stems together.
func spellings() []ending {
	return append(endings(`.{3}`, "our>or ourabl>orabl ourit>orit is>iz ys>yz enc>ens ogu>og oeuvr>euvr"),
		endings(`..`, "ter>tr ber>br ver>vr bb>b dd>d gg>g ll>l mm>m nn>n pp>p rr>r tt>t")...)
}

func endings(after, changes string) (list []ending) {
	pattern := regexp.MustCompile(after)
	for change := range strings.FieldsSeq(changes) {
		from, to, _ := strings.Cut(change, ">")
		list = append(list, ending{From: from, To: to, After: pattern})
	}
	return list
}

func pairs(changes string) map[string]string {
	changed := map[string]string{}
	for change := range strings.FieldsSeq(changes) {
		from, to, _ := strings.Cut(change, ">")
		changed[from] = to
	}
	return changed
}

// fold drops a word's case, accents and apostrophes, and writes hiragana as katakana.
func (l *language) fold(word string) string {
	if strings.Trim(word, "abcdefghijklmnopqrstuvwxyz0123456789") == "" {
		return word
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
