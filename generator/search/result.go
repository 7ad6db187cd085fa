package search

import (
	"net/url"
)

// A result is a Document, or a later section of the page that is that Document. Most results
// are such sections, so each holds only its place, and is made into a Document when it is read.
type result struct {
	*Shelf
	doc *Document
	// heading is the hole that opens the section in its page's text, or wholeDocument.
	heading int32
	// shownSize is set once it is indexed.
	shownSize int32
}

const wholeDocument = -1

func resultOf(doc *Document) result {
	return result{Shelf: doc.Shelf, doc: doc, heading: wholeDocument}
}

// anchor is "" unless the result is a section.
func (r *result) anchor() string {
	if r.heading == wholeDocument {
		return ""
	}
	return r.doc.sections.text.Holes[r.heading].Target
}

// document describes the result. Its text comes from appendText.
func (r *result) document() Document {
	if r.heading == wholeDocument {
		return *r.doc
	}
	page := r.doc
	return Document{
		Shelf:   r.Shelf,
		Title:   page.sections.text.HeadingAt(int(r.heading)),
		Address: page.Address + "#" + url.PathEscape(r.anchor()),
		Label:   page.sections.label,
		Where:   page.sections.where,
		Owner:   page.Owner,
	}
}

// appendText appends all the result's text.
func (r *result) appendText(to []byte) []byte {
	if r.heading != wholeDocument {
		section := r.doc.sections.text.Under(int(r.heading))
		return section.AppendText(to)
	}
	if r.doc.Text == "" {
		return r.doc.Section.AppendText(to)
	}
	to = append(to, r.doc.Text+"\n"...)
	withSection := r.doc.Section.AppendText(to)
	if len(withSection) == len(to) { // the section is empty, so the newline parts nothing
		return to[:len(to)-len("\n")]
	}
	return withSection
}

// effort is roughly what it takes to index the result, counted in bytes of text.
func (r *result) effort() int {
	const ofItsNames = 200
	if r.heading != wholeDocument {
		section := r.doc.sections.text.Under(int(r.heading))
		return ofItsNames + section.Size()
	}
	return ofItsNames + len(r.doc.Text) + r.doc.Section.Size()
}
