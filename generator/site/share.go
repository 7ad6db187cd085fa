package site

import (
	"cmp"
	"slices"
	"strings"

	"loremaster/generator/load"
	"loremaster/internal/samples"
	"loremaster/internal/shelf"
)

// Shares reports whether the built site is also a book that others can add.
func (s *Site) Shares() bool { return s.Config.Share == nil || *s.Config.Share }

// AsBook describes the site as a book for other sites, and lists that book's files.
func (s *Site) AsBook() (shelf.About, []shelf.File) {
	about := shelf.About{
		Format:      shelf.Format,
		Name:        shelf.NameFor(s.Config.Title),
		Title:       s.Config.Title,
		Description: s.Config.Description,
		Author:      s.Config.Author,
		Licence:     s.Config.Licence,
		Address:     s.Config.BaseURL,
		Lenient:     s.Config.Lenient() || s.Config.WrittenFor != "",
		Bundled:     s.Config.BundledBooks(),
		Retired:     map[string]string{},
	}
	about.Author = cmp.Or(about.Author, s.creditedAs("author"))
	about.Licence = cmp.Or(about.Licence, s.creditedAs("licence"))
	for _, added := range s.Shelf.Books {
		if slices.ContainsFunc(s.UsersOf(added.Folder), (*Entry).own) {
			about.Needs = append(about.Needs, shelf.Need{Name: added.Name, Title: added.Title, Address: added.Address})
		}
	}
	for _, entry := range s.Retired {
		about.Retired[entry.ID] = entry.Retirement.Reason
	}
	return about, s.withoutSamples(s.Shelf.Own)
}

// UsesTopFolder reports whether the site has or reserves any address that starts with a folder of this name.
func (s *Site) UsesTopFolder(name string) bool {
	isUnder := func(address string) bool { return strings.HasPrefix(strings.ToLower(address)+"/", name+"/") }
	// These are made only once the site has something to list there.
	later := []string{"glossary", "rulings", "house-rules", "tags"}
	return isReserved(name+"/") || slices.Contains(later, name) || slices.Contains(load.Books(), name) ||
		slices.ContainsFunc(s.Entries, func(entry *Entry) bool { return isUnder(entry.Address) }) ||
		slices.ContainsFunc(s.Assets, func(asset load.Asset) bool { return isUnder(asset.Path) })
}

// UsersOf lists the pages and records of other layers that link to an added book, or build on a record of it.
func (s *Site) UsersOf(addedBook string) []*Entry {
	return s.usersOf(func(entry *Entry) bool { return entry.addedBook() == addedBook })
}

func (s *Site) usersOf(isAmong func(*Entry) bool) (users []*Entry) {
	found := map[*Entry]bool{}
	for _, entry := range s.Entries {
		for _, user := range entry.UsedBy {
			// A link to a replaced record leads to its replacement, but needs only the original.
			found[user] = found[user] || isAmong(entry) && entry.Original == nil
		}
		found[entry] = found[entry] || slices.ContainsFunc(entry.buildsOn(), isAmong)
	}
	for _, entry := range s.Entries {
		if found[entry] && entry.Source != nil && !entry.bundled() && !isAmong(entry) && entry.Sheet == nil {
			users = append(users, entry)
		}
	}
	return users
}

// buildsOn lists the records that a record names without being among their backlinks.
func (e *Entry) buildsOn() []*Entry {
	if e.Record == nil {
		return nil
	}
	named := append([]*Entry{e.Credit}, e.About...)
	if e.Parent != nil && e.Parent.Record != nil {
		named = append(named, e.Parent)
	}
	for i := range named {
		for named[i] != nil && named[i].Original != nil {
			named[i] = named[i].Original
		}
	}
	if e.Original != nil && e.Original.ID == e.Record.Head().Replaces {
		named = append(named, e.Original)
	}
	return slices.DeleteFunc(named, func(entry *Entry) bool { return entry == nil })
}

// withoutSamples leaves out the files of samples that init wrote, unless their author has built on them.
func (s *Site) withoutSamples(files []shelf.File) []shelf.File {
	isSampleFile := func(name string) bool { return name == samples.RecordsFile || name == samples.PageFile }
	inSampleFile := func(entry *Entry) bool { return entry.Source != nil && entry.own() && isSampleFile(entry.Source.Path) }
	isAuthors := func(entry *Entry) bool {
		return inSampleFile(entry) && entry.Sheet == nil &&
			!samples.Is(entry.ID, entry.Title) && !samples.IsPage(entry.Source.Path, entry.Title)
	}
	if !slices.ContainsFunc(s.Entries, inSampleFile) || slices.ContainsFunc(s.Entries, isAuthors) || s.usersOf(inSampleFile) != nil {
		return files
	}
	return slices.DeleteFunc(slices.Clone(files), func(file shelf.File) bool { return isSampleFile(file.Path) })
}

// creditedAs gives what another program's settings say of the site's author or licence, in plain words.
func (s *Site) creditedAs(kind string) string {
	var words []string
	for _, credit := range s.Credits {
		if credit.Kind == kind || kind == "licence" && credit.Kind != "author" {
			words = append(words, credit.Text.Plain())
		}
	}
	return strings.Join(words, "; ")
}
