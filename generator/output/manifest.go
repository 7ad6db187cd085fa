package output

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"loremaster/generator/internal/layout"
)

// ManifestName is the file in an output folder that lists those that Loremaster wrote.
const ManifestName = layout.ManifestName

// What else Loremaster keeps in an output folder beside the site.
const (
	ownPrefix   = ".loremaster-"
	lockName    = ownPrefix + "lock"
	draftPrefix = ownPrefix + "draft-"
	stageName   = ownPrefix + "new"
)

// manifest lists the files that Loremaster wrote, and so may replace or remove.
// It holds no times or sizes, so that equal sites give equal folders.
type manifest struct {
	paths   map[string]bool
	text    []byte // as on disk; nil if there is none
	damaged bool
}

const manifestHeading = "# Loremaster wrote these files. It removes no others.\n"

// A line carries its own checksum, so that damage can lose a name but never
// turn it into the name of someone else's file.
func manifestLine(path string) string {
	return fmt.Sprintf("%08x %s\n", crc32.ChecksumIEEE([]byte(path)), strconv.Quote(path))
}

func manifestText(paths map[string]bool) []byte {
	text := []byte(manifestHeading)
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		text = append(text, manifestLine(path)...)
	}
	return append(text, "# End.\n"...)
}

func readManifest(dir string) (*manifest, error) {
	m := &manifest{paths: map[string]bool{}}
	text, err := os.ReadFile(filepath.Join(dir, ManifestName))
	if errors.Is(err, fs.ErrNotExist) {
		return m, nil
	}
	if err != nil {
		return nil, err
	}
	// An empty manifest must not read as nil, which stands for none.
	m.text = append([]byte{}, bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))...)
	for line := range strings.Lines(string(m.text)) {
		_, quoted, _ := strings.Cut(strings.TrimSpace(line), " ")
		path, err := strconv.Unquote(quoted)
		if err == nil && line == manifestLine(path) && allowed(path) {
			m.paths[path] = true
		}
	}
	m.damaged = !bytes.Equal(m.text, manifestText(m.paths))
	return m, nil
}

// allowed reports whether a path lies inside the folder and is free for the site to use.
func allowed(path string) bool {
	return fs.ValidPath(path) && path != "." && filepath.IsLocal(path) && !strings.HasPrefix(path, ownPrefix)
}

// save replaces the manifest in one step, unless it says this already.
func (m *manifest) save(dir string, text []byte) error {
	if bytes.Equal(m.text, text) {
		return nil
	}
	if err := Replace(filepath.Join(dir, ManifestName), text); err != nil {
		return err
	}
	m.text = text
	return nil
}

// restore puts back a manifest's earlier text, which is nil if there was none.
func (m *manifest) restore(dir string, text []byte) {
	if text == nil {
		_ = os.Remove(filepath.Join(dir, ManifestName))
		return
	}
	_ = m.save(dir, text)
}
