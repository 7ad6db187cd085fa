package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

// claim is the sole right to write in an output folder.
type claim struct {
	lock *flock.Flock
	// created lists what did not exist before the claim, innermost first.
	created []string
}

// claimFolder makes the folder if need be, checks that it is Loremaster's to
// write in, and waits for any other build that is writing there.
func claimFolder(dir string) (claimed *claim, err error) {
	// A first build that fails removes the folder, perhaps while this one waits for it.
	const attempts = 10
	for range attempts {
		claimed, err = tryClaim(dir)
		if !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	return claimed, err
}

func tryClaim(dir string) (*claim, error) {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is a file, not a folder; name another with --out", dir)
	}
	lockPath := filepath.Join(dir, lockName)
	claimed := &claim{lock: flock.New(lockPath, flock.SetPermissions(0o666)), created: missingParts(lockPath)}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	if err := checkOurs(dir); err != nil {
		return nil, err
	}
	if err := claimed.lock.Lock(); err != nil {
		return nil, err
	}
	held, _ := claimed.lock.Stat()
	onDisk, _ := os.Stat(lockPath)
	if !os.SameFile(held, onDisk) {
		claimed.release()
		return nil, &fs.PathError{Op: "lock", Path: dir, Err: fs.ErrNotExist}
	}
	return claimed, nil
}

// checkOurs refuses a folder that holds someone else's files and no site.
func checkOurs(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	// The manifest is sought after the listing, since another build writes it before any page.
	_, err = os.Lstat(filepath.Join(dir, ManifestName))
	neverBuilt := errors.Is(err, fs.ErrNotExist)
	for _, entry := range entries {
		name := entry.Name()
		if (name == ManifestName || name == lockName) && !entry.Type().IsRegular() {
			return fmt.Errorf("%s is not an ordinary file; remove it and build again", filepath.Join(dir, name))
		}
		if neverBuilt && !harmless(name) {
			return fmt.Errorf("the output folder %s holds %s, which Loremaster did not write; "+
				"name an empty or new folder with --out", dir, name)
		}
	}
	return nil
}

// harmless reports whether a folder that holds this still counts as empty.
func harmless(name string) bool {
	return strings.HasPrefix(name, ".") || name == "CNAME"
}

func (c *claim) release() { _ = c.lock.Unlock() }

// abandon releases the claim, and leaves no trace of it.
func (c *claim) abandon() {
	// Removed while it is held, the lock is seen to be gone by a build that waits for it.
	err := removeEach(c.created)
	c.release()
	if err != nil {
		_ = removeEach(c.created) // Windows removes no file that is open
	}
}
