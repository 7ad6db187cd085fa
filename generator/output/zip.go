package output

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// zipComment marks an archive as one that may be replaced.
const zipComment = "Built by Loremaster"

// Zip packs the site that was written to dir, and nothing else in that folder.
// Equal sites give equal archives.
func Zip(dir, name string) error {
	claimed, err := claimFolder(dir)
	if err != nil {
		return err
	}
	defer claimed.release()
	site, err := readManifest(dir)
	if err != nil {
		return err
	}
	packed, err := pack(dir, site.paths)
	if err != nil {
		return err
	}
	return Explain(saveZip(name, packed))
}

// placeZip is Zip as a step of a build, which can be taken back.
func (w *writer) placeZip(name string, paths map[string]bool) error {
	// The build may just have given the name to a file or a folder of the site.
	if err := GuardZip(name, ""); err != nil {
		return err
	}
	packed, err := pack(w.dir, paths)
	if err != nil {
		return err
	}
	created := missingParts(name)
	w.undo = append(w.undo, func() error { return removeEach(created) })
	if _, err := os.Lstat(name); err == nil {
		w.zipBackup = draftBeside(name) + "-old"
		if err := w.backUp(name, w.zipBackup); err != nil {
			return err
		}
	}
	return saveZip(name, packed)
}

func saveZip(name string, packed []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return fmt.Errorf("cannot make the folder for %s: %w", name, err)
	}
	return Replace(name, packed)
}

func pack(dir string, paths map[string]bool) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		if err := addFile(archive, dir, path); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.SetComment(zipComment), archive.Close())
	return packed.Bytes(), err
}

func addFile(archive *zip.Writer, dir, path string) error {
	content, err := os.ReadFile(filepath.Join(dir, path))
	if err != nil {
		return err
	}
	header := &zip.FileHeader{Name: path, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
	header.SetMode(0o644)
	entry, err := archive.CreateHeader(header)
	if err != nil {
		return err
	}
	_, err = entry.Write(content)
	return err
}

// GuardZip refuses a name for the archive that is among the site's sources, or
// is taken by anything but an earlier archive.
func GuardZip(name, siteDir string) error {
	if Guard(name, siteDir) != nil {
		return fmt.Errorf("%s is among the site's sources; name another file with --zip", name)
	}
	info, err := os.Lstat(name)
	switch {
	case err != nil:
		return nil // the name is free, or writing will say why not
	case info.IsDir():
		return fmt.Errorf("%s is a folder; name a file with --zip", name)
	case info.Mode().IsRegular() && info.Size() == 0, isOurZip(name):
		return nil
	}
	return fmt.Errorf("%s exists, and Loremaster did not write it; name another file with --zip", name)
}

func isOurZip(name string) bool {
	archive, err := zip.OpenReader(name)
	if err != nil {
		return false
	}
	defer func() { _ = archive.Close() }()
	return archive.Comment == zipComment
}
