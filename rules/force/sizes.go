package force

import (
	"cmp"
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/internal/organisation"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

const sizeName = "size" // of the parameter

// SizeParam declares the size parameter, with the Clans' sizes. SizesParam has those of every organisation.
func SizeParam(label, help string) tool.Param {
	choices := tool.Choices("star", "binary", "trinary")
	return tool.Param{Name: sizeName, Label: label, Type: tool.Choice, Choices: choices, Default: choices[0].Value, Help: help}
}

// SizesParam declares the size parameter, with the sizes of every organisation in the book.
func SizesParam(b *book.Book, label, help string) tool.Param {
	param := SizeParam(label, help)
	param.Choices = sizeChoices(organisation.All(b)...)
	param.Default = param.Choices[0].Value
	return param
}

// sizeChoices lists each size of these organisations once.
func sizeChoices(organisations ...*organisation.Record) (choices []view.Choice) {
	for _, each := range organisations {
		for _, size := range each.Sizes {
			if !slices.ContainsFunc(choices, func(choice view.Choice) bool { return choice.Value == size.ID() }) {
				choices = append(choices, view.Choice{Value: size.ID(), Label: size.Name})
			}
		}
	}
	return choices
}

// UnitsIn is the number of units in a size, in the first organisation that has it.
func UnitsIn(r *tool.Run, size string) int {
	owner := organisation.WithSize(r.Book, size)
	organisation.Read(r.Book, owner)
	return owner.UnitsIn(r.Book, sizeIn(owner, size))
}

// StarsIn is the number of Stars, or of other groups, in a size.
func StarsIn(r *tool.Run, size string) int {
	return sizeIn(organisation.WithSize(r.Book, size), size).Count(r.Book)
}

// SizeFor is the smallest of the Clans' sizes that holds this many units, or else the largest.
func SizeFor(r *tool.Run, units int) string {
	return organisation.Clans(r.Book).SizeFor(r.Book, units).ID()
}

// sizeIn returns the organisation's size with this id, or else its smallest.
func sizeIn(o *organisation.Record, id string) organisation.Size {
	if size, found := o.Size(id); found {
		return size
	}
	return o.Group()
}

// HasSize reports whether the force is organised in this size.
func (m *Muster) HasSize(size string) bool { return m.organised.Has(size) }

// UnitsIn is the number of units in one of the force's own sizes.
func (m *Muster) UnitsIn(size string) int {
	return m.organised.UnitsIn(m.r.Book, sizeIn(m.organised, size))
}

// GroupsIn is the number of groups in one of the force's own sizes.
func (m *Muster) GroupsIn(size string) int { return sizeIn(m.organised, size).Count(m.r.Book) }

// SizeFor is the smallest of the force's own sizes that holds this many units, or else the largest.
func (m *Muster) SizeFor(units int) string { return m.organised.SizeFor(m.r.Book, units).ID() }

// LargestSize is the last of the force's own sizes.
func (m *Muster) LargestSize() string { return m.organised.Largest().ID() }

// perGroup is the number of units in one of its groups.
func (m *Muster) perGroup() int { return m.organised.UnitsIn(m.r.Book, m.organised.Group()) }

// groupName is what one of its groups is called: Star, Lance.
func (m *Muster) groupName() string { return m.organised.Group().Name }

func (m *Muster) inStars() bool { return m.organised == organisation.Clans(m.r.Book) }

// SettleSize returns the size that was asked for, and has the form offer those of these forces.
func SettleSize(r *tool.Run, forces ...*Muster) string {
	var offered []*organisation.Record
	for _, m := range forces {
		offered = append(offered, organisation.Of(r.Book, m.Force.Force))
	}
	size := r.Text(sizeName)
	if !slices.ContainsFunc(offered, func(o *organisation.Record) bool { return o.Has(size) }) {
		offered = append(offered, organisation.WithSize(r.Book, size))
	}
	r.Offer(sizeName, sizeChoices(offered...))
	return size
}

// ownSize is SettleSize for a lone force, which must have the size. A page falls back on its smallest.
func (m *Muster) ownSize() string {
	if size := m.r.Text(sizeName); m.r.Has(sizeName) && !m.HasSize(size) {
		var own []string
		for _, each := range m.organised.Sizes {
			own = append(own, each.ID())
		}
		m.r.Set(sizeName, "")
		refusal := tool.Invalid(sizeName, "%s has no such size as %s; choose one of %s", m.Name, size, strings.Join(own, ", "))
		if err := m.r.Damaged(refusal); err != nil {
			tool.Stop(err)
		}
	}
	if !m.r.Has(sizeName) && !m.inStars() {
		m.r.Set(sizeName, m.organised.Group().ID())
	}
	return SettleSize(m.r, m)
}

// DefaultSize puts a formation's smallest size in a link that has none, unless that would change a released answer.
func DefaultSize(r *tool.Run, id string) {
	if !r.Has(sizeName) && !organisation.OnceInStars(r.Book, id) {
		r.Set(sizeName, linkSize(r.Book, id))
	}
}

// sizeBrought is what a form sets when the reader chooses a formation: one of its own sizes, if it has not one already.
func sizeBrought(b *book.Book, id string, given func(name string) string) []tool.Arg {
	own, clans := organisation.Of(b, id), organisation.Clans(b)
	size := cmp.Or(given(sizeName), clans.Group().ID())
	if own.Has(size) {
		return nil
	}
	// In a game a Clan leaves the size to an opponent that has it, since a Clan's size would put that one in Stars too.
	for _, side := range []string{"a.force", "b.force"} {
		if own == clans && given(side) != "" && organisation.Of(b, given(side)).Has(size) {
			return nil
		}
	}
	// A size of several groups becomes the largest, and a lone group stays one.
	if organisation.WithSize(b, size).Group().ID() != size {
		return []tool.Arg{{Name: sizeName, Value: own.Largest().ID()}}
	}
	return []tool.Arg{{Name: sizeName, Value: own.Group().ID()}}
}

// linkSize is the size that a new link gives for a formation or a faction. It is "" for the Clans, whose links need none.
func linkSize(b *book.Book, id string) string {
	if own := organisation.Of(b, id); own != organisation.Clans(b) {
		return own.Group().ID()
	}
	return ""
}
