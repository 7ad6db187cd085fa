package dialect

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

var languageTag = regexp.MustCompile(`^[a-zA-Z]{2,3}(-[a-zA-Z0-9]{1,8})*$`)

// languageCode tidies a code such as pt_BR. It returns "" for anything else.
func languageCode(written string) string {
	code, _, _ := strings.Cut(strings.ReplaceAll(norm.NFKC.String(written), "_", "-"), ".")
	if !languageTag.MatchString(code) {
		return ""
	}
	language, region, hasRegion := strings.Cut(code, "-")
	if hasRegion {
		return strings.ToLower(language) + "-" + region
	}
	return strings.ToLower(code)
}

// commonWords holds, for each language, some frequent words that are rare in the others.
var commonWords = []struct {
	language string
	words    []string
}{
	{language: "en", words: strings.Fields("the and of with is that you for are")},
	{language: "de", words: strings.Fields("der und mit ist nicht das eine wird für")},
	{language: "fr", words: strings.Fields("les et est une dans pour avec vous sur")},
	{language: "es", words: strings.Fields("el los las y es puede pero sus cuando")},
	{language: "it", words: strings.Fields("il che di è gli della può sono nel")},
	{language: "pt", words: strings.Fields("não uma com é em você pode ao seu")},
}

// languageOf says what language most pages are in, by their front matter or else their words. It returns "" for English.
func languageOf(pages []*Page) (best string) {
	const mostPages = 200
	votes := map[string]int{}
	for i := 0; i < len(pages); i += len(pages)/mostPages + 1 {
		language := languageCode(pages[i].Front.first("lang", "language").text())
		if language == "" {
			language = languageOfText(pages[i].Body)
		}
		if language != "" {
			votes[language]++
		}
		if votes[language] > votes[best] {
			best = language
		}
	}
	if best == "en" {
		return ""
	}
	return best
}

func languageOfText(text string) (best string) {
	const sampleBytes, leastWords, leastKana = 2000, 3, 20
	text = strings.ToLower(text[:min(len(text), sampleBytes)])
	kana := 0
	for _, r := range text {
		if r > unicode.MaxLatin1 && unicode.In(r, unicode.Hiragana, unicode.Katakana) {
			kana++
		}
	}
	if kana >= leastKana {
		return "ja"
	}
	words, most := strings.Fields(text), leastWords-1
	for _, common := range commonWords {
		count := 0
		for _, word := range words {
			if slices.Contains(common.words, word) {
				count++
			}
		}
		if count > most {
			best, most = common.language, count
		}
	}
	return best
}
