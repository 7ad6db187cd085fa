package site

import (
	"slices"

	"loremaster/generator/problem"
)

// The limits on embedding: how deep, and how many on one page counting those within others.
const (
	MaxEmbedDepth = 8
	MaxEmbeds     = 2000
)

// The limits on the different parts of pages that a site embeds. Past them, a part is linked to.
const (
	maxExcerpts     = 10_000
	maxExcerptBytes = 64 << 20
)

// MaxPageBytes limits what a page grows to with its links, values and embeds filled in.
const MaxPageBytes = 16 << 20

// The limits on what a whole site shows more than once. Without them, a small
// file could ask for every page to be as large as a page may be.
const (
	maxRepeats       = 200_000
	maxRepeatedBytes = 500 << 20
)

// About how many bytes of HTML stand round a table's cell, and round a ruling.
const cellMarkup, rulingMarkup = 30, 500

const tooLong = "filled in, this makes its page too long; the limit is %d MB"

// A size measures what a page shows of other entries.
type size struct{ depth, count, bytes int }

func (a size) plus(b size) size {
	return size{depth: max(a.depth, b.depth), count: a.count + b.count, bytes: a.bytes + b.bytes}
}

// measurer works out how much each entry's embeds add to it.
type measurer struct {
	problems *problem.List
	embeds   map[*Entry]size // of the entries that have any
	wholes   map[*Entry]size
	bytes    map[*Entry]int
	open     map[*Entry]bool // being measured, so that to embed one would make a loop
}

// checkEmbeds refuses a loop of embeds, and a page or a site that they would swell past the limits.
func (s *resolution) checkEmbeds() {
	m := &measurer{
		problems: &s.problems,
		embeds:   map[*Entry]size{},
		wholes:   map[*Entry]size{},
		bytes:    map[*Entry]int{},
		open:     map[*Entry]bool{},
	}
	s.forgive(func() {
		for _, entry := range s.Entries {
			m.embedsOf(entry)
		}
	})
	if !s.problems.Failed() {
		m.checkRepeats(s.Entries)
	}
}

// embedsOf measures an entry's embeds. One that is past a limit counts as having
// none, so that the entries which embed it are not reported too.
func (m *measurer) embedsOf(entry *Entry) size {
	total, known := m.embeds[entry]
	if known || entry.Text == nil {
		return total
	}
	m.open[entry] = true
	defer delete(m.open, entry)
	for i := range entry.Text.Targets {
		added := m.embed(entry.Text, i)
		if added.count == 0 {
			continue
		}
		total = total.plus(added)
		if m.pastLimit(total, entry.Text, i) {
			m.embeds[entry] = size{}
			entry.Text.linkInPlaceOfEmbeds()
			return size{}
		}
		m.embeds[entry] = total
	}
	return total
}

func (t *Text) linkInPlaceOfEmbeds() {
	for i := range t.Targets {
		if t.Targets[i].Use == Whole {
			t.Targets[i].Use = Link
		}
	}
}

// embed measures what fills a hole, if that is an embed.
func (m *measurer) embed(text *Text, hole int) size {
	target := &text.Targets[hole]
	switch {
	case target.Use == Widget || target.Use == Answer || target.Use == Part:
		return size{count: 1} // an answer's bytes are in its owner's filled
	case target.Use != Whole:
		return size{}
	case m.open[target.Entry]:
		const loop = "embedding %q here makes a loop: it embeds this text in turn"
		m.problems.Add(text.placeOf(&text.Holes[hole]), loop, target.Entry.Title)
		target.Use = Link
		return size{}
	case text.Owner.Kind() == "ruling" && slices.Contains(text.Owner.About, target.Entry):
		const loop = "embedding %q here makes a loop: it shows this ruling in turn; link to it, without the !"
		m.problems.Add(text.placeOf(&text.Holes[hole]), loop, target.Entry.Title)
		target.Use = Link
		return size{}
	}
	inner := m.embedsOf(target.Entry)
	return size{depth: inner.depth + 1, count: inner.count + 1, bytes: inner.bytes + m.bytesOf(target.Entry)}
}

// bytesOf is about the size of an entry's HTML with its rulings, and without its embeds.
func (m *measurer) bytesOf(entry *Entry) int {
	total, known := m.bytes[entry]
	if known {
		return total
	}
	total = entry.bytes()
	for _, ruling := range entry.Rulings {
		total += ruling.bytes() + rulingMarkup
	}
	m.bytes[entry] = total
	return total
}

func (m *measurer) pastLimit(total size, text *Text, hole int) bool {
	switch target := &text.Targets[hole]; {
	case total.depth > MaxEmbedDepth || total.count > MaxEmbeds:
		name := target.Words
		if target.Entry != nil {
			name = target.Entry.Title
		}
		const tooMany = "embedding %q here passes the limit of %d embeds on a page, at most %d deep"
		m.problems.Add(text.placeOf(&text.Holes[hole]), tooMany, name, MaxEmbeds, MaxEmbedDepth)
	case total.bytes > MaxPageBytes:
		m.problems.Add(text.placeOf(&text.Holes[hole]), tooLong, MaxPageBytes>>20)
	default:
		return false
	}
	return true
}

// whole measures one showing of an entry, with its embeds and its rulings.
func (m *measurer) whole(entry *Entry) size {
	total, known := m.wholes[entry]
	if known {
		return total
	}
	m.wholes[entry] = size{count: 1} // stands in if a ruling embeds what it is about
	total = size{count: 1, bytes: entry.bytes()}.plus(m.shownWith(entry))
	m.wholes[entry] = total
	return total
}

// shownWith measures the other entries that come with this one wherever it is shown.
func (m *measurer) shownWith(entry *Entry) (total size) {
	for _, embedded := range entry.Text.Embedded() {
		total = total.plus(m.whole(embedded))
	}
	for _, ruling := range entry.Rulings {
		total = total.plus(m.whole(ruling))
	}
	return total
}

// checkRepeats adds up what pages show that has a page of its own: embeds, rulings,
// the rules that a formation inherits, and a record again under each of its aliases.
func (m *measurer) checkRepeats(entries []*Entry) {
	rules := map[*Entry]size{} // by formation
	for _, entry := range entries {
		if entry.Kind() == "rule" && entry.Parent != nil && entry.Parent.Kind() == "formation" {
			rules[entry.Parent] = rules[entry.Parent].plus(m.whole(entry))
		}
	}
	var total size
	for _, entry := range entries {
		total = total.plus(m.shownWith(entry))
		if entry.Kind() == "formation" {
			for _, above := range entry.Formations() {
				total = total.plus(rules[above])
			}
		}
		if entry.Record != nil {
			for range entry.Record.Head().Aliases {
				total = total.plus(m.whole(entry))
			}
		}
		if total.count > maxRepeats || total.bytes > maxRepeatedBytes {
			const tooMuch = "the site's embeds, rulings, inherited rules and aliases repeat too much; the limit is %d, and %d MB"
			m.problems.Add(entry.Place("id"), tooMuch, maxRepeats, maxRepeatedBytes>>20)
			return
		}
	}
}

// bytes is about the size of the entry's own HTML.
func (e *Entry) bytes() int {
	total := e.filled
	if e.Record == nil && e.Text != nil {
		return total + len(e.Text.HTML)
	}
	for _, text := range e.Fields {
		total += len(text.HTML) + cellMarkup
	}
	return total
}
