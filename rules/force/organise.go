package force

import (
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/internal/organisation"
	"loremaster/rules/tool"
)

// organise settles how the force is organised, and whose tables it rolls on.
func (m *Muster) organise() {
	b, id := m.r.Book, m.Force.Force
	own, clans := organisation.Of(b, id), organisation.Clans(b)
	m.formation = book.Get[*book.Formation](b, id)
	if m.formation == nil {
		m.Side.Text("kind") // a faction's answer rests on the fact that says what it is
	}
	m.organised = own
	m.Outsider = organisation.Faction(b, id) != organisation.Clan
	switch {
	case !m.askedInStars(own):
		m.Outsider = m.Outsider || !own.Honor
	case m.formation != nil && organisation.OnceInStars(b, id):
		// Any record was a Clan to the first release, even a site's own for a faction.
		m.organised, m.Outsider = clans, !clans.Honor
	default:
		m.organised = clans
		m.Outsider = m.Outsider || own != clans
	}
	m.standIn = m.Outsider && m.inStars()
	organisation.Read(b, m.organised)
	if !m.inStars() {
		m.note(wholeForce, own.ID, "%d 'Mechs to each %s", m.perGroup(), m.groupName())
	}
	m.borrowTables()
}

// askedInStars reports whether the force is to be rolled in the Clans' sizes, however it is organised.
func (m *Muster) askedInStars(own *organisation.Record) bool {
	b, size := m.r.Book, m.r.Text(sizeName)
	onceInStars := organisation.OnceInStars(b, m.Force.Force)
	switch {
	case !m.r.Has(sizeName):
		return onceInStars
	case own == organisation.Clans(b):
		return true
	case own.Has(size) || !organisation.Clans(b).Has(size):
		return false
	}
	// In a game the size may be the opponent's.
	return onceInStars || m.prefix == ""
}

// borrowTables gives a Clan that has no tables on this site those of another.
func (m *Muster) borrowTables() {
	b := m.r.Book
	underFaction := book.FactionAbove(b, m.formation) != ""
	lacksTables := m.formation == nil || underFaction && tableOf(b, m.formation, Front, Classes[0]) == nil
	if !lacksTables || m.Outsider || m.Typed() {
		return
	}
	m.formation = DrawClan(m.r, m.prefix+"tables", "")
	m.note(wholeForce, "assigning-mechs", "%s has no tables here, and borrows those of %s", m.Name, m.formation.Name)
}

// forceOfSize returns the first user of the size that was asked for, if that is not one of the
// Clans' and no side has been named. Otherwise it is "".
func forceOfSize(r *tool.Run) string {
	owner := organisation.WithSize(r.Book, r.Text(sizeName))
	anyNamed := slices.ContainsFunc(r.Given(""), func(name string) bool { return strings.HasSuffix(name, "force") })
	if anyNamed || owner == organisation.Clans(r.Book) || len(owner.UsedBy) == 0 {
		return ""
	}
	return owner.UsedBy[0]
}

func (m *Muster) hasElementals() bool { return !m.standIn && m.organised.HasElementals() }

func (m *Muster) hasLines() bool { return !m.standIn && m.organised.Lines }

func (m *Muster) skillBonus() int {
	if m.standIn {
		return 0
	}
	return organisation.Amount(m.r.Book, m.organised.SkillBonus)
}

// Asks reports whether one of the steps that a form can set bears on this force.
func (m *Muster) Asks(step string) bool {
	switch step {
	case "line":
		return m.hasLines()
	case nova:
		return m.hasElementals()
	case bidParam.Name:
		return !m.Outsider
	}
	return true
}

// OfferWeights keeps Elementals and Novas out of a form's weight classes, if none of these forces can have them.
func OfferWeights(r *tool.Run, param string, forces ...*Muster) {
	if !slices.ContainsFunc(forces, (*Muster).hasElementals) {
		r.Offer(param, tool.Choices(Classes...))
	}
}

// MayHoldTrial reports whether a formation is of a Clan, or was taken for one by the first release.
func MayHoldTrial(b *book.Book, id string) bool {
	isClan := organisation.Faction(b, id) == organisation.Clan && organisation.Of(b, id).Honor
	return isClan || organisation.OnceInStars(b, id)
}
