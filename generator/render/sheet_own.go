package render

import (
	"bytes"
	"cmp"
	"html/template"
	"net/url"
	"slices"
	"strings"

	"loremaster/generator/output"
	"loremaster/generator/site"
	"loremaster/rules/view"
)

// This file makes the entries of a reader's own sheet, with the templates of the ready-made ones.

// ownEntry is declared for the page in scripts/sheet/entries.ts.
type ownEntry struct {
	// Key is the entry's sheetKey, which may not be the key that it was asked for by.
	Key   string `json:"key"`
	Title string `json:"title"`
	// Whole is set on an entry that is a sheet by itself, with its own head, columns and credits.
	Whole bool `json:"whole,omitempty"`
	// ProseAt, if set, is the address of the page whose prose the script puts under the entry's heading.
	ProseAt string        `json:"proseAt,omitempty"`
	HTML    template.HTML `json:"html"`
	// Styles names the extra style sheets of the answers in it.
	Styles []string `json:"styles,omitempty"`
}

// OnSheets reports whether a reader may put this entry on their own sheet.
func (s sheetMethods) OnSheets() bool { return isPrintable(s.view.Entry) }

func isPrintable(entry *site.Entry) bool {
	isCards := entry.Sheet != nil && entry.Template == "sheets/cards.html"
	return entry.Record != nil || (entry.Text != nil || entry.Sheet != nil) && entry.MovedTo == nil && !isCards
}

// AddToSheet is the link that puts this entry on the reader's own sheet.
func (s sheetMethods) AddToSheet() template.HTML { return collectText(s.writeAddToSheet) }

func (s sheetMethods) writeAddToSheet(out *bytes.Buffer) {
	key := sheetKey(s.view.Entry)
	query := strings.ReplaceAll(url.QueryEscape(key), "%2F", "/")
	write(out, `<a data-sheet-add="`, view.Escape(key), `" href="`, s.view.Root(), "sheets/?r=", query, `" rel="nofollow">`)
	write(out, view.Escape(s.view.Site().Say("Add to my sheet")), "</a>")
}

// sheetKey is what a reader's own sheet and its link know an entry by: a record's id,
// which a house version shares with its original, or else the entry's address.
func sheetKey(entry *site.Entry) string {
	entry = subjectOf(entry)
	for entry.Original != nil {
		entry = entry.Original
	}
	if entry.Record != nil {
		return entry.ID
	}
	return addressKey(entry)
}

// addressKey is in lowercase and has no comma or space, as an id is. The home page's is a slash.
func addressKey(entry *site.Entry) string { return cmp.Or(strings.ToLower(entry.URL()), "/") }

// subjectOf returns the record that a page stands for, or else the page.
func subjectOf(entry *site.Entry) *site.Entry {
	if entry.Sheet != nil && entry.Sheet.Formation != nil {
		return entry.Sheet.Formation
	}
	return cmp.Or(entry.Holds, entry)
}

// SheetParcels is how many files hold the entries for a reader's own sheet.
func (s sheetMethods) SheetParcels() int { return parcelCount(len(s.view.Site().Entries)) }

func (r *Renderer) sheetParcels() []output.File {
	byKey := map[string]*site.Entry{}
	for _, moved := range r.site.Redirects {
		if moved.MovedTo != nil && moved.MovedTo.Entry != nil && isPrintable(moved.MovedTo.Entry) {
			byKey[addressKey(moved)] = moved.MovedTo.Entry
		}
	}
	for alias, entry := range r.site.Aliases {
		byKey[alias] = entry
	}
	for _, entry := range slices.Concat(r.site.Pages, r.site.Sheets) {
		if isPrintable(entry) && (entry.Sheet == nil || entry.Sheet.Formation == nil) {
			byKey[addressKey(entry)] = entry
		}
	}
	for _, entry := range r.site.Records {
		byKey[entry.ID] = entry
	}
	return parcels("sheet", parcelCount(len(r.site.Entries)), byKey, r.ownEntry)
}

func (r *Renderer) ownEntry(entry *site.Entry) (any, error) {
	entry = subjectOf(entry).InForce()
	own := ownEntry{Key: sheetKey(entry), Title: entry.Title}
	var err error
	if r.isPlainPage(entry) {
		own.ProseAt = "./" + entry.URL()
		own.HTML, err = r.entryWithoutProse(entry)
		return own, err
	}
	state, name := r.onOwnSheet(), ownEntryTemplate
	if sheet := r.wholeSheetFor(entry); sheet != nil {
		own.Whole = true
		state.entry = sheet
		entry = sheet
		name = sheet.Template
	}
	own.HTML, err = state.showAlone(entry, name)
	own.Styles = state.styles
	return own, err
}

const ownEntryTemplate = "sheets/own-entry.html"

// ownSheet stands for the page on which the entries are shown.
var ownSheet = &site.Entry{Address: "sheets/", Sheet: &site.Sheet{}}

func (r *Renderer) onOwnSheet() *page {
	return &page{Renderer: r, entry: ownSheet, root: rootOf(ownSheet.Address)}
}

// entryShape is all that ownEntryTemplate asks of a page with no credits of its own, besides its headline.
type entryShape struct{ credit *site.Entry }

// entryWithoutProse renders a plain page's entry, which the script completes.
func (r *Renderer) entryWithoutProse(entry *site.Entry) (template.HTML, error) {
	runTemplate := func() (template.HTML, error) {
		withoutProse := *entry
		withoutProse.Text = nil
		return r.onOwnSheet().showAlone(&withoutProse, ownEntryTemplate)
	}
	if !r.usesStencils || len(entry.Credits) > 0 || len(entry.Rulings) > 0 {
		return runTemplate()
	}
	const level = 2 // as ownEntryTemplate embeds it
	headline := string(r.onOwnSheet().view(entry, level).Headline())
	around, err := r.stencilFor(entryShape{credit: entry.Credit}, func(out *bytes.Buffer) error {
		whole, err := runTemplate()
		out.WriteString(strings.Replace(string(whole), headline, blank("headline"), 1))
		return err
	})
	if err != nil {
		return "", err
	}
	return collect(func(out *bytes.Buffer) error {
		return around.write(out, func(string) error {
			out.WriteString(headline)
			return nil
		})
	})
}

// isPlainPage reports whether a page's prose is the same on a sheet as on its own page, which embeds nothing.
// That prose is not written twice, or it would double the size of a site of Markdown.
func (r *Renderer) isPlainPage(entry *site.Entry) bool {
	if entry.Record != nil || entry.Sheet != nil || entry.Template != pageTemplate || r.site.HasOwnTemplate(pageTemplate) {
		return false
	}
	return !slices.ContainsFunc(entry.Text.Targets, func(target site.Target) bool {
		return slices.Contains([]site.Use{site.Whole, site.Widget, site.Answer, site.Part}, target.Use)
	})
}

// wholeSheetFor returns the sheet that prints a formation or a sheet, or nil for anything else.
func (r *Renderer) wholeSheetFor(entry *site.Entry) *site.Entry {
	const columns = 2
	if entry.Sheet != nil {
		return entry
	}
	if entry.Kind() != "formation" {
		return nil
	}
	if sheet := r.site.SheetOf(entry); sheet != nil && sheet.Sheet.Formation == entry {
		return sheet
	}
	title := entry.Title
	if whose := entry.Whose(); len(entry.Formations()) > 0 {
		title += ", " + whose
	}
	return &site.Entry{Title: title, Template: "sheets/formation.html", Sheet: &site.Sheet{Formation: entry, Columns: columns}}
}
