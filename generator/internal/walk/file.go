package walk

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"loremaster/generator/internal/plaintext"
)

// A File is a file that has been listed and not yet read. It is on disk, or else in the binary.
type File struct {
	Path string // from the site's folder, with forward slashes and composed accents
	Disk string // where it really is, with no symbolic link on the way
	In   fs.FS  // what holds it at Path, if it is not on disk
	Book string // the added book that it is of, if any
}

// OnDisk reports whether the file is on disk.
func (f File) OnDisk() bool { return f.Disk != "" }

// Embedded lists the files of a file system that is in the binary.
func Embedded(files fs.FS) (found []File) {
	// Such a file system cannot fail to be read.
	_ = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !slices.ContainsFunc(strings.Split(name, "/"), Ignored) {
			found = append(found, File{Path: name, In: files})
		}
		return err
	})
	return found
}

// Read reads the file into a buffer, unless it has more than so many bytes.
func (f File) Read(into *bytes.Buffer, most int64) (Stamp, error) {
	stamp := Stamp{Disk: f.Disk}
	opened, err := f.open()
	if err != nil {
		return stamp, cannotRead(err)
	}
	defer func() { _ = opened.Close() }()
	info, err := opened.Stat()
	switch {
	case err != nil:
		return stamp, cannotRead(err)
	case info.Size() > most:
		return stamp, tooBig(most)
	case !isOrdinary(info.Mode()):
		return stamp, plaintext.ErrNotText
	}
	into.Grow(int(info.Size()) + bytes.MinRead)
	if _, err := into.ReadFrom(opened); err != nil {
		return stamp, cannotRead(err)
	}
	// A second save so soon after the first could be given the same time.
	const coarsestClock = 2 * time.Second // FAT's
	if time.Since(info.ModTime()).Abs() >= coarsestClock {
		stamp.info = info
	}
	return stamp, nil
}

// ReadLater reads a file long after it was listed, when it may have become a symbolic link.
func (f File) ReadLater(most int64) ([]byte, error) {
	if f.OnDisk() {
		if now, err := filepath.EvalSymlinks(f.Disk); err == nil && now != f.Disk {
			return nil, fs.ErrNotExist
		}
	}
	var content bytes.Buffer
	_, err := f.Read(&content, most)
	return content.Bytes(), err
}

// CheckSize returns an error if the file is on disk and has more than so many bytes.
func (f File) CheckSize(most int64) error {
	if info, err := os.Stat(f.Disk); err == nil && info.Size() > most {
		return tooBig(most)
	}
	return nil
}

func (f File) open() (fs.File, error) {
	if f.OnDisk() {
		return os.OpenFile(f.Disk, forReading, 0)
	}
	return f.In.Open(f.Path)
}

func tooBig(most int64) error {
	return fmt.Errorf("this file is too big; the limit is %d MB", most>>20)
}

func cannotRead(err error) error { return fmt.Errorf("cannot read this file: %w", withoutPath(err)) }

// withoutPath takes the path out of an error, since a problem has its own.
func withoutPath(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}

// A Stamp tells whether a file on disk has changed since it was read. The zero Stamp never holds.
type Stamp struct {
	Disk string
	info fs.FileInfo // nil if a change could not be told
}

// Holds reports whether the file is surely as it was.
func (s Stamp) Holds() bool {
	if s.info == nil {
		return false
	}
	now, err := os.Stat(s.Disk)
	return err == nil && now.Size() == s.info.Size() && now.ModTime().Equal(s.info.ModTime()) && os.SameFile(now, s.info)
}
