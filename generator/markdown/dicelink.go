package markdown

import (
	"bytes"
	"html"
	"slices"
	"strings"
	"unicode"

	"loremaster/rules/dice"
	"loremaster/rules/tool"
)

// This file finds the dice in a document's running text.
// They are kept apart from its holes, since most need nothing from the site.

// mostDiceLinks limits the dice that are linked in one text. The rest stay words.
const mostDiceLinks = 10_000

// A textSpan is a stretch of the HTML with no tag or hole in it.
type textSpan struct{ start, end int32 }

// keepsDiceAsWords reports whether an element, named in lowercase, may hold no link to roll.
func keepsDiceAsWords(element string) bool {
	switch element {
	case "a", "pre", "summary", "label", "button", "script", "style", "textarea", "select", "title", "svg",
		"h1", "h2", "h3", "h4", "h5", "h6":
		return true
	}
	return false
}

// A diceFinder reads HTML from one hole to the next.
type diceFinder struct {
	html   string
	found  []textSpan
	stated []textSpan // the rollers still to come, each of which is one expression
	inTag  bool
	// quiet counts the open elements and headings whose dice stay words.
	quiet int
	// inDiceHeadings is set from the start of a dice table to its body, where the dice are those of the table's own button.
	inDiceHeadings bool
}

// findDice returns the dice of a document, given those that its rollers state.
func findDice(d *Doc, stated []textSpan) []textSpan {
	if len(stated) == 0 && !dice.MayHold(d.HTML) {
		return nil
	}
	f := diceFinder{html: d.HTML, stated: stated}
	at := 0
	for i := range d.Holes {
		hole := &d.Holes[i]
		f.read(at, int(hole.At))
		at = int(hole.At)
		switch hole.Kind {
		case HeadingOpen:
			f.quiet++
		case HeadingEnd:
			f.quiet = max(f.quiet-1, 0)
		case DiceOpen:
			f.inDiceHeadings = strings.HasPrefix(d.HTML[at:], tableOpening+"<thead>")
		}
	}
	f.read(at, len(d.HTML))
	return slices.Clone(f.found)
}

func (f *diceFinder) read(at, end int) {
	for at < end {
		if f.inTag {
			closing := strings.IndexByte(f.html[at:end], '>')
			if closing < 0 {
				return
			}
			at += closing + 1
			f.inTag = false
			continue
		}
		opening := strings.IndexByte(f.html[at:end], '<')
		if opening < 0 {
			f.text(at, end)
			return
		}
		f.text(at, at+opening)
		at += opening + 1
		f.tag(f.html[at:end])
		f.inTag = true
	}
}

func (f *diceFinder) tag(rest string) {
	rest, closes := strings.CutPrefix(rest, "/")
	length := 0
	for length < len(rest) && rest[length] > ' ' && rest[length] != '>' && rest[length] != '<' {
		length++
	}
	switch name := strings.ToLower(rest[:length]); {
	case name == "tbody":
		f.inDiceHeadings = false
	case !keepsDiceAsWords(name):
	case closes:
		f.quiet = max(f.quiet-1, 0)
	default:
		f.quiet++
	}
}

func (f *diceFinder) text(start, end int) {
	for len(f.stated) > 0 && int(f.stated[0].end) <= end {
		roller := f.stated[0]
		f.stated = f.stated[1:]
		if int(roller.start) >= start {
			f.words(start, int(roller.start))
			f.add(int(roller.start), int(roller.end))
			start = int(roller.end)
		}
	}
	f.words(start, end)
}

var angles = strings.NewReplacer("&lt;", "<", "&gt;", ">")

// words finds the dice in text that is escaped, as that of 5d10>=8 is.
func (f *diceFinder) words(start, end int) {
	text := f.html[start:end]
	if f.quiet > 0 || f.inDiceHeadings || len(f.found) == mostDiceLinks || !dice.MayHold(text) {
		return
	}
	if strings.Contains(text, "t;") {
		text = angles.Replace(text)
	}
	done := 0
	advance := func(to int) int {
		passed := text[done:to]
		start += len(passed) + (len("&lt;")-1)*(strings.Count(passed, "<")+strings.Count(passed, ">"))
		done = to
		return start
	}
	for _, found := range dice.Find(text) {
		from := advance(found.Start)
		f.add(from, min(advance(found.End), end))
	}
}

func (f *diceFinder) add(start, end int) {
	if f.quiet == 0 && !f.inDiceHeadings && len(f.found) < mostDiceLinks && start < end {
		f.found = append(f.found, textSpan{start: int32(start), end: int32(end)})
	}
}

// writeDiceLink links some dice, which are HTML, to the page that rolls them.
func writeDiceLink(out *bytes.Buffer, root, written string) {
	expression := html.UnescapeString(written)
	if !strings.Contains(expression, "(") {
		expression = strings.ReplaceAll(expression, ",", "") // as in 1,000
	}
	expression = strings.Join(strings.FieldsFunc(expression, unicode.IsSpace), "")
	for _, part := range []string{`<a href="`, root, tool.Address("roll", tool.Query("dice", expression)), `">`, written, "</a>"} {
		out.WriteString(part)
	}
}
