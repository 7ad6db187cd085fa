package markdown

import (
	"regexp"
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

// itemLabel matches the totals that start an item, as in "1-2: Rain".
var itemLabel = regexp.MustCompile(`^(\d+(?:\s?[-–—]\s?\d+|\+)?)(?:\s*[:.)=]\s*|\s+[-–—]\s+|\s+)`)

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
	c.WriteString("<li>")
	if first := node.FirstChild(); first != nil && first.Kind() != ast.KindTextBlock {
		c.WriteByte('\n')
	}
	c.startCell(t)
	return ast.WalkContinue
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
	heading := func() string {
		// A heading's dice speak for a list that is near it, and not for each list in a long section.
		if above := list.PreviousSibling(); above != nil && above.PreviousSibling() != nil {
			if above.PreviousSibling().Kind() == ast.KindHeading && above.Kind() == ast.KindParagraph {
				return c.heading.Label
			}
		}
		return ""
	}
	reading := dicegrid.ReadList(totals, c.wordsAbove(list), heading)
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

// totalsOfItems returns each item's number, or the totals that it starts with; or nil if one has none.
func (c *compiler) totalsOfItems(list *ast.List) (totals []string) {
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		if list.IsOrdered() {
			totals = append(totals, strconv.Itoa(list.Start+len(totals)))
			continue
		}
		if !item.HasChildren() || !c.startsWithDigit(item) {
			return nil
		}
		label := itemLabel.FindStringSubmatch(c.words(item.FirstChild()))
		if label == nil {
			return nil
		}
		totals = append(totals, label[1])
	}
	return totals
}

func (c *compiler) startsWithDigit(node ast.Node) bool {
	for node.HasChildren() {
		node = node.FirstChild()
	}
	text, ok := node.(*ast.Text)
	return ok && text.Segment.Len() > 0 && isDigit(c.source[text.Segment.Start])
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
