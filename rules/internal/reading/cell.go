package reading

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/names"
	"loremaster/rules/tool"
)

// rollColumn stands for a row's roll, which is in none of the table's columns.
const rollColumn = -1

// Cell is one value in a table.
type Cell struct {
	Text string
	Row  Row

	column int
}

// Table returns the table that the cell is in.
func (c Cell) Table() *book.Table { return c.Row.table.Record }

// Fault describes a mistake in the cell, for Reader.Add.
func (c Cell) Fault(format string, args ...any) book.Fault {
	key := c.Row.key() + ".text"
	switch {
	case c.column == rollColumn:
		key = c.Row.key() + ".roll"
	case c.column < len(c.Row.Cells):
		key = c.Row.key() + ".cells." + strconv.Itoa(c.column+1)
	}
	return book.Fault{Record: c.Table(), Key: key, Message: fmt.Sprintf(format, args...)}
}

// Add notes a fault that was made by Fault.
func (c Cell) Add(fault book.Fault) { c.Row.table.in.Add(fault) }

// Fail notes an error in the cell.
func (c Cell) Fail(format string, args ...any) { c.Add(c.Fault(format, args...)) }

// Warn notes something in the cell that works, but may not be meant.
func (c Cell) Warn(format string, args ...any) {
	fault := c.Fault(format, args...)
	fault.Warning = true
	c.Add(fault)
}

// Unreadable is the fault of a cell that does not hold what a tool needs.
func (c Cell) Unreadable(needed string) book.Fault {
	if c.Text == "" {
		return c.Fault("this cell is empty, but a tool needs %s", needed)
	}
	return c.Fault("a tool cannot read %s here; it needs %s", tool.Quote(c.Text), needed)
}

// Needs notes that the cell does not hold what a tool needs.
func (c Cell) Needs(format string, args ...any) { c.Add(c.Unreadable(fmt.Sprintf(format, args...))) }

// Filled returns the cell's text, which may be anything but empty.
func (c Cell) Filled(what string) string {
	if strings.TrimSpace(c.Text) == "" {
		c.Needs("%s", what)
	}
	return c.Text
}

// Whole reads a whole number within bounds.
func (c Cell) Whole(least, most int) int {
	number, ok := parseNumber(c.Text)
	if !ok || !within(number, float64(least), float64(most)) || number != float64(int(number)) {
		c.Needs("a whole number from %d to %d", least, most)
		return least
	}
	return int(number)
}

// Number reads a number such as 7, 0.5 or 1/3, within bounds.
func (c Cell) Number(least, most float64) float64 {
	number, ok := parseNumber(c.Text)
	if !ok || !within(number, least, most) {
		c.Needs("a number from %v to %v", least, most)
		return least
	}
	return number
}

func parseNumber(text string) (float64, bool) {
	above, below, isFraction := strings.Cut(text, "/")
	number, err := strconv.ParseFloat(strings.TrimSpace(above), 64)
	if err != nil || !isFraction {
		return number, err == nil
	}
	divisor, err := strconv.ParseFloat(strings.TrimSpace(below), 64)
	return number / divisor, err == nil
}

// Count reads the number that a result such as "3 hexes" starts with.
func (c Cell) Count(least, most int) int {
	digits, rest := cutDigits(c.Text)
	count, err := strconv.Atoi(digits)
	if err != nil || count < least || count > most || !endsNumber(rest) {
		c.Needs("a result that starts with a whole number from %d to %d", least, most)
		return least
	}
	return count
}

// endsNumber reports whether the digits before this text are a whole number, as those of 1D6, 2.5 and 1-3 are not.
func endsNumber(rest string) bool {
	rest = strings.TrimLeft(rest, ".,:;")
	return rest == "" || rest[0] == ' '
}

func cutDigits(text string) (digits, rest string) {
	rest = strings.TrimLeft(text, "0123456789")
	return text[:len(text)-len(rest)], rest
}

// Word returns the known word that the cell holds, however it is capitalised
// and spaced, or "". A misspelling of one is an error.
func (c Cell) Word(known ...string) string {
	folded := names.Fold(c.Text)
	if at := slices.IndexFunc(known, func(word string) bool { return names.Fold(word) == folded }); at >= 0 {
		return known[at]
	}
	if meant := names.Misspelt(c.Text, known); meant != "" {
		fault := c.Fault("a tool does not know %s", tool.Quote(c.Text))
		fault.Suggestion = meant
		c.Add(fault)
	}
	return ""
}

// OneOf is Word for a cell that may hold nothing else. It returns the word's index.
func (c Cell) OneOf(known ...string) int {
	at := slices.Index(known, c.Word(known...))
	if at < 0 {
		c.Needs("one of %s", strings.Join(known, ", "))
	}
	return max(at, 0)
}

// Bands reads a column of bands such as 0-4, 5-7 and 8+, where a tool takes the
// last band that a number reaches. Its zero value is ready for the first row.
type Bands struct {
	started  bool
	from, to int
	closed   bool // the last band gave its end
}

// Next returns the least number of the next row's band.
func (b *Bands) Next(c Cell) int {
	next, ok := parseBand(c.Text)
	switch {
	case !ok:
		c.Needs("a band of whole numbers, such as 5-7 or 8+")
		*b = Bands{}
		return 0
	case b.closed && next.from != b.to+1:
		c.Fail("this band must start at %d, since the one before it ends at %d", b.to+1, b.to)
	case b.started && next.from <= b.from:
		c.Fail("this band must start above the one before it, which starts at %d", b.from)
	}
	*b = next
	return next.from
}

// parseBand reads 5, 5+, 5-7 or "5 to 7". Words may follow, as in "5 or more".
func parseBand(text string) (band Bands, ok bool) {
	digits, rest := cutDigits(text)
	from, err := strconv.Atoi(digits)
	if err != nil {
		return band, false
	}
	band = Bands{started: true, from: from}
	for _, dash := range []string{"-", "–", "—", "to "} {
		if end, ranged := strings.CutPrefix(strings.TrimSpace(rest), dash); ranged {
			digits, rest = cutDigits(strings.TrimSpace(end))
			band.to, err = strconv.Atoi(digits)
			band.closed = true
			return band, err == nil && band.to >= from && endsNumber(rest)
		}
	}
	return band, endsNumber(strings.TrimPrefix(rest, "+"))
}
