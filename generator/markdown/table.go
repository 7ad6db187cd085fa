package markdown

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"

	"loremaster/generator/internal/dicegrid"
	"loremaster/generator/internal/diceheading"
	"loremaster/rules/book"
	"loremaster/rules/table"
	"loremaster/rules/view"
)

// tableState describes the table that is being written.
type tableState struct {
	number, row int    // both from 1
	anchor      string // the row's

	dice  *DiceTable // set if it is rolled on
	noted *DiceTable // set if it is rolled on or drawn from, so that its cells' places are noted
	// The rest is set only if each line is a row of its first roll.
	ways    []float64 // to roll each row
	allWays float64
}

const tableOpening = `<div class="scroll" tabindex="0"><table>`

func (c *compiler) tableNode(node ast.Node, entering bool) ast.WalkStatus {
	t := &c.table
	if !entering {
		c.WriteString("</tbody></table></div>\n")
		if t.dice != nil {
			c.hole(Hole{Kind: DiceEnd, Table: t.dice})
		}
		*t = tableState{number: t.number}
		return ast.WalkContinue
	}
	t.number++
	id := c.takeBlockID(node)
	if rolls := c.rollsOn(node); rolls != nil {
		c.startDiceTable(node, rolls)
	}
	if id != "" {
		if t.dice == nil {
			t.noted = c.tableToDrawFrom(node)
		}
		c.nameBlock(id, t.noted)
	}
	if t.dice != nil {
		c.hole(Hole{Kind: DiceOpen, Table: t.dice, Offset: int32(startOf(node.FirstChild()))})
	}
	c.WriteString(tableOpening)
	return ast.WalkContinue
}

func (c *compiler) startDiceTable(node ast.Node, rolls []dicegrid.Roll) {
	t, width := &c.table, node.FirstChild().ChildCount()
	t.dice = c.newDiceTable(node.FirstChild(), rolls, width)
	if t.dice == nil {
		return
	}
	t.noted = t.dice
	t.dice.cells = make([]cellSpan, 0, width*node.ChildCount())
	if !runsStraightDown(node, rolls[0], width) {
		return
	}
	if len(rolls) == 1 {
		t.dice.rolls = nil
	}
	rolled := &book.Table{Dice: rolls[0].Dice, Rows: make([]book.Row, len(rolls[0].Rows))}
	for i, row := range rolls[0].Rows {
		rolled.Rows[i].From, rolled.Rows[i].To = row.From, row.To
	}
	t.ways, t.allWays = table.Ways(rolled, 0)
}

// tableToDrawFrom returns nil for a table of levels or prices.
func (c *compiler) tableToDrawFrom(node ast.Node) *DiceTable {
	var columns []string
	for _, heading := range childrenOf(node.FirstChild()) {
		columns = append(columns, c.words(heading))
	}
	const longest = 1000 // they are repeated for each row
	if len(strings.Join(columns, "")) > longest || slices.ContainsFunc(columns, diceheading.IsLadder) {
		return nil
	}
	return c.drawnEvenly(1, node.ChildCount(), len(columns), columns)
}

func (c *compiler) tableHeader(node ast.Node, entering bool) ast.WalkStatus {
	if entering {
		if c.Foreign && c.table.ways == nil && isBlankLine(node) {
			c.WriteString("<thead hidden><tr>")
		} else {
			c.WriteString("<thead><tr>")
		}
		return ast.WalkContinue
	}
	if c.table.ways != nil {
		c.hole(Hole{Kind: OddsHeading})
	}
	c.WriteString("</tr></thead><tbody>")
	return ast.WalkContinue
}

func (c *compiler) tableRow(_ ast.Node, entering bool) ast.WalkStatus {
	t := &c.table
	if entering {
		t.row++
		t.anchor = "row-" + strconv.Itoa(t.number) + "-" + strconv.Itoa(t.row)
		c.doc.Anchors = append(c.doc.Anchors, t.anchor)
		c.WriteString(`<tr id="` + idMark + t.anchor + `">`)
		return ast.WalkContinue
	}
	if t.ways != nil {
		c.hole(Hole{Kind: Odds, Label: OddsCell(t.ways[t.row-1] / t.allWays)})
	}
	c.WriteString("</tr>\n")
	return ast.WalkContinue
}

var oddsCells sync.Map

// OddsCell is the table cell that shows a chance.
func OddsCell(chance float64) string {
	cell, known := oddsCells.Load(chance)
	if !known {
		cell, _ = oddsCells.LoadOrStore(chance, view.HTML{}.Write(view.Odds(chance)))
	}
	html, _ := cell.(string)
	return html
}

func (c *compiler) tableCell(node ast.Node, entering bool) ast.WalkStatus {
	cell, _ := node.(*east.TableCell)
	if first, ok := node.FirstChild().(*ast.Text); ok && entering && c.Foreign {
		c.dropRollerPrefix(first)
	}
	class := ""
	if entering && (cell.Alignment == east.AlignRight || cell.Alignment == east.AlignCenter) {
		class = ` class="` + cell.Alignment.String() + `"`
	}
	var opening, closing string
	switch {
	case node.Parent().Kind() == east.KindTableHeader && node.HasChildren():
		opening, closing = `<th scope="col"`+class+">", "</th>"
	case c.table.ways != nil && node.PreviousSibling() == nil && node.HasChildren():
		opening, closing = `<th scope="row"`+class+`><a href="#`+idMark+c.table.anchor+`">`, "</a></th>"
	default:
		opening, closing = "<td"+class+">", "</td>"
	}
	if entering {
		c.WriteString(opening)
		c.startCell(c.table.noted)
	} else {
		c.endCell(c.table.noted)
		c.WriteString(closing)
	}
	return ast.WalkContinue
}
