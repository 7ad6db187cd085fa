package lock

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"loremaster/generator/problem"
)

// Parse reads a lock. Lines may come in any order and twice, as a merge leaves them.
// places gives each id's first line.
func Parse(source *problem.Source) (l Lock, places map[string]problem.Place, problems problem.List) {
	p := parser{lock: Lock{}, places: map[string]problem.Place{}}
	offset := 0
	for line := range strings.Lines(source.Text) {
		at := problem.Place{Source: source, Offset: offset, Length: len(strings.TrimRight(line, "\n"))}
		offset += len(line)
		line = strings.TrimSpace(line)
		if number := formatOf(line); number != strconv.Itoa(format) {
			p.problems.Add(at, "%s is in format %s, and this Loremaster reads format %d; upgrade Loremaster", Name, number, format)
			return p.lock, p.places, p.problems
		}
		switch {
		case isMergeMarker(line):
			p.readMergeMarker(line, at)
		case line != "" && !strings.HasPrefix(line, "#"):
			p.readRevision(line, at)
		}
	}
	for id, revisions := range p.lock {
		slices.SortFunc(revisions, byAge)
		p.lock[id] = slices.CompactFunc(revisions, func(a, b *Revision) bool { return *a == *b })
	}
	return p.lock, p.places, p.problems
}

// formatOf returns the format that a header names. Any other line is taken to be in ours.
func formatOf(line string) string {
	rest, isHeader := strings.CutPrefix(line, headerStart)
	if !isHeader {
		return strconv.Itoa(format)
	}
	number, _, _ := strings.Cut(rest, ".")
	return number
}

type parser struct {
	lock       Lock
	places     map[string]problem.Place
	problems   problem.List
	inConflict bool // between the first and the last marker of a merge
}

func isMergeMarker(line string) bool {
	markers := []string{"<<<<<<<", "=======", ">>>>>>>", "|||||||"}
	return slices.ContainsFunc(markers, func(marker string) bool { return strings.HasPrefix(line, marker) })
}

// readMergeMarker reports each conflict once.
func (p *parser) readMergeMarker(line string, at problem.Place) {
	if !p.inConflict {
		const advice = "keep the lines of both sides, and delete only the lines that start with <<<<<<<, ======= and >>>>>>>"
		p.problems.Add(at, "%s has merge markers from an unfinished merge", Name).Note(problem.Place{}, advice)
	}
	p.inConflict = !strings.HasPrefix(line, ">")
}

func (p *parser) readRevision(line string, at problem.Place) {
	id, revision, err := parseLine(line)
	if err != nil {
		const advice = "restore the file from a backup or from version control; it is not rewritten until it reads cleanly"
		p.problems.Add(at, "this line of %s is damaged: %s", Name, err).Note(problem.Place{}, advice)
		return
	}
	if p.lock[id] == nil {
		p.places[id] = at
	}
	p.lock[id] = append(p.lock[id], revision)
}

func parseLine(line string) (id string, revision *Revision, err error) {
	// An editor may have turned the tabs into spaces.
	head, wording, _ := strings.Cut(line, "{")
	fields := strings.Fields(head)
	if len(fields) != 4 {
		return "", nil, errors.New("it should hold an id, an edition, a date, a revision and a wording")
	}
	id, edition, date, rev := fields[0], fields[1], fields[2], fields[3]
	revision = &Revision{Date: date, Rev: rev, encoded: "{" + wording}
	revision.Edition, _ = strconv.Atoi(edition)
	_, badDate := time.Parse(time.DateOnly, revision.Date)
	switch {
	case strings.Trim(id, "abcdefghijklmnopqrstuvwxyz0123456789-") != "":
		err = errors.New("it does not start with an id")
	case revision.Edition < 1:
		err = errors.New("its edition is not a number")
	case badDate != nil:
		err = errors.New("its date is not a day such as 2026-05-01")
	case revision.Rev != NoRev && strings.Trim(revision.Rev, "0123456789abcdef") != "":
		err = errors.New("its revision is not a hash")
	case !json.Valid([]byte(revision.encoded)):
		err = errors.New("its wording is cut off or is not JSON")
	}
	return id, revision, err
}
