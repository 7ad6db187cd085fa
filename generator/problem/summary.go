package problem

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

// particulars matches the names, addresses and numbers by which two messages of one kind differ.
var particulars = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\{\{.*?\}\}|\[\[.*?\]\]|\S*[#/\d]\S*`)

// PrintAll is Print with no limit on how many warnings it shows.
func (l List) PrintAll(w io.Writer) { _, _ = io.WriteString(w, l.upTo(len(l))) }

// PrintSummary prints the errors as Print does, and then sums up the warnings by kind in one screenful.
// command is one that lists them all.
func (l List) PrintSummary(w io.Writer, command string) {
	const fewWarnings, mostKinds, width = 3, 8, 150
	isError := func(p *Problem) bool { return !p.Warning }
	warnings := slices.DeleteFunc(l.Sorted(), isError)
	if len(warnings) <= fewWarnings {
		l.Print(w)
		return
	}
	slices.DeleteFunc(slices.Clone(l), func(p *Problem) bool { return p.Warning }).Print(w)
	var out strings.Builder
	fmt.Fprintf(&out, "%d warnings. What could not be understood is shown as plain text. The first of each kind:\n", len(warnings))
	kinds, unshown := warnings.byKind(), len(warnings)
	for _, kind := range kinds[:min(len(kinds), mostKinds)] {
		fmt.Fprintf(&out, "%6d × %s\n", len(kind), clip(visible(kind[0].Message), width))
		if kind[0].Source != nil {
			fmt.Fprintf(&out, "%8s %s\n", "", visible(kind[0].Place.String()))
		}
		unshown -= len(kind)
	}
	if unshown > 0 {
		fmt.Fprintf(&out, "%6d × other kinds\n", unshown)
	}
	fmt.Fprintf(&out, "To list them all: %s\n", command)
	_, _ = io.WriteString(w, out.String())
}

// byKind groups problems that say the same of different things, the largest group first.
func (l List) byKind() (kinds []List) {
	index := map[string]int{}
	for _, p := range l {
		kind := particulars.ReplaceAllString(p.Message, "")
		if _, known := index[kind]; !known {
			index[kind] = len(kinds)
			kinds = append(kinds, nil)
		}
		kinds[index[kind]] = append(kinds[index[kind]], p)
	}
	slices.SortStableFunc(kinds, func(a, b List) int { return cmp.Compare(len(b), len(a)) })
	return kinds
}

func clip(text string, most int) string {
	if letters := []rune(text); len(letters) > most {
		return string(letters[:most]) + "…"
	}
	return text
}
