package site

import (
	"strings"

	"loremaster/generator/problem"
	"loremaster/rules/book"
)

// reportFaults gives each fault that the rules found its file and line.
func (s *resolution) reportFaults(faults []book.Fault) {
	if len(faults) == 0 {
		return
	}
	owners := make(map[book.Record]*Entry, len(s.Records))
	for _, entry := range s.Records {
		owners[entry.Record] = entry
	}
	type sighting struct {
		at      problem.Place
		message string
	}
	seen := map[sighting]bool{}
	for _, fault := range faults {
		// What it misses may be in a record whose own mistake is reported.
		if strings.HasPrefix(fault.Message, "there is no") && s.files.Unread[firstQuoted(fault.Message)] {
			continue
		}
		owner := owners[fault.Record]
		found := owner.place(fault.Key, fault.Offset)
		at := found
		if own, isKnown := s.ownCause(fault, owner, owners[fault.Cause]); isKnown {
			at = own
		}
		// One slip may be met by several tools, or trip up many bundled records, and is reported once.
		this := sighting{at: at}
		if at == found {
			this.message = fault.Message
		}
		if seen[this] {
			continue
		}
		seen[this] = true
		report := s.problems.Add(at, "%s", fault.Message)
		report.Warning = fault.Warning
		if at == found {
			report.Suggest(fault.Suggestion)
		} else {
			report.Note(found, "%s it here", owner.uses())
		}
	}
}

// ownCause finds the place in a higher layer that a fault in a book's record
// comes of. An author cannot mend a book that the site builds on, only the record that they trip over.
func (s *resolution) ownCause(fault book.Fault, owner, cause *Entry) (at problem.Place, isKnown bool) {
	if cause != nil && owner.beneath(cause) {
		return cause.Place(fault.CauseKey), true
	}
	if named := s.Record(firstQuoted(fault.Message)); named != nil && owner.beneath(named) {
		return named.Place("replaces"), true
	}
	return problem.Place{}, false
}

// firstQuoted returns the first words of a message that stand in quotation marks.
func firstQuoted(message string) string {
	_, rest, _ := strings.Cut(message, `"`)
	quoted, _, _ := strings.Cut(rest, `"`)
	return quoted
}
