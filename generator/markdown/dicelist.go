package markdown

import (
	"bytes"
	"strconv"

	"github.com/yuin/goldmark/ast"

	"loremaster/generator/internal/dicegrid"
)

// A listState is a list that is being written, and that can be rolled on or drawn from.
type listState struct {
	node  ast.Node
	table *DiceTable
	rolls bool
}

func (c *compiler) list(node ast.Node, entering bool) ast.WalkStatus {
	list, _ := node.(*ast.List)
	tag := "ul"
	if list.IsOrdered() {
		tag = "ol"
	}
	if !entering {
		c.WriteString("</" + tag + ">\n")
		c.endList(node)
		return ast.WalkContinue
	}
	c.startList(list)
	if list.IsOrdered() && list.Start != 1 {
		tag += ` start="` + strconv.Itoa(list.Start) + `"`
	}
	c.WriteString("<" + tag + ">\n")
	return ast.WalkContinue
}

func (c *compiler) startList(list *ast.List) {
	id := c.takeBlockID(list)
	state := listState{node: list, table: c.diceList(list)}
	state.rolls = state.table != nil
	if id != "" {
		if !state.rolls {
			state.table = c.drawnEvenly(0, list.ChildCount(), 1, nil)
		}
		c.nameBlock(id, state.table)
	}
	if state.rolls {
		c.hole(Hole{Kind: DiceOpen, Table: state.table, Offset: int32(startOf(list))})
	}
	if state.table != nil {
		c.lists = append(c.lists, state)
	}
}

func (c *compiler) endList(list ast.Node) {
	if c.tableOfList(list) == nil {
		return
	}
	state := c.lists[len(c.lists)-1]
	c.lists = c.lists[:len(c.lists)-1]
	if state.rolls {
		c.hole(Hole{Kind: DiceEnd, Table: state.table})
	}
}

func (c *compiler) tableOfList(list ast.Node) *DiceTable {
	if last := len(c.lists) - 1; last >= 0 && c.lists[last].node == list {
		return c.lists[last].table
	}
	return nil
}

func (c *compiler) listItem(node ast.Node, entering bool) ast.WalkStatus {
	t := c.tableOfList(node.Parent())
	if !entering {
		c.endCell(t)
		c.WriteString("</li>\n")
		return ast.WalkContinue
	}
	c.WriteString("<li" + valueOfItem(t) + ">")
	if first := node.FirstChild(); first != nil && first.Kind() != ast.KindTextBlock {
		c.WriteByte('\n')
	}
	c.startCell(t)
	return ast.WalkContinue
}

// valueOfItem keeps the numbers of a D66 list, which a browser would count on from 11.
func valueOfItem(t *DiceTable) string {
	if t == nil || t.Dice != "D66" || t.labelled {
		return ""
	}
	return ` value="` + strconv.Itoa(t.Spans[len(t.cells)][0]) + `"`
}

// diceList returns a list as one to roll on, if it has an item for each total of the dice above it; or nil.
func (c *compiler) diceList(list *ast.List) *DiceTable {
	// A list within one that is rolled on would have its words carried in both links.
	if list.ChildCount() < 2 || len(c.lists) > 0 {
		return nil
	}
	totals := c.totalsOfItems(list)
	if totals == nil {
		return nil
	}
	reading := dicegrid.ReadList(totals, c.wordsAbove(list), func() string { return c.headingNear(list) })
	if len(reading.Faults) > 0 {
		items := childrenOf(list)
		c.cannotRoll(reading.Faults, func(line, _ int) ast.Node { return items[line] }, false)
	}
	if reading.Rolls == nil {
		return nil
	}
	t := c.newDiceTable(list, reading.Rolls, 1)
	if t != nil {
		t.labelled = !list.IsOrdered()
	}
	return t
}

// headingNear returns the words of a heading that is a few paragraphs above a list.
// Its dice do not speak for a whole long section.
func (c *compiler) headingNear(list ast.Node) string {
	const mostParagraphs = 3
	above := list.PreviousSibling()
	for range mostParagraphs {
		if above == nil || above.Kind() != ast.KindParagraph {
			break
		}
		if above = above.PreviousSibling(); above != nil && above.Kind() == ast.KindHeading {
			return c.heading.Label
		}
	}
	return ""
}

// totalsOfItems returns each item's number, or the totals that it starts with; or nil if one has none.
func (c *compiler) totalsOfItems(list *ast.List) (totals []string) {
	if list.IsOrdered() {
		return c.numbersOfItems(list)
	}
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		if !item.HasChildren() || !c.mayStartWithTotals(item) {
			return nil
		}
		label, _ := dicegrid.CutLabel(c.words(item.FirstChild()))
		if label == "" {
			return nil
		}
		totals = append(totals, label)
	}
	return totals
}

// numbersOfItems counts on from the first item, as Markdown does, unless the list is written from 11 to 66.
func (c *compiler) numbersOfItems(list *ast.List) (numbers []string) {
	const firstOfD66, itemsOfD66, faces = 11, 36, 6
	isD66 := list.Start == firstOfD66 && list.ChildCount() == itemsOfD66 &&
		bytes.HasPrefix(bytes.TrimLeft(c.source[startOf(list.LastChild()):], " \t>"), []byte("66"))
	for i := range list.ChildCount() {
		number := list.Start + i
		if isD66 {
			number = firstOfD66 + i/faces*10 + i%faces
		}
		numbers = append(numbers, strconv.Itoa(number))
	}
	return numbers
}

func (c *compiler) mayStartWithTotals(node ast.Node) bool {
	for node.HasChildren() {
		node = node.FirstChild()
	}
	text, ok := node.(*ast.Text)
	if !ok || text.Segment.Len() == 0 {
		return false
	}
	return isDigit(c.source[text.Segment.Start]) || bytes.HasPrefix(c.source[text.Segment.Start:], []byte("On a"))
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
