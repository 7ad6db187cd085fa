package site

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"loremaster/generator/markdown"
	"loremaster/rules/book"
)

// errReported stands for a mistake that has its message already.
var errReported = errors.New("reported")

// pageRoll is one way to roll on a dice table that is written in a page, and so has no id.
type pageRoll struct {
	holder *Text
	block  *markdown.DiceTable
	// index counts among the block's rolls: a table of independent columns has one for each.
	index int
}

// fillFromPage fills a gap from the dice table under a heading, as in {{roll:Characters#Names}}.
// It returns what is left of the field, which is "" if that named one of several rolls.
func (s *resolution) fillFromPage(text *Text, what, field string, found *gap) (Target, string, error) {
	link := text.Holes[found.hole]
	link.Kind, link.Target = markdown.Wikilink, what
	target := s.wikilink(text, &link)
	if target.Entry == nil {
		return Target{}, "", errReported
	}
	holder, blocks := text.diceTablesAt(target)
	for _, block := range blocks {
		// The words of links are not known yet, and only the rolls' names and columns are needed here.
		for index, roll := range holder.Rolls(block, func(int) string { return "" }) {
			isNamed := field != "" && strings.EqualFold(roll.Table.Name, field)
			if found.written == nil || isNamed {
				found.written = &pageRoll{holder: holder, block: block, index: index}
				found.Label, found.fields = rollName(holder, block, roll), roll.Table.Columns
			}
			if isNamed {
				return target, "", nil
			}
		}
	}
	if found.written == nil {
		return Target{}, "", fmt.Errorf("there is no dice table under %q", what)
	}
	return target, field, nil
}

// diceTablesAt returns the block that a link leads to, or else the dice tables in the section that it leads to.
func (t *Text) diceTablesAt(target Target) (holder *Text, blocks []*markdown.DiceTable) {
	holder, block := t.blockAt(target)
	switch {
	case holder == nil:
		return nil, nil
	case block != nil:
		return holder, []*markdown.DiceTable{block}
	}
	_, anchor, _ := strings.Cut(target.URL, "#")
	if plain, err := url.PathUnescape(anchor); err == nil {
		anchor = plain
	}
	start := slices.IndexFunc(holder.Holes, func(hole markdown.Hole) bool {
		return hole.Kind == markdown.HeadingOpen && hole.Target == anchor
	})
	// A link to the page's title has no heading of its own, and takes the whole page.
	for _, hole := range holder.Holes[start+1:] {
		if start >= 0 && hole.Kind == markdown.HeadingOpen && hole.Level <= holder.Holes[start].Level {
			break
		}
		if hole.Kind == markdown.DiceOpen {
			blocks = append(blocks, hole.Table)
		}
	}
	return holder, blocks
}

// tables returns the table to roll on, and then those of pages that its rows lead to.
func (p *pageRoll) tables() []book.Table {
	var others carriedTables
	roll := p.holder.Rolls(p.block, p.holder.words)[p.index]
	tables := []book.Table{*others.follow(p.holder, p.block, roll)}
	for _, other := range others.tables {
		tables = append(tables, *other)
	}
	return tables
}
