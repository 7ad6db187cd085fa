package build

import (
	"bytes"
	"cmp"
	"strings"

	"loremaster/generator/cache"
	"loremaster/generator/card"
	"loremaster/generator/output"
	"loremaster/generator/site"
)

// cards lists a preview card for the site and for each topmost formation, book and section.
func (b *Build) cards() (files []output.File, err error) {
	kept, drawn := cache.Open(), map[string]bool{}
	for _, entry := range b.Site.Entries {
		owner := entry.CardOwner()
		if drawn[entry.CardPath()] {
			continue
		}
		drawn[entry.CardPath()] = true
		picture := cardOf(b.Site, owner)
		files = append(files, output.File{Path: entry.CardPath(), Render: func(out *bytes.Buffer) error {
			png, err := picture.PNG(kept)
			out.Write(png)
			return err
		}})
	}
	return files, nil
}

func cardOf(s *site.Site, owner *site.Entry) card.Card {
	picture := card.Card{Above: s.Say("Rules reference"), Title: s.Config.Title, Colour: s.Home.Colour}
	if s.Public {
		_, picture.Below, _ = strings.Cut(strings.TrimSuffix(s.BaseURL, "/"), "://")
	}
	if owner != nil {
		picture.Above, picture.Title, picture.Colour = s.Config.Title, owner.Title, owner.Colour
		picture.Below = cmp.Or(owner.Game, picture.Below)
	}
	return picture
}
