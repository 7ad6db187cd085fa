// Package markdown compiles Markdown once, by itself, to HTML with holes: the
// places that depend on the rest of the site or on the page that shows it. So
// no syntax tree is kept, and an edit recompiles one file.
package markdown

import (
	"bytes"
	"strings"

	"loremaster/generator/internal/dicegrid"
)

// Doc is compiled Markdown.
type Doc struct {
	HTML  string
	Holes []Hole // in order
	// Title is the text of a first-level heading that opens the document, which is left out.
	Title  string
	Faults []Fault
	// Warnings are faults that need not stop a build.
	Warnings []Fault
	// Anchors holds the ids of its headings and table rows.
	Anchors []string
	// Aliases holds the former ids of citable headings, by anchor.
	Aliases map[string][]string

	dice   []textSpan            // in order
	blocks map[string]*DiceTable // by block id
}

// Kind is what a hole waits for.
type Kind uint8

// The kinds of hole.
const (
	Href          Kind = iota // the attributes of a link to Target
	Src                       // the address of the image Target
	Wikilink                  // a whole link to Target, with Label if the author gave one
	Embed                     // the thing that Target names, as a block
	InlineEmbed               // the same within a line
	Value                     // the value at the path Target
	HeadingOpen               // a heading's opening tag: Target is its anchor, Label its text
	HeadingEnd                // its closing tag
	DiceOpen                  // the start of a dice table's figure
	DiceEnd                   // its end
	Odds                      // a cell of its last column, whose HTML is Label: thousands of pages share a few
	DrawByName                // a roller on the table that Target names, as a wikilink would
	DrawByAddress             // the same, as a link would
	Contents                  // the list of the document's headings
	OddsHeading               // the heading of a dice table's last column
)

// Hole is a place in the HTML that is filled in later.
type Hole struct {
	Target, Label  string
	Table          *DiceTable // for DiceOpen and DiceEnd
	At             int32      // in the HTML
	Offset, Length int32      // in the Markdown
	Kind           Kind
	Level          uint8 // a heading's, or that of the heading that an embed is under
	Citable        bool  // a heading marked {.cite}; Offset and Length then span its section
}

// DiceTable is a table or a list to roll on. Its rows' words are read from the HTML
// once the links are resolved. Its fields describe the first way to roll; Doc.Rolls gives all.
type DiceTable struct {
	Name, Dice string
	Columns    []string
	Spans      [][2]int // the totals that each row covers

	rolls    []dicegrid.Roll // nil for a plain table, with a row on each line
	cells    []cellSpan      // line after line, from the headings on
	width    int
	labelled bool // each item of a list starts with its totals
}

// Fault is a mistake that shows in the document alone.
type Fault struct {
	Offset, Length int
	Message        string
}

// idMark stands where an id starts that must differ between documents on one page.
const idMark = "\x01"

// Write writes the HTML, calling fill at each hole. The document's own ids get the prefix.
func (d *Doc) Write(out *bytes.Buffer, prefix string, fill func(index int, hole *Hole)) {
	d.write(out, prefix, "", nil, fill)
}

// WriteWithDice is Write with a link on the dice in running text. root leads from the page to the site's root.
func (d *Doc) WriteWithDice(out *bytes.Buffer, prefix, root string, fill func(index int, hole *Hole)) {
	d.write(out, prefix, root, d.dice, fill)
}

func (d *Doc) write(out *bytes.Buffer, prefix, root string, dice []textSpan, fill func(index int, hole *Hole)) {
	at := int32(0)
	writeUpTo := func(end int32) {
		for ; len(dice) > 0 && dice[0].end <= end; dice = dice[1:] {
			writeWithPrefix(out, d.HTML[at:dice[0].start], prefix)
			writeDiceLink(out, root, d.HTML[dice[0].start:dice[0].end])
			at = dice[0].end
		}
		writeWithPrefix(out, d.HTML[at:end], prefix)
		at = end
	}
	for i := range d.Holes {
		hole := &d.Holes[i]
		writeUpTo(hole.At)
		if hole.Kind == Odds {
			out.WriteString(hole.Label)
		} else {
			fill(i, hole)
		}
	}
	writeUpTo(int32(len(d.HTML)))
}

// writeWithPrefix writes some HTML with a prefix in place of each idMark.
func writeWithPrefix(out *bytes.Buffer, html, prefix string) {
	for {
		before, after, found := strings.Cut(html, idMark)
		out.WriteString(before)
		if !found {
			return
		}
		out.WriteString(prefix)
		html = after
	}
}
