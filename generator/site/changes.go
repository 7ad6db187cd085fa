package site

import (
	"cmp"
	"slices"
	"strings"

	"loremaster/generator/lock"
	"loremaster/internal/samples"
)

// Change is one thing that happened to a record after the site was first locked.
type Change struct {
	Entry *Entry // the record, or the page of a retired id
	// What is "added", "changed", "renamed" or "retired".
	What string
	// From is the former id of a renamed record.
	From string
	// Edition and Date are those of the lock. A change not locked yet has neither.
	Edition int
	Date    string
	// Rev is the revision that the lock recorded.
	Rev string
	// Before and After are the wordings either side of a change.
	Before, After lock.Wording
}

// Changes returns what the lock has seen happen, and what it would see now, newest first.
func (s *Site) Changes() (changes []Change) {
	retired := map[string]*Entry{}
	for _, entry := range s.Retired {
		retired[entry.ID] = entry
	}
	for id, revisions := range s.Lock {
		if entry := cmp.Or(s.Named(id), retired[id]); entry != nil {
			changes = append(changes, s.lockedChanges(id, entry, revisions)...)
		}
	}
	for _, entry := range s.Records {
		switch last := s.lastWords(entry); {
		case s.Lock == nil, samples.Is(entry.ID, entry.Title):
		case last == nil:
			changes = append(changes, Change{Entry: entry, What: "added"})
		case last.Rev != entry.revision:
			changes = append(changes, Change{Entry: entry, What: "changed", Before: last.Wording(), After: entry.Wording()})
		}
	}
	slices.SortFunc(changes, newestFirst)
	return changes
}

func newestFirst(a, b Change) int {
	const notLockedYet = 1 << 30
	return cmp.Or(
		cmp.Compare(cmp.Or(b.Edition, notLockedYet), cmp.Or(a.Edition, notLockedYet)),
		strings.Compare(a.Entry.ID, b.Entry.ID),
		strings.Compare(a.What+a.From, b.What+b.From),
		strings.Compare(a.Date+a.Rev, b.Date+b.Rev),
	)
}

// lastWords returns a record's last locked wording, under a former id if it has none of its own.
func (s *Site) lastWords(entry *Entry) *lock.Revision {
	return cmp.Or(s.Lock.LastWords(entry.ID), s.formerWords(entry))
}

// formerWords returns the wording that a record took over from, by replacing it or under an alias.
func (s *Site) formerWords(entry *Entry) *lock.Revision {
	if entry.Record != nil {
		for _, alias := range entry.Record.Head().Aliases {
			if last := s.Lock.LastWords(alias); last != nil && s.Aliases[alias] == entry {
				return last
			}
		}
	}
	if entry.Original != nil {
		return s.Lock.LastWords(entry.Original.ID)
	}
	return nil
}

func (s *Site) lockedChanges(id string, entry *Entry, revisions []*lock.Revision) (changes []Change) {
	var before *lock.Revision
	if id == entry.ID {
		before = s.formerWords(entry)
	}
	for _, revision := range revisions {
		change := Change{Entry: entry, Edition: revision.Edition, Date: revision.Date, Rev: revision.Rev}
		switch {
		case revision.Edition == 1:
		case revision.Rev == lock.NoRev && revision.Wording().Retired != "":
			change.What = "retired"
		case revision.Rev == lock.NoRev && before != nil:
			change.What, change.From = "renamed", id
		case revision.Rev == lock.NoRev:
		case before == nil:
			change.What = "added"
		case before.Rev != revision.Rev:
			change.What, change.Before, change.After = "changed", before.Wording(), revision.Wording()
		}
		if change.What != "" {
			changes = append(changes, change)
		}
		if revision.Rev != lock.NoRev {
			before = revision
		}
	}
	return changes
}
