package build

import (
	"slices"

	"loremaster/generator/load"
	"loremaster/generator/lock"
	"loremaster/generator/problem"
)

// UseLock has the builder read this text in place of the site's own site.lock, so
// that a site can be built with a lock that is saved only if the build succeeds.
func (b *Builder) UseLock(text []byte) {
	b.lock = &problem.Source{Path: lock.Name, Text: string(text)}
}

func (b *Builder) withLock(files *load.Files) *load.Files {
	if b.lock == nil {
		return files
	}
	changed := *files
	changed.Locks = slices.DeleteFunc(slices.Clone(files.Locks), func(source *problem.Source) bool { return !source.Bundled })
	changed.Locks = append(changed.Locks, b.lock)
	return &changed
}
