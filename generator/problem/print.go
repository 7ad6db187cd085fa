package problem

import (
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Errors and warnings are capped apart, so that warnings never hide an error.
const (
	mostErrors   = 200
	mostWarnings = 50
)

// Print writes the problems in order, each with its line and a caret.
func (l List) Print(w io.Writer) { _, _ = io.WriteString(w, l.String()) }

// String is what Print writes.
func (l List) String() string { return l.upTo(mostWarnings) }

func (l List) upTo(mostWarnings int) string {
	var out strings.Builder
	errors, warnings := 0, 0
	for _, p := range l.Sorted() {
		var shown bool
		if p.Warning {
			warnings++
			shown = warnings <= mostWarnings
		} else {
			errors++
			shown = errors <= mostErrors
		}
		if shown {
			p.print(&out)
		}
	}
	if errors > mostErrors {
		fmt.Fprintf(&out, "Errors not shown: %d. check --json lists them all.\n", errors-mostErrors)
	}
	if warnings > mostWarnings {
		fmt.Fprintf(&out, "Warnings not shown: %d. check --json lists them all.\n", warnings-mostWarnings)
	}
	return out.String()
}

func (p *Problem) print(out *strings.Builder) {
	if p.Source != nil {
		out.WriteString(visible(p.Place.String()) + ": ")
	}
	if p.Warning {
		out.WriteString("warning: ")
	}
	out.WriteString(visible(p.Message))
	if p.Suggestion != "" {
		out.WriteString(`; did you mean "` + visible(p.Suggestion) + `"?`)
	}
	out.WriteByte('\n')
	p.quote(out)
	for _, note := range p.Notes {
		out.WriteString("  note: " + visible(note.Message))
		if note.Source != nil {
			out.WriteString(" (" + visible(note.Place.String()) + ")")
		}
		out.WriteByte('\n')
		note.quote(out)
	}
	out.WriteByte('\n')
}

// quote writes the place's line with a caret under it.
func (p Place) quote(out *strings.Builder) {
	if p.Source == nil || p.Source.Text == "" {
		return
	}
	before, after := p.excerpt()
	marked := columns(visible(p.marked(after)))
	before, after = visible(before), visible(after)
	line, _ := p.Position()
	fmt.Fprintf(out, "%6d | %s%s\n", line, before, after)
	fmt.Fprintf(out, "%6s | %s^%s\n", "", strings.Repeat(" ", columns(before)), strings.Repeat("~", max(marked-1, 0)))
}

// marked returns as much of the place as lies in the rest of its line.
func (p Place) marked(restOfLine string) string {
	return restOfLine[:min(max(p.Length, 0), len(restOfLine))]
}

// excerpt is split, with the far ends of a long line left off.
func (p Place) excerpt() (before, after string) {
	const reach = 100
	before, after = p.split()
	if cut := len(before) - reach; cut > 0 {
		before = "…" + strings.ToValidUTF8(before[cut:], "")
	}
	if len(after) > reach {
		after = strings.ToValidUTF8(after[:reach], "") + "…"
	}
	return before, after
}

// visible keeps a file's control characters from reaching the terminal.
func visible(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t' || r == '\n':
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return utf8.RuneError
		}
		return r
	}, text)
}

// columns is how wide a text is on a terminal.
func columns(text string) (total int) {
	for _, r := range text {
		kind := width.LookupRune(r).Kind()
		switch {
		case unicode.Is(unicode.Mn, r): // an accent sits on the letter before it
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			total += 2
		default:
			total++
		}
	}
	return total
}
