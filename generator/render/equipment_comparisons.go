package render

import (
	"strconv"

	"loremaster/generator/markdown"
	"loremaster/generator/site"
	"loremaster/internal/peers"
	"loremaster/rules/book"
	"loremaster/rules/names"
)

// comparisons sorts a book's equipment by type.
type comparisons struct {
	byType map[string][]*book.Equipment
	places map[string]int // each item's index among those of its type, by id
	// large lists the types that are compared on a page of their own, and addresses gives those pages.
	large     []string
	addresses map[string]string
}

func comparisonsIn(b *book.Book) *comparisons {
	return book.Index(b, "equipment by type", func() *comparisons {
		c := &comparisons{byType: map[string][]*book.Equipment{}, places: map[string]int{}, addresses: map[string]string{}}
		for _, item := range book.All[*book.Equipment](b) {
			c.places[item.ID] = len(c.byType[item.Type])
			c.byType[item.Type] = append(c.byType[item.Type], item)
			if len(c.byType[item.Type]) == peers.Most+1 {
				c.large = append(c.large, item.Type)
			}
		}
		uses := map[string]int{}
		for _, kind := range c.large {
			folder := markdown.Slug("compare " + kind)
			uses[folder]++
			if uses[folder] > 1 {
				folder += "--" + strconv.Itoa(uses[folder])
			}
			c.addresses[kind] = "loremaster/" + folder + "/"
		}
		return c
	})
}

// Comparisons returns a page for each type of equipment that has too many items to compare on each one's page.
func Comparisons(s *site.Site) (pages []*site.Entry) {
	all := comparisonsIn(s.Book)
	for _, kind := range all.large {
		pages = append(pages, &site.Entry{
			Address:     all.addresses[kind],
			Title:       s.Say("{type}: all compared", s.Say(names.Label(kind))),
			Label:       kind,
			Description: s.Say("Every item of this type, side by side."),
			Template:    "comparison.html",
			Parent:      s.Home,
		})
	}
	return pages
}
