package view

import (
	"strconv"

	"loremaster/rules/words"
)

// Link leads to a record's page. Without an id it is only its label.
func Link(id string, label any) *Node {
	if id == "" {
		return Group(label)
	}
	return Href("r/"+id+"/", label).Set("data-record", id)
}

// Href leads to an address given from the site's root, or to an http(s) URL.
func Href(address string, label any) *Node { return El("a", label).Set("href", address) }

// Headline is the answer in a line. It comes first and is read out to screen readers.
func Headline(kids ...any) *Node { return El("p.headline", kids...) }

// Notice is something that the reader should not miss.
func Notice(kids ...any) *Node { return El("p.notice", kids...) }

// MarksPage is the address of the page that says what each mark means.
const MarksPage = "loremaster/marks/"

// Mark labels a value that is recovered, inferred, missing or a house rule, and leads to what that means.
func Mark(origin string) *Node { return mark(origin, El("a").Set("href", MarksPage+"#"+origin)) }

// PlainMark is Mark for a place that may hold no link, such as a fold's summary.
func PlainMark(origin string) *Node { return mark(origin, El("span")) }

func mark(origin string, element *Node) *Node {
	if origin == "" || origin == "source" {
		return nil
	}
	label := origin
	if origin == "house" {
		label = "house rule"
	}
	return Group(" ", element.Class("mark").Class("mark-"+origin).Add(Say(label)))
}

// ReadingMark labels words that rest on the editors' reading of an unclear source.
func ReadingMark() *Node {
	return Group(" ", El("span.mark.mark-editorial", Say(words.Phrase("partly our reading"))))
}

// Fold tucks content away behind a summary.
func Fold(summary any, kids ...any) *Node {
	return El("details.fold", El("summary", summary)).Add(kids...)
}

// Table makes a table that scrolls by itself on a narrow screen.
func Table(headings []string, rows ...*Node) *Node { return TableUnder(headings, rows...) }

// TableUnder is Table for headings that may be nodes.
func TableUnder[Heading any](headings []Heading, rows ...*Node) *Node {
	head := El("tr")
	for i, heading := range headings {
		cell := El("th", heading).Set("scope", "col")
		// A heading lines up with the figures under it.
		if len(rows) > 0 && rows[0] != nil && i < len(rows[0].Kids) && rows[0].Kids[i].hasClass("number") {
			cell.Class("number")
		}
		head.Add(cell)
	}
	return El("div.scroll", El("table", El("thead", head), El("tbody", rows))).Set("tabindex", 0)
}

// Row makes a row of a Table. A cell that is not a td or th is put in a td.
func Row(cells ...any) *Node {
	row := El("tr")
	for _, cell := range cells {
		switch value := cell.(type) {
		case int, float64:
			cell = El("td.number", value)
		case *Node:
			if value == nil || value.Tag != "td" && value.Tag != "th" {
				cell = El("td", value)
			}
		default:
			cell = El("td", value)
		}
		row.Add(cell)
	}
	return row
}

// Facts lists labelled values, given as label, value, label, value.
func Facts(pairs ...any) *Node {
	list := El("dl.facts")
	for i := 0; i+1 < len(pairs); i += 2 {
		list.Add(El("div", El("dt", pairs[i]), El("dd", pairs[i+1])))
	}
	return list
}

// Odds is a table cell with a chance from 0 to 1, as a bar and a percentage.
func Odds(chance float64) *Node {
	bar := El("svg.bar", El("rect").Set("width", 100*chance, "height", 1)).
		Set("viewBox", "0 0 100 1", "preserveAspectRatio", "none", "aria-hidden", "true")
	return El("td.odds", bar, El("span", Percent(chance)))
}

// PageOnly holds what is too much for a forum post or a terminal, which leave it out.
func PageOnly(kids ...any) *Node { return El("div.page-only", kids...) }

// Drawing is an SVG picture. Its description stands in for it in text.
func Drawing(description string, width, height float64, shapes ...any) *Node {
	viewBox := "0 0 " + text(width) + " " + text(height)
	return El("svg.drawing", shapes...).Set("viewBox", viewBox, "role", "img", "aria-label", description)
}

// QR is a QR code of a link, drawn by the HTML writer.
func QR(link string) *Node { return El("qr").Set("href", link) }

// Signed writes a modifier with its sign.
func Signed(value int) string {
	if value > 0 {
		return "+" + strconv.Itoa(value)
	}
	return strconv.Itoa(value)
}
