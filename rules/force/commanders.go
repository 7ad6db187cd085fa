package force

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/effect"
	"loremaster/rules/internal/organisation"
	"loremaster/rules/names"
)

func (u *Unit) rank() string { return cmp.Or(u.Rank, "warrior") }

// appoint names the commander of a Star before its 'Mechs are rolled: the player's choice, or its heaviest place.
func (m *Muster) appoint(star *Star) {
	leader := star.Units[len(star.Units)-1]
	for _, unit := range star.Units {
		if unit.number() == m.text("lead."+star.key) {
			leader = unit
		}
	}
	leader.Rank = organisation.Slug(m.organised.Group().Leader)
	if m.size > 1 && m.captainOf(star) == star {
		leader.Rank = organisation.Slug(m.commandSize().Leader)
	}
}

// commandSize is the smallest size that holds all the groups under one leader, or else the largest.
func (m *Muster) commandSize() organisation.Size {
	return m.organised.SizeFor(m.r.Book, m.size*m.perGroup())
}

// title is a rank as readers see it, or "" for none. A stand-in has the Clans' ranks in its result, but not their titles.
func (f *Force) title(rank string) string {
	switch {
	case rank == "":
		return ""
	case f.organised == nil:
		return titleCase(rank)
	case f.standIn && rank == organisation.Slug(f.organised.Group().Leader):
		return "Leader"
	case f.standIn:
		return "Commander"
	}
	for _, size := range f.organised.Sizes {
		if organisation.Slug(size.Leader) == rank {
			return size.Leader
		}
	}
	return titleCase(rank)
}

func titleCase(rank string) string {
	words := strings.Split(rank, "-")
	for i, word := range words {
		words[i] = names.Capital(word)
	}
	return strings.Join(words, " ")
}

// warriorTitle is the rank of those who lead nothing.
func (f *Force) warriorTitle() string {
	if f.organised != nil && f.organised.Warrior != "" {
		return f.organised.Warrior
	}
	return "MechWarrior"
}

// promote hands each Star to its heaviest 'Mech, or of equals to the best warrior, now that both
// are known. A commander stays if the player named them, or if a rule has treated them as one.
func (m *Muster) promote() {
	if m.rulesTurnOnRank() {
		return
	}
	for _, star := range m.Stars {
		at := slices.IndexFunc(star.Units, func(u *Unit) bool { return u.Rank != "" })
		if at < 0 || m.text("lead."+star.key) != "" {
			continue
		}
		appointed, best := star.Units[at], slices.MaxFunc(star.Units, compareAsLeaders)
		appointed.Rank, best.Rank = best.Rank, appointed.Rank
	}
}

// compareAsLeaders ranks the heavier 'Mech higher, and then the lower sum of skills.
func compareAsLeaders(a, b *Unit) int {
	return cmp.Or(cmp.Compare(a.Tons, b.Tons), cmp.Compare(b.Gunnery+b.Piloting, a.Gunnery+a.Piloting))
}

func (m *Muster) rulesTurnOnRank() bool {
	for _, line := range slices.Concat(m.rulesFor(placeFacts{}), m.Side.Effects("skills", "experience-level")) {
		if _, mentioned := effect.Mentions(m.r.Book, line.Rule, line.Effect.When)["unit.rank"]; mentioned {
			return true
		}
	}
	return false
}

// company is the key of the Binary, Trinary or company that a group belongs to: c1, c2 and so on.
func (m *Muster) company(star *Star) string {
	number, _ := strconv.Atoi(strings.TrimPrefix(star.key, "s"))
	return "c" + strconv.Itoa((number-1)/m.size+1)
}

// Companies counts the force's Binaries and Trinaries.
func (m *Muster) Companies() int {
	if m.size < 2 {
		return 0
	}
	return (len(m.Stars) + m.size - 1) / m.size
}

// captainOf returns the Star that leads this one's Binary or Trinary: the player's choice, or else its last Star of 'Mechs.
func (m *Muster) captainOf(star *Star) *Star {
	company := m.company(star)
	var last *Star
	for _, other := range m.Stars {
		if m.company(other) != company || other.Weight == elemental || other.withoutMechs {
			continue
		}
		if other.key == m.text("lead."+company) {
			return other
		}
		last = other
	}
	return last
}
