package site

import (
	"regexp"
	"strconv"
	"strings"

	"loremaster/generator/problem"
)

// deviceName matches the names that Windows keeps for devices, with any extension.
var deviceName = regexp.MustCompile(`(?i)^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)`)

// whyNotOnWindows says why Windows cannot write a file or folder of this name, or returns "".
func whyNotOnWindows(name string) string {
	forbidden := strings.IndexFunc(name, func(r rune) bool { return r < ' ' || strings.ContainsRune(`<>:"\|?*`, r) })
	switch {
	case deviceName.MatchString(name):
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
