package load

import (
	"loremaster/generator/games"
	"loremaster/internal/games/battletech"
	"loremaster/internal/games/crusade"
)

var bundledGames = games.Set{battletech.Game, crusade.Game}

// Open returns a loader for the site in a folder, or for the bundled books if dir is "". It offers the bundled games.
//
// Deprecated: use New, which takes the games to offer.
func Open(dir string) *Loader { return New(dir, bundledGames) }

// KindNames lists the kinds of record that the bundled games have.
//
// Deprecated: use the Kinds of a games.Set.
func KindNames() (kinds []string) { return bundledGames.Kinds().Names() }

// MaxRecords was the limit on the records in one file.
//
// Deprecated: so many cannot be built in good time, and the limit is lower. See docs/authors/limits.md.
const MaxRecords = 50_000
