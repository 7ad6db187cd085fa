package cite

import (
	"slices"
	"strings"
	"unicode/utf8"

	"loremaster/rules/view"
)

// A forum is a place to post a quote, with what it can draw.
type forum struct {
	markup *view.Markup
	// longest is the most characters that a quote may have there.
	longest int
	links   linkStyle
	// hasTables is unset where a table has to be laid out in lines of text.
	hasTables bool
}

// longestForumPost is well within what classic forums take.
const longestForumPost = 10_000

// forums holds each forum by the name of its format. Markdown is often pasted into Discord, so it is as short.
var forums = map[string]forum{
	"markdown": {markup: view.Markdown, longest: view.LongestPost, hasTables: true},
	"discord":  {markup: view.Discord, longest: view.LongestPost},
	"bbcode":   {markup: view.BBCode, longest: longestForumPost},
	"text":     {markup: view.Plain, longest: longestForumPost, links: speltOut},
}

// linkStyle is how a quote shows its links.
type linkStyle int

const (
	clickable linkStyle = iota
	speltOut            // for plain text, which has no links
)

func (style linkStyle) link(url, label string) *view.Node {
	if style == speltOut {
		return view.Group(label, " <", url, ">")
	}
	return view.Href(url, label)
}

// rollAttribute is on a table that gives one result for each roll. It holds the words that say what to roll.
const rollAttribute = "data-roll"

// tableOf makes a table whose first row holds its headings. Short rows are filled out, as Markdown needs.
func tableOf(rows [][]string) *view.Node {
	width := 0
	for _, cells := range rows {
		width = max(width, len(cells))
	}
	table := view.El("table")
	for i, cells := range rows {
		row, tag := view.El("tr"), "td"
		if i == 0 {
			tag = "th"
		}
		for _, cell := range slices.Concat(cells, make([]string, width-len(cells))) {
			row.Add(view.El(tag, cell))
		}
		table.Add(row)
	}
	return table
}

// draw returns a table in a form that the forum shows as one.
func (f forum) draw(table *view.Node) *view.Node {
	if f.hasTables || len(table.Kids) == 0 {
		return table
	}
	rows := make([][]string, len(table.Kids))
	for i, row := range table.Kids {
		for _, cell := range row.Kids {
			rows[i] = append(rows[i], textOf(cell))
		}
	}
	if whatToRoll, isRoll := table.Attr(rollAttribute); isRoll {
		return inLines(append([][]string{{whatToRoll}}, rows[1:]...), ": ")
	}
	if grid, fits := aligned(rows); fits && len(rows[0]) > 2 {
		return view.El("pre", grid)
	}
	if f.markup == view.Plain {
		return inLines(rows, " | ")
	}
	return table // the markup writes a row to a line
}

func inLines(rows [][]string, between string) *view.Node {
	lines := view.El("p")
	for _, cells := range rows {
		for len(cells) > 1 && cells[len(cells)-1] == "" {
			cells = cells[:len(cells)-1]
		}
		lines.Add(strings.Join(cells, between), view.El("br"))
	}
	return lines
}

// aligned lines up a table's columns for type of one width, unless a row would be too long for a post's box.
func aligned(rows [][]string) (grid string, fits bool) {
	const longestRow, between = 80, " | "
	widths := make([]int, len(rows[0]))
	for _, cells := range rows {
		for column, cell := range cells {
			widths[column] = max(widths[column], utf8.RuneCountInString(cell))
		}
	}
	lines := make([]string, len(rows))
	for i, cells := range rows {
		padded := make([]string, len(cells))
		for column, cell := range cells {
			padded[column] = cell + strings.Repeat(" ", widths[column]-utf8.RuneCountInString(cell))
		}
		lines[i] = strings.Join(padded, between)
		if utf8.RuneCountInString(lines[i]) > longestRow {
			return "", false
		}
		lines[i] = strings.TrimRight(lines[i], " |")
	}
	return strings.Join(lines, "\n"), true
}
