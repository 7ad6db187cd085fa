package books

import (
	"context"
	"errors"
	"fmt"

	"loremaster/internal/shelf"
)

// Update takes one book afresh, or all if name is "". from, if set, is where that book now comes from.
// It returns an error for each book that is left as it was.
func (s *Site) Update(ctx context.Context, name, from string, allow Allow) []error {
	if name == "" && len(s.list()) == 0 {
		s.say("This site has added no books.")
		return nil
	}
	release, err := s.claim()
	if err != nil {
		return []error{err}
	}
	defer release()
	books := s.list()
	if name != "" {
		book, err := s.find(name)
		if err != nil {
			return []error{err}
		}
		books = []*shelf.Book{book}
	}
	var changes []change
	var failures []error
	for _, book := range books {
		switch c, err := s.prepare(ctx, book, from, allow); {
		case err != nil:
			failures = append(failures, leftAsItWas(book.Folder, err))
		case c == nil:
			s.say("%s is up to date.", book.Folder)
		default:
			changes = append(changes, *c)
		}
	}
	return append(failures, s.apply(ctx, changes, allow)...)
}

func leftAsItWas(folder string, err error) error {
	return fmt.Errorf("cannot update %s, so it is left as it was: %w", folder, err)
}

// prepare fetches a book and stages it. The change is nil if there is nothing new.
func (s *Site) prepare(ctx context.Context, old *shelf.Book, from string, allow Allow) (*change, error) {
	book := &shelf.Book{Source: old.Source, Order: old.Order, Folder: old.Folder}
	if from != "" {
		book.Source = s.remembered(from)
	}
	if book.Source == "" {
		return nil, errors.New("its " + shelf.LabelName + " is damaged; name the book and its source, with --from")
	}
	p, err := s.fetch(ctx, book.Source)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", withoutPassword(book.Source), err)
	}
	book.About = p.about
	book.Files, book.Checksum = p.sums()
	edited := checkEdits(old, Allow{})
	switch {
	case edited != nil && !allow.LosingEdits:
		return nil, edited
	case edited == nil && book.Checksum == old.Checksum && book.Source == old.Source:
		return nil, nil
	}
	return &change{old: old, new: book, leftOut: p.leftOut}, s.stage(ctx, book, p)
}

// apply makes all the changes at once, since one book may follow another's. Failing that, it makes each that it can.
func (s *Site) apply(ctx context.Context, changes []change, allow Allow) (failures []error) {
	if len(changes) == 0 {
		return nil
	}
	t := s.try(s.resolve(nil, nil), changes...)
	err := t.judge(allow)
	if err != nil && len(changes) > 1 {
		for _, c := range changes {
			failures = append(failures, s.apply(ctx, []change{c}, allow)...)
		}
		return failures
	}
	if err == nil {
		err = s.commit(ctx, t)
	}
	for _, c := range changes {
		if c.new.Dir == s.homeOf(c.new) {
			s.reportUpdated(t, c)
		} else {
			failures = append(failures, leftAsItWas(c.folder(), err))
		}
	}
	return failures
}
