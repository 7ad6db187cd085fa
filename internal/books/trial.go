package books

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"loremaster/generator/build"
	"loremaster/generator/load"
	"loremaster/generator/lock"
	"loremaster/generator/output"
	"loremaster/generator/problem"
	"loremaster/generator/site"
	"loremaster/internal/shelf"
)

// A change puts a staged copy in the place of a book. An added book has no old copy, and a removed one no new copy.
type change struct {
	old, new *shelf.Book
	leftOut  []string
}

func (c change) folder() string { return cmp.Or(c.new, c.old).Folder }

// A state is the site as it is, or as it would be.
type state struct {
	*site.Site
	problems problem.List
}

func (s *Site) resolve(changes []change, lockText []byte) state {
	tried := map[string]string{}
	for _, c := range changes {
		tried[c.folder()] = ""
		if c.new != nil {
			tried[c.folder()] = c.new.Dir
		}
	}
	loader := load.New(s.Dir, s.Offered)
	loader.TryBooks(tried)
	builder := build.From(loader, "")
	if lockText != nil {
		builder.UseLock(lockText)
	}
	model, problems := builder.Resolve()
	return state{Site: model, problems: problems}
}

// A trial is some changes, tried on the site before any is made.
type trial struct {
	changes       []change
	before, after state
	// dying lists the locked ids that would be left with no page. retired has those, and any that only the
	// old copy knew to be retired. lock is a site.lock that says so, or nil.
	dying   []string
	retired []lock.Current
	lock    []byte
}

func (s *Site) try(before state, changes ...change) *trial {
	t := &trial{changes: changes, before: before, after: s.resolve(changes, nil)}
	hasPage := map[string]bool{}
	for _, entry := range t.after.Retired {
		hasPage[entry.ID] = true
	}
	for _, entry := range before.Retired {
		if before.Lock[entry.ID] != nil && !hasPage[entry.ID] {
			t.retire(entry.ID, entry.Retirement.Reason)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(before.Lock)) {
		if was := before.Named(id); was != nil && t.after.Named(id) == nil && !hasPage[id] {
			t.dying = append(t.dying, id)
			t.retire(id, "This site no longer carries it, as it was part of another site's book.")
		}
	}
	if t.retired != nil {
		next, _ := before.Lock.With(t.retired, time.Now().UTC().Format(time.DateOnly))
		t.lock = next.Bytes()
		t.after = s.resolve(changes, t.lock)
	}
	return t
}

func (t *trial) retire(id, reason string) {
	t.retired = append(t.retired, lock.Current{ID: id, Rev: lock.NoRev, Wording: lock.Wording{Retired: reason}})
}

// judge returns why the changes cannot be made, or nil.
func (t *trial) judge(allow Allow) error {
	var refusal *Refusal
	broken := t.newErrors()
	switch needs, clashes := t.unmetNeeds(), t.newClashes(); {
	case needs != nil:
		refusal = &Refusal{Reason: "it needs a book that this site does not have", Items: needs}
	case broken != nil && t.missingBundled() != nil:
		refusal = &Refusal{
			Reason:   "it needs bundled books that this site does not take: " + strings.Join(t.missingBundled(), ", "),
			Advice:   `In site.toml, put extends = "bundled", and list them in books if it has that line.`,
			Problems: broken[:min(len(broken), 3)],
		}
	case broken != nil:
		refusal = &Refusal{Reason: "the site would no longer build", Items: clashes, Problems: broken}
	case clashes != nil && !allow.Clashes:
		refusal = &Refusal{Reason: "its ids clash", Items: clashes, Advice: clashAdvice}
	case t.dying != nil && !allow.Retiring:
		refusal = &Refusal{
			Reason: "site.lock has these ids as published, so links to them would die",
			Items:  t.dying,
			Advice: "Give each to a record of your own as an alias, or use --retire to leave a page that says what it last said.",
		}
	default:
		return nil
	}
	return refusal
}

const clashAdvice = "Change your own id, or use --keep-both: " +
	"the record of this site, or of its earlier book, then keeps the id,\n" +
	"and the other gets its book's name in front. Of two replacements, the later book's is used."

func errorsIn(problems problem.List) problem.List {
	return slices.DeleteFunc(slices.Clone(problems), func(p *problem.Problem) bool { return p.Warning })
}

// newErrors lists the errors that the site does not have already.
func (t *trial) newErrors() (found problem.List) {
	known := map[string]bool{}
	for _, p := range errorsIn(t.before.problems) {
		known[p.Path()+p.Message] = !t.isInNewCopy(p)
	}
	for _, p := range errorsIn(t.after.problems) {
		if !known[p.Path()+p.Message] {
			found = append(found, p)
		}
	}
	return found
}

func (t *trial) isInNewCopy(p *problem.Problem) bool {
	return slices.ContainsFunc(t.changes, func(c change) bool { return p.Source != nil && p.Source.Book == c.folder() })
}

func (t *trial) newClashes() (messages []string) {
	known := map[string]bool{}
	for _, clash := range t.before.Shelf.Clashes {
		known[clash.Key] = true
	}
	for _, clash := range t.after.Shelf.Clashes {
		if !known[clash.Key] {
			messages = append(messages, clash.Message)
		}
	}
	return messages
}

func meets(book *shelf.Book, need shelf.Need) bool {
	return book.Name == need.Name || book.Folder == need.Name || need.Address != "" && book.Address == need.Address
}

func (t *trial) unmetNeeds() (needs []string) {
	for _, c := range t.changes {
		if c.new == nil {
			continue
		}
		for _, need := range c.new.Needs {
			isMet := func(book *shelf.Book) bool { return book.Folder != c.folder() && meets(book, need) }
			if !slices.ContainsFunc(t.after.Shelf.Books, isMet) {
				where := cmp.Or(need.Address, "its folder, zip or address")
				needs = append(needs, fmt.Sprintf("%s (%q): add it first, from %s", need.Name, need.Title, where))
			}
		}
	}
	return needs
}

// missingBundled lists the bundled books that a new copy was written on top of, and that the site does not take.
func (t *trial) missingBundled() (missing []string) {
	taken := t.after.Config.BundledBooks()
	for _, c := range t.changes {
		if c.new != nil {
			missing = append(missing, c.new.Bundled...)
		}
	}
	missing = slices.DeleteFunc(missing, func(name string) bool { return slices.Contains(taken, name) })
	if len(missing) == 0 {
		return nil
	}
	return missing
}

// commit makes the changes that a trial has tried.
func (s *Site) commit(ctx context.Context, t *trial) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	// The lock goes first: an id that it retires keeps its page for as long as a record has it.
	if t.lock != nil {
		if err := output.Replace(filepath.Join(s.Dir, lock.Name), t.lock); err != nil {
			return err
		}
	}
	for _, c := range t.changes {
		move, book := s.moveIn, c.new
		if c.new == nil {
			move, book = s.moveOut, c.old
		}
		if err := move(book); err != nil {
			return output.Explain(err)
		}
	}
	if t.dying != nil {
		s.say("Retired %s in site.lock.", count(len(t.dying), "id"))
	}
	return nil
}
