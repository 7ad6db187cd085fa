package site

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"loremaster/generator/problem"
)

// isDeviceName reports whether Windows keeps a name for a device, as it does with any extension.
func isDeviceName(name string) bool {
	stem, _, _ := strings.Cut(name, ".")
	stem = strings.ToLower(strings.TrimRight(stem, " "))
	if strings.HasPrefix(stem, "com") || strings.HasPrefix(stem, "lpt") {
		port := stem[len("com"):]
		return utf8.RuneCountInString(port) == 1 && strings.ContainsAny(port, "0123456789¹²³")
	}
	return slices.Contains([]string{"con", "prn", "aux", "nul", "conin$", "conout$"}, stem)
}

// whyNotOnWindows says why Windows cannot write a file or folder of this name, or returns "".
func whyNotOnWindows(name string) string {
	forbidden := strings.IndexFunc(name, func(r rune) bool { return r < ' ' || strings.ContainsRune(`<>:"\|?*`, r) })
	switch {
	case isDeviceName(name):
		return "it keeps that name for a device"
	case forbidden >= 0:
		return "it allows no " + strconv.QuoteRune(rune(name[forbidden])) + " in a name"
	case strings.HasSuffix(name, ".") || strings.HasSuffix(name, " "):
		return "it allows no dot or space at the end of a name"
	}
	return ""
}

// checkWindowsNames warns of each address that would stop the site from being built or unpacked on Windows.
func (s *resolution) checkWindowsNames() {
	reported := map[string]bool{} // a folder is reported once, for its first file
	check := func(address string, at func() problem.Place) {
		end := -1
		for name := range strings.SplitSeq(address, "/") {
			end += len("/") + len(name)
			if why := whyNotOnWindows(name); why != "" && !reported[address[:end]] {
				reported[address[:end]] = true
				s.problems.Warn(at(), "Windows cannot write %q, since %s; rename it, or the site will not build there", name, why)
			}
		}
	}
	for _, entry := range s.Entries {
		if entry.Source == nil {
			continue
		}
		check(entry.Address, func() problem.Place { return entry.Place("id") })
		if entry.Record == nil {
			continue
		}
		for i, alias := range entry.Record.Head().Aliases {
			check("r/"+alias, func() problem.Place { return entry.Place("aliases." + strconv.Itoa(i+1)) })
		}
	}
	for _, asset := range s.Assets {
		check(asset.Path, func() problem.Place { return problem.In("content/" + asset.Path) })
	}
}
