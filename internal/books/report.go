package books

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"loremaster/generator/lock"
	"loremaster/generator/site"
	"loremaster/internal/shelf"
	"loremaster/rules/view"
)

// recordsOf returns the records that a book's author wrote, by id.
func recordsOf(now state, folder string) map[string]*site.Entry {
	records := map[string]*site.Entry{}
	for _, entry := range now.Records {
		if entry.Source.Book == folder && !strings.HasPrefix(entry.Source.Path, shelf.LabelName) {
			records[entry.ID] = entry
		}
	}
	return records
}

func (s *Site) reportAdded(t *trial, c change) {
	book := c.new
	records := recordsOf(t.after, book.Folder)
	pages := 0
	for _, page := range t.after.Pages {
		if page.Text != nil && page.Source.Book == book.Folder {
			pages++
		}
	}
	s.say("Added %q as %s/%s: %s and %s, at %s/ in your site.",
		book.Title, shelf.Folder, book.Folder, count(len(records), "record"), count(pages, "page"), book.Folder)
	if book.Author != "" {
		s.say("Author: %s", book.Author)
	}
	if book.Licence != "" {
		s.say("Licence: %s", book.Licence)
	}
	for _, id := range slices.Sorted(maps.Keys(records)) {
		entry := records[id]
		if entry.Original != nil && entry.Original.Source.Book != book.Folder {
			s.say("%s takes the place of %s.", describe(entry), describe(entry.Original))
		}
		if ours := replacementOf(entry); ours != nil {
			s.say("%s is used in place of its %s.", describe(ours), describe(entry))
		}
	}
	s.warnOf(t, c)
}

// replacementOf returns the record of another layer that takes the place of a book's, or nil.
func replacementOf(entry *site.Entry) *site.Entry {
	if inForce := entry.InForce(); inForce.Source.Book != entry.Source.Book {
		return inForce
	}
	return nil
}

func (s *Site) warnOf(t *trial, c change) {
	if c.leftOut != nil {
		s.Warn(printable("a book is only data, so these files were left out: " + strings.Join(firstFew(c.leftOut), ", ")))
	}
	for _, clash := range firstFew(t.newClashes()) {
		s.Warn(printable(clash))
	}
}

func (s *Site) reportUpdated(t *trial, c change) {
	before, after := recordsOf(t.before, c.folder()), recordsOf(t.after, c.folder())
	lines := slices.Concat(creditChanges(c), recordChanges(before, after, t.after), fileChanges(c))
	if len(lines) == 0 {
		s.say("Updated %s: no rule or page has changed.", c.folder())
	} else {
		s.say("Updated %s:\n  %s", c.folder(), strings.Join(lines, "\n  "))
	}
	for _, id := range slices.Sorted(maps.Keys(after)) {
		now := after[id]
		was := formerly(now, before)
		if ours := replacementOf(now); ours != nil && was != nil && !sameWording(was, now) {
			const replaced = "%s has changed, but %s in %s replaces it, so your site does not follow; compare the two at r/%s/"
			s.Warn(printable(fmt.Sprintf(replaced, id, ours.ID, ours.Place("").Path(), id)))
		}
	}
	s.warnOf(t, c)
}

func creditChanges(c change) (lines []string) {
	compare := func(what, was, now string) {
		if was != now {
			lines = append(lines, fmt.Sprintf("changed  its %s, from %q to %q", what, was, now))
		}
	}
	compare("source", c.old.Source, c.new.Source)
	compare("title", c.old.Title, c.new.Title)
	compare("author", c.old.Author, c.new.Author)
	compare("licence", c.old.Licence, c.new.Licence)
	return lines
}

// formerly finds what a record was before, under its id or else under one of its aliases.
func formerly(entry *site.Entry, before map[string]*site.Entry) *site.Entry {
	for _, id := range append([]string{entry.ID}, entry.Record.Head().Aliases...) {
		if was := before[id]; was != nil && (entry.Original == nil || id != entry.Original.ID) {
			return was
		}
	}
	return nil
}

func sameWording(a, b *site.Entry) bool {
	was, now := a.Wording(), b.Wording()
	was.Original, now.Original = "", ""
	return reflect.DeepEqual(was, now) && a.Record.Head().Rev == b.Record.Head().Rev
}

func recordChanges(before, after map[string]*site.Entry, now state) (lines []string) {
	gone := maps.Clone(before)
	for _, id := range slices.Sorted(maps.Keys(after)) {
		entry := after[id]
		was := formerly(entry, before)
		if was == nil {
			lines = append(lines, "added    "+describe(entry))
			continue
		}
		delete(gone, was.ID)
		if was.ID != id {
			lines = append(lines, fmt.Sprintf("renamed  %s to %s", was.ID, describe(entry)))
		}
		if !sameWording(was, entry) {
			lines = append(lines, "changed  "+describe(entry))
			lines = append(lines, linesOf(lock.Difference(was.Wording(), entry.Wording()))...)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(gone)) {
		lines = append(lines, whatBecameOf(gone[id], now))
	}
	return lines
}

func whatBecameOf(was *site.Entry, now state) string {
	if heir := now.Aliases[was.ID]; heir != nil {
		return fmt.Sprintf("merged   %s into %s", describe(was), heir.ID)
	}
	if i := slices.IndexFunc(now.Retired, func(entry *site.Entry) bool { return entry.ID == was.ID }); i >= 0 {
		return fmt.Sprintf("retired  %s: %s", describe(was), now.Retired[i].Retirement.Reason)
	}
	return "removed  " + describe(was)
}

// fileChanges lists the pages and pictures that have changed. Records are listed one by one instead.
func fileChanges(c change) (lines []string) {
	all := map[string]string{}
	maps.Copy(all, c.old.Files)
	maps.Copy(all, c.new.Files)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		switch was, now := c.old.Files[name], c.new.Files[name]; {
		case was == now || !strings.HasPrefix(name, "content/"):
		case was == "":
			lines = append(lines, "added    "+name)
		case now == "":
			lines = append(lines, "removed  "+name)
		default:
			lines = append(lines, "changed  "+name)
		}
	}
	return lines
}

// linesOf writes a difference for a terminal, with [-what went-] and {+what came+} marked as Git does.
func linesOf(node *view.Node) (lines []string) {
	const indent = "           "
	switch node.Tag {
	case "thead":
		return nil
	case "p", "li", "tr":
		return []string{indent + strings.Join(strings.Fields(marked(node)), " ")}
	}
	for _, kid := range node.Kids {
		lines = append(lines, linesOf(kid)...)
	}
	return lines
}

func marked(node *view.Node) string {
	var text strings.Builder
	text.WriteString(node.Text)
	for _, kid := range node.Kids {
		text.WriteString(marked(kid))
	}
	switch node.Tag {
	case "del":
		return "[-" + text.String() + "-]"
	case "ins":
		return "{+" + text.String() + "+}"
	case "td", "th":
		return text.String() + " "
	}
	return text.String()
}
