package assets

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"io/fs"

	"loremaster/generator/cache"
	"loremaster/internal/receipt"
)

const cacheKind = "bundles"

// keptBundles is what the user's cache holds for a theme, which seldom changes between builds.
type keptBundles struct {
	// Program is the version of Loremaster that made them. Another makes its own, in their place.
	Program string
	Files   []bundledFile
}

func (m Modules) bundleUnlessKept(theme fs.FS) ([]bundledFile, error) {
	key, keyErr := m.keyOf(theme)
	program, programErr := receipt.Program()
	if keyErr != nil || programErr != nil {
		return m.bundle(theme)
	}
	folder := cache.Open()
	var kept keptBundles
	if err := gob.NewDecoder(bytes.NewReader(folder.Read(cacheKind, key))).Decode(&kept); err == nil && kept.Program == program {
		return kept.Files, nil
	}
	files, err := m.bundle(theme)
	var encoded bytes.Buffer
	if err == nil && gob.NewEncoder(&encoded).Encode(keptBundles{Program: program, Files: files}) == nil {
		folder.Write(cacheKind, key, encoded.Bytes())
	}
	return files, err
}

// keyOf hashes all that the bundles are made from. The constants hold the language and the modules' names.
func (m Modules) keyOf(theme fs.FS) (string, error) {
	sum := sha256.New()
	_, _ = fmt.Fprintln(sum, bundle{}.options(theme, m).Define)
	if m.Whole != nil {
		sum.Write(m.Whole.Runtime)
	}
	err := fs.WalkDir(theme, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(theme, name)
		_, _ = fmt.Fprintln(sum, name, len(content))
		sum.Write(content)
		return err
	})
	return string(sum.Sum(nil)), err
}
