package dialect

import (
	"io/fs"
	"path"
	"strings"

	"loremaster/generator/internal/document"
	"loremaster/generator/internal/layout"
	"loremaster/generator/internal/limit"
	"loremaster/generator/internal/plaintext"
	"loremaster/generator/internal/walk"
	"loremaster/generator/problem"
)

// A folder is where settings are read from. No path leads out of its files.
type folder struct {
	files    fs.FS
	path     string
	problems *problem.List
}

// in returns a folder in this one, which need not exist.
func (f folder) in(name string) folder {
	f.path = path.Join(f.path, strings.ReplaceAll(name, `\`, "/"))
	return f
}

func (f folder) exists() bool {
	info, err := fs.Stat(f.files, f.path)
	return err == nil && info.IsDir()
}

// find returns the first of some files that is there, or "".
func (f folder) find(names ...string) string {
	for _, name := range names {
		if info, err := fs.Stat(f.files, f.in(name).path); err == nil && info.Mode().IsRegular() {
			return name
		}
	}
	return ""
}

func (f folder) has(names ...string) bool { return f.find(names...) != "" }

// text returns the text of the first of some files that is there, or "".
func (f folder) text(names ...string) string {
	name := f.find(names...)
	if name == "" {
		return ""
	}
	file := f.in(name).path
	if info, err := fs.Stat(f.files, file); err == nil && info.Size() > limit.SettingsBytes {
		f.problems.Warn(problem.In(file), "this file is too big to read as settings; the limit is %d MB", limit.SettingsBytes>>20)
		return ""
	}
	saved, err := fs.ReadFile(f.files, file)
	text := ""
	if err == nil {
		text, err = plaintext.Decode(saved)
	}
	if err != nil {
		f.problems.Warn(problem.In(file), "these settings are not used: %s", err)
	}
	return text
}

// settings reads the first of some files that is there.
func (f folder) settings(names ...string) Value {
	text := f.text(names...)
	if strings.TrimSpace(text) == "" {
		return Value{}
	}
	source := &problem.Source{Path: f.in(f.find(names...)).path, Text: text}
	return Value{raw: document.Settings(source, f.problems)}
}

func (f folder) warn(format string, args ...any) { f.problems.Warn(problem.Place{}, format, args...) }

// folders lists the folders in this one.
func (f folder) folders() (inner []folder) {
	entries, _ := fs.ReadDir(f.files, f.path) // one that cannot be read is reported when its pages are listed
	for _, entry := range entries {
		if entry.IsDir() && !walk.Ignored(entry.Name()) {
			inner = append(inner, f.in(entry.Name()))
		}
	}
	return inner
}

// countPages counts the Markdown files under the folder, less such as its own README.
func (f folder) countPages() (count int) {
	eachMarkdown(f.files, f.path, func(name string) (more bool) {
		if !AboutTheFolder(name) {
			count++
		}
		return true
	})
	return count
}

// HasMarkdown reports whether any Markdown file passes a test, which is given its path.
func HasMarkdown(files fs.FS, counts func(name string) bool) (found bool) {
	eachMarkdown(files, ".", func(name string) (more bool) {
		found = counts(name)
		return !found
	})
	return found
}

func eachMarkdown(files fs.FS, top string, visit func(name string) (more bool)) {
	seen := 0
	// What cannot be read holds no pages.
	_ = fs.WalkDir(files, top, func(name string, entry fs.DirEntry, _ error) error {
		seen++
		switch {
		case entry == nil || seen > limit.GuestFiles:
			return fs.SkipAll
		case name == top:
		case entry.IsDir() && walk.Ignored(entry.Name()):
			return fs.SkipDir
		case !entry.IsDir() && layout.IsMarkdown(name) && !walk.Ignored(entry.Name()) && !visit(name):
			return fs.SkipAll
		}
		return nil
	})
}
