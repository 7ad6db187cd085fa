package site

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"loremaster/generator/markdown"
	"loremaster/generator/problem"
	"loremaster/rules/book"
)

// Text is compiled Markdown with what each of its holes leads to.
type Text struct {
	*markdown.Doc
	Owner   *Entry
	Targets []Target // one for each hole

	key     docKey
	digest  docDigest
	folder  string // under content/, for relative links
	at      func(offset int) problem.Place
	rollers map[int][]RollLink // by the hole that ends a dice table, if it is not a plain one
	gaps    []gap              // of a generator
	excerpt bool               // part of a page, whose mistakes are reported there
	aside   bool               // a credit, whose mistakes are not reported

	hasBrackets bool // of a wikilink or a value, at one end at least
}

// Target is what fills a hole.
type Target struct {
	Entry *Entry
	// URL is escaped. It is from the site's root unless Use is Away or Here.
	URL string
	// Words is a wikilink's label or a value's text.
	Words string
	Use   Use
}

// Use is how a target is shown.
type Use uint8

// The uses of a target.
const (
	Nothing Use = iota // no link: only the words
	Link
	Away   // a link out of the site
	Here   // a link within the same text; URL is the anchor
	Image  // an embedded picture
	Whole  // an embedded record or page
	Widget // a live tool; URL is its query
	Answer // a tool's answer, worked out by the build; URL is its query
	Part   // a theme's template; Words is its name and URL its query
	Roller // a dice table; URL is the table tool's query
)

func (s *resolution) newText(owner *Entry, source string, options markdown.Options, at func(int) problem.Place) *Text {
	options.AllowHTML = s.allowsHTML(owner)
	options.Foreign = s.forgiving() && !owner.bundled()
	if owner.placed {
		options.Habits = s.files.Habits
	}
	text := &Text{Owner: owner, key: docKey{markdown: source, options: options}, at: at}
	s.texts = append(s.texts, text)
	return text
}

func (t *Text) place(offset, length int) problem.Place {
	place := t.at(offset)
	place.Length = length
	return place
}

func (t *Text) placeOf(hole *markdown.Hole) problem.Place {
	return t.place(int(hole.Offset), int(hole.Length))
}

func (t *Text) words(index int) string { return t.Targets[index].Words }

// Sections returns the text as plain words, a section for each heading.
func (t *Text) Sections() []markdown.Section {
	if t == nil {
		return nil
	}
	return t.Doc.Sections(t.words)
}

// Opening is the first of the text's Sections.
func (t *Text) Opening() markdown.Section { return t.Doc.Opening(t.words) }

// Under is the section under the heading that the hole at this index opens.
func (t *Text) Under(open int) markdown.Section { return t.Doc.Under(open, t.words) }

// HeadingAt is the words of that heading.
func (t *Text) HeadingAt(open int) string { return t.Doc.HeadingAt(open, t.words) }

// Plain returns the text as plain words, a line for each paragraph, item and row.
func (t *Text) Plain() string {
	if t == nil {
		return ""
	}
	return t.plainWith(t.words)
}

// plainWith is Plain with other words for its holes.
func (t *Text) plainWith(words func(hole int) string) string {
	var lines []string
	for _, section := range t.Doc.Sections(words) {
		lines = append(lines, section.Heading, section.Text())
	}
	plain := strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
	if strings.Contains(plain, "\t") {
		plain = strings.ReplaceAll(strings.ReplaceAll(plain, "\t\n", "\n"), "\t", " | ")
	}
	return plain
}

// Embedded returns the records and pages that the text shows whole, in order.
func (t *Text) Embedded() (entries []*Entry) {
	if t == nil {
		return nil
	}
	for _, target := range t.Targets {
		if target.Use == Whole {
			entries = append(entries, target.Entry)
		}
	}
	return entries
}

func (s *resolution) resolveTexts() {
	onAllCores(s.texts, s.resolveQuietly)
	for _, text := range s.texts {
		reported := len(s.problems)
		s.resolveHoles(text)
		for _, warning := range text.Warnings {
			s.problems.Warn(text.place(warning.Offset, warning.Length), "%s", warning.Message)
		}
		s.checkBrackets(text)
		text.Doc = text.WithWordsForPictures(func(hole int) bool { return text.Targets[hole].Use == Nothing })
		if text.excerpt || text.aside {
			s.problems = s.problems[:reported]
		}
	}
	// A table may draw on one in a later text, so every link needs its words first.
	for _, text := range s.texts {
		s.resolveRollers(text)
	}
}

// resolveQuietly does the bulk of a text's work, which reports nothing and changes no other text.
func (s *resolution) resolveQuietly(text *Text) {
	text.Targets = make([]Target, len(text.Holes))
	for i := range text.Holes {
		switch hole := &text.Holes[i]; hole.Kind {
		case markdown.Href, markdown.Src:
			text.Targets[i] = s.addressIfFound(text, hole)
		case markdown.DiceOpen:
			if query := s.plainQuery(text, i); query != "" {
				text.Targets[i] = Target{Use: Roller, URL: query}
			}
		}
	}
}

// resolveHoles fills the holes that resolveQuietly left, as far as the page has room.
func (s *resolution) resolveHoles(text *Text) {
	for i := range text.Holes {
		if text.Owner.filled > MaxPageBytes {
			clear(text.Targets[i:])
			return
		}
		hole, target := &text.Holes[i], &text.Targets[i]
		switch hole.Kind {
		case markdown.Href, markdown.Src:
			if target.Use == Nothing {
				*target = s.address(text, hole)
			}
		case markdown.Wikilink, markdown.Embed, markdown.InlineEmbed:
			*target = s.wikilink(text, hole)
		case markdown.DrawByName, markdown.DrawByAddress:
			*target = s.drawnFrom(text, *hole)
		case markdown.Value:
			*target = s.value(text, i)
		default:
			continue
		}
		if target.Entry != nil {
			target.Entry.usedBy(text.Owner)
		}
		text.Owner.filled += len(target.Words) + len(target.URL)
		if text.Owner.filled > MaxPageBytes {
			s.problems.Add(text.placeOf(hole), tooLong, MaxPageBytes>>20)
		}
	}
}

// flatten puts plain text in place of a record's Markdown, for the tools.
func (s *resolution) flatten(entry *Entry) {
	eachTagged(entry.Record, "markdown", func(key string, field *field, value reflect.Value) {
		text := entry.Fields[key]
		if text == nil {
			return
		}
		value.SetString(text.Plain())
		if field.is["blocks"] {
			entry.keepOutline(key, text)
		}
	})
	entry.flattenOwnTexts()
	if generator, ok := entry.Record.(*book.Generator); ok && entry.Text != nil {
		generator.Parts = entry.Text.parts()
	}
	if table, ok := entry.Record.(*book.Table); ok {
		entry.noteRowLinks(table)
	}
}

// noteRowLinks tells each row of the entry's table which records its cells link to.
func (e *Entry) noteRowLinks(table *book.Table) {
	for i := range table.Rows {
		row := &table.Rows[i]
		for column := range max(len(row.Cells), 1) {
			text := e.Cell(i, column)
			if text == nil {
				continue
			}
			for j, target := range text.Targets {
				if target.Entry != nil && target.Entry.Record != nil && text.Holes[j].Kind == markdown.Wikilink {
					row.Links = append(row.Links, target.Entry.slot)
				}
			}
		}
	}
}

// Cell returns the Markdown of a table record's cell, counting from 0, or nil if it is empty.
func (e *Entry) Cell(row, column int) *Text {
	key := "rows." + strconv.Itoa(row+1)
	if text := e.Fields[key+".cells."+strconv.Itoa(column+1)]; text != nil || column > 0 {
		return text
	}
	return e.Fields[key+".text"]
}
