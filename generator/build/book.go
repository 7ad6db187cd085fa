package build

import (
	"slices"
	"sync"

	"loremaster/generator/output"
	"loremaster/internal/shelf"
)

// withBook adds the parts in which the site offers itself as a book. The index comes last, by when the files
// that it measures have been rendered.
func (b *Build) withBook(parts []part) []part {
	if !b.Site.Shares() {
		return parts
	}
	publish := sync.OnceValues(func() ([]output.File, output.File) { return shelf.Publish(b.Site.AsBook()) })
	zips := func() ([]output.File, error) {
		files, _ := publish()
		return files, nil
	}
	index := func() ([]output.File, error) {
		_, file := publish()
		return []output.File{file}, nil
	}
	parts = slices.Insert(parts, 0, part{prefix: shelf.PublishedFolder, list: zips, heavy: true})
	return append(parts, part{prefix: shelf.IndexPath, list: index, heavy: true})
}
