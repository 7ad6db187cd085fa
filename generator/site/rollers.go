package site

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"loremaster/generator/markdown"
	"loremaster/rules/book"
	"loremaster/rules/table"
)

// mostCarried limits the other tables of Markdown that one table's link carries. A row that names a further one only names it.
const mostCarried = 50

// RollLink is one way to roll on a table of Markdown.
type RollLink struct {
	// Name tells it from the table's other rolls, and may be empty.
	Name        string
	Dice, Query string
	// Cells is that of markdown.Roll.
	Cells string
}

// RollLinks returns the ways to roll on the dice table that the hole at this index ends.
func (t *Text) RollLinks(end int) []RollLink {
	if links := t.rollers[end]; links != nil {
		return links
	}
	return []RollLink{{Dice: t.Holes[end].Table.Dice, Query: t.Targets[end].URL}}
}

// LinksDice reports whether the dice in a text are links that roll. Its page has the last word, and then the site.
func (s *Site) LinksDice(t *Text) bool {
	page := t.Owner
	if t.excerpt {
		page = page.Parent
	}
	choice := cmp.Or(page.diceLinks, s.Config.DiceLinks)
	return choice == nil || *choice
}

// drawnFrom resolves a roller as the link that it holds. resolveRollers makes it roll, if it leads to a table.
func (s *resolution) drawnFrom(text *Text, hole markdown.Hole) (target Target) {
	reported := len(s.problems)
	if hole.Kind == markdown.DrawByName {
		hole.Kind = markdown.Wikilink
		target = s.wikilink(text, &hole)
	} else {
		hole.Kind = markdown.Href
		target = s.address(text, &hole)
	}
	_, id, _ := strings.Cut(hole.Target, "#")
	target.Words = cmp.Or(hole.Label, strings.ReplaceAll(strings.TrimPrefix(id, "^"), "-", " "), target.Words)
	holder, block := text.blockAt(target)
	if block != nil && hole.Label == "" {
		target.Words = cmp.Or(block.Title(), holder.Owner.Title)
	}
	if block == nil && id != "" && !text.key.options.Foreign {
		s.problems = s.problems[:reported]
		s.problems.Warn(text.placeOf(&hole), "this roller draws nothing: %q is not a table or a list with a block id", hole.Target)
		return Target{Words: target.Words}
	}
	for i := reported; i < len(s.problems); i++ {
		s.problems[i].Warning = true
	}
	return target
}

// blockAt returns the table or the list that a link leads to, and the text that holds it; or nil for the first.
func (t *Text) blockAt(target Target) (holder *Text, block *markdown.DiceTable) {
	holder, anchor := t, target.URL
	switch {
	case target.Use == Link && target.Entry != nil && target.Entry.Text != nil:
		holder = target.Entry.Text
		_, anchor, _ = strings.Cut(target.URL, "#")
	case target.Use != Here:
		return nil, nil
	}
	if plain, err := url.PathUnescape(anchor); err == nil {
		anchor = plain
	}
	return holder, holder.Block(anchor)
}

// resolveRollers gives each dice table and each roller of a text its query.
func (s *resolution) resolveRollers(t *Text) {
	var opened []int
	for i := 0; i < len(t.Holes) && t.Owner.filled <= MaxPageBytes; i++ {
		switch t.Holes[i].Kind {
		case markdown.DiceOpen:
			opened = append(opened, i)
		case markdown.DiceEnd:
			s.resolveDiceTable(t, opened[len(opened)-1], i)
			opened = opened[:len(opened)-1]
		case markdown.DrawByName, markdown.DrawByAddress:
			if holder, block := t.blockAt(t.Targets[i]); block != nil && len(opened) == 0 {
				query := holder.rollQuery(block, holder.Rolls(block, holder.words)[0])
				t.keepRollers(i, []RollLink{{Dice: block.Dice, Query: query}})
				s.countQuery(t, i, query)
			}
		}
	}
}

// plainTable is a dice table with one way to roll and no link or value in its rows.
// Its query depends on nothing else but its page's title, so it is kept from one Resolve to the next.
type plainTable struct {
	table *markdown.DiceTable
	title string
}

func (t *Text) plainTableAt(open int) plainTable {
	return plainTable{table: t.Holes[open].Table, title: t.Owner.Title}
}

// plainQuery returns the query of the dice table that a hole opens, or "" unless it is a sound plainTable.
func (s *resolution) plainQuery(t *Text, open int) string {
	if query := s.earlierQueries[t.plainTableAt(open)]; query != "" {
		return query
	}
	end := open + 1
	for t.Holes[end].Kind == markdown.Odds || t.Holes[end].Kind == markdown.OddsHeading {
		end++
	}
	if t.Holes[end].Kind != markdown.DiceEnd {
		return ""
	}
	written := t.Holes[open].Table
	rolls := t.Rolls(written, t.words)
	if len(rolls) > 1 || rolls[0].Cells != "" || neverEnds(rolls[0]) {
		return ""
	}
	return t.rollQuery(written, rolls[0])
}

func neverEnds(roll markdown.Roll) bool {
	stops := func(row book.Row) bool { return !table.SaysAgain(row.Cell(0)) }
	return !slices.ContainsFunc(roll.Table.Rows, stops)
}

func (s *resolution) resolveDiceTable(t *Text, open, end int) {
	if plain := t.Targets[open]; plain.Use == Roller { // resolveQuietly has done it
		s.queries[t.plainTableAt(open)] = plain.URL
	} else {
		links := s.rollLinksOf(t, open)
		if len(links) > 1 || links[0].Cells != "" {
			t.keepRollers(end, links)
		}
		t.Targets[open] = Target{Use: Roller, URL: links[0].Query}
	}
	t.Targets[end] = t.Targets[open]
}

func (s *resolution) rollLinksOf(t *Text, open int) (links []RollLink) {
	written := t.Holes[open].Table
	for _, roll := range t.Rolls(written, t.words) {
		if neverEnds(roll) && !t.excerpt {
			s.problems.Add(t.placeOf(&t.Holes[open]), "rolling on this table never ends: every row says to roll again").
				Warning = t.key.options.Foreign
		}
		link := RollLink{Name: roll.Table.Name, Dice: roll.Table.Dice, Cells: roll.Cells}
		link.Query = t.rollQuery(written, roll)
		links = append(links, link)
		if strings.Contains(link.Query, "%7C%7C") {
			s.countQuery(t, open, link.Query) // it holds more than this text's own words
		}
	}
	return links
}

func (t *Text) keepRollers(hole int, links []RollLink) {
	if t.rollers == nil {
		t.rollers = map[int][]RollLink{}
	}
	t.rollers[hole] = links
}

// Draw returns the query of the roller at this index, or "" if it is only a link.
func (t *Text) Draw(hole int) string {
	if links := t.rollers[hole]; links != nil {
		return links[0].Query
	}
	return ""
}

func (s *resolution) countQuery(t *Text, hole int, query string) {
	t.Owner.filled += len(query)
	if t.Owner.filled > MaxPageBytes {
		s.problems.Add(t.placeOf(&t.Holes[hole]), tooLong, MaxPageBytes>>20)
	}
}

// rollQuery is the table tool's query for a roll on one of the text's tables.
func (t *Text) rollQuery(written *markdown.DiceTable, roll markdown.Roll) string {
	var others carriedTables
	rolled := others.follow(t, written, roll)
	return table.CarryingQuery(rolled, others.tables)
}

// carriedTables gathers the tables of Markdown that one leads to.
type carriedTables struct {
	blocks []*markdown.DiceTable
	tables []*book.Table
}

// rollName is the heading of a roll's column, or else of its section, or else the title of its page.
func rollName(t *Text, written *markdown.DiceTable, roll markdown.Roll) string {
	return cmp.Or(roll.Table.Name, written.Name, t.Owner.Title)
}

// follow names a roll's table, and leads each row on to the tables that it links to or draws from.
func (c *carriedTables) follow(t *Text, written *markdown.DiceTable, roll markdown.Roll) *book.Table {
	rolled := roll.Table
	rolled.Name = rollName(t, written, roll)
	for i, holes := range roll.Holes {
		for _, hole := range holes {
			if id := c.nextID(t, hole); id != "" {
				rolled.Rows[i].Next = append(rolled.Rows[i].Next, id)
			}
		}
	}
	return rolled
}

// nextID returns the id of the table that a hole in a row leads on to, or "".
func (c *carriedTables) nextID(t *Text, hole int) string {
	kind, target := t.Holes[hole].Kind, t.Targets[hole]
	draws := kind == markdown.DrawByName || kind == markdown.DrawByAddress
	if target.Entry != nil && (draws || kind == markdown.Wikilink) {
		if record, ok := target.Entry.Record.(*book.Table); ok && record.Rolls() {
			return target.Entry.slot
		}
	}
	if !draws {
		return ""
	}
	holder, block := t.blockAt(target)
	if known := slices.Index(c.blocks, block); known >= 0 {
		return table.CarriedID(known)
	}
	if block == nil || len(c.blocks) == mostCarried {
		return ""
	}
	index := len(c.blocks)
	c.blocks = append(c.blocks, block)
	c.tables = append(c.tables, nil)
	followed := c.follow(holder, block, holder.Rolls(block, holder.words)[0])
	c.tables[index] = followed
	return table.CarriedID(index)
}
