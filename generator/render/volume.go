package render

import (
	"bytes"

	"loremaster/generator/site"
	"loremaster/rules/book"
)

// Volume is a whole book as one page, for printing.
type Volume struct {
	Front *site.Entry
	// Pages gives the page of paper that each anchor is on, once that is known.
	Pages map[string]int
}

// Volume writes a book as one page. No site publishes it.
func (r *Renderer) Volume(out *bytes.Buffer, volume *Volume) error {
	front := *volume.Front
	front.Template = "sheets/volume.html"
	return r.frame(out, &front, Frame{volume: volume}, rootOf(front.Address))
}

// Chapters returns every page under this one, in reading order, and then the sheets of its formations.
func (s sheetMethods) Chapters() []*View {
	chapters := pagesUnder(s.view.Entry)
	for _, formation := range s.view.All("formation") {
		sheet := s.view.Site().SheetOf(formation.Entry)
		if sheet != nil && sheet.Sheet.Formation == formation.Entry && s.inVolume(sheet) {
			chapters = append(chapters, sheet)
		}
	}
	return s.view.Each(chapters)
}

func pagesUnder(page *site.Entry) (pages []*site.Entry) {
	for _, child := range page.Children {
		if child.Answering != nil && child.Text == nil {
			continue // its answers are in the chapters
		}
		if child.MovedTo == nil || len(child.Children) > 0 { // a redirect has nothing to print
			pages = append(pages, child)
		}
		pages = append(pages, pagesUnder(child)...)
	}
	return pages
}

// RunsOn reports whether this page follows the one before it on the same paper, as one of a folder's many short notes does.
func (s sheetMethods) RunsOn() bool {
	const shortPage = 4000 // bytes of HTML
	page := s.view.Entry
	isShort := page.Text == nil || len(page.Text.HTML) < shortPage
	return s.view.Site().Config.WrittenFor != "" && isShort && len(page.Children) == 0
}

// inVolume reports whether this volume is the entry's book, or the whole site.
func (s sheetMethods) inVolume(entry *site.Entry) bool {
	return entry.Book == s.view.page.volume.Front || s.view.Address == ""
}

// PageOf is the page of paper that this entry starts on in a volume, or 0 until that is known.
func (s sheetMethods) PageOf() int { return s.view.page.volume.Pages[s.view.Anchor()] }

// Unshown returns the records of this book, of one kind, that the page has not shown so far.
func (s sheetMethods) Unshown(kind book.Kind) (unshown []*View) {
	for _, entry := range s.view.recordsOf(kind) {
		// A citable heading is in its chapter, and a formation's rule is on that formation's sheet.
		elsewhere := entry.Heading != "" || len(entry.Formations()) > 0
		if s.inVolume(entry) && !elsewhere && !s.view.page.shown[entry] {
			unshown = append(unshown, s.view.Of(entry))
		}
	}
	return unshown
}

// UnshownReference returns what is Unshown of every kind that readers look up. A formation has its sheet.
func (s sheetMethods) UnshownReference() (unshown []*View) {
	for _, kind := range s.view.Site().Book.Kinds() {
		if kind.Reference && kind.Parts == nil {
			unshown = append(unshown, s.Unshown(kind.Kind)...)
		}
	}
	return unshown
}
