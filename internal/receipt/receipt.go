// Package receipt remembers what a build read and wrote, so that the same build need not be done twice.
//
// A receipt lies in the user's cache, and not in the built site, since equal sites must give equal folders.
// It only saves time: without one, or with one that no longer holds, the site is built in full.
package receipt

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"loremaster/generator/cache"
)

const cacheKind = "receipt"

// Order is all that decides a build, besides the site's files.
type Order struct {
	// Site and Out are folders as they were typed, since warnings repeat them.
	Site, Out, BaseURL string
}

// Receipt is what one build did.
type Receipt struct {
	// Folders lists those that were looked in, and Files the paths that were written under the output folder.
	Folders, Files []string
	Pages          int
	// Warnings is what the build printed of them.
	Warnings string
	// State is a hash of what the system then said of all those files.
	State string
}

// Program tells this version of the running program from any other.
func Program() (string, error) {
	program, err := os.Executable()
	if err != nil {
		return "", err
	}
	version, err := stampOf(program)
	return version.String(), err
}

// key also names the program, as another version of it writes other files.
func (o Order) key() (string, error) {
	version, err := Program()
	if err != nil {
		return "", err
	}
	here, err := os.Getwd()
	return strings.Join([]string{version, here, o.Site, o.Out, o.BaseURL}, "\x00"), err
}

// Find returns the receipt of the same order, if no file that it read or wrote has changed since. Otherwise it returns nil.
func (o Order) Find() *Receipt {
	key, err := o.key()
	if err != nil {
		return nil
	}
	var kept Receipt
	if json.Unmarshal(cache.Open().Read(cacheKind, key), &kept) != nil {
		return nil
	}
	if state, _ := o.stateOf(&kept); state != kept.State {
		return nil
	}
	return &kept
}

// Keep stores the receipt of a build that has just ended, unless a file of the site may have changed since it started.
func (o Order) Keep(done Receipt, started time.Time) {
	key, err := o.key()
	if err != nil {
		return
	}
	var lastEdit time.Time
	if done.State, lastEdit = o.stateOf(&done); lastEdit.After(started) {
		return
	}
	if encoded, err := json.Marshal(done); err == nil {
		cache.Open().Write(cacheKind, key, encoded)
	}
}

// stateOf hashes the stamps of a build's inputs and outputs. It also gives the latest time at which an input may have changed.
func (o Order) stateOf(r *Receipt) (state string, lastEdit time.Time) {
	inputs, outputs := newSurvey(), newSurvey()
	var writing sync.WaitGroup
	writing.Go(func() {
		for _, file := range r.Files {
			outputs.addFile(filepath.Join(o.Out, file))
		}
	})
	out, _ := os.Stat(o.Out) // if it has gone, so have its files
	for _, folder := range r.Folders {
		inputs.addFolder(folder, out)
	}
	writing.Wait()
	return inputs.sum() + outputs.sum(), inputs.lastEdit
}
