package force

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/internal/reading"
	"loremaster/rules/names"
	"loremaster/rules/table"
	"loremaster/rules/tool"
)

const novaRule = "nova-stars"

var weights = append(slices.Clone(Classes), elemental)

// Weigher is the roll for the weight classes of a Star, a Binary or a Trinary,
// as one force makes it. The generator and the odds both read it.
type Weigher struct {
	table    *book.Table
	column   string
	stars    int
	modifier int
	lines    effect.Lines // every effect that bears on the roll
	novaOn   []int        // further totals that give a Nova
	allNova  bool
	// noNova and noElementals say why that result is rolled again.
	noNova, noElementals string
}

func plainWeigher(r *tool.Run, size, line string) *Weigher {
	w := &Weigher{table: tool.Need[*book.Table](r, "star-type"), stars: StarsIn(r, size)}
	if size != "star" {
		w.table, w.column = tool.Need[*book.Table](r, "binary-trinary-type"), size
	}
	if line != Front {
		w.noNova = "only a front-line Clan force has Novas"
	}
	return w
}

func (m *Muster) weigher(size string) *Weigher {
	w := plainWeigher(m.r, size, m.Line)
	if m.Outsider {
		w.noElementals = "only the Clans have Elementals"
		w.noNova = "only a front-line Clan force has Novas"
	} else if m.Given(nova) == "no" {
		w.noNova = "no Nova was wanted"
	}
	w.lines = m.Side.Effects("weight")
	w.modifier = w.lines.Total()
	m.limitNovas(w, size)
	if len(m.Side.Effects("star-type")) == 0 {
		return w
	}
	// A front-line Star is what a rule means by an OmniMech Star.
	types := m.under("unit.type", map[bool]string{true: "omnimech", false: "mech"}[m.Line == Front]).Effects("star-type")
	w.lines = append(w.lines, types...)
	for _, line := range types.Applied() {
		if total, known := line.Whole(line.Effect.Roll); known && line.Word() == nova {
			w.novaOn = append(w.novaOn, total)
		}
		w.allNova = w.allNova || line.Word() == nova && line.Effect.Roll == "all"
		if most, known := line.Whole(line.Effect.ElementalStars); known && most < w.stars {
			w.noElementals, w.noNova = "over the limit of Elemental Stars", "over the limit of Elemental Stars"
		}
	}
	return w
}

// limitNovas bars a Nova that the force has too few OmniMechs to fill.
func (m *Muster) limitNovas(w *Weigher, size string) {
	for _, line := range m.rulesFor(placeFacts{}).Op(effect.Table, "cap").Applied() {
		if most, known := line.Whole(line.Effect.OmniMechs); known && most < UnitsIn(m.r, size) && w.noNova == "" {
			w.noNova = "it needs more OmniMechs than " + line.Rule.Name + " allows"
		}
	}
}

// isNova reports whether a first roll gives a Nova or a Supernova.
func (w *Weigher) isNova(o table.Outcome) bool {
	return saysNova(o) || slices.Contains(w.novaOn, o.Read())
}

func saysNova(o table.Outcome) bool { return wordOf(o.Text, nova, "supernova") != "" }

// rejects says why an outcome is rolled again. A follow-up is the roll for the weight of a Nova.
func (w *Weigher) rejects(o table.Outcome, followUp bool) string {
	elementals := wordOf(o.Text, elemental) != ""
	switch {
	case followUp && (elementals || saysNova(o)):
		return "a Nova's 'Mechs need a weight class"
	case !followUp && w.isNova(o):
		return w.noNova
	case elementals:
		return w.noElementals
	}
	return RollAgain(o)
}

// usable is the modifier, eased towards 0 if it would leave no result that can stand.
func (w *Weigher) usable(followUp bool) int {
	d := table.Dice(w.table)
	span := d.Max() - d.Min()
	modifier := max(-span, min(span, w.modifier))
	for ; modifier != 0; modifier -= modifier / max(modifier, -modifier) {
		for total := d.Min(); total <= d.Max(); total++ {
			if w.rejects(table.At(w.table, total+modifier, w.column), followUp) == "" {
				return modifier
			}
		}
	}
	return 0
}

func (w *Weigher) roll(r *tool.Run, path, group string, isNova bool) []Type {
	throw := func(path string, followUp bool) table.Outcome {
		return table.Roll(r, w.table, table.Throw{Path: path, Group: group, Column: w.column, Modifier: w.usable(followUp),
			Reject: func(o table.Outcome) string { return w.rejects(o, followUp) }})
	}
	var rolled table.Outcome
	if !isNova {
		rolled = throw(path, false)
		if isNova = w.isNova(rolled); isNova && !saysNova(rolled) {
			Note(r, group, w.lines.Op(effect.Table, nova).First().Rule.ID, "For this formation a %d is a Nova, so the weight class is rolled again", rolled.Read())
		}
	}
	if isNova {
		rolled = throw(path+".nova", true)
	}
	classes := reading.Outcome(rolled, func(cell reading.Cell) []string { return readStarWeights(cell, w.stars, nil) })
	types := make([]Type, len(classes))
	for i, class := range classes {
		types[i] = Type{class, isNova}
	}
	return types
}

func (m *Muster) wantsNova() bool { return m.Given(nova) == "yes" || m.Given("weight") == nova }

// SharedWeights rolls once for two forces, with neither's modifiers, and gives
// nothing that one of them could not field.
func SharedWeights(a, b *Muster, size string) []Type {
	w := plainWeigher(a.r, size, Front)
	w.noElementals = "the game would have no 'Mech in it"
	for _, m := range []*Muster{a, b} {
		w.noNova = cmp.Or(m.weigher(size).noNova, w.noNova)
	}
	return w.roll(a.r, "weight", "Both sides", a.wantsNova() && b.wantsNova() && w.noNova == "")
}

// Weigh returns the types of the Stars in this many Stars, Binaries or
// Trinaries. Unless the player fixed them it takes the shared types, or else rolls.
func (m *Muster) Weigh(size string, times int, shared []Type) (types []Type) {
	if m.Typed() {
		if m.text("weight") != "" || m.text(nova) == "yes" {
			m.r.Notice("The 'Mechs that you listed are fielded as they are, so no weight class or Nova was set for them.")
		}
		return nil
	}
	w, fixed := m.weigher(size), m.fixedWeights(size)
	if m.wantsNova() && w.noNova != "" {
		tool.Stop(tool.Forbid(novaRule, "this force cannot be a Nova: %s", w.noNova))
	}
	from := len(m.r.Steps())
	m.explain(wholeForce, w.lines.Where(func(l *effect.Line) bool { return l.Word() != nova || l.Effect.Roll != "all" }))
	if fixed != nil {
		Discard(m.r, from, "the weight class was set, not rolled")
		m.note(wholeForce, "weight-class", "Weight class set, not rolled: %s", m.Given("weight"))
	} else if fixed = w.adopt(shared); fixed != nil {
		Discard(m.r, from, "set aside by “Same weight and experience”")
		m.setAside = w.lines.Applied().Where(changesTheRoll)
	}
	for i := range times {
		if fixed != nil {
			types = append(types, fixed...)
		} else {
			types = append(types, w.roll(m.r, m.prefix+"weight"+strconv.Itoa(i+1), m.group(wholeForce), m.wantsNova())...)
		}
	}
	allNova := w.allNova && w.noNova == ""
	if allNova {
		m.explain(wholeForce, w.lines.Op(effect.Table, nova))
	}
	for i := range types {
		types[i].Nova = types[i].Weight != elemental && (types[i].Nova || allNova || m.wantsNova())
	}
	return types
}

// changesTheRoll reports whether an effect acts through the force's own roll for weight class, and is lost without it.
func changesTheRoll(line *effect.Line) bool {
	if line.Word() == nova {
		return line.Effect.Roll != "all"
	}
	return line.Effect.Subject == "weight"
}

// SetAside lists the formation's effects that went unused because the force took its weight classes from a shared roll.
func (m *Muster) SetAside() effect.Lines { return m.setAside }

// adopt returns as much of the other side's types as this force can field, or nil.
func (w *Weigher) adopt(shared []Type) (types []Type) {
	for i := 0; i < w.stars && len(shared) > 0; i++ {
		t := shared[i%len(shared)]
		if t.Weight == elemental && w.noElementals != "" {
			return nil
		}
		types = append(types, Type{t.Weight, t.Nova && w.noNova == ""})
	}
	return types
}

// fixedWeights reads the weight parameter: one class for every Star, or one for each.
func (m *Muster) fixedWeights(size string) (types []Type) {
	listed, stars := tool.Split(m.Given("weight")), StarsIn(m.r, size)
	switch {
	case len(listed) == 0 || listed[0] == nova:
		return nil
	case len(listed) == 1:
		listed = slices.Repeat(listed, stars)
	case len(listed) != stars:
		tool.Stop(tool.Invalid("weight", "a %s has %s, so give one weight class or %d, not %d", names.Label(size), names.Count(stars, "Star"), stars, len(listed)))
	}
	for _, weight := range listed {
		types = append(types, m.allowed(Type{weight, m.wantsNova()}))
	}
	return types
}

// allowed refuses a type that the player asked for and the force cannot field.
func (m *Muster) allowed(t Type) Type {
	switch {
	case t.Nova && t.Weight == elemental:
		tool.Stop(tool.Forbid(novaRule, "a Nova needs a Star of 'Mechs, so its weight cannot be elemental"))
	case t.Nova && m.Line != Front:
		tool.Stop(tool.Forbid(novaRule, "only a front-line Clan force has Novas"))
	case t.Weight == elemental && m.Outsider:
		tool.Stop(tool.Forbid("ruling-outside-forces", "only the Clans have Elementals"))
	}
	return t
}

// String is the type as fix.s1 spells it.
func (t Type) String() string {
	if t.Nova {
		return t.Weight + "-" + nova
	}
	return t.Weight
}

func (m *Muster) fixType(star *Star) {
	text := m.text("fix." + star.key)
	if text == "" {
		return
	}
	weight := wordOf(text, weights...)
	if weight == "" {
		tool.Stop(tool.Invalid(m.prefix+"fix."+star.key, "%s is not one of %s, with or without -nova", tool.Quote(text), strings.Join(weights, ", ")))
	}
	star.Type = m.allowed(Type{weight, wordOf(text, nova) != ""})
	m.note(star.heading(), "weight-class", "Set, not rolled: %s", star.describe())
}
