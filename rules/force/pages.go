package force

import (
	"cmp"
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/internal/organisation"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// Organised is what a formation's page needs to know of its organisation.
type Organised struct {
	ID string // of the organisation
	// AsClan is set if it is a Clan's, and so in a Touman.
	AsClan bool
	// Faction is the name of the faction that it is under, or "".
	Faction string
	// Group names its smallest size.
	Group string
	// Size is what a link gives for that size. It is "" for the Clans, whose links need none.
	Size string
	// NextSize is what a link gives for the size above, or "" if there is none.
	NextSize string
}

// OrganisedAs describes the organisation of a formation or a faction.
func OrganisedAs(b *book.Book, id string) Organised {
	own := organisation.Of(b, id)
	described := Organised{
		ID:     own.OwnID(),
		AsClan: organisation.Faction(b, id) == organisation.Clan && own.Honor,
		Group:  own.Group().Name,
		Size:   linkSize(b, id),
	}
	if faction := book.FactionAbove(b, book.Peek[*book.Formation](b, id)); faction != "" {
		described.Faction = tool.FormationTitle(b, faction)
	}
	if len(own.Sizes) > 1 {
		described.NextSize = own.Sizes[1].ID()
	}
	return described
}

// OrganisationView sets out an organisation's sizes and what holds for its warriors, and who uses it.
func OrganisationView(b *book.Book, record book.Record) *view.Node {
	o, ok := record.(*organisation.Record)
	if !ok {
		return nil
	}
	var rows []*view.Node
	for _, size := range o.Sizes {
		weights := book.Peek[*book.Table](b, cmp.Or(size.Weights, o.Group().Weights))
		heading := view.El("th", size.Name).Set("scope", "row")
		rows = append(rows, view.Row(heading, o.UnitsIn(b, size), size.Leader, view.Link(weights.OwnID(), weights.Name)))
	}
	unitTypes, honor := "'Mechs", "Does not bind it"
	if o.HasElementals() {
		unitTypes = "'Mechs and Elementals"
	}
	if o.Honor {
		honor = "Binds it"
	}
	bonus := "None"
	if amount := organisation.Amount(b, o.SkillBonus); amount != 0 {
		bonus = view.Signed(amount)
	}
	return view.Group(
		view.Table([]string{"Size", "Units", "Led by", "Weight class"}, rows...),
		view.Facts("Rolled for it", unitTypes, "Bonus to skill rolls", bonus, "Clan honor", honor),
		usersView(b, o),
	)
}

// usersView links to the topmost formations that use an organisation. The Clans have a page of their own.
func usersView(b *book.Book, o *organisation.Record) *view.Node {
	if o == organisation.Clans(b) {
		return nil
	}
	users := slices.DeleteFunc(slices.Clone(book.All[*book.Formation](b)), func(formation *book.Formation) bool {
		parent := book.Peek[*book.Formation](b, formation.Parent)
		return organisation.Of(b, formation.ID) != o || parent != nil && organisation.Of(b, parent.ID) == o
	})
	if len(users) == 0 {
		return nil
	}
	slices.SortFunc(users, func(x, y *book.Formation) int { return strings.Compare(names.Fold(x.Name), names.Fold(y.Name)) })
	line := view.El("p", "Organised this way: ")
	for i, formation := range users {
		if i > 0 {
			line.Add(" · ")
		}
		line.Add(view.Link(formation.OwnID(), formation.Name))
	}
	return line
}
