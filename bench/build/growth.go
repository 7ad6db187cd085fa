//go:build unix

package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"time"
)

// The budgets for any input that is inside docs/authors/limits.md.
const (
	mostGrowth    = 12 // in time and in output, for ten times the input
	mostSeconds   = 10
	mostMegabytes = 500
)

// growth builds each shape whose name matches, at its full size and at a tenth
// of it, and marks any that is over a budget.
func (b *bench) growth(names *regexp.Regexp) {
	fmt.Printf("%-22s %8s %8s %8s %8s %9s %8s %8s\n", "", "size", "time", "CPU", "memory", "output", "CPU ×", "output ×")
	for _, shape := range shapes {
		if !names.MatchString(shape.name) {
			continue
		}
		tenth, tenthOutput := b.buildShape(shape, shape.size/10)
		full, output := b.buildShape(shape, shape.size)
		slower, larger := full.cpuSeconds/tenth.cpuSeconds, output/tenthOutput
		verdict := ""
		if slower > mostGrowth || larger > mostGrowth || full.seconds > mostSeconds || full.megabytes > mostMegabytes {
			verdict = "  OVER BUDGET"
		}
		fmt.Printf("%-22s %8d %6.1f s %6.1f s %5.0f MB %6.1f MB %8.1f %8.1f%s\n",
			shape.name, shape.size, full.seconds, full.cpuSeconds, full.megabytes, output, slower, larger, verdict)
	}
}

// buildShape returns what a build took, and the megabytes that it wrote.
func (b *bench) buildShape(shape shape, size int) (usage, float64) {
	dir, out := b.fresh(), b.fresh()
	defer os.RemoveAll(dir)
	defer os.RemoveAll(out)
	site := files{"site.toml": "title = \"Club\"\nbase_url = \"https://example.org/\"\n"}
	if shape.extends {
		site["site.toml"] += "extends = \"bundled\"\n"
	}
	for name, text := range shape.files(size) {
		site[name] = text
	}
	for name, text := range site {
		check(os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o750))
		check(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	return runWithin(4*mostSeconds*time.Second, b.loremaster, "build", dir, "--out", out), megabytesIn(out)
}

func megabytesIn(dir string) float64 {
	var total int64
	check(filepath.Walk(dir, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			total += info.Size()
		}
		return err
	}))
	return float64(total) / 1e6
}
