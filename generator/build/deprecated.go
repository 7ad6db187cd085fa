package build

import "loremaster/generator/load"

// New returns a builder for the site in a folder, or for the bundled books if dir is "".
// It offers the bundled games. baseURL, if set, takes the place of the site's own.
//
// Deprecated: use From, with a loader that has the games to offer.
func New(dir, baseURL string) *Builder { return From(load.Open(dir), baseURL) }
