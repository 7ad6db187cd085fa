package build

import (
	"bytes"
	"maps"
	"slices"
	"sync"

	"loremaster/generator/games"
	"loremaster/generator/offline"
	"loremaster/generator/output"
	"loremaster/generator/render"
	"loremaster/generator/search"
	"loremaster/generator/site"
	"loremaster/rules/book"
)

// listParts lists the groups of files that make a site. A file is sought in them in order, and they are rendered in order,
// so the slow listings of data come early, where the cores can share them evenly.
func (b *Build) listParts() []part {
	parts := []part{
		{prefix: "loremaster/data/", list: b.data, heavy: true},
		{prefix: "", list: b.pages},
		{prefix: search.Folder, list: func() ([]output.File, error) { return search.Files(b.Site), nil }, heavy: true},
		{prefix: "loremaster/cards/", list: b.cards, heavy: true},
		{prefix: render.ListFolder, list: func() ([]output.File, error) { return render.ListFiles(b.Site), nil }, heavy: true},
		{prefix: render.ParcelFolder, list: func() ([]output.File, error) { return b.Renderer.Parcels(), nil }, heavy: true},
		{prefix: "", list: b.theme.assets, heavy: true},
	}
	for _, game := range b.Site.Games {
		if game.Files != nil {
			list := func() ([]output.File, error) { return b.gameFiles(game) }
			parts = slices.Insert(parts, 2, part{prefix: game.Folder, list: list, heavy: true})
		}
	}
	parts = b.withBook(parts)
	for i := range parts {
		parts[i].list = sync.OnceValues(parts[i].list)
	}
	return parts
}

func (b *Build) gameFiles(game *games.Game) (files []output.File, err error) {
	added, err := game.Files(b.Site.Book)
	for _, file := range added {
		files = append(files, output.Bytes(file.Path, file.Content))
	}
	return files, err
}

func (b *Build) page(entry *site.Entry) output.File {
	render := func(out *bytes.Buffer) error { return b.Renderer.Page(out, entry) }
	return output.File{Path: entry.File(), Render: render}
}

func (b *Build) pages() ([]output.File, error) {
	files := []output.File{
		{Path: "404.html", Render: b.Renderer.NotFound},
		{Path: "sitemap.xml", Render: b.Renderer.Sitemap},
		{Path: "rulings.xml", Render: b.Renderer.RulingsFeed},
		{Path: "changes.xml", Render: b.Renderer.ChangesFeed},
		{Path: "loremaster/accents.css", Render: b.Renderer.Accents},
		offline.Manifest(b.Site.Config.Title, b.Site.Config.Description),
	}
	added := slices.Concat(render.Histories(b.Site), render.Comparisons(b.Site), render.MarksPage(b.Site), render.ListPages(b.Site))
	for _, entry := range slices.Concat(b.Site.Entries, b.Site.Retired, b.Site.Redirects, added) {
		files = append(files, b.page(entry))
	}
	for _, alias := range slices.Sorted(maps.Keys(b.Site.Aliases)) {
		files = append(files, output.File{
			Path:   "r/" + alias + "/index.html",
			Render: func(out *bytes.Buffer) error { return b.Renderer.Alias(out, b.Site.Aliases[alias]) },
		})
	}
	for _, asset := range b.Site.Assets {
		files = append(files, output.File{Path: asset.Path, Render: func(out *bytes.Buffer) error {
			content, err := asset.Read()
			out.Write(content)
			return err
		}})
	}
	return files, nil
}

// data publishes the records: as JSON for the widgets and for bots, and as listings for readers.
func (b *Build) data() (files []output.File, err error) {
	// A program may ask any site for any kind, so one that the site lacks has an empty list.
	for _, description := range b.Site.Offered.Kinds().With(b.Site.Book.Kinds()...) {
		records := func() []book.Record { return b.Site.Book.Records(description.Kind) }
		files = append(files, recordsFile(string(description.Kind), records))
	}
	for _, entry := range b.Site.Tools {
		files = append(files, excerptFiles(b.Site.Book, entry.Tool)...)
	}
	for _, listing := range render.Listings(b.Site) {
		files = append(files, b.page(listing))
	}
	return files, nil
}
