package site

import (
	"errors"
	"io/fs"
	"strconv"
	"strings"

	"loremaster/generator/markdown"
	"loremaster/rules/book"
)

var errNotOffered = errors.New("this site lacks the records that this tool needs")

// Anchor is the id that the entry has where another page embeds it.
func (e *Entry) Anchor() string {
	if e.Record != nil {
		return "r-" + e.ID
	}
	return "p-" + markdown.Slug(e.Address+e.excerptOf)
}

// RowAnchors returns the id of each row of a table record. A rolled row is
// named for its first total, which outlasts rows being added.
func (e *Entry) RowAnchors() (anchors []string) {
	t, ok := e.Record.(*book.Table)
	if !ok {
		return nil
	}
	for i, row := range t.Rows {
		number := i + 1
		if t.Dice != "" {
			number = row.From
		}
		anchors = append(anchors, e.ID+"-row-"+strconv.Itoa(number))
	}
	return anchors
}

func (s *resolution) part(text *Text, hole *markdown.Hole, rest string) Target {
	name, query, _ := strings.Cut(rest, "?")
	if hole.Kind != markdown.Embed {
		s.problems.Add(text.placeOf(hole), "a part can only be embedded, on a line of its own: ![[part:%s]]", name)
		return Target{}
	}
	if _, err := fs.Stat(s.Theme, "templates/parts/"+name+".html"); err != nil {
		report := s.problems.Add(text.placeOf(hole), "the theme has no part %q: there is no templates/parts/%s.html", name, name)
		report.Warning = text.Owner.addedBook() != "" // a book brings no template
		return Target{}
	}
	return Target{Use: Part, Words: name, URL: query}
}
