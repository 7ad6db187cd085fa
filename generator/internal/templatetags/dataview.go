package templatetags

import (
	"regexp"
	"strings"
)

// This file reads what Obsidian's Dataview and Meta Bind add within a line: a value from the front matter, and a field.

var (
	ownValue = regexp.MustCompile("^`(?:= *this\\.(file\\.name|[\\w.-]+)|VIEW\\[\\{([\\w.-]+)\\}\\](?:\\[\\w+\\])?) *`")
	// fieldInLine matches [key:: value], and (key:: value), which shows only its value.
	fieldInLine = regexp.MustCompile(`^(?:\[([\pL\d *_-]{1,40}):: *((?:[^\[\]\n]|\[\[[^\[\]\n]*\]\])*)\]|` +
		`\([\pL\d *_-]{1,40}:: +([^()\n]*)\))`)
	fieldOnLine = regexp.MustCompile(`^[ \t>*-]*[\pL\d *_-]{1,40}:(:) `)
)

// dataview replaces the value or the field, if any, that starts at an offset, and returns where to read on from.
func (r *rewriter) dataview(start int) int {
	const longest = 300
	rest := r.text[start:min(start+longest, len(r.text))]
	if match := ownValue.FindStringSubmatch(rest); match != nil {
		key := strings.Replace(match[1]+match[2], "file.name", "title", 1)
		r.replace(start, start+len(match[0]), "{{page."+key+"}}")
		return start + len(match[0])
	}
	match := fieldInLine.FindStringSubmatch(rest)
	if match == nil {
		return start
	}
	words := match[3]
	if match[1] != "" {
		words = match[1] + ": " + match[2]
	}
	r.replace(start, start+len(match[0]), words)
	return start + len(match[0])
}

// field leaves one colon of a line such as "Speed:: 30", and returns where to read on from.
func (r *rewriter) field(start int, line string) int {
	match := fieldOnLine.FindStringSubmatchIndex(line)
	if match == nil {
		return start
	}
	r.replace(start+match[2], start+match[3], "")
	return start + match[3]
}
