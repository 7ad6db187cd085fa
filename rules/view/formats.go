package view

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// Plain is for a terminal or a plain-text quote.
var Plain = &Markup{
	Escape:       oneLine,
	link:         func(label, _ string) string { return label },
	heading:      func(text string) string { return text },
	quote:        func(text string) string { return text },
	list:         bullets,
	code:         func(lines string) string { return lines },
	table:        alignedColumns,
	lineBreak:    "\n",
	describesArt: true,
}

// Markdown is for Reddit, Discourse and other forums that take it.
var Markdown = &Markup{
	Escape:    escapeMarkdown,
	strong:    [2]string{"**", "**"},
	em:        [2]string{"*", "*"},
	link:      func(label, url string) string { return "[" + label + "](" + urlBrackets.Replace(url) + ")" },
	heading:   func(text string) string { return "### " + text },
	quote:     quoteLines,
	list:      bullets,
	code:      fenced,
	table:     pipeTable,
	lineBreak: "  \n",
}

// BBCode is for classic forums. Their tables are unreliable and have no heading
// cells, so a table is written a row to a line.
var BBCode = &Markup{
	Escape:  escapeBBCode,
	strong:  [2]string{"[b]", "[/b]"},
	em:      [2]string{"[i]", "[/i]"},
	link:    func(label, url string) string { return "[url=" + urlBrackets.Replace(url) + "]" + label + "[/url]" },
	heading: func(text string) string { return "[b]" + text + "[/b]" },
	quote:   func(text string) string { return "[quote]" + text + "[/quote]" },
	list:    bbList,
	code:    func(lines string) string { return "[code]" + bbBrackets.Replace(lines) + "[/code]" },
	table: func(rows [][]string) string {
		lines := make([]string, len(rows))
		for i, row := range rows {
			lines[i] = strings.Join(row, " | ")
			if i == 0 {
				lines[i] = "[b]" + lines[i] + "[/b]"
			}
		}
		return strings.Join(lines, "\n")
	},
	lineBreak: "\n",
}

func bbList(items []string, marked numbering) string {
	opening := "[list]"
	switch {
	case marked.numbered && marked.first != 1:
		return bullets(items, marked) // BBCode can only count from 1
	case marked.numbered:
		opening = "[list=1]"
	}
	return opening + "\n[*]" + strings.Join(items, "\n[*]") + "\n[/list]"
}

// fenced writes lines in type of one width. A look-alike stands for any backtick that could end the fence.
func fenced(lines string) string {
	return "```\n" + massMentions.Replace(strings.ReplaceAll(lines, "```", "ˋˋˋ")) + "\n```"
}

var urlBrackets = strings.NewReplacer(
	"(", "%28", ")", "%29", "[", "%5B", "]", "%5D", " ", "%20", `"`, "%22", "<", "%3C", ">", "%3E",
)

// massMentions makes inert the two mentions that call everyone, should the text be pasted into a chat.
var massMentions = strings.NewReplacer("@everyone", inertAt+"everyone", "@here", inertAt+"here")

func escapeMarkdown(text string) string { return massMentions.Replace(escapeMarkup(text)) }

// escapeMarkup puts a backslash before each character that Markdown would act on.
func escapeMarkup(text string) string {
	text = oneLine(text)
	const special = "\\`*_[]<>|~&#"
	marker := listMarker(text)
	if marker < 0 && !strings.ContainsAny(text, special) {
		return text
	}
	var out strings.Builder
	for i, r := range text {
		if i == marker || strings.ContainsRune(special, r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// listMarker returns where the text would open a list at the start of a line, or -1.
func listMarker(text string) int {
	start := strings.TrimLeft(text, " ")
	markers, rest := "-+", strings.TrimLeft(start, "0123456789")
	if rest != start {
		markers = ".)"
	}
	if len(rest) > 1 && rest[1] == ' ' && strings.ContainsRune(markers, rune(rest[0])) {
		return len(text) - len(rest)
	}
	return -1
}

// BBCode has no escape that every forum knows, so brackets become look-alikes.
var bbBrackets = strings.NewReplacer("[", "［", "]", "］")

func escapeBBCode(text string) string { return bbBrackets.Replace(oneLine(text)) }

func pipeTable(rows [][]string) string {
	var lines []string
	for i, row := range rows {
		lines = append(lines, "| "+strings.Join(row, " | ")+" |")
		if i == 0 {
			lines = append(lines, strings.Repeat("|---", len(row))+"|")
		}
	}
	return strings.Join(lines, "\n")
}

func alignedColumns(rows [][]string) string {
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	lines := make([]string, len(rows))
	for n, row := range rows {
		for i, cell := range row {
			lines[n] += cell + strings.Repeat(" ", widths[i]+2-utf8.RuneCountInString(cell))
		}
		lines[n] = strings.TrimRight(lines[n], " ")
	}
	return strings.Join(lines, "\n")
}

// CSV writes rows for a spreadsheet. A cell that a spreadsheet would run as a
// formula gets a leading apostrophe, which marks it as text.
func CSV(rows [][]string) string {
	var out strings.Builder
	for _, row := range rows {
		for i, cell := range row {
			if i > 0 {
				out.WriteByte(',')
			}
			out.WriteString(csvCell(cell))
		}
		out.WriteString("\r\n")
	}
	return out.String()
}

func csvCell(cell string) string {
	_, notNumber := strconv.ParseFloat(cell, 64)
	start := strings.TrimLeft(cell, " \t\r\n")
	if notNumber != nil && start != "" && strings.ContainsRune("=+-@", rune(start[0])) {
		cell = "'" + cell
	}
	if strings.ContainsAny(cell, "\",;\t\r\n") {
		cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
	}
	return cell
}
