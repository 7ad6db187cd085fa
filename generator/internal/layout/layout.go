// Package layout says what each path in a site's folder is for.
package layout

import (
	"path"
	"slices"
	"strings"
)

// The files at the top of a site.
const (
	ConfigName = "site.toml"
	LockName   = "site.lock"
)

// ManifestName is the file that marks a folder as a site that we built.
const ManifestName = ".loremaster-manifest"

// SourceFolders lists the folders that a site is read from.
var SourceFolders = []string{"content", "data", "themes"}

// Sources lists all that a site is read from: those files, and then those folders.
var Sources = append([]string{ConfigName, LockName}, SourceFolders...)

// ThemeFolders lists the folders of a theme.
var ThemeFolders = []string{"templates", "styles", "scripts", "static", "languages"}

// A Role is what a file is to the site.
type Role int

// The roles.
const (
	Unused Role = iota
	Config
	Lock
	Records
	Page
	Asset
	Theme
	Misnamed // a page or records with .txt added, as Notepad saves them unless it is told otherwise
)

// RoleOf returns the role of the file at a path from the site's folder.
func RoleOf(name string) Role {
	folder, _, inFolder := strings.Cut(name, "/")
	switch {
	case name == ConfigName:
		return Config
	case name == LockName:
		return Lock
	case !inFolder:
		return Unused
	case folder == "themes":
		return Theme
	case Extension(name) == ".txt" && slices.Contains([]Role{Records, Page}, RoleOf(WithoutExtension(name))):
		return Misnamed
	case folder == "data" && Extension(name) == ".toml":
		return Records
	case folder == "content" && IsMarkdown(name):
		return Page
	case folder == "content":
		return Asset
	}
	return Unused
}

// Extension returns a name's extension in lowercase, with its dot.
func Extension(name string) string { return strings.ToLower(path.Ext(name)) }

// WithoutExtension returns a name less its last extension.
func WithoutExtension(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// IsMarkdown reports whether a name is that of a Markdown file.
func IsMarkdown(name string) bool { return Extension(name) == ".md" || Extension(name) == ".markdown" }

// BookOf returns the folder under data/ or content/ that a path lies in, or "".
func BookOf(name string) string {
	top, rest, _ := strings.Cut(name, "/")
	folder, _, nested := strings.Cut(rest, "/")
	if nested && (top == "data" || top == "content") {
		return folder
	}
	return ""
}

// ThemePath gives a file's path within the theme. A site's files may be in
// themes/, or in themes/default/ as the bundled ones are.
func ThemePath(name string) string {
	return strings.TrimPrefix(strings.TrimPrefix(name, "themes/"), "default/")
}
