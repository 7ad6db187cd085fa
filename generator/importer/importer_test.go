package importer_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"loremaster/generator/build"
	"loremaster/generator/importer"
	"loremaster/generator/load"
	"loremaster/internal/booktest"
	"loremaster/rules/movement"
	"loremaster/rules/mtf"
)

const bundled = "extends = \"bundled\"\n"

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t testing.TB, dir, name, text string) string {
	t.Helper()
	name = filepath.Join(dir, name)
	check(t, os.MkdirAll(filepath.Dir(name), 0o777))
	check(t, os.WriteFile(name, []byte(text), 0o666))
	return name
}

func contents(t testing.TB, name ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(name...))
	check(t, err)
	return string(text)
}

// mech is the sample unit file with some text swapped, given as old, new, old, new.
func mech(t testing.TB, swaps ...string) string {
	t.Helper()
	return strings.NewReplacer(swaps...).Replace(contents(t, "../../rules/mtf/testdata/leveret.mtf"))
}

func newSite(t testing.TB, config string) string {
	t.Helper()
	return filepath.Dir(write(t, t.TempDir(), "site.toml", "title = \"Club\"\n"+config))
}

func read(t testing.TB, paths ...string) []*importer.Unit {
	t.Helper()
	rules, err := movement.Load(booktest.Engine(t).Book)
	check(t, err)
	return importer.Read(paths, rules, nil)
}

func save(t testing.TB, site string, units []*importer.Unit) []*importer.Saved {
	t.Helper()
	files, _ := load.Open(site).Load()
	saved, err := importer.Save(files, units, nil)
	check(t, err)
	return saved
}

// mustCheck does what the check command does: it resolves the site and renders every page.
func mustCheck(t *testing.T, dir string) {
	t.Helper()
	built, problems := build.New(dir, "").Load()
	if len(problems) > 0 {
		t.Fatalf("the site has problems:\n%s", problems)
	}
	check(t, built.Check())
}

func wantOutcomes(t *testing.T, saved []*importer.Saved, want string) {
	t.Helper()
	var got []string
	for _, each := range saved {
		got = append(got, each.ID+" "+[]string{"added", "updated", "present", "kept"}[each.Outcome])
	}
	if strings.Join(got, ", ") != want {
		t.Errorf("got %s\nwant %s", strings.Join(got, ", "), want)
	}
}

func TestImportingAgain(t *testing.T) {
	site, from := newSite(t, bundled), t.TempDir()
	again := func(text, want string) {
		t.Helper()
		wantOutcomes(t, save(t, site, read(t, write(t, from, "hare.mtf", text))), "mech-leveret-prime "+want)
	}
	const record = "data/imported/mech-leveret-prime.toml"
	again(mech(t), "added")
	if text := contents(t, site, record); strings.Contains(text, "invented") || !strings.Contains(text, "jump = 8") {
		t.Errorf("the record must hold figures and no prose:\n%s", text)
	}
	again(mech(t), "present")
	again(mech(t, "Jump MP:8", "Jump MP:6"), "updated")

	edited := contents(t, site, record) + "text = \"Our mascot.\"\n"
	for _, edit := range []string{edited, edited + "broken = [", strings.Replace(edited, `"mech-leveret-prime"`, `"mascot"`, 1)} {
		write(t, site, record, edit)
		again(mech(t, "Jump MP:8", "Jump MP:5"), "kept")
		if contents(t, site, record) != edit {
			t.Error("an author's edit was overwritten")
		}
	}
}

func TestNamesThatClashOrNeedQuoting(t *testing.T) {
	booktest.Long(t)
	from := t.TempDir()
	named := func(chassis, model string, swaps ...string) string {
		return mech(t, append(swaps, "Marsh Hare", chassis, "clanname:Leveret\n", "", "model:Prime", "model:"+model)...)
	}
	for i, text := range []string{
		named("Twin", "A"), named("Twin", "A", "Jump MP:8", "Jump MP:2"), named("Twin", "A"), named("Twin", "(A)"),
		named("Kodiak", ""),
		named("Spider", "SDR-5V", "XL (Clan)", "Fusion", "CLMASC", "-Empty-"),
		named(`Jägér "<b>[[x]]{{y}}`, `O'Neil\`), named("鎧", ""),
	} {
		write(t, from, fmt.Sprintf("%d.MTF", i), text)
	}
	site := newSite(t, bundled)
	wantOutcomes(t, save(t, site, read(t, from))[:7], "mech-twin-a added, mech-twin-a-2 added, mech-twin-a present, "+
		"mech-twin-a-3 added, mech-kodiak-2 added, mech-sdr-5v-spider present, mech-jager-b-x-y-oneil added")
	mustCheck(t, site)
	wantOutcomes(t, save(t, site, read(t, filepath.Join(from, "1.MTF"))), "mech-twin-a-2 present")

	empty := newSite(t, "")
	save(t, empty, read(t, from))
	mustCheck(t, empty)
}

// zipped returns an archive of files given as name, text, name, text.
func zipped(t *testing.T, files ...string) string {
	t.Helper()
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for i := 0; i < len(files); i += 2 {
		entry, err := archive.Create(files[i])
		check(t, err)
		_, err = entry.Write([]byte(files[i+1]))
		check(t, err)
	}
	check(t, archive.Close())
	return out.String()
}

func TestOneBadFileNeverStopsTheRest(t *testing.T) {
	from := t.TempDir()
	good := mech(t)
	huge := strings.Repeat(" ", mtf.MaxSize+1)
	archive := zipped(t, "a/good.mtf", good, "a/huge.mtf", huge, "__MACOSX/a/._good.mtf", "\x00\x05", "tank.blk", "", "z.zip", "")
	for name, text := range map[string]string{
		"1.mtf": good[:300], "2.mtf": "\x89PNG\x00\x00\x00\rIHDR\x00\x01", "3.mtf": mech(t, "Mass:30", "Mass:15"),
		"4.zip": archive, "5.zip": archive[:100], "6/deep.mtf": good, "readme.txt": "",
	} {
		write(t, from, name, text)
	}
	check(t, os.Symlink(from, filepath.Join(from, "loop.mtf")))
	want := []struct{ path, says string }{
		{"1.mtf", "cut off"}, {"2.mtf", "not a MegaMek unit file"}, {"3.mtf", "15 tons is under 20"},
		{"4.zip/a/good.mtf", "<nil>"}, {"4.zip/a/huge.mtf", "limit of 256 KB"}, {"4.zip/z.zip", "unpack it first"},
		{"5.zip", "damaged or cut off"}, {"6/deep.mtf", "<nil>"}, {"absent.mtf", "no such file"},
	}
	units := read(t, from, filepath.Join(from, "absent.mtf"))
	if len(units) != len(want) {
		t.Fatalf("read %d files, want %d", len(units), len(want))
	}
	for i, unit := range units {
		said := fmt.Sprint(unit.Err, unit.Skipped)
		if !strings.HasSuffix(unit.Path, want[i].path) || !strings.Contains(said, want[i].says) {
			t.Errorf("got %s: %s, want %v", unit.Path, said, want[i])
		}
	}
}

func TestAnArchivePastItsLimitIsRefusedUnread(t *testing.T) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for i := range importer.MaxUnpacked/mtf.MaxSize + 1 {
		_, err := archive.CreateRaw(&zip.FileHeader{Name: fmt.Sprint(i, ".mtf"), UncompressedSize64: mtf.MaxSize})
		check(t, err)
	}
	check(t, archive.Close())
	units := read(t, write(t, t.TempDir(), "big.zip", out.String()))
	if len(units) != 1 || !strings.Contains(fmt.Sprint(units[0].Err), "limit of 256 MB") {
		t.Errorf("got %d results, the first being %v", len(units), units[0].Err)
	}
}
