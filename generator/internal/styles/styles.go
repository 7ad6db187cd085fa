// Package styles keeps the styles that few pages need out of main.css, which every page loads.
//
// An import in one of the theme's lists may say what it is for:
//
//	@import "paper.css"; /* only for: print-sheets */
//
// Each name there is a tool's, or Trackers, or Sheets. It gets an extra style sheet, which holds its imports
// and then site.css again, so that a site's own rules still win. A page links the extra sheets for what it
// shows, and scripts/styles.ts adds the one for a tool that runs later.
package styles

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"
)

const (
	// Trackers stands for each tool that saves its games.
	Trackers = "trackers"
	// Sheets names the extra sheet of printable sheets and books.
	Sheets = "sheets"
)

const folder = "styles/for/"

// Source is the path of an extra sheet in a theme.
func Source(name string) string { return folder + name + ".css" }

// Stem is the name of an extra sheet's published file, without its extension.
// The file lies beside main.css, so that url() means the same in both.
func Stem(name string) string { return "for-" + name }

// Extras lists the names of a theme's extra sheets.
func Extras(theme fs.FS) (names []string) {
	files, _ := fs.ReadDir(theme, path.Clean(folder)) // a theme may have none
	for _, file := range files {
		if name, isCSS := strings.CutSuffix(file.Name(), ".css"); isCSS {
			names = append(names, name)
		}
	}
	return names
}

var markedImport = regexp.MustCompile(`@import "(.+)"; /\* only for: (.+) \*/`)

// Split moves the marked imports of these lists to extra sheets, and returns the files that it changes or adds.
// The lists come in the order of the cascade. trackers names the tools that Trackers stands for.
func Split(theme fs.FS, lists, trackers []string) map[string]string {
	files, imports := map[string]string{}, map[string]string{}
	for _, list := range lists {
		text, err := fs.ReadFile(theme, list)
		if err != nil {
			continue // a game may have no styles
		}
		for _, match := range markedImport.FindAllStringSubmatch(string(text), -1) {
			file, names := match[1], strings.Replace(match[2], Trackers, strings.Join(trackers, " "), 1)
			for name := range strings.FieldsSeq(names) {
				imports[name] += fmt.Sprintf("@import %q;\n", "../"+file)
			}
		}
		files[list] = markedImport.ReplaceAllString(string(text), "")
	}
	for name, text := range imports {
		files[Source(name)] = text + `@import "../site.css";`
	}
	return files
}
