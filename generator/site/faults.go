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
		before, rest, _ := strings.Cut(fault.Message, `"`)
		quoted, _, _ := strings.Cut(rest, `"`)
		if strings.HasPrefix(before, "there is no") && s.files.Unread[quoted] {
			continue
		}
		owner := owners[fault.Record]
		found := owner.place(fault.Key, fault.Offset)
		at := found
		// An author cannot mend the bundled books, only the record that they trip over.
		if owner.bundled() {
			if cause := owners[fault.Cause]; cause != nil && !cause.bundled() {
				at = cause.Place(fault.CauseKey)
			} else if named := s.Record(quoted); named != nil && !named.bundled() {
				at = named.Place("replaces")
			}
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
			report.Note(found, "the bundled books use it here")
		}
	}
}
