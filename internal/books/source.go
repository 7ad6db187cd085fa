package books

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"loremaster/generator/build"
	"loremaster/generator/load"
	"loremaster/internal/shelf"
)

const configName = "site.toml"

var errNoBook = errors.New("there is no book there: it is not a Loremaster site, " +
	"or its author has set share = false, or an older release built it")

func isAddress(source string) bool { return strings.Contains(source, "://") }

// remembered turns a source as it was typed into what a label keeps: a path from the site's folder, or an address.
func (s *Site) remembered(typed string) string {
	typed = strings.TrimSpace(typed)
	if isAddress(typed) {
		return typed
	}
	if filepath.Base(typed) == configName {
		typed = filepath.Dir(typed)
	}
	// Links are followed in the site's path, since the system would follow them before any "..".
	source := realPath(filepath.Dir(filepath.Clean(typed)))
	source = filepath.Join(source, filepath.Base(filepath.Clean(typed)))
	if relative, err := filepath.Rel(realPath(s.Dir), source); err == nil && !filepath.IsAbs(typed) {
		source = relative
	}
	return filepath.ToSlash(source)
}

func realPath(name string) string {
	name, _ = filepath.Abs(name)
	if followed, err := filepath.EvalSymlinks(name); err == nil {
		return followed
	}
	return name
}

// fetch reads the book at a source that a label keeps.
func (s *Site) fetch(ctx context.Context, source string) (*parcel, error) {
	if isAddress(source) {
		return s.fromWeb(ctx, source)
	}
	name := filepath.FromSlash(source)
	if !filepath.IsAbs(name) {
		name = filepath.Join(realPath(s.Dir), name)
	}
	info, err := os.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errors.New("there is no such folder or file; an address starts with https://")
	case err != nil:
		return nil, err
	case info.IsDir():
		return s.fromFolder(name)
	case info.Mode().Type()&^fs.ModeIrregular != 0:
		return nil, errors.New("it is not a folder or a zip file")
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return s.fromZip(ctx, file, info.Size())
}

func (s *Site) fromFolder(dir string) (*parcel, error) {
	has := func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, name))
		return err == nil
	}
	switch {
	case realPath(dir) == realPath(s.Dir):
		return nil, errors.New("that is this site itself")
	case has(configName):
		return s.fromSources(dir)
	case has(shelf.IndexPath):
		return fromBuiltFolder(dir)
	case has(shelf.LabelName):
		return fromCopy(dir)
	case load.IsGuest(dir) && !has("loremaster/files.json"):
		if records, _ := fs.Glob(os.DirFS(dir), "data/*.toml"); records != nil {
			s.Warn(fmt.Sprintf("that folder has no %s, so only its pages are taken; %s is left out", configName, records[0]))
		}
		return s.fromSources(dir)
	}
	return nil, errNoBook
}

// fromSources reads the book that a site would offer if it were built.
func (s *Site) fromSources(dir string) (*parcel, error) {
	model, problems := build.From(load.New(dir, s.Offered), "").Resolve()
	if problems.Failed() {
		return nil, &Refusal{Reason: "that site has mistakes of its own, for its author to mend", Problems: errorsIn(problems)}
	}
	about, files := model.AsBook()
	p, err := newParcel(about)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		var content bytes.Buffer
		failure := file.Read(&content)
		if err := p.put(file.Path, int64(content.Len()), func() ([]byte, error) { return content.Bytes(), failure }); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func fromBuiltFolder(dir string) (*parcel, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	return fromBuilt(fetcherOf(root))
}

// fromCopy reads the copy of a book that another site keeps.
func fromCopy(dir string) (*parcel, error) {
	label := shelf.Open(dir, filepath.Base(dir))
	if label.Damage != nil {
		return nil, fmt.Errorf("cannot read %s: %w", shelf.LabelName, label.Damage)
	}
	p, err := newParcel(label.About)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	fetch := fetcherOf(root)
	return p, fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == shelf.LabelName {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		return p.put(name, info.Size(), func() ([]byte, error) { return fetch(name, shelf.MaxFileBytes) })
	})
}

// fetcherOf reads the ordinary files of a folder.
func fetcherOf(root *os.Root) fetcher {
	return func(name string, most int64) ([]byte, error) {
		info, err := root.Lstat(name)
		switch {
		case err != nil:
			return nil, err
		case info.Mode().Type()&^fs.ModeIrregular != 0:
			return nil, errors.New("it is a link or a device, and a book holds only files")
		case info.Size() > most:
			return nil, errTooLong
		}
		return root.ReadFile(name)
	}
}

// fromBuilt reads the book that a built site offers.
func fromBuilt(fetch fetcher) (*parcel, error) {
	saved, err := fetch(shelf.IndexPath, shelf.MaxIndexBytes)
	if err != nil {
		return nil, errNoIndex(err)
	}
	index, err := readIndex(saved)
	if err != nil {
		return nil, err
	}
	return collect(index, fetch)
}
