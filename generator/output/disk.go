package output

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// Replace writes a file so that, however it is interrupted, the file holds
// either all that it did before or all of the new content.
func Replace(name string, content []byte) error {
	draft := draftBeside(name)
	_ = os.Remove(draft)
	err := create(draft, content)
	if err == nil {
		err = asPathError(name, os.Rename(draft, name))
	}
	if err != nil {
		_ = os.Remove(draft)
	}
	return err
}

// draftBeside is this process's name for a temporary file in the same folder as another.
func draftBeside(name string) string {
	return filepath.Join(filepath.Dir(name), draftPrefix+strconv.Itoa(os.Getpid()))
}

// create writes a file that must not exist yet, which also rules out a link.
func create(name string, content []byte) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL|nonBlocking, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return errors.Join(err, file.Close())
}

// startsWith reports whether a file starts with the content, which it reads into scratch.
func startsWith(name string, content []byte, scratch *bytes.Buffer) bool {
	file, err := os.OpenFile(name, os.O_RDONLY|nonBlocking, 0)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	scratch.Grow(len(content))
	old := scratch.AvailableBuffer()[:len(content)]
	_, err = io.ReadFull(file, old)
	return err == nil && bytes.Equal(old, content)
}

// missingParts lists a path and the folders above it, as far as they do not exist.
func missingParts(name string) (missing []string) {
	for ; name != filepath.Dir(name); name = filepath.Dir(name) {
		if _, err := os.Lstat(name); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		missing = append(missing, name)
	}
	return missing
}

// removeEach removes files and empty folders in order, and stops at one that cannot go.
func removeEach(names []string) error {
	for _, name := range names {
		if err := os.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// asPathError words a failed rename as a failure to write the one file that an author knows of.
func asPathError(name string, err error) error {
	if failure, ok := errors.AsType[*os.LinkError](err); ok {
		return &fs.PathError{Op: "write", Path: name, Err: failure.Err}
	}
	return err
}

// Explain puts the system's errors about writing into an author's words.
func Explain(err error) error {
	failure, ok := errors.AsType[*fs.PathError](err)
	if !ok {
		return err
	}
	// The names of Loremaster's own files would mean nothing to an author.
	name, _, isOwn := strings.Cut(failure.Path, ownPrefix)
	name = filepath.Clean(name)
	switch {
	case errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT):
		return fmt.Errorf("cannot write to %s: the disk is full (%w)", name, failure.Err)
	case errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS):
		return fmt.Errorf("cannot write to %s: it is read-only or belongs to someone else (%w)", name, failure.Err)
	case failure.Op == "write" || isOwn:
		return fmt.Errorf("cannot write to %s: %w", name, failure.Err)
	}
	return err
}
