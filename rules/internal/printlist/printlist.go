// Package printlist writes and reads the list of units whose record sheets are to be printed.
// A force or a game makes one for its "Print all" button.
package printlist

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// The tool that prints a list, and its parameters.
const (
	Tool           = "print-sheets"
	UnitsParam     = "units"
	RealisticParam = "realistic-movement"
)

// LabelParam hands an entry's label on to its live sheet.
const LabelParam = "label"

// Most is the number of sheets that one list may ask for.
const Most = 200

// Entry is one unit's sheet.
type Entry struct {
	// Unit is the id of a 'Mech or, for a Point, of a suit.
	Unit              string
	Gunnery, Piloting int
	// Force is the id of its formation, or "".
	Force string
	// Label says which unit it is, such as "Alpha Star, 3". It may be "".
	Label string
}

// A list has ";" between its entries, and ":" between the fields of one. Posted links hold this form.
const (
	betweenEntries = ";"
	betweenFields  = ":"
)

// Button leads to the entries' sheets. It is nil if there are none.
func Button(label string, entries []Entry, realistic bool) *view.Node {
	if len(entries) == 0 {
		return nil
	}
	return view.Href(Address(entries, realistic), label).Class("button")
}

// Address is where the entries' sheets are, from the site's root.
func Address(entries []Entry, realistic bool) string {
	pairs := []string{UnitsParam, Write(entries)}
	if realistic {
		pairs = append(pairs, RealisticParam, "yes")
	}
	return tool.Address(Tool, tool.Query(pairs...))
}

// Write returns a list as its parameter holds it.
func Write(entries []Entry) string {
	var written []string
	for _, entry := range entries {
		label := strings.ReplaceAll(entry.Label, betweenEntries, ",")
		fields := []string{entry.Unit, strconv.Itoa(entry.Gunnery), strconv.Itoa(entry.Piloting), entry.Force, label}
		written = append(written, strings.TrimRight(strings.Join(fields, betweenFields), betweenFields))
	}
	return strings.Join(written, betweenEntries)
}

// Read undoes Write. An entry takes from usual whatever it leaves out, and may stand on a line of its own.
func Read(list string, usual Entry) ([]Entry, error) {
	texts := strings.Split(strings.ReplaceAll(list, "\n", betweenEntries), betweenEntries)
	texts = slices.DeleteFunc(texts, func(text string) bool { return strings.TrimSpace(text) == "" })
	if len(texts) > Most {
		return nil, fmt.Errorf("this lists %d units, and the limit is %d", len(texts), Most)
	}
	var entries []Entry
	for _, text := range texts {
		entry, err := readEntry(text, usual)
		if err != nil {
			return nil, err
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

func readEntry(text string, entry Entry) (Entry, error) {
	fields := []any{&entry.Unit, &entry.Gunnery, &entry.Piloting, &entry.Force, &entry.Label}
	for i, given := range strings.SplitN(text, betweenFields, len(fields)) {
		given = strings.TrimSpace(given)
		if given == "" {
			continue
		}
		switch field := fields[i].(type) {
		case *string:
			*field = given
		case *int:
			skill, err := strconv.Atoi(given)
			if err != nil {
				return entry, fmt.Errorf("%s should be a unit and its skills, such as Atlas AS7-D:3:4", tool.Quote(text))
			}
			*field = skill
		}
	}
	return entry, nil
}
