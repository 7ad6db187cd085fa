package view

import (
	"cmp"
	"strings"
)

// Discord is the Markdown that Discord draws. It has no tables, it shows the
// backslash of an escape inside a link's label, and an @ can call a whole server.
var Discord = &Markup{
	Escape:    escapeDiscord,
	strong:    Markdown.strong,
	em:        Markdown.em,
	link:      func(label, url string) string { return Markdown.link(labelUnescaper.Replace(label), url) },
	heading:   Markdown.heading,
	quote:     quoteLines,
	list:      bullets,
	code:      fenced,
	table:     tableAsList,
	lineBreak: "\n",
}

// inertAt is an @ and a space of no width, which no chat reads as a mention.
const inertAt = "@\u200b"

func escapeDiscord(text string) string {
	return strings.ReplaceAll(escapeMarkup(text), "@", inertAt)
}

// labelUnescaper takes the escapes out of a link's label. A character that would then be markup becomes a look-alike.
var labelUnescaper = strings.NewReplacer(
	`\#`, "#", `\&`, "&", `\.`, ".", `\)`, ")", `\-`, "-", `\+`, "+",
	`\\`, "＼", "\\`", "ˋ", `\*`, "∗", `\_`, "＿", `\[`, "［", `\]`, "］", `\<`, "‹", `\>`, "›", `\|`, "∣", `\~`, "∼",
)

// tableAsList writes a table's headings on one line, and then an item for each row.
func tableAsList(rows [][]string) string {
	if len(rows) == 0 {
		return ""
	}
	lines := make([]string, len(rows))
	for i, row := range rows {
		cells := make([]string, len(row))
		for column, cell := range row {
			cells[column] = cmp.Or(cell, "–")
		}
		lines[i] = strings.Join(cells, " · ")
	}
	return lines[0] + "\n" + bullets(lines[1:], numbering{})
}
