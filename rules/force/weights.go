package force

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/effect"
	"loremaster/rules/names"
	"loremaster/rules/tool"
)

const novaRule = "nova-stars"

var weights = append(slices.Clone(Classes), elemental)

func (m *Muster) wantsNova() bool { return m.Given(nova) == "yes" || m.Given("weight") == nova }

func (m *Muster) canBeNova() bool { return m.hasElementals() && (m.Line == Front || !m.hasLines()) }

// SharedWeights rolls once for two forces, with neither's modifiers, and gives
// nothing that one of them could not field.
func SharedWeights(a, b *Muster, size string) []Type {
	w := a.plainWeigher(size, Front)
	w.noElementals = "the game would have no 'Mech in it"
	for _, m := range []*Muster{a, b} {
		w.noNova = cmp.Or(m.weigher(size).noNova, w.noNova)
	}
	bothWantNovas := a.wantsNova() && b.wantsNova() && w.noNova == ""
	return w.roll(a.r, "weight", "Both sides", bothWantNovas)
}

// Weigh returns the types of the Stars in this many of one of its
// sizes. Unless the player fixed them it takes the shared types, or else rolls.
func (m *Muster) Weigh(size string, times int, shared []Type) (types []Type) {
	if m.Typed() {
		if m.text("weight") != "" || m.text(nova) == "yes" {
			m.r.Notice("The 'Mechs that you listed are fielded as they are, so no weight class or Nova was set for them.")
		}
		return nil
	}
	w := m.weigher(size)
	settled := m.settledTypes(w, size, shared)
	for i := range times {
		if settled != nil {
			types = append(types, settled...)
		} else {
			path := m.again(m.prefix+"weight"+strconv.Itoa(i+1), "weight")
			types = append(types, w.roll(m.r, path, m.group(wholeForce), m.wantsNova())...)
		}
	}
	if w.makesEveryStarANova() {
		m.explain(wholeForce, w.lines.Op(effect.Table, nova))
	}
	allNovas := w.makesEveryStarANova() || m.wantsNova()
	for i := range types {
		types[i].Nova = types[i].Weight != elemental && (types[i].Nova || allNovas)
	}
	return types
}

// settledTypes returns the types that need no roll: the player's own, or the shared ones. It is nil if the force must roll.
// It adds the steps for the formation's rules on the roll, as not applied if there is to be none.
func (m *Muster) settledTypes(w *Weigher, size string, shared []Type) []Type {
	fixed := m.fixedWeights(size)
	tool.Insist(!m.wantsNova() || w.noNova == "", novaRule, "this force cannot be a Nova: %s", w.noNova)
	firstStep := len(m.r.Steps())
	m.explain(wholeForce, w.lines.Where(func(line *effect.Line) bool { return !isAllNovas(line) }))
	if fixed != nil {
		Discard(m.r, firstStep, "the weight class was set, not rolled")
		m.note(wholeForce, "weight-class", "Weight class set, not rolled: %s", m.Given("weight"))
		return fixed
	}
	adopted := w.adopt(shared)
	if adopted != nil {
		Discard(m.r, firstStep, "set aside by “Same weight and experience”")
		m.setAside = w.lines.Applied().Where(changesTheRoll)
	}
	return adopted
}

// changesTheRoll reports whether an effect acts through the force's own roll for weight class, and is lost without it.
func changesTheRoll(line *effect.Line) bool {
	return line.Effect.Subject == "weight" || line.Word() == nova && !isAllNovas(line)
}

// SetAside lists the formation's effects that went unused because the force took its weight classes from a shared roll.
func (m *Muster) SetAside() effect.Lines { return m.setAside }

// fixedWeights reads the weight parameter: one class for every Star, or one for each.
func (m *Muster) fixedWeights(size string) (types []Type) {
	listed := tool.Split(m.Given("weight"))
	stars := m.GroupsIn(size)
	switch {
	case len(listed) == 0 || listed[0] == nova:
		return nil
	case len(listed) == 1:
		listed = slices.Repeat(listed, stars)
	case len(listed) != stars:
		tool.Stop(tool.Invalid("weight", "a %s has %s, so give one weight class or %d, not %d",
			sizeIn(m.organised, size).Name, names.Count(stars, m.groupName()), stars, len(listed)))
	}
	for _, weight := range listed {
		types = append(types, m.allowed(Type{Weight: weight, Nova: m.wantsNova()}))
	}
	return types
}

// allowed refuses a type that the player asked for and the force cannot field.
func (m *Muster) allowed(t Type) Type {
	switch {
	case t.Nova && t.Weight == elemental:
		tool.Stop(tool.Forbid(novaRule, "a Nova needs a Star of 'Mechs, so its weight cannot be elemental"))
	case t.Nova && !m.canBeNova():
		tool.Stop(tool.Forbid(novaRule, novasAreFrontLine))
	case t.Weight == elemental && !m.hasElementals():
		tool.Stop(tool.Forbid(outsiderRuling, elementalsAreClan))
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

// fixType gives a Star the type that the player set, if any.
func (m *Muster) fixType(star *Star) {
	param := "fix." + star.key
	text := m.text(param)
	if text == "" {
		return
	}
	weight := wordOf(text, weights...)
	if weight == "" {
		tool.Stop(tool.Invalid(m.prefix+param,
			"%s is not one of %s, with or without -nova", tool.Quote(text), strings.Join(weights, ", ")))
	}
	star.Type = m.allowed(Type{Weight: weight, Nova: wordOf(text, nova) != ""})
	m.note(star.heading(), "weight-class", "Set, not rolled: %s", star.describe())
}
