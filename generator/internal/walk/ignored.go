package walk

import (
	"path"
	"slices"
	"strings"
)

// What editors, sync services and systems leave behind. Vim tests a folder with a file called 4913.
var (
	litterNames      = []string{"thumbs.db", "desktop.ini", "__macosx", "node_modules", "icon\r", "4913", "$recycle.bin"}
	litterExtensions = []string{
		".bak", ".bck", ".backup", ".old", ".orig", ".rej", ".save", ".swp", ".swo", ".swx", ".tmp", ".temp",
		".crswap", ".crdownload", ".part", ".kate-swp", ".lnk",
	}
	litterMarks = []string{
		"___jb_", ".sync-conflict-", "conflicted copy", ":zone.identifier",
		".md.tmp", ".toml.tmp", ".md.bak", ".toml.bak", ".md.save", ".md.~",
	}
)

// Ignored reports whether a file or folder is hidden, or is something that an
// editor, a sync service or the system left behind.
func Ignored(name string) bool {
	name = strings.ToLower(name)
	switch {
	case name == "", strings.HasPrefix(name, "."):
		return true
	case strings.HasPrefix(name, "~"), strings.HasSuffix(name, "~"):
		return true
	case strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#"):
		return true
	case slices.Contains(litterNames, name), slices.Contains(litterExtensions, path.Ext(name)):
		return true
	}
	return slices.ContainsFunc(litterMarks, func(mark string) bool { return strings.Contains(name, mark) })
}
