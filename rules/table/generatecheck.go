package table

import (
	"fmt"
	"slices"
	"strings"

	"loremaster/rules/book"
)

// mostGaps limits the gaps of one text, counting those of the generators within it.
const mostGaps = 500

// checkGenerators finds each generator that leads back to itself, or that has too many gaps.
func checkGenerators(b *book.Book) []book.Fault {
	walk := &generatorWalk{book: b, gaps: map[*book.Generator]int{}}
	for _, generator := range book.All[*book.Generator](b) {
		walk.count(generator)
	}
	return walk.faults
}

type generatorWalk struct {
	book   *book.Book
	gaps   map[*book.Generator]int // of those that are done
	within []*book.Generator       // those being counted, the outermost first
	faults []book.Fault
}

func (w *generatorWalk) fail(generator *book.Generator, format string, args ...any) {
	w.faults = append(w.faults, book.Fault{Record: generator, Key: "text", Message: fmt.Sprintf(format, args...)})
}

// count returns a generator's gaps. One with a fault counts for none, so that each fault is reported once.
func (w *generatorWalk) count(generator *book.Generator) int {
	if gaps, done := w.gaps[generator]; done || generator == nil {
		return gaps
	}
	if at := slices.Index(w.within, generator); at >= 0 {
		var ids []string
		for _, each := range w.within[at:] {
			ids = append(ids, each.OwnID())
		}
		w.fail(w.within[len(w.within)-1], "this makes a loop that would never end: %s → %s", strings.Join(ids, " → "), ids[0])
		return 0
	}
	w.within = append(w.within, generator)
	gaps := 0
	for i := range generator.Parts {
		if part := &generator.Parts[i]; part.Rolls() || part.Same > 0 {
			gaps += 1 + w.count(book.Peek[*book.Generator](w.book, part.Generator))
		}
	}
	w.within = w.within[:len(w.within)-1]
	if gaps > mostGaps {
		w.fail(generator, "this has too many gaps, counting the generators within it; the limit is %d", mostGaps)
		gaps = 0
	}
	w.gaps[generator] = gaps
	return gaps
}
