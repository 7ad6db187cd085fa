package tomltext

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// OpeningQuote returns the one or three quotes that a string starts with.
func OpeningQuote(text string) string {
	if strings.HasPrefix(text, `"""`) || strings.HasPrefix(text, "'''") {
		return text[:3]
	}
	return text[:1]
}

// StringLength measures the string that a text starts with.
func StringLength(text string) (length int, closed bool) {
	quote := OpeningQuote(text)
	oneLine := len(quote) == 1
	for i := len(quote); i < len(text); i++ {
		switch c := text[i]; {
		case c == '\n' && oneLine:
			return i, false
		case c == '\\' && quote[0] == '"':
			i++
		case c == quote[0] && oneLine:
			return i + 1, true
		case c == quote[0] && strings.HasPrefix(text[i:], quote):
			// Up to two quotes just before the closing three are part of the string.
			quotes := len(text[i:]) - len(strings.TrimLeft(text[i:], quote[:1]))
			return i + min(quotes, len(quote)+2), true
		}
	}
	return len(text), false
}

// WrittenOffset turns an offset into a string's value into one into the string
// as it is written, with its quotes and escapes.
func WrittenOffset(written string, offset int) int {
	quote := OpeningQuote(written)
	at, end := len(quote), len(written)-len(quote)
	if len(quote) == 3 && at < end && written[at] == '\n' {
		at++ // a newline straight after the quotes is not part of the value
	}
	for at < end {
		beforeEscape := strings.IndexByte(written[at:end], '\\')
		if quote[0] != '"' || beforeEscape < 0 || beforeEscape > offset {
			return min(at+offset, end)
		}
		at += beforeEscape
		offset -= beforeEscape
		asWritten, asRead := measureEscape(written[at:end])
		if asRead > offset {
			break
		}
		at += asWritten
		offset -= asRead
	}
	return at
}

// hexDigits says how many digits follow the letter of each escape that gives a character by its number.
var hexDigits = map[byte]int{'x': 2, 'u': 4, 'U': 8}

// measureEscape measures the escape that a text starts with, in bytes.
func measureEscape(text string) (asWritten, asRead int) {
	if len(text) < 2 {
		return len(text), 1
	}
	switch letter := text[1]; letter {
	case ' ', '\t', '\n': // a backslash at a line's end drops all the space after it
		return len(text) - len(strings.TrimLeft(text[1:], " \t\n")), 0
	case 'x', 'u', 'U':
		asWritten = min(2+hexDigits[letter], len(text))
		code, _ := strconv.ParseInt(text[2:asWritten], 16, 32) // the parser has accepted it
		return asWritten, max(utf8.RuneLen(rune(code)), 1)
	}
	return 2, 1
}
