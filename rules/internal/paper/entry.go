package paper

import (
	"fmt"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/internal/design"
	"loremaster/rules/internal/mech"
	"loremaster/rules/internal/printlist"
	"loremaster/rules/movement"
	"loremaster/rules/tool"
)

// longestLabel is what the head of a sheet has room for.
const longestLabel = 80

// leafOf checks an entry and finds its unit. If that has no design, the entry's Unit becomes its name.
func leafOf(r *tool.Run, entry printlist.Entry) (*leaf, error) {
	if min(entry.Gunnery, entry.Piloting) < 0 || max(entry.Gunnery, entry.Piloting) > mech.WorstSkill {
		return nil, fmt.Errorf("the skills of %s must be from 0 to %d", tool.Quote(entry.Unit), mech.WorstSkill)
	}
	if letters := []rune(entry.Label); len(letters) > longestLabel {
		entry.Label = string(letters[:longestLabel]) + "…"
	}
	for _, param := range effect.Params(r.Book, forceParam) {
		if entry.Force == "" {
			break
		}
		id, err := param.Read(r.Book, entry.Force)
		if err != nil {
			return nil, err
		}
		entry.Force = id
	}
	found := &leaf{Entry: entry, r: r}
	return found, found.findUnit()
}

func (l *leaf) findUnit() error {
	b := l.r.Book
	unit, note, err := movement.Find(b, l.Unit)
	if suit, _ := tool.Find(b, "equipment", l.Unit, isSuit); suit != nil && (err != nil || suit.Head().ID == l.Unit) {
		l.suit = book.Get[*book.Equipment](b, suit.Head().LinkID())
		return nil
	}
	if err != nil {
		return err
	}
	if note != "" {
		l.r.Notice("%s is taken to mean the %s.", tool.Quote(strings.TrimSpace(l.Unit)), unit.Name)
	}
	l.Unit = unit.Name
	if whole, err := design.Of(b, unit); err == nil && !whole.Unarmored {
		whole.Read(b)
		l.design = whole
	}
	return nil
}

func isSuit(record book.Record) bool {
	item, ok := record.(*book.Equipment)
	return ok && len(item.Arms) > 0
}

// liveAddress is where the unit's live sheet is, from the site's root.
func (l *leaf) liveAddress() string {
	var unit tool.Arg
	if l.suit != nil {
		unit = tool.Arg{Name: mech.Named.Name, Value: l.suit.LinkID()}
	} else {
		unit = mech.Arg(l.design.Unit)
	}
	pairs := []string{unit.Name, unit.Value}
	pairs = append(pairs, mech.Gunnery.Name, strconv.Itoa(l.Gunnery), mech.Piloting.Name, strconv.Itoa(l.Piloting))
	if l.Force != "" {
		pairs = append(pairs, forceParam, l.Force)
	}
	if l.Label != "" {
		pairs = append(pairs, printlist.LabelParam, l.Label)
	}
	for _, shared := range []string{printlist.RealisticParam, effect.Off} {
		if l.r.Has(shared) {
			pairs = append(pairs, shared, l.r.Text(shared))
		}
	}
	return tool.Address(liveTool, tool.Query(pairs...))
}
