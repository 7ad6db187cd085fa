// Package tomltext looks through TOML without parsing it, so it works on TOML that is faulty or too large to parse.
package tomltext

import (
	"iter"
	"regexp"
	"strings"

	"loremaster/generator/internal/plaintext"
)

// Syntax yields the offset of each byte that is outside comments and strings and
// is not a space. For a string it yields the opening quote.
func Syntax(text string) iter.Seq2[int, byte] {
	return func(yield func(int, byte) bool) {
		for i := 0; i < len(text); {
			c, width := text[i], 1
			switch c {
			case '#':
				width = len(plaintext.FirstLine(text[i:]))
			case '"', '\'':
				width, _ = StringLength(text[i:])
			}
			if c != ' ' && c != '\t' && c != '#' && !yield(i, c) {
				return
			}
			i += width
		}
	}
}

// topHeader starts a record or the defaults, unlike [[rule.effect]].
var topHeader = regexp.MustCompile(`^\[\[?[ \t]*["']?[\w-]+["']?[ \t]*\]`)

// RecordLength measures TOML up to its next top header.
func RecordLength(text string) int {
	depth, lineStart := 0, false
	for i, c := range Syntax(text) {
		switch c {
		case '[', '{':
			if lineStart && depth == 0 && topHeader.MatchString(text[i:]) {
				return i
			}
			depth++
		case ']', '}':
			depth = max(depth-1, 0)
		}
		lineStart = c == '\n'
	}
	return len(text)
}

// recordOpening is a header with an id or a name on the next line. Prose is unlikely to
// look so, and therefore it marks a record even where the quotes before it do not pair up.
var recordOpening = regexp.MustCompile(`\n[ \t]*\[\[[ \t]*\w+[ \t]*\]\]\s*\n\s*(id|name)[ \t]*=`)

// NextRecord returns the offset of the first line, after the text's first, that plainly starts a record; or else -1.
func NextRecord(text string) int {
	match := recordOpening.FindStringIndex(text)
	if match == nil {
		return -1
	}
	return match[0] + len("\n")
}

// LastOpenBracket returns the offset of the innermost bracket that is open at the text's end, or -1.
func LastOpenBracket(text string) int {
	var open []int
	for i, c := range Syntax(text) {
		switch {
		case c == '[' || c == '{':
			open = append(open, i)
		case (c == ']' || c == '}') && len(open) > 0:
			open = open[:len(open)-1]
		}
	}
	if len(open) == 0 {
		return -1
	}
	return open[len(open)-1]
}

var assignment = regexp.MustCompile(`^\s*([\w.-]+)\s*=\s*`)

// CutKey splits a text that starts with key = value. The key is "" for any other text.
func CutKey(text string) (key, value string) {
	match := assignment.FindStringSubmatch(text)
	if match == nil {
		return "", ""
	}
	return match[1], text[len(match[0]):]
}

const (
	codeFence    = "```"
	noBreakSpace = "\u00a0"
)

// Unpaste blanks what comes along when TOML is copied from the web: code fences,
// and no-break spaces outside quotes. Every offset stays as it was.
func Unpaste(text string) string {
	if !strings.Contains(text, codeFence) && !strings.Contains(text, noBreakSpace) {
		return text
	}
	clean := []byte(text)
	for i := range Syntax(text) {
		switch {
		case strings.HasPrefix(text[i:], noBreakSpace):
			copy(clean[i:], "  ") // it is two bytes long
		case strings.HasPrefix(text[i:], codeFence) && (i == 0 || text[i-1] == '\n'):
			clean[i] = '#'
		}
	}
	return string(clean)
}

// WithoutEndComments leaves off the comments at a record's end, which belong to the next.
func WithoutEndComments(text string) string {
	for {
		text = strings.TrimRight(text, " \t\n")
		line, start := plaintext.LineAt(text, len(text))
		line = strings.TrimSpace(line)
		isComment := strings.HasPrefix(line, "#") || strings.HasPrefix(line, codeFence)
		endsString := strings.HasSuffix(line, `"""`) || strings.HasSuffix(line, "'''")
		if start == 0 || !isComment || endsString {
			return text
		}
		text = text[:start]
	}
}
