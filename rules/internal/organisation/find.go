package organisation

import (
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/effect"
)

// Clan is the faction of any force that has no other.
const Clan = "clan"

// firstClans serves a site with its own copy of the first release's books, which had no such record.
var firstClans = &Record{
	Meta:   book.Meta{ID: "force-size", Name: "Clan organisation"},
	UsedBy: []string{Clan},
	Units:  "number(force-size, star)",
	Sizes: []Size{
		{Name: "Star", Leader: "Star Commander", Weights: "star-type"},
		{Name: "Binary", Groups: "number(force-size, binary)", Leader: "Star Captain", Weights: "binary-trinary-type"},
		{Name: "Trinary", Groups: "number(force-size, trinary)", Leader: "Star Captain", Weights: "binary-trinary-type"},
	},
	Composition: []string{"composition-light", "composition-medium", "composition-heavy", "composition-assault"},
	UnitTypes:   []string{mech, elemental},
	SkillBonus:  "number(random-skills, clan_bonus)",
	Lines:       true,
	Honor:       true,
}

// usedBy returns the organisation that names a formation or a faction, or nil. Of two, which the build reports, the first stands.
func usedBy(b *book.Book, user string) *Record {
	return book.Index(b, "organisations by user", func() map[string]*Record {
		all := map[string]*Record{}
		for _, each := range slices.Backward(book.All[*Record](b)) {
			for _, id := range each.UsedBy {
				if len(each.Sizes) > 0 {
					all[id] = each
				}
			}
		}
		return all
	})[user]
}

// Clans returns the Clans' organisation.
func Clans(b *book.Book) *Record {
	if found := usedBy(b, Clan); found != nil {
		return found
	}
	return firstClans
}

// All lists the organisations, the Clans' first.
func All(b *book.Book) []*Record {
	return book.Index(b, "organisations", func() []*Record {
		all := []*Record{Clans(b)}
		for _, each := range book.All[*Record](b) {
			if each != all[0] && len(each.Sizes) > 0 {
				all = append(all, each)
			}
		}
		return all
	})
}

// WithSize returns the first organisation that has a size, or else the Clans'.
func WithSize(b *book.Book, size string) *Record {
	for _, each := range All(b) {
		if each.Has(size) {
			return each
		}
	}
	return Clans(b)
}

// factions lists the sorts of force that the rules tell apart.
func factions(b *book.Book) []string {
	if fact := book.FactByKey(b, "kind"); fact != nil {
		return fact.Values
	}
	return []string{Clan}
}

// Faction is the sort of force that a formation is, or that an id with no record stands for. Nothing counts as read.
func Faction(b *book.Book, id string) string {
	return book.Index(b, "faction of "+id, func() string {
		faction, known := effect.New(b.Reader(), effect.Facts{"force": id}).Text("kind")
		if !known {
			return Clan
		}
		return faction
	})
}

// named returns the organisation that names a formation or the nearest one above it, or nil.
func named(b *book.Book, id string) *Record {
	for _, formation := range book.Lineage(b, book.Peek[*book.Formation](b, id)) {
		if found := usedBy(b, formation.ID); found != nil && !slices.Contains(factions(b), formation.ID) {
			return found
		}
	}
	return nil
}

// Of returns the organisation of a formation or a faction. It does not count as read.
func Of(b *book.Book, id string) *Record {
	if found := named(b, id); found != nil {
		return found
	}
	if found := usedBy(b, Faction(b, id)); found != nil {
		return found
	}
	return Clans(b)
}

// OnceInStars reports a force that the first release could roll, and rolled in Stars whatever it was.
// Its links keep those answers unless they give one of its own sizes.
func OnceInStars(b *book.Book, id string) bool {
	return named(b, id) == nil && book.FactionAbove(b, book.Peek[*book.Formation](b, id)) == ""
}

// Read counts an organisation among the records that an answer rests on. The Clans' counts only once
// it is replaced: it restates the first release, whose links were made without it.
func Read(b *book.Book, o *Record) {
	if o != Clans(b) || o.House != "" {
		b.Read(o)
	}
}
