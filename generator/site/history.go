package site

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"loremaster/generator/lock"
	"loremaster/generator/problem"
	"loremaster/internal/samples"
	"loremaster/rules/book"
	"loremaster/rules/table"
)

// Retirement is why an id is gone, with what it last said.
type Retirement struct {
	Reason string
	Last   lock.Wording
}

// Revision is the hash of the wording and values in force, which a cited link carries.
func (e *Entry) Revision() string {
	return e.InForce().revision
}

// Wording is the record as the lock keeps it.
func (e *Entry) Wording() lock.Wording {
	meta := e.Record.Head()
	wording := lock.Wording{Kind: string(e.Kind()), Name: meta.Name, Text: e.prose}
	if e.Original != nil {
		wording.Original = e.Original.revision
	}
	t, isTable := e.Record.(*book.Table)
	eachValue(e.Record, func(key []byte, value string) {
		if !isTable || !strings.HasPrefix(string(key), "rows.") && string(key) != "dice" {
			wording.Values = append(wording.Values, string(key)+" = "+value)
		}
	})
	if isTable {
		wording.Dice, wording.Rows = t.Dice, lockedRows(t)
	}
	return wording
}

func lockedRows(t *book.Table) []lock.Row {
	rows := make([]lock.Row, len(t.Rows))
	for i := range rows {
		rows[i].Text = table.Text(t, &t.Rows[i], -1)
	}
	if t.Rolls() {
		ways, _ := table.Ways(t, 0)
		for i := range rows {
			rows[i].Roll, rows[i].Ways = table.Label(t, &t.Rows[i]), ways[i]
		}
	}
	return rows
}

// Published returns every id that the site has a page for, as the lock keeps it.
// Samples are left out, since they are there to be deleted.
func (s *Site) Published() (ids []lock.Current) {
	for _, entry := range s.Records {
		if samples.Is(entry.ID, entry.Title) {
			continue
		}
		ids = append(ids, lock.Current{ID: entry.ID, Rev: entry.revision, Wording: entry.Wording()})
	}
	for alias, entry := range s.Aliases {
		ids = append(ids, lock.Current{ID: alias, Rev: lock.NoRev, Wording: lock.Wording{Alias: entry.ID}})
	}
	for _, entry := range s.Retired {
		ids = append(ids, lock.Current{ID: entry.ID, Rev: lock.NoRev, Wording: lock.Wording{Retired: entry.Retirement.Reason}})
	}
	return ids
}

// readLocks reads the site's own lock, and returns that of the bundled books under it.
func (s *resolution) readLocks(earlier, now parsedLocks) (inherited lock.Lock, places map[string]problem.Place) {
	for _, source := range s.files.Locks {
		read, known := earlier[source]
		if !known {
			read.lock, read.places, read.problems = lock.Parse(source)
		}
		now[source] = read
		s.problems = append(s.problems, read.problems...)
		if read.problems.Failed() {
			continue
		}
		if source.Bundled && s.files.Dir != "" {
			inherited = read.lock
		} else {
			s.Lock, places = read.lock, read.places
		}
	}
	return inherited, places
}

type parsedLocks map[*problem.Source]parsedLock

type parsedLock struct {
	lock     lock.Lock
	places   map[string]problem.Place
	problems problem.List
}

// retire gives each id that is gone its page, and refuses a site that would let a link die.
func (s *resolution) retire(inherited lock.Lock, places map[string]problem.Place) {
	for _, id := range slices.Sorted(maps.Keys(s.Config.Retired)) {
		switch at := s.Config.Place("retired." + id); {
		case s.Named(id) != nil:
			s.problems.Add(at, "%q is retired here, but %s still has it; remove one of the two", id, s.Named(id).Source.Path)
		case strings.TrimSpace(s.Config.Retired[id]) == "":
			s.problems.Add(at, "give the reason why %q is retired; its page shows it", id)
		case s.Lock != nil && s.Lock[id] == nil && inherited[id] == nil:
			s.problems.Add(at, "%q was never published, so there is nothing to retire", id).
				Suggest(s.hint(id, func() []string { return slices.Collect(maps.Keys(s.Lock)) }))
		}
	}
	all := lock.Lock{}
	maps.Copy(all, inherited)
	maps.Copy(all, s.Lock)
	for _, id := range slices.Sorted(maps.Keys(all)) {
		if s.Named(id) != nil {
			continue
		}
		reason := cmp.Or(s.Config.Retired[id], all.Latest(id).Wording().Retired)
		if theirs := inherited.Latest(id); reason == "" && theirs != nil && s.Lock[id] != nil {
			reason = cmp.Or(theirs.Wording().Retired, s.Say("This site no longer carries the book that it was in."))
		}
		reason = cmp.Or(reason, s.retiredByBook(id))
		if reason == "" && wasSample(id, s.Lock) && !s.files.Unread[id] {
			reason = s.Say("It was only a sample.")
		}
		if reason != "" {
			s.addRetired(id, reason, all)
		} else if s.Lock[id] != nil && !s.files.Unread[id] {
			s.vanished(id, places[id])
		}
	}
}

// wasSample reports whether a lock holds a sample under this id, as those of the first release may.
func wasSample(id string, own lock.Lock) bool {
	last := own.LastWords(id)
	return last != nil && samples.Is(id, last.Wording().Name)
}

func (s *resolution) vanished(id string, at problem.Place) {
	at.Length = len(id)
	s.problems.Add(at, "the published id %q has vanished, so links to it would die; "+
		"list it under another record's aliases, or retire it with a reason", id).
		Note(problem.Place{}, "if it was renamed or merged, add to the record that took over: aliases = [%q]", id).
		Note(problem.Place{}, "a citable heading takes it in its braces: {#new-id .cite aliases=%q}", id).
		Note(problem.Place{}, "if it is gone, add to the end of site.toml, under a line [retired]: %s = \"why it is gone\"", id)
}

func (s *resolution) addRetired(id, reason string, all lock.Lock) {
	retirement := &Retirement{Reason: reason}
	// An id that was only ever an alias last said what its record did.
	if last := cmp.Or(all.LastWords(id), all.LastWords(all[id][0].Wording().Alias)); last != nil {
		retirement.Last = last.Wording()
	}
	description := s.Say("{label}: {text}", s.Say("Retired"), reason+" "+retirement.Last.Text)
	for _, row := range retirement.Last.Rows {
		description += " · " + row.Roll + " " + row.Text
	}
	description = strings.Join(strings.Fields(description), " ")
	entry := &Entry{
		ID: id, Address: "r/" + id + "/", Title: cmp.Or(retirement.Last.Name, id), Label: "Retired", Description: description,
		Template: "retired.html", Parent: s.Home, Retirement: retirement,
	}
	s.Retired = append(s.Retired, entry)
}

// recall gives each record its earlier wordings, under its former ids too.
func (s *resolution) recall(inherited lock.Lock) {
	if s.Lock == nil && inherited == nil {
		return
	}
	for _, entry := range s.Records {
		if entry.Replacement != nil {
			continue
		}
		seen := []string{lock.NoRev, entry.Revision()}
		for _, id := range append([]string{entry.ID}, entry.Record.Head().Aliases...) {
			for _, revision := range slices.Concat(s.Lock[id], inherited[id]) {
				if !slices.Contains(seen, revision.Rev) {
					seen = append(seen, revision.Rev)
					entry.Earlier = append(entry.Earlier, revision)
				}
			}
		}
		slices.SortStableFunc(entry.Earlier, func(a, b *lock.Revision) int {
			return cmp.Or(strings.Compare(b.Date, a.Date), b.Edition-a.Edition)
		})
		s.checkOriginal(entry)
	}
}

// checkOriginal names a replaced record that has changed since its replacement was locked.
func (s *resolution) checkOriginal(entry *Entry) {
	locked := s.Lock.LastWords(entry.ID)
	if entry.Original == nil || locked == nil {
		return
	}
	if was := locked.Wording().Original; was != "" && was != entry.Original.revision {
		const changed = "%q, which this replaces, has changed since the site was last locked"
		s.problems.Warn(entry.Place("replaces"), changed, entry.Original.ID).
			Note(problem.Place{}, "compare the two at r/%s/; loremaster lock then clears this warning", entry.Original.ID)
	}
}
