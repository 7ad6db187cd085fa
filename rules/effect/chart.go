package effect

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/dice"
)

// chart is a table read as bands of numbers, each with a figure.
type chart []band

// band is one row of a chart.
type band struct {
	from, to int
	ranged   bool // it gives its end, as 3-4 does and as 3 and 3+ do not
	figure   int
}

// Band is the numbers that a row of a chart covers, as written in its roll or its first cell.
func Band(row *book.Row) string { return cmp.Or(string(row.Roll), row.Cell(0)) }

// readChart reads each row's band, and its figure from its last cell. The mistake that it returns is in the table.
func readChart(table *book.Table) (chart, *mistake) {
	var bands chart
	for i := range table.Rows {
		row := &table.Rows[i]
		bandKey, figureKey := chartKeys(row, i)
		next, readable := readBand(Band(row))
		figureText := strings.TrimSpace(row.Cell(len(row.Cells) - 1))
		figure, err := strconv.Atoi(strings.Replace(figureText, "−", "-", 1))
		fault := &mistake{table: table, tableKey: bandKey}
		switch {
		case !readable:
			fault.message = fmt.Sprintf("an effect reads this table as a chart, so it needs a band such as 3-4 here, not %q", Band(row))
		case err != nil:
			fault.tableKey = figureKey
			fault.message = fmt.Sprintf("an effect reads this table as a chart, so it needs a whole number here, not %q", figureText)
		case i > 0:
			fault.message = bands[i-1].objectsTo(next)
		}
		if fault.message != "" {
			return nil, fault
		}
		next.figure = figure
		bands = append(bands, next)
	}
	return bands, nil
}

// chartKeys returns the keys of a row's band and of its figure.
func chartKeys(row *book.Row, index int) (bandKey, figureKey string) {
	prefix := "rows." + strconv.Itoa(index+1)
	bandKey, figureKey = prefix+".text", prefix+".text"
	if len(row.Cells) > 0 {
		bandKey, figureKey = prefix+".cells.1", prefix+".cells."+strconv.Itoa(len(row.Cells))
	}
	if row.Roll != "" {
		bandKey = prefix + ".roll"
	}
	return bandKey, figureKey
}

func readBand(text string) (read band, ok bool) {
	from, to, err := dice.D6.Span(text)
	// An open end stops at the dice's own, so it moves with the dice.
	_, otherEnd, _ := dice.TwoD6.Span(text)
	return band{from: from, to: to, ranged: from < to && to == otherEnd}, err == nil
}

// objectsTo says why a band cannot be the one after this, or returns "".
func (b band) objectsTo(next band) string {
	switch {
	case b.ranged && next.from != b.to+1:
		return fmt.Sprintf("this band must start at %d, since the one before it ends at %d", b.to+1, b.to)
	case next.from <= b.from:
		return fmt.Sprintf("this band must start above the one before it, which starts at %d", b.from)
	}
	return ""
}

// figureFor returns the figure of the last band that the number reaches, or else of the first.
func (c chart) figureFor(number float64) (figure float64) {
	for i, each := range c {
		if i == 0 || number >= float64(each.from) {
			figure = float64(each.figure)
		}
	}
	return figure
}
