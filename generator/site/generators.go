package site

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/generator/markdown"
	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/names"
)

// gap is one {{roll:…}} of a generator's text.
type gap struct {
	book.Part
	hole int
	// name is what a later gap calls it, as in {{roll:trade as job}}.
	name string
	// fields lists the columns or the fields that its result has.
	fields []string
	// written is set if a table of a page fills it.
	written *pageRoll
	// declared is set if a record of a declared kind fills it.
	declared *book.Declaration
}

func (g *gap) fieldLabel(key string) string {
	if g.declared != nil && g.declared.Field(key) != nil {
		return g.declared.Field(key).Label()
	}
	return names.Capital(key)
}

// gap resolves {{roll:what}}, {{roll:what.field}} and {{roll:what as name}}.
func (s *resolution) gap(text *Text, index int) Target {
	hole := &text.Holes[index]
	if text.Owner.Kind() != "generator" || text != text.Owner.Text {
		// This is only a warning, since released site files may hold it as plain text.
		s.problems.Warn(text.placeOf(hole),
			"{{%s}} is shown as it stands: only the text of a [[generator]] has gaps to fill", hole.Target)
		return Target{Words: "{{" + hole.Target + "}}"}
	}
	what, field, name := splitGap(hole.Target)
	found := gap{hole: index, name: name}
	var source Target
	var err error
	if strings.Contains(what, "#") {
		source, field, err = s.fillFromPage(text, what, field, &found)
	} else {
		source.Entry, err = s.fillFrom(text, what, &found)
	}
	if err != nil {
		if !errors.Is(err, errReported) && !s.reported(what) {
			s.problems.Add(text.placeOf(hole), "%s", err).Suggest(s.nearestID(what, ""))
		}
		return Target{}
	}
	if field != "" {
		at := slices.IndexFunc(found.fields, func(known string) bool { return strings.EqualFold(known, field) })
		if at < 0 {
			s.problems.Add(text.placeOf(hole), "%q has no column or field %q", what, field).Suggest(names.Nearest(field, found.fields))
			return Target{}
		}
		found.Field, found.Label = found.fields[at], found.fieldLabel(found.fields[at])
	}
	found.Label = cmp.Or(names.Label(found.name), found.Label)
	text.gaps = append(text.gaps, found)
	words := "‹" + found.Label + "›"
	if source.Entry == nil {
		return Target{Words: words}
	}
	return Target{Use: Link, Entry: source.Entry, URL: cmp.Or(source.URL, source.Entry.URL()), Words: words}
}

// splitGap reads "roll:what.field as name". A page's name, before a #, may have dots of its own.
func splitGap(written string) (what, field, name string) {
	what, name, _ = strings.Cut(strings.TrimPrefix(written, markdown.RollPrefix), " as ")
	what = strings.TrimSpace(what)
	heading := strings.Index(what, "#") + 1
	if dot := strings.Index(what[heading:], "."); dot >= 0 {
		what, field = what[:heading+dot], what[heading+dot+1:]
	}
	return what, field, strings.TrimSpace(name)
}

// fillFrom works out what fills a gap: an earlier gap, a table, a generator, a kind or dice. It returns its page, if it has one.
func (s *resolution) fillFrom(text *Text, what string, found *gap) (*Entry, error) {
	for i, earlier := range text.gaps {
		if earlier.name != "" && earlier.name == what {
			found.Same, found.Label = i+1, earlier.Label
			found.fields, found.declared = earlier.fields, earlier.declared
			return nil, nil
		}
	}
	entry := s.find(what, text.Owner).InForce()
	if kind := s.kinds.Of(book.Kind(what)); kind != nil && (entry == nil || entry.Kind() == "kind") {
		return entry, s.fillFromKind(kind, found)
	}
	if entry != nil {
		return entry, fillFromRecord(entry, found)
	}
	d, err := dice.Parse(what)
	if err != nil && (what == "" || !strings.ContainsAny(what[:1], "0123456789(") && !strings.ContainsAny(what, "+*!(")) {
		return nil, fmt.Errorf("there is no table, generator or kind %q to roll; a table in a page is named as Page#Heading", what)
	}
	if err != nil {
		return nil, fmt.Errorf("%q is %w", what, err)
	}
	found.Dice, found.Label = d.String(), d.String()
	return nil, nil
}

func fillFromRecord(entry *Entry, found *gap) error {
	found.Label = entry.Title
	if entry.Kind() == "generator" {
		found.Generator = entry.slot
		return nil
	}
	t, isTable := entry.Record.(*book.Table)
	switch {
	case !isTable:
		return fmt.Errorf("%q is a [[%s]], and only a table, a generator, a kind or dice can be rolled", entry.ID, entry.Kind())
	case !t.Rolls():
		return fmt.Errorf(`the table %q has no dice; give it a line such as dice = "1D6", or draw = true`, entry.ID)
	}
	found.Table, found.fields = entry.slot, t.Columns
	return nil
}

func (s *resolution) fillFromKind(kind *book.Description, found *gap) error {
	for _, game := range s.Games {
		if book.CoreKinds.Of(kind.Kind) == nil && slices.Contains(game.Kit.Kinds, kind) {
			return fmt.Errorf("a generator cannot pick a [[%s]]; list those that it may pick in a table", kind.Kind)
		}
	}
	if !s.has(kind.Kind) {
		return fmt.Errorf("there is no [[%s]] to pick from", kind.Kind)
	}
	found.Of, found.Label = kind.Kind, names.Label(string(kind.Kind))
	found.fields = []string{"name", "text"}
	if kind.Declared != nil {
		found.Label, found.declared = kind.Declared.Name, kind.Declared
		for _, field := range kind.Declared.Fields {
			found.fields = append(found.fields, field.Key)
		}
	}
	return nil
}

// parts cuts a generator's text, as plain words, at its gaps.
func (t *Text) parts() (parts []book.Part) {
	// Characters for private use mark the gaps, since no author's text needs them.
	const opens, closes = "\uf8e0", "\uf8e1"
	numbers := map[int]int{}
	for number, each := range t.gaps {
		numbers[each.hole] = number
	}
	rest := t.plainWith(func(hole int) string {
		if number, isGap := numbers[hole]; isGap {
			return opens + strconv.Itoa(number) + closes
		}
		return t.words(hole)
	})
	for number, each := range t.gaps {
		each.Words, rest, _ = strings.Cut(rest, opens+strconv.Itoa(number)+closes)
		if each.written != nil {
			each.Written = each.written.tables()
		}
		parts = append(parts, each.Part)
	}
	return append(parts, book.Part{Words: rest})
}
