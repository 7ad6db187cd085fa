package receipt

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A stamp is what the system says of a file without reading it.
type stamp struct {
	size     int64
	modified time.Time
	// changed is when anything about it last changed. No program can set this back, as one can modified.
	changed time.Time
}

func (s stamp) String() string {
	return fmt.Sprint(s.size, s.modified.UnixNano(), s.changed.UnixNano())
}

// latest is the last moment that the stamp's time may stand for, as a disk's clock moves in steps.
func (s stamp) latest() time.Time {
	const usualStep, stepOfOldDisks = 20 * time.Millisecond, 2 * time.Second
	if s.changed.Nanosecond() == 0 {
		return s.changed.Add(stepOfOldDisks)
	}
	return s.changed.Add(usualStep)
}

// A survey sums up the stamps of many files.
type survey struct {
	hash     hash.Hash
	lastEdit time.Time
}

func newSurvey() *survey { return &survey{hash: sha256.New()} }

func (s *survey) sum() string { return fmt.Sprintf("%x", s.hash.Sum(nil)) }

func (s *survey) addFile(name string) {
	found, err := stampOf(name)
	_, _ = fmt.Fprintln(s.hash, name, found, err)
	if err == nil && found.latest().After(s.lastEdit) {
		s.lastEdit = found.latest()
	}
}

// addFolder adds all that is directly in a folder. It leaves out the output folder and
// hidden folders such as .git, which change when the site does not.
func (s *survey) addFolder(folder string, out fs.FileInfo) {
	entries, err := os.ReadDir(folder)
	_, _ = fmt.Fprintln(s.hash, folder, err)
	for _, entry := range entries {
		name := filepath.Join(folder, entry.Name())
		if entry.IsDir() && (strings.HasPrefix(entry.Name(), ".") || isSame(name, out)) {
			_, _ = fmt.Fprintln(s.hash, name)
			continue
		}
		s.addFile(name)
	}
}

func isSame(name string, other fs.FileInfo) bool {
	info, err := os.Stat(name)
	return err == nil && other != nil && os.SameFile(info, other)
}
