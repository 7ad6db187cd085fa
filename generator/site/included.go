package site

import (
	"math"
	"regexp"
	"strconv"
	"strings"
)

var (
	lineRange = regexp.MustCompile(`^(\d*)(:?)(\d*)$`)
	// partMark matches the marks round a part, as mdBook and MkDocs' snippets write them.
	partMark = regexp.MustCompile(`(ANCHOR|ANCHOR_END|\[start|\[end):\s*([\w-]+)`)
)

// includedPart finds a part of a text that is given by its lines in the file, as in 2, 2:5, 2: or :5, or by its marks.
func includedPart(text *Text, part string) (start, end int) {
	lines := lineRange.FindStringSubmatch(part)
	if lines == nil {
		return markedPart(text.key.markdown, part)
	}
	first, _ := strconv.Atoi(lines[1]) // none means from the top
	last, err := strconv.Atoi(lines[3])
	if lines[2] == "" {
		last = first
	} else if err != nil {
		last = math.MaxInt
	}
	number := 1
	if top := text.at(0); top.Source != nil {
		number += strings.Count(top.Source.Text[:top.Offset], "\n") // the front matter's lines
	}
	for line := range strings.Lines(text.key.markdown) {
		if number <= last {
			end += len(line)
		}
		if number < first {
			start = end
		}
		number++
	}
	return start, end
}

// markedPart finds the lines between the two marks of a name. With no second mark, they run to the end.
func markedPart(source, name string) (start, end int) {
	isOpen := false
	for line := range strings.Lines(source) {
		isOurs := hasMark(line, name)
		if isOurs && isOpen {
			break
		}
		isInside := isOpen
		isOpen = isOpen || isOurs
		end += len(line)
		if !isInside {
			start = end
		}
	}
	return start, end
}

func hasMark(line, name string) bool {
	if !strings.Contains(line, name) { // far quicker than the pattern
		return false
	}
	mark := partMark.FindStringSubmatch(line)
	return mark != nil && mark[2] == name
}
