package markdown

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"

	"loremaster/generator/internal/dicegrid"
	"loremaster/generator/internal/diceheading"
	"loremaster/rules/dice"
)

// cellGrid is a table's cells, line after line.
type cellGrid struct {
	cells []ast.Node
	width int
}

func gridOf(table ast.Node) cellGrid {
	grid := cellGrid{width: table.FirstChild().ChildCount()}
	grid.cells = make([]ast.Node, 0, grid.width*table.ChildCount())
	for line := table.FirstChild(); line != nil; line = line.NextSibling() {
		for cell := line.FirstChild(); cell != nil; cell = cell.NextSibling() {
			grid.cells = append(grid.cells, cell)
		}
	}
	return grid
}

func (g cellGrid) at(line, column int) ast.Node { return g.cells[line*g.width+column] }

// rollsOn returns the ways to roll on a table, and reports why if it looks like a dice table and has none.
// It leaves the table with its true headings on the first line, if that was blank.
func (c *compiler) rollsOn(table ast.Node) []dicegrid.Roll {
	grid := gridOf(table)
	reading := c.readGrid(table, grid)
	// A table that is too long to roll on is told so, before the faults of each of its rows.
	if len(reading.Faults) > 0 && c.roomForLink(table.FirstChild(), len(c.words(table.FirstChild()))*table.ChildCount()) {
		_, err := dice.Parse(diceheading.Expression(c.words(grid.at(0, 0))))
		headedByDice := !errors.Is(err, dice.ErrNotDice)
		c.cannotRoll(reading.Faults, grid.at, headedByDice)
	}
	if reading.Rolls == nil {
		return nil
	}
	promoted := reading.Headings == 1 && promoteHeadings(table)
	if dropped := dropBlankRows(table); dropped || promoted {
		return c.readGrid(table, gridOf(table)).Rolls
	}
	return reading.Rolls
}

func (c *compiler) readGrid(table ast.Node, grid cellGrid) dicegrid.Reading {
	return dicegrid.Read(dicegrid.Grid{
		Height:  table.ChildCount(),
		Width:   grid.width,
		Text:    func(line, column int) string { return c.words(grid.at(line, column)) },
		Caption: c.captionOf(table),
		Further: c.diceInSections,
		Lenient: c.Foreign,
	})
}

// cannotRoll tells the author why.
// Each fault is an error where dice head the table in a strict site; otherwise the first will do.
func (c *compiler) cannotRoll(faults []dicegrid.Fault, at func(line, column int) ast.Node, headedByDice bool) {
	if headedByDice && !c.Foreign {
		for _, fault := range faults {
			c.fault(at(fault.Line, fault.Column), fault.Message)
		}
		return
	}
	first := faults[0]
	message := strings.Replace(first.Message, `roll = "1-3"`, "1-3", 1)
	c.doc.Warnings = append(c.doc.Warnings, faultAt(at(first.Line, first.Column), "this table cannot be rolled on: "+message))
}

// promoteHeadings puts the second line in place of a blank first one.
func promoteHeadings(table ast.Node) bool {
	blank := table.FirstChild()
	if !isBlankLine(blank) {
		return false
	}
	second := blank.NextSibling()
	blank.RemoveChildren(blank)
	for _, cell := range childrenOf(second) {
		blank.AppendChild(blank, cell)
	}
	table.RemoveChild(table, second)
	return true
}

func isBlankLine(line ast.Node) bool {
	for cell := line.FirstChild(); cell != nil; cell = cell.NextSibling() {
		if cell.HasChildren() {
			return false
		}
	}
	return true
}

// dropBlankRows removes the rows that an editor's table tool leaves unfilled, and reports whether there were any.
func dropBlankRows(table ast.Node) (dropped bool) {
	for _, row := range childrenOf(table)[1:] {
		if isBlankLine(row) {
			table.RemoveChild(table, row)
			dropped = true
		}
	}
	return dropped
}

// newDiceTable describes the rolls on a table or a list. It returns nil if their links would be too long.
func (c *compiler) newDiceTable(node ast.Node, rolls []dicegrid.Roll, width int) *DiceTable {
	first := rolls[0]
	t := c.tables.keep(DiceTable{Name: c.heading.Label, Dice: first.Dice, Columns: first.Columns})
	t.Spans = make([][2]int, len(first.Rows))
	for i, row := range first.Rows {
		t.Spans[i] = [2]int{row.From, row.To}
	}
	t.width, t.rolls, t.labelled = width, rolls, first.Labelled
	for _, roll := range rolls {
		// The link that rolls on the table holds its name, and its headings once for each row.
		if !c.roomForLink(node, len(t.Name)+len(strings.Join(roll.Columns, ""))*len(roll.Rows)) {
			return nil
		}
	}
	return t
}

// runsStraightDown reports whether each line under a table's headings is one row of a roll, with its totals first.
func runsStraightDown(node ast.Node, roll dicegrid.Roll, width int) bool {
	for i, row := range roll.Rows {
		if row.Line != i+1 || row.Column != 1 || row.Width != width-1 {
			return false
		}
	}
	return len(roll.Rows) == node.ChildCount()-1
}

// captionOf returns a function for the words just above a block, passing over an anchor or a roller that stands between.
func (c *compiler) captionOf(block ast.Node) func() string {
	var caption *string
	return func() string {
		if caption == nil {
			caption = new(c.wordsAbove(block))
		}
		return *caption
	}
}

func (c *compiler) wordsAbove(block ast.Node) string {
	const mostPassed = 3
	above := block.PreviousSibling()
	for range mostPassed {
		if above == nil || above.Kind() == east.KindTable || above.Kind() == ast.KindList {
			return ""
		}
		if words := c.words(above); words != "" {
			return words
		}
		above = above.PreviousSibling()
	}
	return ""
}

// A section is a heading that the text being written is under.
type section struct {
	heading *ast.Heading
	// mentioned is the dice in the heading and in the paragraphs before the next, once they have been asked for.
	mentioned []dice.Dice
	known     bool
}

// enterSection notes a heading, and forgets those whose sections it ends.
func (c *compiler) enterSection(heading *ast.Heading) {
	for len(c.sections) > 0 && c.sections[len(c.sections)-1].heading.Level >= heading.Level {
		c.sections = c.sections[:len(c.sections)-1]
	}
	c.sections = append(c.sections, section{heading: heading})
}

func (c *compiler) diceInSections() (mentioned []dice.Dice) {
	for i := range slices.Backward(c.sections) {
		under := &c.sections[i]
		if !under.known {
			under.mentioned, under.known = c.diceUnder(under.heading), true
		}
		mentioned = append(mentioned, under.mentioned...)
	}
	return append(mentioned, diceheading.Mentioned(cmp.Or(c.Title, c.doc.Title))...)
}

func (c *compiler) diceUnder(heading ast.Node) []dice.Dice {
	const enough = 8
	mentioned := diceheading.Mentioned(c.words(heading))
	for block := heading.NextSibling(); block != nil && block.Kind() != ast.KindHeading; block = block.NextSibling() {
		if block.Kind() != ast.KindParagraph || len(mentioned) >= enough {
			continue
		}
		if words := c.words(block); diceheading.Introduces(words) {
			mentioned = append(mentioned, diceheading.Mentioned(words)...)
		}
	}
	return mentioned[:min(len(mentioned), enough)]
}

func childrenOf(node ast.Node) []ast.Node {
	children := make([]ast.Node, 0, node.ChildCount())
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		children = append(children, child)
	}
	return children
}
