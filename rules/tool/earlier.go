package tool

import (
	"fmt"
	"slices"

	"loremaster/rules/book"
)

// EarlierLinks says how the links of an earlier release counted some records in their rev. A release that adds
// figures to a record, or has a tool consult another, would otherwise flag links whose answers are as they were.
type EarlierLinks struct {
	// Revs gives the Rev that each record had then, or 0 for one that did not exist. It must
	// list only the records whose difference leaves an earlier answer as it was.
	Revs map[string]uint32
	// Corrected reports whether one of Revs does change this answer of the tool with this name.
	Corrected func(tool string, r *Run) bool
	// Unsure lists the few records that an answer may have counted then and not now, or the other way round.
	Unsure []Counted
}

// Counted names a record with its kind, so that looking it up fetches no other kind.
type Counted struct {
	Kind book.Kind
	ID   string
}

// sameData reports whether a link's rev stands for the data that this answer rests on.
func (r *Run) sameData(rev string) bool {
	if rev == r.Book.Rev() {
		return true
	}
	earlier := r.tool.Earlier
	if earlier == nil || earlier.Corrected != nil && earlier.Corrected(r.tool.Name, r) {
		return false
	}
	isRev := func(sum uint32) bool { return fmt.Sprintf("%06x", sum&0xffffff) == rev }
	return slices.ContainsFunc(earlier.sums(r.Book), isRev)
}

// sums lists what an earlier link could have added up for the records that were read.
func (e *EarlierLinks) sums(b *book.Book) []uint32 {
	var sum uint32
	for meta := range b.WasRead() {
		if !slices.ContainsFunc(e.Unsure, func(unsure Counted) bool { return unsure.ID == meta.ID && meta.House == "" }) {
			sum += e.revOf(meta)
		}
	}
	sums := []uint32{sum}
	for _, unsure := range e.Unsure {
		record := b.Lookup(unsure.Kind, unsure.ID)
		if record == nil || record.Head().House != "" {
			continue
		}
		for _, without := range sums {
			sums = append(sums, without+e.revOf(record.Head()))
		}
	}
	return sums
}

// revOf is a record's Rev as it was. A house rule is the site's own, and so always counts as it stands.
func (e *EarlierLinks) revOf(meta *book.Meta) uint32 {
	if rev, listed := e.Revs[meta.ID]; listed && meta.House == "" {
		return rev
	}
	return meta.Rev
}
