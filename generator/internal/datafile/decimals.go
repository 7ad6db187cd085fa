package datafile

import (
	"regexp"
	"strings"

	"loremaster/generator/internal/sheet"
	"loremaster/generator/problem"
	"loremaster/rules/book"
)

var (
	// eitherWay matches a number such as 1.250, whose mark is for thousands in one country and for decimals in another.
	eitherWay = regexp.MustCompile(`^[+−-]?[1-9]\d{0,2}[.,]\d{3}$`)
	// lastMark matches a number with one decimal mark at its end, and captures that mark.
	lastMark = regexp.MustCompile(`^[+−-]?(?:\d*|[\d,]*,\d{3}|[\d.]*\.\d{3})([.,])\d+$`)
	// manyThousands matches a number such as 1.250.000, which has no decimal mark.
	manyThousands = regexp.MustCompile(`^[+−-]?\d{1,3}((\.\d{3}){2,}|(,\d{3}){2,})$`)
)

// usesDecimalComma works out how a spreadsheet writes its numbers, from the first that can be read in one way only.
// Without such a number, semicolons between the cells are the sign of a decimal comma, and the guess is reported.
func (g *grid) usesDecimalComma(rows []sheet.Row, separator rune, problems *problem.List) bool {
	var doubtful []sheet.Cell
	for _, cell := range g.numberCells(rows) {
		switch mark := lastMark.FindStringSubmatch(cell.Text); {
		case eitherWay.MatchString(cell.Text):
			doubtful = append(doubtful, cell)
		case manyThousands.MatchString(cell.Text):
			return mark[1] == "."
		case mark != nil:
			return mark[1] == ","
		}
	}
	if separator == ';' && doubtful != nil {
		const guessed = "%s could be read in two ways; with semicolons between the cells, a comma marks decimals and a dot thousands"
		problems.Warn(g.place(doubtful[0]), guessed, doubtful[0].Text).
			Note(problem.Place{}, "to leave no doubt, save the numbers without a mark between their thousands")
	}
	return separator == ';'
}

// numberCells returns the cells of number fields that hold more than digits.
func (g *grid) numberCells(rows []sheet.Row) (cells []sheet.Cell) {
	for column, key := range g.keys {
		if field := g.shape.Field(key); field == nil || field.Holds() != book.NumberField {
			continue
		}
		for _, row := range rows {
			if cell := row.At(column); strings.ContainsAny(cell.Text, ".,") {
				cells = append(cells, cell)
			}
		}
	}
	return cells
}
