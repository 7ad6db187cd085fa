package crusade

import (
	"fmt"
	"hash/fnv"
	"strconv"

	"loremaster/rules/eventlog"
)

// trail stands for a roster's log in a campaign's, where the log itself would not fit.
// Comparing trails tells whether one file continues another, or where the two part.
type trail struct {
	seed string // "" for a roster that has none yet
	// first and last are hashes of the log's first entry, and of all of it.
	first, last string
	// marks has a short hash of the log as far as each entry.
	marks string
}

const (
	markWidth = 2
	markBase  = 36
)

// hashLog returns a hash of a log as far as each of its events. It is part of the save format.
func hashLog(events []eventlog.Event) []uint32 {
	hashes := make([]uint32, len(events))
	hash := fnv.New32a()
	for i, event := range events {
		hash.Write([]byte(eventlog.Write(event.Code, eventlog.Each(event.Rest(0))...)))
		hashes[i] = hash.Sum32()
	}
	return hashes
}

func spellHash(hash uint32) string { return strconv.FormatUint(uint64(hash), markBase) }

// trailOf returns the trail of a log that has at least one entry.
func trailOf(seed string, hashes []uint32) trail {
	marks := make([]byte, 0, markWidth*len(hashes))
	for _, hash := range hashes {
		marks = fmt.Appendf(marks, "%0*s", markWidth, spellHash(hash%(markBase*markBase)))
	}
	return trail{seed: seed, first: spellHash(hashes[0]), last: spellHash(hashes[len(hashes)-1]), marks: string(marks)}
}

func (t trail) entries() int { return len(t.marks) / markWidth }

// sameRoster reports whether two logs are of one roster: they start alike, and have no differing seeds.
func (t trail) sameRoster(other trail) bool {
	return t.first == other.first && (t.seed == other.seed || t.seed == "" || other.seed == "")
}

// leadsTo reports whether a log with these hashes holds the whole of this trail's, and perhaps more.
func (t trail) leadsTo(hashes []uint32) bool {
	return t.entries() > 0 && t.entries() <= len(hashes) && spellHash(hashes[t.entries()-1]) == t.last
}

// shared counts the entries that two logs have in common at their start.
func (t trail) shared(other trail) int {
	if !t.sameRoster(other) {
		return 0
	}
	alike := 0
	for alike < min(len(t.marks), len(other.marks)) && t.marks[alike] == other.marks[alike] {
		alike++
	}
	return alike / markWidth
}
