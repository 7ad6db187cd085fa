package limit

import (
	"strings"

	"loremaster/generator/internal/mistake"
)

// Markdown returns the first place where a text goes past a limit, or nil.
func Markdown(text string) *mistake.Mistake {
	var scan markdownScan
	offset := 0
	for line := range strings.Lines(text) {
		scan.add(line)
		if what, limit := scan.passed(); what != "" {
			return mistake.PastLimit(offset, what, limit)
		}
		offset += len(line)
	}
	return nil
}

// markdownScan counts what a text has had so far. It only guesses where a paragraph
// or a code block ends, so it also keeps counts that no guess resets.
type markdownScan struct {
	lines, pipes, cells          int
	marks, blockMarks, textMarks int

	// The rest describes the latest line.
	depth         int    // of the quotes and lists that it is in
	columns, rows int    // of the table that it is in
	fence         string // that opened the code block that it is in
}

func (s *markdownScan) add(line string) {
	depth, rest := blockDepth(line)
	opening := line[:len(line)-len(rest)]
	rest = strings.Trim(rest, " \t\n")

	opensItem := strings.ContainsAny(opening, "-+*.)")
	if rest == "" || rest[0] == '#' || opensItem || s.columns > 0 {
		s.marks = 0 // a new paragraph
	}
	if strings.Trim(line, " \t\n") == "" {
		s.blockMarks = 0
	}
	marks := countMarks(rest)
	s.lines++
	s.marks += marks
	s.blockMarks += marks
	s.textMarks += marks
	s.depth = depth
	s.followTable(rest)
	if s.followCode(line) {
		const leeway = 8 // for a row of >>>>> in a listing
		s.marks = 0
		s.depth /= leeway
	}
}

// passed returns the limit that the text has gone past, if any.
func (s *markdownScan) passed() (what string, limit int) {
	switch {
	case s.lines > Lines:
		return "this text has too many lines", Lines
	case s.depth > BlockNesting:
		return "quotes and lists are nested too deeply here", BlockNesting
	case s.columns > Columns:
		return "this table has too many columns", Columns
	case s.rows > Rows:
		return "this table has too many rows", Rows
	case s.cells > Cells || s.pipes > 2*Cells:
		return "the tables here have too many cells", Cells
	case s.marks > Marks:
		return "this paragraph has too many marks such as * _ [ and `", Marks
	case s.blockMarks > BlockMarks:
		return "there are too many marks such as * _ [ and ` here without a blank line", BlockMarks
	case s.textMarks > TextMarks:
		return "this text has too many marks such as * _ [ and `", TextMarks
	}
	return "", 0
}

// followTable counts the cells that the parser makes, which fills out short rows.
func (s *markdownScan) followTable(line string) {
	pipes := strings.Count(line, "|")
	s.pipes += pipes
	underHeadings := pipes > 0 && strings.Contains(line, "-") && strings.Trim(line, "|-: \t") == ""
	switch {
	case line == "":
		s.columns = 0
	case underHeadings:
		s.columns = max(s.columns, strings.Count(strings.Trim(line, "|"), "|")+1)
		s.rows = 0
	case s.columns > 0:
		s.rows++
		s.cells += s.columns
	}
}

// followCode follows the code fences that start at the margin, and reports whether the line is code.
func (s *markdownScan) followCode(line string) bool {
	if s.fence != "" {
		if strings.HasPrefix(strings.TrimLeft(line, " "), s.fence) {
			s.fence = ""
		}
		return true
	}
	if !strings.HasPrefix(line, "~~~") && !strings.HasPrefix(line, "```") {
		return false
	}
	info := strings.TrimLeft(line, line[:1])
	if line[0] == '`' && strings.Contains(info, "`") {
		return false // code within a line
	}
	s.fence = strings.TrimSuffix(line, info)
	return true
}

// blockDepth counts the quotes and lists that a line opens or is indented under, and returns what follows their marks.
func blockDepth(line string) (depth int, rest string) {
	const longestRule, tabWidth = 200, 4
	if len(line) < longestRule && strings.Trim(line, "-*_ \t\n") == "" {
		return 0, "" // a rule across the page
	}
	indent := 0
	for rest = line; rest != ""; {
		width := 1
		switch marker := listMarker(rest); {
		case rest[0] == ' ':
			indent++
		case rest[0] == '\t':
			indent += tabWidth
		case rest[0] == '>':
			depth++
		case marker > 0:
			depth += 1 + indent/tabWidth
			indent = 0
			width = marker
		default:
			return depth, rest
		}
		rest = rest[width:]
	}
	return depth, rest
}

// listMarker measures the "- " or "12. " that a text starts with, or returns 0.
func listMarker(text string) int {
	rest := strings.TrimLeft(text, "0123456789")
	digits := len(text) - len(rest)
	marks := "-+*"
	if digits > 0 {
		marks = ".)"
	}
	if len(rest) < 2 || strings.IndexByte(marks, rest[0]) < 0 || rest[1] != ' ' && rest[1] != '\t' {
		return 0
	}
	return digits + 2
}

// countMarks counts what opens a span within a line.
func countMarks(text string) (marks int) {
	run := 0 // how many bytes before this one are the same as it
	for i := range len(text) {
		if !mayBeMark[text[i]] {
			continue
		}
		if i > 0 && text[i-1] == text[i] {
			run++
		} else {
			run = 0
		}
		if isMark(text[i], run) {
			marks++
		}
	}
	return marks
}

var mayBeMark = [256]bool{'[': true, '<': true, '=': true, '*': true, '_': true, '~': true, '`': true, '{': true}

// isMark reports whether a byte that may be a mark is one, after a run of so many of the same.
func isMark(c byte, run int) bool {
	const longestRun = 80
	switch c {
	case '[', '<':
		return true
	case '=':
		return run == 1
	}
	return run == 0 || run >= longestRun
}
