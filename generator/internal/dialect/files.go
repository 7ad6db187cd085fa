package dialect

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"loremaster/generator/internal/layout"
)

// forReaders lists the kinds of file that are published whether or not a page names them.
var forReaders = strings.Fields(`.png .jpg .jpeg .gif .svg .webp .avif .ico .bmp .tif .tiff .pdf .epub .mobi .zip
	.mp3 .ogg .wav .m4a .flac .mp4 .webm .odt .ods .docx .xlsx .rtf`)

// IsForReaders reports whether a file is a picture, a recording or a document. Any other may be code or a secret.
func IsForReaders(name string) bool {
	return slices.Contains(forReaders, layout.Extension(name)) || name == "CNAME" || name == "robots.txt"
}

// FilesNamedIn returns a test of whether a file's name is in any of some texts.
func FilesNamedIn(texts []string) func(file string) bool {
	isBreak := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`/\()[]<>{}"'|#?:=`, r) }
	lastWord := func(name string) string {
		if plain, err := url.PathUnescape(name); err == nil {
			name = plain
		}
		return strings.ToLower(name[len(strings.TrimRightFunc(name, func(r rune) bool { return !isBreak(r) })):])
	}
	words := sync.OnceValue(func() map[string]bool {
		found := map[string]bool{}
		for _, text := range texts {
			for word := range strings.FieldsFuncSeq(text, isBreak) {
				if strings.Contains(word[:len(word)-1], ".") {
					found[lastWord(word)] = true
				}
			}
		}
		return found
	})
	return func(file string) bool { return words()[lastWord(path.Base(file))] }
}

// notWords matches front matter, scripts, and the tags of templates and of HTML.
var notWords = regexp.MustCompile(`(?s)\A---.*?\n---|<script.*?</script>|<style.*?</style>|\{\{.*?\}\}|\{%.*?%\}|<[^<>]*>`)

// HasOwnWords reports whether a page of HTML says a sentence or more besides what its template fills in.
func HasOwnWords(page string) bool {
	const sentence = 5
	isGap := func(r rune) bool { return !unicode.IsLetter(r) }
	return len(strings.FieldsFunc(notWords.ReplaceAllString(page, " "), isGap)) >= sentence
}
