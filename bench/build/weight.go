//go:build unix

package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
)

// staticImport matches what a script loads before it runs, and not what it may load later.
var staticImport = regexp.MustCompile(`(?:from|import)\s*"(\.[^"]+\.js)"`)

// extraStyles matches a style sheet that only some pages link.
var extraStyles = regexp.MustCompile(`loremaster/for-[\w-]+\.css`)

// weigh reports what a reader downloads, gzipped.
func (b *bench) weigh(out string) {
	site := os.DirFS(out)
	shared := sharedKilobytes(site)
	var pages []float64
	heaviest, most := "", 0.0
	check(fs.WalkDir(site, ".", func(name string, _ fs.DirEntry, err error) error {
		switch {
		case strings.Contains(name, ".wasm"):
			report(path.Base(name), fmt.Sprintf("%.3f MB", float64(len(read(site, name)))/1e6))
		case strings.HasSuffix(name, ".html"):
			page := read(site, name)
			weight := shared + kilobytesGzipped(page)
			for _, sheet := range extraStyles.FindAll(page, -1) {
				weight += kilobytesGzipped(read(site, string(sheet)))
			}
			pages = append(pages, weight)
			if weight > most {
				heaviest, most = name, weight
			}
		}
		return err
	}))
	report("A page with styles and scripts", fmt.Sprintf("median %.1f KB; most %.1f KB (%s)", median(pages), most, heaviest))
}

// sharedKilobytes weighs the styles and scripts that every page loads.
func sharedKilobytes(site fs.FS) (total float64) {
	queue := []string{"loremaster/main.css", "loremaster/accents.css", "loremaster/main.js", "loremaster/host.js"}
	for i := 0; i < len(queue); i++ {
		content := read(site, queue[i])
		total += kilobytesGzipped(content)
		for _, match := range staticImport.FindAllSubmatch(content, -1) {
			imported := path.Join(path.Dir(queue[i]), string(match[1]))
			if !slices.Contains(queue, imported) {
				queue = append(queue, imported)
			}
		}
	}
	return total
}

func read(site fs.FS, name string) []byte {
	content, err := fs.ReadFile(site, name)
	check(err)
	return content
}

func kilobytesGzipped(content []byte) float64 {
	var out bytes.Buffer
	writer := gzip.NewWriter(&out)
	_, _ = writer.Write(content) // a buffer's writes cannot fail
	_ = writer.Close()
	return float64(out.Len()) / 1000
}
