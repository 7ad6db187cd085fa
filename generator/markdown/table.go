package markdown

import (
	"fmt"
	"sync"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"

	"loremaster/rules/table"
	"loremaster/rules/view"
)

// tableState describes the table that is being written.
type tableState struct {
	number, row int    // both from 1
	anchor      string // the row's

	// The rest is set only for a table to roll on.
	dice    *DiceTable
	ways    []float64 // to roll each row
	allWays float64
}

func (c *compiler) tableNode(node ast.Node, entering bool) ast.WalkStatus {
	t := &c.table
	if !entering {
		c.WriteString("</tbody></table></div>\n")
		if t.dice != nil {
			c.hole(Hole{Kind: DiceEnd, Table: t.dice})
		}
		return ast.WalkContinue
	}
	*t = tableState{number: t.number + 1}
	if rolled := c.diceTable(node); rolled != nil {
		t.ways, t.allWays = table.Ways(rolled, 0)
		t.dice = &DiceTable{Name: rolled.Name, Dice: rolled.Dice, Columns: rolled.Columns, Spans: make([][2]int, len(rolled.Rows))}
		for i, row := range rolled.Rows {
			t.dice.Spans[i] = [2]int{row.From, row.To}
		}
		c.hole(Hole{Kind: DiceOpen, Table: t.dice, Offset: int32(startOf(node.FirstChild()))})
	}
	c.WriteString(`<div class="scroll" tabindex="0"><table>`)
	return ast.WalkContinue
}

func (c *compiler) tableHeader(_ ast.Node, entering bool) ast.WalkStatus {
	if entering {
		c.WriteString("<thead><tr>")
		return ast.WalkContinue
	}
	if c.table.dice != nil {
		c.hole(Hole{Kind: Odds, Label: `<th class="odds" scope="col">Odds</th>`})
	}
	c.WriteString("</tr></thead><tbody>")
	return ast.WalkContinue
}

func (c *compiler) tableRow(_ ast.Node, entering bool) ast.WalkStatus {
	t := &c.table
	if entering {
		t.row++
		t.anchor = fmt.Sprintf("row-%d-%d", t.number, t.row)
		c.doc.Anchors = append(c.doc.Anchors, t.anchor)
		c.WriteString(`<tr id="` + idMark + t.anchor + `">`)
		return ast.WalkContinue
	}
	if t.dice != nil {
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
	class := ""
	if entering && (cell.Alignment == east.AlignRight || cell.Alignment == east.AlignCenter) {
		class = ` class="` + cell.Alignment.String() + `"`
	}
	var opening, closing string
	switch {
	case node.Parent().Kind() == east.KindTableHeader && node.HasChildren():
		opening, closing = `<th scope="col"`+class+">", "</th>"
	case c.table.dice != nil && node.PreviousSibling() == nil:
		opening, closing = `<th scope="row"`+class+`><a href="#`+idMark+c.table.anchor+`">`, "</a></th>"
	default:
		opening, closing = "<td"+class+">", "</td>"
	}
	if entering {
		c.WriteString(opening)
	} else {
		c.WriteString(closing)
	}
	return ast.WalkContinue
}
