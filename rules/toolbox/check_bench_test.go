package toolbox_test

import (
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/battletech"
	"loremaster/rules/crusade"
	"loremaster/rules/effect"
	"loremaster/rules/tool"
)

// Each pass starts from a new book, as a site's check does, so that it pays for the indexes that it needs.
func BenchmarkChecks(b *testing.B) {
	bundled := booktest.Site(b).Book
	for name, kit := range map[string]*tool.Kit{"battletech": battletech.Kit, "crusade": crusade.Kit, "effect": effect.Kit} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				fresh := bundled.Kinds().Open(bundled.Records)
				if faults := (tool.Kits{kit}).Check(fresh); len(faults) > 0 {
					b.Fatal(faults)
				}
			}
		})
	}
}
