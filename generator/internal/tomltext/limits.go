package tomltext

import (
	"strings"

	"loremaster/generator/internal/limit"
	"loremaster/generator/internal/mistake"
)

// CheckLimits returns the first place where TOML goes past a limit, or nil.
func CheckLimits(text string) *mistake.Mistake {
	scan := limitScan{keyStart: -1, lineStart: true}
	for i, c := range Syntax(text) {
		endsKey := scan.keyStart >= 0 && (c == '=' || c == ']' && scan.inHeader)
		if endsKey && len(strings.TrimSpace(text[scan.keyStart:i])) > limit.KeyLength {
			return mistake.PastLimit(scan.keyStart, "this key has too many characters", limit.KeyLength)
		}
		scan.add(i, c)
		switch {
		case scan.commas > limit.Values:
			return mistake.PastLimit(i, "this record has too many values", limit.Values)
		case scan.depth > limit.Nesting:
			return mistake.PastLimit(i, "lists, tables and dotted keys are nested too deeply here", limit.Nesting)
		}
	}
	return nil
}

type limitScan struct {
	depth     int   // open brackets, and the dots of the keys that lead here
	open      []int // the depth just inside each open bracket
	commas    int
	keyStart  int // where the word that may be a key starts, or -1
	lineStart bool
	inHeader  bool
}

func (s *limitScan) add(offset int, c byte) {
	switch c {
	case '[', '{':
		if s.lineStart && len(s.open) == 0 {
			s.inHeader = true
		}
		s.depth++
		s.open = append(s.open, s.depth)
		s.keyStart = -1
	case ']', '}':
		s.open = s.open[:max(len(s.open)-1, 0)]
		s.endValue()
	case ',':
		s.commas++
		s.inHeader = false
		s.endValue()
	case '\n':
		s.inHeader = false
		s.endValue()
	case '=':
		s.keyStart = -1
	case '.':
		s.depth++
	default:
		if s.keyStart < 0 {
			s.keyStart = offset
		}
	}
	s.lineStart = c == '\n'
}

// endValue goes back to the depth of the innermost open bracket.
func (s *limitScan) endValue() {
	s.keyStart, s.depth = -1, 0
	if len(s.open) > 0 {
		s.depth = s.open[len(s.open)-1]
	}
}
