package output

import (
	"fmt"
	"os"
	"path/filepath"

	"loremaster/generator/internal/layout"
)

// Guard refuses an output folder that is, holds or lies inside the sources of
// the site in siteDir, which is "" for the bundled books.
func Guard(dir, siteDir string) error {
	if siteDir == "" {
		return nil
	}
	if Inside(siteDir, dir) {
		return fmt.Errorf("the output folder %s holds the site's own sources; name another with --out", dir)
	}
	for _, name := range layout.Sources {
		source := filepath.Join(siteDir, name)
		if Inside(dir, source) || Inside(source, dir) {
			return fmt.Errorf("the output folder %s would overwrite the site's sources in %s; name another with --out", dir, name)
		}
	}
	return nil
}

// Inside reports whether path is folder or lies under it, by whatever links or
// letter case either is reached. Neither has to exist.
func Inside(path, folder string) bool {
	path, folder = resolve(path), resolve(folder)
	folderInfo, _ := os.Stat(folder)
	for {
		info, _ := os.Stat(path)
		if path == folder || os.SameFile(info, folderInfo) {
			return true
		}
		if filepath.Dir(path) == path {
			return false
		}
		path = filepath.Dir(path)
	}
}

// resolve follows the links in as much of a path as exists.
func resolve(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if filepath.Dir(path) == path {
		return path
	}
	return filepath.Join(resolve(filepath.Dir(path)), filepath.Base(path))
}
