package build_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"loremaster"
	"loremaster/generator/build"
	"loremaster/generator/lock"
	"loremaster/generator/offline"
	"loremaster/generator/output"
	"loremaster/rules/cite"
)

// BenchmarkCiting builds the bundled books in turn with and without the lock and the files for citing,
// and reports what those add. Every 50th record has an earlier wording.
func BenchmarkCiting(b *testing.B) {
	with, without := b.TempDir(), b.TempDir()
	for _, dir := range []string{with, without} {
		check(b, os.CopyFS(dir, loremaster.Bundled))
		check(b, os.RemoveAll(filepath.Join(dir, "themes")))
		check(b, os.Remove(filepath.Join(dir, lock.Name)))
	}
	model, _ := build.New(with, "").Resolve()
	earlier := model.Published()
	for i := 0; i < len(earlier); i += 50 {
		earlier[i].Rev, earlier[i].Wording.Text = "000000", "Formerly: "+earlier[i].Wording.Text
	}
	locked, _ := lock.Lock{}.With(earlier, "2026-01-01")
	locked, _ = locked.With(model.Published(), "2026-02-01")
	check(b, os.WriteFile(filepath.Join(with, lock.Name), locked.Bytes(), 0o600))

	timeBuild(b, with, false)
	timeBuild(b, without, true)
	var full, bare []time.Duration
	for b.Loop() {
		// No build can leave out the revisions' hashes, so they are timed apart.
		start := time.Now()
		for _, entry := range model.Records {
			cite.Revision(model.Book, entry.Record)
		}
		hashing := time.Since(start)
		full, bare = append(full, timeBuild(b, with, false)), append(bare, timeBuild(b, without, true)-hashing)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(full), "ms-with")
	b.ReportMetric(median(bare), "ms-without")
	b.ReportMetric(100*(median(full)/median(bare)-1), "%-added")
}

func timeBuild(b *testing.B, dir string, bare bool) time.Duration {
	start := time.Now()
	built, problems := build.New(dir, "").Load()
	if built == nil {
		b.Fatal(problems)
	}
	files, err := built.Files()
	check(b, err)
	// The offline list would render again whatever is left out, so neither side has it.
	files = slices.DeleteFunc(
		slices.Clone(files),
		func(file output.File) bool { return offline.Lists(file.Path) || bare && forCiting(file.Path) },
	)
	_, err = output.Write(filepath.Join(dir, "public"), files, nil)
	check(b, err)
	return time.Since(start)
}

func forCiting(path string) bool {
	return slices.ContainsFunc(
		[]string{"loremaster/cards/", "rulings", "changes", "404.html", "sitemap.xml"},
		func(start string) bool {
			return strings.HasPrefix(path, start)
		},
	)
}

func median(times []time.Duration) (milliseconds float64) {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}

func check(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}
