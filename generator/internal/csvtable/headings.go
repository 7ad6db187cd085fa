package csvtable

import (
	"slices"
	"strings"

	"loremaster/generator/internal/diceheading"
	"loremaster/generator/internal/sheet"
	"loremaster/rules/dice"
)

// declared is what the table's record says of it.
type declared struct {
	dice, draw bool
	columns    []any
}

func declaredIn(record map[string]any) declared {
	columns, _ := record["columns"].([]any)
	return declared{dice: record["dice"] != nil, draw: record["draw"] == true, columns: columns}
}

// A division is a sheet's rows, less any titles above them.
type division struct {
	headings sheet.Row // nil if there are none
	body     []sheet.Row
	// dice is set if the record has none and the heading of the column at diceColumn gives them.
	dice       string
	diceColumn int
}

func headedAt(rows []sheet.Row, index int) division {
	return division{headings: rows[index], body: rows[index+1:]}
}

// divide finds the row of headings, if there is one.
func divide(rows []sheet.Row, record declared) division {
	if len(rows) == 0 {
		return division{}
	}
	// A title is alone on its row.
	first := slices.IndexFunc(rows, func(row sheet.Row) bool { return row.Filled() > 1 })
	if record.dice {
		return divideRolled(rows, first)
	}
	first = max(first, 0)
	if !record.draw {
		if found, ok := findDice(rows[first:]); ok {
			return found
		}
	}
	if len(record.columns) > 0 {
		name, _ := record.columns[0].(string)
		if !slices.ContainsFunc(rows[first], func(cell sheet.Cell) bool { return strings.EqualFold(cell.Text, name) }) {
			return division{body: rows[first:]}
		}
	}
	parts := headedAt(rows, first)
	if heading := parts.headings[0].Text; isDice(heading) && !parts.rolls(record) {
		parts.dice = heading // and whatever is wrong with the rolls under it will be reported
	}
	return parts
}

// divideRolled divides a table that is known to have dice. first is its first row of two cells or more, or -1.
func divideRolled(rows []sheet.Row, first int) division {
	// The body starts at the first row with a number in it, sound or not.
	start := slices.IndexFunc(rows, func(row sheet.Row) bool {
		hasRoll := slices.ContainsFunc(row, func(cell sheet.Cell) bool { return meantAsRoll(cell.Text) })
		return len(row) > 1 && hasRoll && keyOf(row[0].Text) != rollKey
	})
	if start == 0 || start > 0 && start == first {
		return division{body: rows[start:]}
	}
	// The headings are the last row above it that looks like them. Any before that one only groups them.
	headings := max(first, 0)
	for i := first + 1; i < start; i++ {
		label := rows[i][0].Text
		startsWithDigit := label != "" && strings.ContainsAny(label[:1], "0123456789")
		if keyOf(label) == rollKey || rows[i].Filled() > 1 && !startsWithDigit {
			headings = i
		}
	}
	return headedAt(rows, headings)
}

// findDice looks in the first rows for a heading that is dice, with their rolls under it.
func findDice(rows []sheet.Row) (division, bool) {
	const mostGroupingRows = 3
	if isDice(rows[0][0].Text) && len(rows) > 1 && meantAsRoll(rows[1][0].Text) {
		return division{}, false // the first column is the rolls, whatever the others hold
	}
	for index, row := range rows[:min(len(rows), mostGroupingRows+1)] {
		// Under a row that is just as full, this may be a chart's first row, with dice for a value.
		surelyHeadings := index == 0 || rows[0].Filled() < row.Filled()
		parts := headedAt(rows, index)
		for column, heading := range row {
			expression := heading.Text
			if !isDice(expression) {
				expression = diceheading.Expression(expression)
			}
			d, err := dice.Parse(expression)
			if err != nil {
				continue
			}
			if fit := fitOf(d, parts.withoutRepeatedHeadings(), column); fit == wholeFit || fit == partFit && surelyHeadings {
				parts.dice, parts.diceColumn = expression, column
				return parts, true
			}
		}
	}
	return division{}, false
}

// withoutRepeatedHeadings returns the body, less the headings that a printed table has on each page.
func (d division) withoutRepeatedHeadings() []sheet.Row {
	sameText := func(a, b sheet.Cell) bool { return a.Text == b.Text }
	return slices.DeleteFunc(slices.Clone(d.body), func(row sheet.Row) bool { return slices.EqualFunc(row, d.headings, sameText) })
}

// rolls reports whether one of the columns must be the rolls. A table that is drawn from may number its rows, or not.
func (d division) rolls(record declared) bool {
	width := len(d.headings)
	if len(d.body) > 0 {
		width = max(width, len(d.body[0]))
	}
	return d.dice != "" || record.dice || record.draw && width > max(len(record.columns), 1)
}

// keys says what each column holds.
func (d division) keys(record declared) []string {
	if d.headings == nil {
		keys := make([]string, max(len(record.columns), 1))
		if d.rolls(record) {
			keys = slices.Insert(keys, 0, rollKey)
		}
		return keys
	}
	keys := make([]string, len(d.headings))
	rollColumn := d.rollColumn(record)
	if rollColumn < 0 {
		return keys // in a chart, a heading such as "Next" is a result like any other
	}
	keys[rollColumn] = rollKey
	for column, heading := range d.headings {
		if key := keyOf(heading.Text); column != rollColumn && !slices.Contains(keys, key) {
			keys[column] = key
		}
	}
	return keys
}

// rollColumn returns the column of the rolls, or -1 for a chart.
func (d division) rollColumn(record declared) int {
	named := slices.IndexFunc(d.headings, func(heading sheet.Cell) bool { return keyOf(heading.Text) == rollKey })
	switch {
	case d.dice != "":
		return d.diceColumn
	case named == 0:
		return 0
	case !d.rolls(record):
		return -1
	case named > 0:
		return named
	}
	for column := range d.headings {
		if record.dice && holdsRolls(d.body, column) {
			return column
		}
	}
	return 0
}

// keyOf returns the key of a row that a heading names.
func keyOf(heading string) string {
	switch word := strings.ToLower(heading); word {
	case "next", "again", "except", "origin":
		return word
	case "roll", "dice", "die", "dice roll", "die roll":
		return rollKey
	}
	if isDice(heading) {
		return rollKey
	}
	return resultKey
}
