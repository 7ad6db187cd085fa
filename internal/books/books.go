// Package books adds, updates and removes the books that a site takes from other sites.
//
// Each command fetches into memory, writes a hidden copy, resolves the site as it would be with that copy,
// and only then moves the copy into its place. Package shelf describes the files.
package books

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"loremaster/generator/games"
	"loremaster/generator/problem"
	"loremaster/generator/site"
	"loremaster/internal/shelf"
	"loremaster/rules/names"
)

// Site is the site whose books are to change.
type Site struct {
	Dir     string
	Offered games.Set
	// Out is told what was done, and Warn what its keeper should look at.
	Out  io.Writer
	Warn func(message string)
	// Downloading is called as a download starts. Its total is 0 while that is not known.
	Downloading func() (progress func(bytes, total int64), done func())
	// TimeLimit is for the whole download of one book. The default is UsualTimeLimit.
	TimeLimit time.Duration

	patience time.Duration // in place of usualPatience
}

// Allow lists what would otherwise stop a command.
type Allow struct {
	Clashes, Retiring, LosingEdits bool
}

// Refusal says why a command changed nothing.
type Refusal struct {
	Reason string
	Items  []string
	Advice string
	// Problems is for the caller to print before the message.
	Problems problem.List
}

func (r *Refusal) Error() string {
	lines := []string{r.Reason}
	if len(r.Items) > 0 {
		lines[0] += ":"
	}
	for _, item := range firstFew(r.Items) {
		lines = append(lines, "  "+item)
	}
	if r.Advice != "" {
		lines = append(lines, r.Advice)
	}
	return printable(strings.Join(lines, "\n"))
}

func firstFew(items []string) []string {
	const most = 30
	if len(items) <= most {
		return items
	}
	return append(slices.Clone(items[:most]), fmt.Sprintf("and %d more", len(items)-most))
}

// printable keeps a book's words from giving orders to a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' {
			return ' '
		}
		return r
	}, text)
}

func (s *Site) say(format string, args ...any) {
	_, _ = fmt.Fprintln(s.Out, printable(fmt.Sprintf(format, args...)))
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Add copies the book at a source into the site. The name of its folder is made from its title unless one is given.
func (s *Site) Add(ctx context.Context, source, name string, allow Allow) error {
	if err := s.add(ctx, source, name, allow); err != nil {
		return fmt.Errorf("cannot add %s: %w", withoutPassword(source), err)
	}
	return nil
}

func (s *Site) add(ctx context.Context, source, name string, allow Allow) error {
	if name != "" && !shelf.IsName(name) {
		return fmt.Errorf("a book's name is at most %d lowercase letters, digits and hyphens, as in --name %s",
			shelf.MaxNameLength, shelf.NameFor(name))
	}
	book := &shelf.Book{Source: s.remembered(source), Order: 1}
	p, err := s.fetch(ctx, book.Source)
	if err != nil {
		return err
	}
	release, err := s.claim()
	if err != nil {
		return err
	}
	defer release()
	book.About = p.about
	book.Files, book.Checksum = p.sums()
	for _, other := range s.list() {
		book.Order = max(book.Order, other.Order+1)
		if err := checkDiffers(book, other, name); err != nil {
			return err
		}
	}
	before := s.resolve(nil, nil)
	if book.Folder, err = s.chooseFolder(before, book, name); err != nil {
		return err
	}
	if err := s.stage(ctx, book, p); err != nil {
		return err
	}
	t := s.try(before, change{new: book, leftOut: p.leftOut})
	if err := t.judge(allow); err != nil {
		return err
	}
	if err := s.commit(ctx, t); err != nil {
		return err
	}
	s.reportAdded(t, t.changes[0])
	return nil
}

func (s *Site) list() []*shelf.Book { return shelf.List(realPath(s.Dir)) }

// checkDiffers refuses a book that the site has already.
func checkDiffers(book, other *shelf.Book, name string) error {
	switch {
	case other.Source == book.Source || other.Checksum == book.Checksum:
		return fmt.Errorf("this site has that book already, as %s; loremaster update takes it afresh", other.Folder)
	case other.Name == book.Name && name == "":
		return &Refusal{
			Reason: fmt.Sprintf("this site has a book called %s already, from %s", other.Folder, other.Source),
			Advice: fmt.Sprintf("If this is another book, give it a name with --name. If it has moved: loremaster update %s --from SOURCE",
				other.Folder),
		}
	}
	return nil
}

// chooseFolder finds a name for the book that no folder in books/ has, and no address in the site.
func (s *Site) chooseFolder(now state, book *shelf.Book, given string) (string, error) {
	isFree := func(name string) bool {
		_, err := os.Lstat(filepath.Join(s.shelfDir(), name))
		return err != nil && !now.UsesTopFolder(name)
	}
	switch {
	case given != "" && isFree(given):
		return given, nil
	case given == "" && isFree(book.Name):
		return book.Name, nil
	case given == "" && isFree(book.Name+"-book") && shelf.IsName(book.Name+"-book"):
		return book.Name + "-book", nil
	}
	return "", fmt.Errorf("this site has a folder or a page called %s already; give the book another name with --name",
		cmp.Or(given, book.Name))
}

// find returns the book that the site has under a name.
func (s *Site) find(typed string) (*shelf.Book, error) {
	name := strings.TrimPrefix(strings.Trim(filepath.ToSlash(typed), "/"), shelf.Folder+"/")
	var folders []string
	books := s.list()
	for _, book := range books {
		folders = append(folders, book.Folder)
	}
	byTitle := slices.IndexFunc(books, func(book *shelf.Book) bool { return names.Fold(book.Title) == names.Fold(typed) })
	switch i := slices.Index(folders, name); {
	case i >= 0:
		return books[i], nil
	case byTitle >= 0 && typed != "":
		return books[byTitle], nil
	case len(books) == 0:
		return nil, errors.New("this site has added no books")
	}
	return nil, fmt.Errorf("this site has no book %q; it has %s", typed, strings.Join(folders, ", "))
}

// Remove deletes a book, unless something depends on it.
func (s *Site) Remove(ctx context.Context, name string, allow Allow) error {
	if err := s.remove(ctx, name, allow); err != nil {
		return fmt.Errorf("cannot remove %s: %w", name, err)
	}
	return nil
}

func (s *Site) remove(ctx context.Context, name string, allow Allow) error {
	if _, err := s.find(name); err != nil {
		return err
	}
	release, err := s.claim()
	if err != nil {
		return err
	}
	defer release()
	book, err := s.find(name) // claim may have put it back in its place
	if err != nil {
		return err
	}
	t := s.try(s.resolve(nil, nil), change{old: book})
	if users := dependents(t.before, book); users != nil {
		return &Refusal{Reason: "these depend on it", Items: users, Problems: t.newErrors()}
	}
	if err := checkEdits(book, allow); err != nil {
		return err
	}
	if err := t.judge(allow); err != nil {
		return err
	}
	if err := s.commit(ctx, t); err != nil {
		return err
	}
	s.say("Removed %s.", book.Folder)
	return nil
}

func dependents(now state, book *shelf.Book) (users []string) {
	for _, other := range now.Shelf.Books {
		if other.Folder != book.Folder && slices.ContainsFunc(other.Needs, func(need shelf.Need) bool { return meets(book, need) }) {
			users = append(users, fmt.Sprintf("the book %s (%q)", other.Folder, other.Title))
		}
	}
	for _, user := range now.UsersOf(book.Folder) {
		users = append(users, fmt.Sprintf("%s in %s", describe(user), user.Place("").Path()))
	}
	return users
}

func describe(entry *site.Entry) string {
	if entry.ID == "" {
		return fmt.Sprintf("the page %q", entry.Title)
	}
	return fmt.Sprintf("%s (%s)", entry.ID, entry.Title)
}

func checkEdits(book *shelf.Book, allow Allow) error {
	if allow.LosingEdits {
		return nil
	}
	if book.Damage != nil {
		return &Refusal{
			Reason: fmt.Sprintf("its %s cannot be read, so any local edits cannot be told: %s", shelf.LabelName, book.Damage),
			Advice: "Use --discard-edits to go on all the same.",
		}
	}
	edits, err := editsOf(book)
	if err != nil || edits == nil {
		return err
	}
	return &Refusal{
		Reason: "local edits to the book would be lost",
		Items:  edits,
		Advice: "Keep a change as a record of your own (loremaster replace ID), then use --discard-edits.",
	}
}

func withoutPassword(source string) string {
	if address, err := url.Parse(source); err == nil && address.User != nil {
		return address.Redacted()
	}
	return source
}
