package importer_test

import (
	"archive/zip"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"loremaster/generator/build"
	"loremaster/generator/importer"
	"loremaster/generator/load"
	"loremaster/generator/output"
	"loremaster/internal/booktest"
	"loremaster/rules/tool"
)

// unpack returns a folder holding one set of MegaMek's real files.
func unpack(t testing.TB, set string) string {
	t.Helper()
	archive := booktest.Shared(t, "mtf/"+set+".tar.xz")
	dir := t.TempDir()
	if out, err := exec.Command("tar", "-xf", archive, "-C", dir).CombinedOutput(); err != nil {
		booktest.Lacking(t, fmt.Sprintf("tar cannot unpack %s: %v: %s", archive, err, out))
	}
	return dir
}

func TestTheFilesOf2025AgreeWithAnIndependentParser(t *testing.T) {
	dir := unpack(t, "2025")
	text, err := os.ReadFile(booktest.Shared(t, "mtf/expected-2025.csv"))
	check(t, err)
	rows, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	check(t, err)
	want := map[string]string{}
	for _, row := range rows[1:] {
		want[filepath.Join(dir, row[0])] = strings.Join(row[1:8], "|")
	}
	units := read(t, dir)
	skipped, masc := 0, 0
	for _, unit := range units {
		if unit.Err != nil {
			t.Errorf("%s: %v", unit.Path, unit.Err)
			continue
		}
		f := unit.File
		got := fmt.Sprintf("%s|%s|%d|%d|%d|%d|%s", f.Chassis, f.Model, f.Tons, f.Walk, f.Jump, f.Engine, f.EngineType)
		if got != want[unit.Path] {
			t.Errorf("%s: got %s, want %s", unit.Path, got, want[unit.Path])
		}
		if unit.Skipped != "" {
			skipped++
		}
		if slices.Contains(f.Gear, "masc") {
			masc++
		}
	}
	// The set has 31 units under 20 tons and 11 over 100.
	if len(units) != len(want) || skipped != 42 || masc != 291 {
		t.Errorf("read %d of %d files, skipped %d (want 42), found MASC in %d (want 291)", len(units), len(want), skipped, masc)
	}
}

// The published values are MegaMek's, and most are confirmed by the Master Unit List.
func TestBattleValuesAgreeWithThosePublished(t *testing.T) {
	dir := unpack(t, "2025")
	published := map[string]map[string]string{}
	for _, row := range booktest.SharedCSV(t, "record-sheets/oracle-bv.csv") {
		published[filepath.Join(dir, row["file"])] = row
	}
	units := read(t, dir)
	files, _ := load.Open(newSite(t, bundled)).Load()
	importer.Design(files, units)
	var differing []string
	for _, unit := range units {
		if unit.BV == nil || strconv.Itoa(*unit.BV) != published[unit.Path]["bv"] {
			differing = append(differing, filepath.Base(unit.Path))
		}
		if (unit.BV == nil) != (len(unit.Unknown) > 0) || unit.NoDesign != nil {
			t.Errorf("%s has the value %v, the unknown items %q and the fault %v", unit.Path, unit.BV, unit.Unknown, unit.NoDesign)
		}
	}
	t.Logf("%d of %d differ: %s", len(differing), len(units), strings.Join(differing, ", "))
	if len(units) != 4191 || len(differing)*100 > len(units) {
		t.Errorf("%d of %d values differ, and the limit is 1%%", len(differing), len(units))
	}
	checkDroppedFiles(t, units)
}

// checkDroppedFiles holds a file dropped on a page, and the link that this gives, to the imported value.
func checkDroppedFiles(t *testing.T, units []*importer.Unit) {
	engine := booktest.Engine(t)
	for i := 0; i < len(units); i += booktest.Sample(20, 1) {
		unit := units[i]
		want, _ := json.Marshal(unit.BV)
		answer, err := engine.Ask("battle-value", []tool.Arg{{Name: "file", Value: contents(t, unit.Path)}})
		check(t, err)
		again, err := engine.AskLink(answer.Link)
		check(t, err)
		for _, each := range []*tool.Answer{answer, again} {
			if result, _ := json.Marshal(each.Result); !strings.Contains(string(result), `"bv":`+string(want)+",") || each.Changed {
				t.Errorf("%s is imported with %s, but dropped it gives %s (changed: %v)", unit.Path, want, result, each.Changed)
			}
		}
	}
}

func TestEveryGenerationImportsIntoOneSite(t *testing.T) {
	booktest.Long(t)
	site := newSite(t, bundled)
	var units []*importer.Unit
	sets := map[string]int{"2005-sample": 287}
	if booktest.Thorough() {
		sets["2021-sample"] = 616
		sets["2025"] = 4191
	}
	for set, files := range sets {
		found := read(t, unpack(t, set))
		if len(found) != files {
			t.Errorf("%s: found %d files, want %d", set, len(found), files)
		}
		units = append(units, found...)
	}
	for _, unit := range units {
		if unit.Err != nil {
			t.Errorf("%s: %v", unit.Path, unit.Err)
		}
	}
	save(t, site, units)
	for _, saved := range save(t, site, units) {
		if saved.Outcome != importer.Present {
			t.Errorf("%s: importing again gave the outcome %d", saved.From.Path, saved.Outcome)
		}
	}
	mustCheck(t, site)
}

func BenchmarkImport(b *testing.B) {
	dir := unpack(b, "2025")
	archive, err := os.Create(filepath.Join(b.TempDir(), "meks.zip"))
	check(b, err)
	zipper := zip.NewWriter(archive)
	check(b, zipper.AddFS(os.DirFS(dir)))
	check(b, zipper.Close())
	check(b, archive.Close())
	for name, from := range map[string]string{"folder": dir, "zip": archive.Name()} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				save(b, newSite(b, bundled), read(b, from))
			}
			// The runtime never lowers Sys, so it bounds the peak.
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
		})
	}
}

func BenchmarkBuildWithEveryUnit(b *testing.B) {
	site := newSite(b, bundled)
	save(b, site, read(b, unpack(b, "2025")))
	b.ReportAllocs()
	for b.Loop() {
		built, problems := build.New(site, "").Load()
		if built == nil {
			b.Fatal(problems)
		}
		files, err := built.Files()
		check(b, err)
		_, err = output.Write(b.TempDir(), files, nil)
		check(b, err)
	}
}
