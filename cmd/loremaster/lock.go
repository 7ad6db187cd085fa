package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"loremaster/generator/lock"
	"loremaster/generator/output"
	"loremaster/generator/site"
	"loremaster/rules/names"
)

type lockCommand struct{ siteArg }

// Run leaves the lock of a site with an error as it is, and a damaged lock is an error.
func (c *lockCommand) Run() error {
	builder, dir, err := newBuilder(c.Site, "")
	if err := cmp.Or(err, needsConfig(dir)); err != nil {
		return err
	}
	if dir == "" {
		return errors.New("there is no site.toml here, and the bundled books are locked already; name your site's folder")
	}
	model, problems := builder.Resolve()
	if err := report(problems); err != nil {
		return err
	}
	update := newLockUpdate(model, dir)
	if err := update.save(); err != nil {
		return output.Explain(err)
	}
	fmt.Println(update.summary())
	return nil
}

// lockUpdate is a site's lock with whatever has changed added to it, not yet saved.
type lockUpdate struct {
	path         string
	text         []byte
	ids, changed int
	first        bool // the site has no lock yet
}

func newLockUpdate(model *site.Site, dir string) *lockUpdate {
	published := model.Published()
	next, changed := model.Lock.With(published, time.Now().UTC().Format(time.DateOnly))
	return &lockUpdate{
		path:    filepath.Join(dir, lock.Name),
		text:    next.Bytes(),
		ids:     len(published),
		changed: changed,
		first:   model.Lock == nil,
	}
}

func (u *lockUpdate) save() error {
	if u.changed == 0 && !u.first {
		return nil
	}
	return output.Replace(u.path, u.text)
}

func (u *lockUpdate) summary() string {
	return fmt.Sprintf("Locked %s in %s: %d new or changed.", names.Count(u.ids, "id"), u.path, u.changed)
}
