package advice

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"loremaster/generator/internal/layout"
	"loremaster/generator/internal/tomltext"
	"loremaster/generator/problem"
	"loremaster/rules/names"
)

// A file in the wrong folder, or with the wrong ending, would be left out of the
// site without a word. These checks say why.

// aboutTheFolder recognises the files that any project's folder may have.
func aboutTheFolder(name string) bool {
	name = strings.ToLower(path.Base(name))
	starts := func(word string) bool { return strings.HasPrefix(name, word) }
	return slices.ContainsFunc([]string{"readme", "licen", "changelog", "contributing"}, starts)
}

// CheckUnread warns if a file that is not read as a page or as records looks like either. text is called only if need be.
func CheckUnread(name string, text func() string, problems *problem.List) {
	at, role, extension := problem.In(name), layout.RoleOf(name), layout.Extension(name)
	mayBeText := slices.Contains([]string{"", ".txt", ".tml", ".ini"}, extension)
	mayHoldRecords := extension == ".toml" || role == layout.Unused && mayBeText
	switch {
	case aboutTheFolder(name):
	case role == layout.Misnamed:
		meant := path.Base(layout.WithoutExtension(name))
		problems.Warn(at, "this file is skipped because its name ends in .txt; rename it to %s", meant)
	case layout.IsMarkdown(name):
		problems.Warn(at, "this file is skipped because pages are read only from the content folder; move it there")
	case mayHoldRecords && tomltext.NextRecord("\n"+text()) >= 0:
		problems.Warn(at, "the records here are skipped because they are read only from .toml files in the data folder; "+
			"move or rename this file")
	}
}

// CheckThemeFile warns of a site's theme file that nothing would use. known lists the paths within the default theme.
func CheckThemeFile(name string, known []string, problems *problem.List) {
	if meant := meantThemePath(layout.ThemePath(name), known); meant != "" {
		problems.Warn(problem.In(name), "the theme has no file at this path, so this one takes the place of nothing").
			Suggest("themes/" + meant)
	}
}

// meantThemePath returns where a theme's file should be, or "" if it is well where it is.
func meantThemePath(name string, known []string) string {
	folder, _, _ := strings.Cut(name, "/")
	switch {
	case slices.Contains(known, name), aboutTheFolder(name), path.Dir(name) == "templates/parts":
		return ""
	case folder == "templates":
		return nearestSibling(name, known) // a template of the site's own is fine, unless its name looks like a slip
	case slices.Contains(layout.ThemeFolders, folder):
		return ""
	}
	for _, file := range known {
		if path.Base(file) == path.Base(name) {
			return file
		}
	}
	if path.Ext(name) == ".css" {
		return "styles/site.css"
	}
	return "static/" + path.Base(name)
}

// nearestSibling returns the file in the same folder whose name is nearly this one's, or "".
func nearestSibling(name string, files []string) string {
	var siblings []string
	for _, file := range files {
		if path.Dir(file) == path.Dir(name) {
			siblings = append(siblings, path.Base(file))
		}
	}
	if near := names.Nearest(path.Base(name), siblings); near != "" {
		return path.Join(path.Dir(name), near)
	}
	return ""
}

// MeantAsSite says what would make a site of a path that was plainly meant as one, or returns "".
func MeantAsSite(dir string) string {
	exists := func(folder, name string) bool {
		_, err := os.Stat(filepath.Join(folder, name))
		return err == nil
	}
	for _, name := range []string{layout.ConfigName + ".txt", "Site.toml", "SITE.TOML"} {
		if exists(dir, name) {
			return "rename its " + name + " to " + layout.ConfigName
		}
	}
	dir, _ = filepath.Abs(dir)
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		above := filepath.Dir(dir)
		if slices.Contains(layout.SourceFolders, filepath.Base(dir)) && exists(above, layout.ConfigName) {
			return "it is part of the site in " + above + "; name that folder"
		}
	}
	return ""
}
