package site

import "loremaster/generator/markdown"

// CardOwner returns the topmost formation, book or section whose card the entry shows when
// its link unfurls, or nil for the site's own.
func (e *Entry) CardOwner() (owner *Entry) {
	for ; e != nil && e.Parent != nil; e = e.Parent {
		switch {
		case e.Kind() == "formation":
			owner = e
		case owner == nil && e.Parent.Parent == nil && (len(e.Children) > 0 || e.Book == e):
			return e
		}
	}
	return owner
}

// CardPath is the path of that card.
func (e *Entry) CardPath() string {
	name := "site"
	if owner := e.CardOwner(); owner != nil {
		name = markdown.Slug("of " + owner.Address)
	}
	return "loremaster/cards/" + name + ".png"
}
