package markdown

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"

	"loremaster/generator/internal/dicegrid"
	"loremaster/rules/dice"
)

// This file reads the code spans of Obsidian's Dice Roller, `dice: 2d6` and `dice: [[note#^id]]`,
// and the block ids that they name.

var (
	rollerCode    = regexp.MustCompile(`^dice(?:\+|-|-mod)?:\s*(.+)$`)
	rollerOnTable = regexp.MustCompile(`^\w*\s*(?:\[\[([^\]|]+)(?:\|([^\]]*))?\]\]|\[([^\]]*)\]\(([^)]+)\))(?:\\?\|.*)?$`)
)

func (c *compiler) codeOf(span ast.Node) []byte {
	var code []byte
	for child := span.FirstChild(); child != nil; child = child.NextSibling() {
		if text, ok := child.(*ast.Text); ok {
			code = append(code, text.Value(c.source)...)
		}
	}
	return bytes.ReplaceAll(code, []byte("\n"), []byte(" "))
}

func (c *compiler) codeSpan(node ast.Node, entering bool) ast.WalkStatus {
	if !entering {
		return ast.WalkContinue
	}
	code := string(c.codeOf(node))
	if !strings.HasPrefix(code, "dice") || !c.roller(node, code) {
		c.WriteString("<code>" + escape(code) + "</code>")
	}
	return ast.WalkSkipChildren
}

// roller writes a code span that is a roller, and reports whether it was one.
func (c *compiler) roller(node ast.Node, code string) bool {
	match := rollerCode.FindStringSubmatch(code)
	if match == nil || len(code) > longestReference {
		return false
	}
	if named := rollerOnTable.FindStringSubmatch(match[1]); named != nil {
		return c.rollerOnTable(node, named)
	}
	expression, _, _ := strings.Cut(match[1], "|") // flags for the plug-in follow
	expression = strings.TrimSpace(strings.TrimSuffix(expression, `\`))
	if !c.Foreign {
		return false // its dice are linked like any others
	}
	if !c.stateDice(expression) {
		c.WriteString(escape(expression))
	}
	return true
}

// rollerOnTable is given the target and the label of a wikilink, then the label and the address of a link.
func (c *compiler) rollerOnTable(node ast.Node, named []string) bool {
	inTable := c.table.dice != nil || len(c.lists) > 0
	if !c.Foreign && !inTable || isInLink(node) {
		return false
	}
	hole := Hole{Kind: DrawByName, Target: named[1], Label: named[2], Offset: int32(startOf(node)), Length: 1}
	if named[1] == "" {
		hole.Kind, hole.Target, hole.Label = DrawByAddress, named[4], named[3]
	}
	// [[note^id]] is the plug-in's own short way to write [[note#^id]].
	hole.Target = strings.TrimSuffix(hole.Target, `\`)
	if !strings.Contains(hole.Target, "#") {
		hole.Target = strings.Replace(hole.Target, "^", "#^", 1)
	}
	c.hole(hole)
	return true
}

// dropRollerPrefix leaves "d8" of a cell that says "dice: d8". The parser may have cut those words at the colon.
func (c *compiler) dropRollerPrefix(text *ast.Text) {
	rest, ok := bytes.CutPrefix(c.source[text.Segment.Start:], []byte("dice:"))
	start := len(c.source) - len(bytes.TrimLeft(rest, " "))
	for ok && text.Segment.Start < start {
		text.Segment.Start = min(start, text.Segment.Stop)
		text, ok = text.NextSibling().(*ast.Text)
	}
}

// inlineRoll writes the [[2d6]] of Roll20 or the [[/r 2d6]] of Foundry, and reports whether a wikilink was one.
func (c *compiler) inlineRoll(hole Hole) bool {
	if !c.Foreign || hole.Kind != Wikilink || hole.Target == "" || !isDigit(hole.Target[0]) && hole.Target[0] != '/' {
		return false
	}
	return c.stateDice(strings.TrimPrefix(strings.TrimPrefix(hole.Target, "/roll "), "/r "))
}

// stateDice writes an expression that is to be linked whole, and reports whether it is one.
func (c *compiler) stateDice(expression string) bool {
	if _, err := dice.Parse(expression); err != nil {
		return false
	}
	start := c.Len()
	c.WriteString(escape(expression))
	c.stated = append(c.stated, textSpan{start: int32(start), end: int32(c.Len())})
	return true
}

func isInLink(node ast.Node) bool {
	for parent := node.Parent(); parent != nil && parent.Type() == ast.TypeInline; parent = parent.Parent() {
		if parent.Kind() == ast.KindLink {
			return true
		}
	}
	return false
}

// loneAnchor returns the block id that is all a cell or a paragraph holds, or "".
func loneAnchor(block ast.Node) string {
	if only, ok := block.FirstChild().(*markup); ok && block.ChildCount() == 1 {
		return only.anchor
	}
	return ""
}

// takeBlockID removes the block id under a table or a list, so that it can lead to the top of it.
func (c *compiler) takeBlockID(block ast.Node) string {
	if next := block.NextSibling(); next != nil && next.Kind() == ast.KindParagraph && loneAnchor(next) != "" {
		block.Parent().RemoveChild(block.Parent(), next)
		return loneAnchor(next)
	}
	last := block.LastChild()
	if last == nil || !last.HasChildren() {
		return ""
	}
	// With no blank line before it, the id has been read as one more row, or as the end of the last item.
	if last.Kind() == east.KindTableRow {
		id := loneAnchor(last.FirstChild())
		if second := last.FirstChild().NextSibling(); id == "" || second != nil && second.HasChildren() {
			return ""
		}
		block.RemoveChild(block, last)
		return id
	}
	text := last.LastChild()
	if id, ok := text.LastChild().(*markup); ok && id.anchor != "" && id.startsLine {
		text.RemoveChild(text, id)
		return id.anchor
	}
	return ""
}

// nameBlock writes the anchor of a table or a list, and keeps it for rollers to draw from if t is not nil.
func (c *compiler) nameBlock(id string, t *DiceTable) {
	c.addAnchor(id)
	if t == nil {
		return
	}
	if c.doc.blocks == nil {
		c.doc.blocks = map[string]*DiceTable{}
	}
	c.doc.blocks[Slug(id)] = t
}

// drawnEvenly describes a table or a list that has no dice, with the same odds for each line from the first.
func (c *compiler) drawnEvenly(first, end, width int, columns []string) *DiceTable {
	count := end - first
	if count < 2 || count > dice.MaxSides {
		return nil
	}
	roll := dicegrid.Roll{Dice: "1D" + strconv.Itoa(count), Columns: columns}
	if len(columns) == 1 {
		roll.Name = columns[0]
	}
	for i := range count {
		roll.Rows = append(roll.Rows, dicegrid.Row{From: i + 1, To: i + 1, Line: first + i, Height: 1, Width: width})
	}
	return &DiceTable{Name: c.heading.Label, Dice: roll.Dice, width: width, rolls: []dicegrid.Roll{roll}}
}
