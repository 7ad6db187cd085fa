// Package cache keeps what is slow to make in the user's cache folder. It only
// saves time, so its failures are not errors, and a damaged file is a miss.
package cache

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"
)

// Folder is a cache.
type Folder string

// Open returns the user's cache, or a private one among the temporary files.
func Open() Folder {
	if dir, err := os.UserCacheDir(); err == nil {
		dir = filepath.Join(dir, "loremaster")
		if err := os.MkdirAll(dir, 0o700); err == nil {
			return Folder(dir)
		}
	}
	// Anyone can make a folder here, and only its owner can make it private.
	dir := filepath.Join(os.TempDir(), fmt.Sprint("loremaster-cache-", os.Getuid()))
	if err := errors.Join(os.MkdirAll(dir, 0o700), os.Chmod(dir, 0o700)); err != nil {
		dir, _ = os.MkdirTemp("", "loremaster-cache-")
	}
	return Folder(dir)
}

func (f Folder) path(kind, key string) string {
	sum := sha256.Sum256([]byte(key))
	return filepath.Join(string(f), fmt.Sprintf("%s-%x", kind, sum[:12]))
}

// Read returns what was written under this kind and key, or nil.
func (f Folder) Read(kind, key string) []byte {
	content, _ := os.ReadFile(f.path(kind, key))
	end := len(content) - crc32.Size
	if end < 0 || crc32.ChecksumIEEE(content[:end]) != binary.BigEndian.Uint32(content[end:]) {
		return nil
	}
	return content[:end]
}

// Write renames a whole file into place, so that another build never reads half of one.
func (f Folder) Write(kind, key string, content []byte) {
	pruned.Do(f.prune)
	file, err := os.CreateTemp(string(f), kind+"-*.part")
	if err != nil {
		return
	}
	defer os.Remove(file.Name())
	checksum := binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(content))
	_, err = file.Write(slices.Concat(content, checksum))
	if err := errors.Join(err, file.Close()); err == nil {
		_ = os.Rename(file.Name(), f.path(kind, key))
	}
}

var pruned sync.Once

// prune removes what has not been written for a month.
func (f Folder) prune() {
	const keptFor = 30 * 24 * time.Hour
	files, _ := os.ReadDir(string(f))
	for _, file := range files {
		if info, err := file.Info(); err == nil && time.Since(info.ModTime()) > keptFor {
			_ = os.RemoveAll(filepath.Join(string(f), file.Name()))
		}
	}
}
