package force

import (
	"loremaster/rules/book"
	designs "loremaster/rules/internal/design"
	"loremaster/rules/names"
	"loremaster/rules/view"
)

// Nothing here counts as read, so a link that was posted without Battle Values is not flagged as changed.

// Point is a Point of standard Elementals.
type Point struct {
	Gunnery, Piloting int
	// BV is nil if the site does not give it.
	BV *int
}

// StandardPoint is the Point that every force fields. The manual rolls no skills for one, so it has the standard skills.
func StandardPoint(b *book.Book) Point {
	point := Point{Gunnery: designs.UsualGunnery, Piloting: designs.UsualPiloting}
	if rule := book.Peek[*book.Rule](b, skillRule); rule != nil {
		point.Gunnery, point.Piloting = int(rule.Numbers["gunnery"]), int(rule.Numbers["piloting"])
	}
	point.BV = designs.PointValueOf(b, book.Peek[*book.Equipment](b, designs.StandardSuit), point.Gunnery, point.Piloting)
	return point
}

// Appraise gives each 'Mech its Battle Value, once its warrior's skills are settled.
func (m *Muster) Appraise() {
	for _, unit := range m.Mechs() {
		if plain := plainValue(m.r.Book, unit.record); plain != nil {
			unit.BV = new(designs.ForSkills(m.r.Book, *plain, unit.Gunnery, unit.Piloting))
		}
	}
}

// plainValue is a design's Battle Value for the usual skills, or nil. It is worked out once.
func plainValue(b *book.Book, record *book.Unit) *int {
	if record == nil {
		return nil
	}
	return book.Index(b, "Battle Value of "+record.OwnID(), func() *int {
		return designs.ValueOf(b, record, designs.UsualGunnery, designs.UsualPiloting)
	})
}

// Value is the force's Battle Value, or nil if that of any unit is unknown.
func (f *Force) Value() *int {
	total := 0
	for _, unit := range f.Mechs() {
		if unit.BV == nil {
			return nil
		}
		total += *unit.BV
	}
	if points := f.Points(); points > 0 {
		if f.point.BV == nil {
			return nil
		}
		total += points * *f.point.BV
	}
	return &total
}

// ValueNote says how the Battle Values of these forces count Elementals, and which units have none.
func ValueNote(forces ...*Force) *view.Node {
	note := view.El("p.small.muted")
	toldOfPoints := false
	for _, f := range forces {
		if f.Points() > 0 && f.point.BV != nil && !toldOfPoints {
			toldOfPoints = true
			note.Add("Each Point counts as ", view.Link(designs.StandardSuit, "standard Elementals"), " with Gunnery ", f.point.Gunnery,
				": BV ", *f.point.BV, ". ")
		}
		if unvalued := f.unvalued(); unvalued > 0 {
			note.Add(f.Name, " has no total, since this site has no Battle Value for ", names.Count(unvalued, "unit"), " of it. ")
		}
	}
	if len(note.Kids) == 0 {
		return nil
	}
	return note
}

func (f *Force) unvalued() (units int) {
	for _, unit := range f.Mechs() {
		if unit.BV == nil {
			units++
		}
	}
	if f.point.BV == nil {
		units += f.Points()
	}
	return units
}
