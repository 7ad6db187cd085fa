package load

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"loremaster/generator/internal/advice"
	"loremaster/generator/internal/layout"
	"loremaster/generator/internal/walk"
	"loremaster/generator/problem"
)

// list finds the site's own files, other than site.toml.
func (l *Loader) list(problems *problem.List) []walk.File {
	if l.dir == "" {
		return inOrder(slices.Clone(bundledFiles()))[1:]
	}
	walker := l.root.Walk(problems)
	for _, name := range layout.Sources {
		if name != layout.ConfigName {
			walker.Add(name)
		}
	}
	l.addLoose(walker, problems)
	l.folders = walker.Folders
	return inOrder(walker.Files)
}

// inOrder sorts files by path, but with site.toml first, and themes/default/ before the files that hide its own.
func inOrder(files []walk.File) []walk.File {
	rank := func(f walk.File) int {
		switch {
		case f.Path == layout.ConfigName:
			return 0
		case strings.HasPrefix(f.Path, "themes/default/"):
			return 1
		}
		return 2
	}
	slices.SortStableFunc(files, func(a, b walk.File) int { return cmp.Or(rank(a)-rank(b), strings.Compare(a.Path, b.Path)) })
	return files
}

// addLoose lists what lies beside site.toml and may have been meant for the site, so that its author is told.
func (l *Loader) addLoose(walker *walk.Walker, problems *problem.List) {
	entries, _ := os.ReadDir(string(l.root)) // a folder that cannot be read is reported as having no site.toml
	hasPages := slices.ContainsFunc(walker.Files, func(f walk.File) bool { return layout.RoleOf(f.Path) == layout.Page })
	for _, entry := range entries {
		name, lower := entry.Name(), strings.ToLower(entry.Name())
		mayBeMeant := layout.Extension(name) == ".toml" || layout.IsMarkdown(name) && !hasPages
		switch {
		case walk.Ignored(name) || slices.Contains(layout.Sources, name):
		case entry.IsDir() && slices.Contains(layout.SourceFolders, lower):
			problems.Add(problem.In(name), "rename this folder to %s, in lowercase, or only Windows and macOS would find it", lower)
		case entry.Type().IsRegular() && mayBeMeant:
			walker.Add(name)
		}
	}
}

// NotASite says why a folder that has no site.toml is not a site.
func NotASite(dir string) error {
	switch info, err := os.Stat(dir); {
	case err != nil:
		return fmt.Errorf("there is no folder %s", dir)
	case Meant(dir) != "":
		return fmt.Errorf("%s is not a site: %s", dir, Meant(dir))
	case !info.IsDir():
		return fmt.Errorf("%s is a file; name the folder that holds site.toml", dir)
	}
	return fmt.Errorf("%s has no site.toml and no Markdown, so it is not a site; start one with: loremaster init %s", dir, dir)
}

// Meant says what would make a site of a path that was plainly meant as one, or returns "".
func Meant(dir string) string { return advice.MeantAsSite(dir) }
