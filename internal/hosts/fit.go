package hosts

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Site holds the size in bytes of each of a built site's files, by path.
type Site map[string]int64

// Excesses says which of the host's limits a site passes. Each follows the host's name in a sentence.
func (h Host) Excesses(site Site) (excesses []string) {
	add := func(format string, args ...any) { excesses = append(excesses, fmt.Sprintf(format, args...)) }
	measured := measure(site)
	if passes(len(site), h.MostFiles) {
		add("takes at most %s files, and this site has %s", withCommas(h.MostFiles), withCommas(len(site)))
	}
	if passes(measured.mostInFolder, h.MostInFolder) {
		add("takes at most %s files in a folder, and one here has %s", withCommas(h.MostInFolder), withCommas(measured.mostInFolder))
	}
	if passes(utf8.RuneCountInString(measured.longestPath), h.LongestPath) {
		add("takes paths of at most %d characters, and %s is longer", h.LongestPath, measured.longestPath)
	}
	if passes(site[measured.largestFile], h.MostBytesInFile) {
		add("takes files of at most %s, and %s is larger", sizeText(h.MostBytesInFile), measured.largestFile)
	}
	if passes(measured.bytes, h.MostBytes) {
		add("takes at most %s in all, and this site is %s", sizeText(h.MostBytes), sizeText(measured.bytes))
	}
	return excesses
}

// Refusal says which sorts of a site's files the host refuses, as Excesses does, or returns "".
func (h Host) Refusal(site Site) string {
	if h.Extensions == nil {
		return ""
	}
	refused := map[string]bool{}
	outcome := ""
	for name := range site {
		extension := strings.ToLower(path.Ext(name))
		if extension == "" || slices.Contains(h.Extensions, extension) {
			continue
		}
		refused[extension] = true
		if strings.Contains(name, ".wasm") {
			outcome = ", so no roller or tool would run there"
		}
	}
	if len(refused) == 0 {
		return ""
	}
	return "refuses this site's " + strings.Join(slices.Sorted(maps.Keys(refused)), ", ") + " files" + outcome
}

func passes[Number int | int64](number, limit Number) bool { return limit > 0 && number > limit }

type measures struct {
	bytes                    int64
	mostInFolder             int
	largestFile, longestPath string
}

func measure(site Site) (m measures) {
	inFolder := map[string]int{}
	for _, name := range slices.Sorted(maps.Keys(site)) {
		m.bytes += site[name]
		inFolder[path.Dir(name)]++
		m.mostInFolder = max(m.mostInFolder, inFolder[path.Dir(name)])
		if site[name] > site[m.largestFile] {
			m.largestFile = name
		}
		if utf8.RuneCountInString(name) > utf8.RuneCountInString(m.longestPath) {
			m.longestPath = name
		}
	}
	return m
}

// sizeText writes a size in the unit that a host would give it in.
func sizeText(bytes int64) string {
	if bytes%mebibyte == 0 {
		return withCommas(int(bytes/mebibyte)) + " MiB"
	}
	return withCommas(int((bytes+megabyte-1)/megabyte)) + " MB"
}

func withCommas(number int) string {
	if number < 1000 {
		return strconv.Itoa(number)
	}
	return fmt.Sprintf("%s,%03d", withCommas(number/1000), number%1000)
}
