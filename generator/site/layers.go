package site

import (
	"cmp"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	"loremaster/generator/problem"
	"loremaster/internal/samples"
	"loremaster/internal/shelf"
	"loremaster/rules/book"
)

// A site's layers are the bundled books, each book that it has added, and its own files. This file says
// which layer an entry is of, and what happens where an added book meets another layer.

// layer is the same for two entries of one layer. A generated page counts as the site's own.
func (e *Entry) layer() string { return e.Source.Layer() }

func (e *Entry) own() bool { return e.Source.Own() }

func (e *Entry) bundled() bool { return e.Source != nil && e.Source.Bundled }

// addedBook names the added book that the entry comes from, or is "".
func (e *Entry) addedBook() string {
	if e.Source == nil {
		return ""
	}
	return e.Source.Book
}

// beneath reports whether another entry builds on the layer of this one, and so is the one to mend.
func (e *Entry) beneath(other *Entry) bool {
	return !e.own() && other.own() || e.bundled() && !other.bundled()
}

// uses starts a sentence about the entry's layer.
func (e *Entry) uses() string {
	switch {
	case e.bundled():
		return "the bundled books use"
	case e.own():
		return "this site uses"
	}
	return "the book " + e.addedBook() + " uses"
}

// allowsHTML reports whether an entry may hold raw HTML and links that run scripts. An added book never may.
func (s *resolution) allowsHTML(entry *Entry) bool {
	return s.Config.AllowHTML && entry.addedBook() == ""
}

// bases lists the folders in which to seek the file of a link, given those that a site's own text would use.
// The links of an added book lead within that book first, and then to what it builds on.
func (t *Text) bases(folders []string) []string {
	name := t.Owner.addedBook()
	if name == "" {
		return folders
	}
	var inBook, inSite []string
	for _, folder := range folders {
		within := strings.TrimPrefix(folder+"/", name+"/")
		inBook = append(inBook, path.Join(name, within))
		inSite = append(inSite, path.Join(".", within))
	}
	return append(inBook, inSite...)
}

// startsInBook is startsOf for a link in an added book.
func (t *Text) startsInBook(file string) []string {
	folders := []string{"."}
	switch {
	case strings.HasPrefix(file, "/"):
	case t.Owner.Record != nil:
		folders = []string{t.folder, "."}
	default:
		folders = []string{t.folder, path.Dir(t.Owner.File()), "."}
	}
	return t.bases(folders)
}

// inItsBook keeps an address that a page of an added book asks for under that book's folder.
func (e *Entry) inItsBook(address string) string {
	if e.addedBook() == "" {
		return address
	}
	within := e.addedBook() + path.Join("/", address)
	if strings.HasSuffix(address, "/") {
		return strings.TrimSuffix(within, "/") + "/"
	}
	return within
}

// folderOf is the folder under content/ from which the relative links of a record lead.
func folderOf(entry *Entry) string {
	folder := entry.Record.Head().Book
	if parts := strings.Split(entry.Source.Path, "/"); entry.addedBook() != "" && len(parts) > 3 {
		return path.Join(folder, parts[2])
	}
	return folder
}

// shelveBooks gives each added book a front page, and a record that credits it.
func (s *resolution) shelveBooks() {
	s.Shelf, s.credits, s.displaced = s.files.Shelf, map[string]*Entry{}, map[string][]*Entry{}
	for _, added := range s.Shelf.Books {
		label := &problem.Source{Path: path.Join(shelf.LabelName, added.Folder), Book: added.Folder}
		s.addFrontPage(added, label)
		meta := book.Meta{ID: added.Folder + "-book", Name: added.Title, Book: added.Folder}
		credit := &Entry{
			Record:      &book.Source{Meta: meta, By: added.Author, URL: added.Address, Licence: added.Licence},
			Description: added.Description,
			Source:      label,
			place:       func(string, int) problem.Place { return problem.Place{Source: label} },
		}
		s.credits[added.Folder] = credit
	}
}

// addCredits comes after all other records, so that a credit takes no id from one.
func (s *resolution) addCredits() {
	for _, added := range s.Shelf.Books {
		credit := s.credits[added.Folder]
		meta := credit.Record.Head()
		meta.ID = s.freeID(meta.ID)
		s.addRecord(credit)
	}
}

func (s *resolution) freeID(wanted string) string {
	id := wanted
	for n := 2; s.byID[id] != nil; n++ {
		id = fmt.Sprintf("%s-%d", wanted, n)
	}
	return id
}

func (s *resolution) addFrontPage(added *shelf.Book, label *problem.Source) {
	address := added.Folder + "/"
	front := s.byAddress[address]
	if front == nil {
		front = s.folder(address)
		s.adopt(front)
	}
	for _, page := range s.Pages {
		if page.Source == nil && strings.HasPrefix(page.Address, address) {
			page.Source = label // a folder that has no page of its own
		}
	}
	if front.addedBook() == added.Folder {
		front.Title = added.Title
		front.Description = cmp.Or(front.Description, added.Description)
	}
	if front.Book == nil {
		front.Book, front.Label = front, "Book"
		s.Books = append(s.Books, front)
	}
}

// creditOf returns the record that credits the added book that an entry comes from, or nil.
func (s *resolution) creditOf(entry *Entry) *Entry {
	if credit := s.credits[entry.addedBook()]; credit != entry {
		return credit
	}
	return nil
}

// makeRoom settles an id that an added book shares with the site or with another book. The site's own record keeps
// it, or else that of the earlier book. It reports whether to add the second record.
func (s *resolution) makeRoom(first, second *Entry) bool {
	keeper, loser := first, second
	if second.own() {
		keeper, loser = second, first
	}
	id := keeper.ID
	switch {
	case isRepeat(keeper, loser):
		s.Records = slices.DeleteFunc(s.Records, func(entry *Entry) bool { return entry == loser })
	case loser.Declaration() != nil:
		s.problems.Add(keeper.Place("id"), "%s the id %q too, for a kind that is not the same as this", loser.uses(), id).
			Note(loser.Place("id"), "its kind is here")
		return false
	default:
		s.move(loser, keeper)
	}
	if loser == first {
		s.byID[id] = s.shadowed[id]
	}
	return keeper == second || loser.ID != id
}

// isRepeat reports whether one record will do for two: the same sample, or the same declaration of a kind.
func isRepeat(a, b *Entry) bool {
	if a.Declaration() != nil && b.Declaration() != nil {
		return reflect.DeepEqual(a.Declaration().Fields, b.Declaration().Fields)
	}
	return samples.Is(a.ID, a.Title) && samples.Is(b.ID, b.Title)
}

// move gives a record of an added book a new id. That book's own references follow it.
func (s *resolution) move(entry, keeper *Entry) {
	id, meta := entry.ID, entry.Record.Head()
	entry.ID = s.freeID(entry.addedBook() + "-" + id)
	entry.slot, meta.ID, meta.House = entry.ID, entry.ID, ""
	if s.byID[id] == entry {
		s.byID[entry.ID] = entry
	}
	s.displaced[id] = append(s.displaced[id], entry)
	if keeper.Record.Head().Replaces == id {
		return
	}
	s.noteClash(id, entry, keeper, "the id %q is both %s and %s")
	s.problems.Warn(keeper.Place("id"), "%s the id %q too; this record has the page, and that one is now at %q",
		entry.uses(), id, entry.ID).Note(entry.Place("id"), "that one is here")
}

func whereIs(entry *Entry) string {
	return fmt.Sprintf("%q in %s", entry.Title, entry.Place("id").Path())
}

// noteClash notes something that two layers both want, so that add and update can stop at it.
// The format takes the id and the two records.
func (s *resolution) noteClash(id string, a, b *Entry, format string) {
	clash := shelf.Clash{Key: id + " " + a.layer() + " " + b.layer(), Message: fmt.Sprintf(format, id, whereIs(a), whereIs(b))}
	if !a.bundled() && !b.bundled() {
		s.Shelf.Clashes = append(s.Shelf.Clashes, clash)
	}
}

// forgives reports whether the links of a text may be written as other programs have them.
func (s *resolution) forgives(text *Text) bool {
	return s.forgiving() || s.files.Shelf.IsLenient(text.Owner.addedBook())
}

// inLenientBook reports whether a problem is one that an added book's author has chosen to live with.
func (s *resolution) inLenientBook(p *problem.Problem) bool {
	return p.Source != nil && s.files.Shelf.IsLenient(p.Source.Book)
}

// retiredByBook returns the reason that an added book gives for an id that it has retired, or "".
func (s *resolution) retiredByBook(id string) string {
	for _, added := range s.Shelf.Books {
		if reason := added.Retired[id]; reason != "" {
			return reason
		}
	}
	return ""
}
