package effect

import (
	"fmt"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/names"
)

// mistake is a fault at a place in a condition or a sum.
type mistake struct {
	offset     int
	message    string
	suggestion string
	// table is set if the fault lies in a chart that the text reads, at tableKey.
	table    *book.Table
	tableKey string
}

// scanner reads the tokens of a condition or a sum. At a mistake it panics with a *mistake, which parse recovers.
type scanner struct {
	text string
	at   int
}

func (s *scanner) fail(at int, format string, args ...any) {
	panic(&mistake{offset: at, message: fmt.Sprintf(format, args...)})
}

// failNear is fail for a word that may be a misspelling of a known one.
func (s *scanner) failNear(at int, word string, known []string, format string, args ...any) {
	fault := &mistake{offset: at, message: fmt.Sprintf(format, args...)}
	if word != "" {
		fault.suggestion = names.Nearest(word, known)
	}
	panic(fault)
}

// found names what stands at a place, for a message.
func (s *scanner) found(at int) string {
	if rest := strings.Fields(s.text[at:]); len(rest) > 0 {
		return strconv.Quote(rest[0])
	}
	return "the end"
}

// skipSpace passes spaces, and returns where the next token starts.
func (s *scanner) skipSpace() int {
	rest := strings.TrimLeft(s.text[s.at:], " \t\r\n")
	s.at = len(s.text) - len(rest)
	return s.at
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

func inWord(c byte) bool {
	const firstNonASCII = 0x80
	return isLetter(c) || '0' <= c && c <= '9' || c == '.' || c == '_' || c == '-' || c >= firstNonASCII
}

// word passes the next word, and returns it with where it starts. It is "" if something else comes next.
func (s *scanner) word() (word string, at int) {
	at = s.skipSpace()
	for s.at < len(s.text) && inWord(s.text[s.at]) {
		s.at++
	}
	return s.text[at:s.at], at
}

// take passes the first of these tokens that comes next, and returns it, or "" if none does.
func (s *scanner) take(tokens ...string) string {
	rest := s.text[s.skipSpace():]
	for _, token := range tokens {
		after, ok := strings.CutPrefix(rest, token)
		startsLongerWord := isLetter(token[0]) && after != "" && inWord(after[0])
		if ok && !startsLongerWord {
			s.at += len(token)
			return token
		}
	}
	return ""
}

// accept passes a token if it comes next, and reports whether it did.
func (s *scanner) accept(token string) bool { return s.take(token) != "" }

func (s *scanner) expect(token string) {
	if !s.accept(token) {
		s.fail(s.at, "%q was expected here, not %s", token, s.found(s.at))
	}
}
