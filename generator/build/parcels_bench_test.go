package build_test

import (
	"bytes"
	"strings"
	"testing"

	"loremaster/generator/render"
	"loremaster/internal/booktest"
)

// BenchmarkParcels sets the work of the quotes and of the entries for readers' sheets beside that of the pages.
func BenchmarkParcels(b *testing.B) {
	model := booktest.Site(b)
	theme, err := render.ParseTheme(model.Theme)
	if err != nil {
		b.Fatal(err)
	}
	renderer := render.New(model, theme)
	var out bytes.Buffer
	must := func(err error) {
		out.Reset()
		if err != nil {
			b.Fatal(err)
		}
	}
	b.Run("pages", func(b *testing.B) {
		for b.Loop() {
			for _, entry := range model.Entries {
				must(renderer.Page(&out, entry))
			}
		}
	})
	renderParcels := func(name string) {
		for _, file := range renderer.Parcels() {
			if strings.HasPrefix(file.Path, render.ParcelFolder+name) {
				must(file.Render(&out))
			}
		}
	}
	for _, name := range []string{"quotes", "sheet"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				renderParcels(name)
			}
		})
	}
}
