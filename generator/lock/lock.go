// Package lock reads and writes site.lock, the record of every id that a site
// has published and of each wording that it has had.
//
// The file is one line for each revision, sorted, so that it diffs and merges
// well: the id, the edition, the date, the revision and the wording as JSON,
// with tabs between. docs/developers/formats.md describes it.
package lock

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
)

// Name is the file's name in a site's folder.
const Name = "site.lock"

const (
	headerStart = "# Loremaster lock, format "
	format      = 1
)

// Lock holds each id's revisions, oldest first.
type Lock map[string][]*Revision

// Revision is an id as one run of the lock command found it.
type Revision struct {
	// Edition counts the runs that changed the lock, from 1.
	Edition int
	Date    string
	// Rev is the revision that cited links carry, or "-" for an alias or a retirement.
	Rev string

	encoded string
}

// Wording is what a record said. An alias has only Alias, and a retirement only Retired.
type Wording struct {
	Kind   string   `json:"kind,omitempty"`
	Name   string   `json:"name,omitempty"`
	Text   string   `json:"text,omitempty"`
	Dice   string   `json:"dice,omitempty"`
	Rows   []Row    `json:"rows,omitempty"`
	Values []string `json:"values,omitempty"`
	// Original is the revision of the record that this one replaces.
	Original string `json:"original,omitempty"`
	Alias    string `json:"alias,omitempty"`
	Retired  string `json:"retired,omitempty"`
}

// Row is a table's row, with the ways to roll it.
type Row struct {
	Roll string  `json:"roll,omitempty"`
	Text string  `json:"text"`
	Ways float64 `json:"ways,omitempty"`
}

// NoRev is the Rev of a line that holds no wording.
const NoRev = "-"

// Wording decodes the revision. Few are ever looked at, so Parse only checks their syntax.
func (r *Revision) Wording() (wording Wording) {
	_ = json.Unmarshal([]byte(r.encoded), &wording)
	return wording
}

// Latest returns an id's last revision, or nil.
func (l Lock) Latest(id string) *Revision {
	if revisions := l[id]; len(revisions) > 0 {
		return revisions[len(revisions)-1]
	}
	return nil
}

// LastWords returns an id's last revision that has a wording, or nil.
func (l Lock) LastWords(id string) *Revision {
	for _, revision := range slices.Backward(l[id]) {
		if revision.Rev != NoRev {
			return revision
		}
	}
	return nil
}

// Current is an id as the site has it now.
type Current struct {
	ID, Rev string
	Wording Wording
}

// With returns the lock with a new edition for whatever differs from its latest
// revision, and how many ids that is. It drops nothing.
func (l Lock) With(ids []Current, date string) (next Lock, changed int) {
	next = Lock{}
	edition := 1
	for id, revisions := range l {
		next[id] = slices.Clone(revisions)
		edition = max(edition, l.Latest(id).Edition+1)
	}
	for _, now := range ids {
		if latest := l.Latest(now.ID); latest != nil && latest.records(now) {
			continue
		}
		next[now.ID] = append(next[now.ID], &Revision{Edition: edition, Date: date, Rev: now.Rev, encoded: encode(now.Wording)})
		changed++
	}
	return next, changed
}

// records reports whether a revision is of an id as it is now. Rev covers all of a wording but the three fields here.
func (r *Revision) records(now Current) bool {
	if r.Rev != now.Rev {
		return false
	}
	was := r.Wording()
	return was.Original == now.Wording.Original && was.Alias == now.Wording.Alias && was.Retired == now.Wording.Retired
}

func encode(wording Wording) string {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(wording) // text and whole numbers always encode
	return string(bytes.TrimSpace(encoded.Bytes()))
}

// Bytes is the file's content.
func (l Lock) Bytes() []byte {
	out := fmt.Appendf(nil, "%s%d. Keep this file with the site; \"loremaster lock\" adds to it.\n", headerStart, format)
	for _, id := range slices.Sorted(maps.Keys(l)) {
		for _, revision := range l[id] {
			out = fmt.Appendf(out, "%s\t%04d\t%s\t%s\t%s\n", id, revision.Edition, revision.Date, revision.Rev, revision.encoded)
		}
	}
	return out
}

func byAge(a, b *Revision) int {
	return cmp.Or(
		cmp.Compare(a.Edition, b.Edition),
		cmp.Compare(a.Date, b.Date),
		cmp.Compare(a.Rev, b.Rev),
		cmp.Compare(a.encoded, b.encoded),
	)
}
