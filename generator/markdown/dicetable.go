package markdown

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"

	"loremaster/generator/internal/diceheading"
	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/table"
)

// diceTable returns the table as one to roll on if its first heading is a dice expression, or nil.
func (c *compiler) diceTable(node ast.Node) *book.Table {
	headings := childrenOf(node.FirstChild())
	expression := diceheading.Expression(c.words(headings[0]))
	d, err := dice.Parse(expression)
	if errors.Is(err, dice.ErrNotDice) || len(headings) < 2 {
		return nil
	}
	t := &book.Table{Meta: book.Meta{Name: c.heading.Label}, Dice: expression}
	for _, heading := range headings[1:] {
		t.Columns = append(t.Columns, c.words(heading))
	}
	dropBlankRows(node)
	rows := childrenOf(node)
	t.Rows = make([]book.Row, len(rows)-1)
	for i, row := range rows[1:] {
		t.Rows[i].Roll = book.Value(c.words(row.FirstChild()))
	}
	hasRoll := func(row book.Row) bool {
		_, _, err := d.Span(string(row.Roll))
		return err == nil
	}
	if !slices.ContainsFunc(t.Rows, hasRoll) {
		return nil // "D20" may head a list of games
	}
	// The link that rolls on the table holds its name, and its headings once for each row.
	if !c.roomForLink(rows[0], len(t.Name)+len(strings.Join(t.Columns, ""))*len(t.Rows)) {
		return nil
	}
	faults := table.Prepare(t)
	for _, fault := range faults {
		c.fault(rows[rowOf(fault)].FirstChild(), fault.Message)
	}
	if len(faults) > 0 {
		return nil
	}
	return t
}

// rowOf returns the number of the row that a fault is in, from 1; or 0, for the headings, if it is in none.
func rowOf(fault book.Fault) int {
	step, _, _ := strings.Cut(strings.TrimPrefix(fault.Key, "rows."), ".")
	number, _ := strconv.Atoi(step)
	return number
}

// dropBlankRows removes the rows that an editor's table tool leaves unfilled.
func dropBlankRows(node ast.Node) {
	for _, row := range childrenOf(node)[1:] {
		if !slices.ContainsFunc(childrenOf(row), ast.Node.HasChildren) {
			node.RemoveChild(node, row)
		}
	}
}

func childrenOf(node ast.Node) []ast.Node {
	children := make([]ast.Node, 0, node.ChildCount())
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		children = append(children, child)
	}
	return children
}
