//go:build unix

// Command build measures the loremaster command beside Hugo, in alternating
// runs, and prints medians and ratios. Run it from the project's root:
//
//	go run ./bench/build
//
// With -growth it measures how the cost of a build grows with each sort of input.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
)

var (
	runs       = flag.Int("runs", 5, "how many times to run each command")
	hugo       = flag.String("hugo", "hugo", "the Hugo command")
	makeCorpus = flag.String("corpus", "../shared/tools/make-corpus", "the script that writes a wiki of a given size")
	growth     = flag.String("growth", "", "measure the growth of the shapes that match this pattern; . matches all")
)

const baseURL = "https://example.org/"

// bench is a scratch folder with the command built in it.
type bench struct {
	dir, loremaster string
	outputs         int
}

func main() {
	flag.Parse()
	log.SetFlags(0)
	dir, err := os.MkdirTemp("", "loremaster-bench-")
	check(err)
	defer os.RemoveAll(dir)
	b := &bench{dir: dir, loremaster: filepath.Join(dir, "loremaster")}
	run("go", "build", "-o", b.loremaster, "./cmd/loremaster")
	if *growth != "" {
		b.growth(regexp.MustCompile(*growth))
		return
	}
	fmt.Printf("%s, %d cores, medians of %d runs\n%s\n", runtime.Version(), runtime.NumCPU(), *runs, run(*hugo, "version").printed)
	b.corpus()
	b.records()
	b.books()
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// fresh names an output folder that does not exist yet.
func (b *bench) fresh() string {
	b.outputs++
	return filepath.Join(b.dir, "out-"+strconv.Itoa(b.outputs))
}

func (b *bench) build(site string) func() usage {
	return func() usage { return run(b.loremaster, "build", site, "--out", b.fresh(), "--base-url", baseURL) }
}

func (b *bench) wiki(pages int) string {
	dir := filepath.Join(b.dir, "wiki-"+strconv.Itoa(pages))
	run(*makeCorpus, dir, strconv.Itoa(pages))
	return dir
}

func (b *bench) corpus() {
	small, large := b.wiki(500), b.wiki(5000)
	peer := func() usage { return run(*hugo, "--quiet", "--source", large, "--destination", b.fresh()) }
	medians := alternate(peer, b.build(large), b.build(small))
	theirs, ours, tenth := medians[0], medians[1], medians[2]
	report("5,000 pages, Hugo", theirs.String())
	report("5,000 pages, Loremaster", ours.String())
	time, memory := ours.seconds/theirs.seconds, ours.megabytes/theirs.megabytes
	report("  against Hugo", fmt.Sprintf("%.2f× the time, %.2f× the memory", time, memory))
	report("500 pages", tenth.String())
	report("  10× the pages", fmt.Sprintf("%.1f× the time", ours.seconds/tenth.seconds))

	out := b.fresh()
	again := alternate(func() usage { return run(b.loremaster, "build", large, "--out", out, "--base-url", baseURL) })[0]
	_, changes, _ := strings.Cut(again.printed, ": ")
	report("5,000 pages again, unchanged", again.String()+"; "+strings.TrimSpace(changes))
}

// rulebook writes a site of so many records: rules and tables that link to one another.
func (b *bench) rulebook(records int) string {
	dir := filepath.Join(b.dir, "rulebook-"+strconv.Itoa(records))
	check(os.MkdirAll(filepath.Join(dir, "data"), 0o750))
	check(os.WriteFile(filepath.Join(dir, "site.toml"), []byte(`title = "Rulebook"`), 0o600))
	const perFile = 100
	for first := 0; first < records; first += perFile {
		var text []byte
		for n := first; n < first+perFile; n += 2 {
			prose := fmt.Sprintf(`text = "Roll on [[table-%d]], and see [[rule-%d]]."`, n, n*14%records)
			text = append(text, record("rule", "rule-"+strconv.Itoa(n), prose)...)
			text = append(text, record("table", "table-"+strconv.Itoa(n), oneDie)...)
		}
		check(os.WriteFile(filepath.Join(dir, "data", strconv.Itoa(first)+".toml"), text, 0o600))
	}
	return dir
}

func (b *bench) records() {
	medians := alternate(b.build(b.rulebook(10000)), b.build(b.rulebook(1000)))
	report("10,000 records", medians[0].String())
	report("  10× the records", fmt.Sprintf("%.1f× the time", medians[0].seconds/medians[1].seconds))
}

func (b *bench) books() {
	report("The bundled books", alternate(b.build("."))[0].String())
	b.weigh(filepath.Join(b.dir, "out-"+strconv.Itoa(b.outputs)))
}

func report(measure, figure string) { fmt.Printf("%-32s %s\n", measure, figure) }
