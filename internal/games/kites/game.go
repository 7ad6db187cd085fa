// Package kites is Kite Duel, a small invented game that only the tests offer. It shows, and
// proves, that a game plugs in with no change to the engine. docs/developers/architecture.md walks through it.
package kites

import (
	"embed"

	"loremaster/generator/games"
	"loremaster/internal/games/kites/rules"
)

//go:embed rules theme
var files embed.FS

// Game is the whole game.
var Game = &games.Game{
	Name:    "kites",
	Kit:     rules.Kit,
	Sources: games.Folder(files, "rules"),
	Theme:   games.Folder(files, "theme"),
	Helpers: func(shown games.Shown) any { return helpers{Shown: shown} },
}

// helpers holds the game's template functions.
type helpers struct{ games.Shown }

// InAGale is how high the kite that is shown flies in the strongest wind.
func (h helpers) InAGale() int { return h.Record.(*rules.Kite).Height(9) }
