// Package crusade plugs the Warhammer 40,000 Crusade campaign into the generator.
package crusade

import (
	"embed"
	"io/fs"

	"loremaster/generator/games"
	"loremaster/rules/crusade"
)

//go:embed theme
var files embed.FS

var theme, _ = fs.Sub(files, "theme") // the name is a valid path

// Game is the whole game.
var Game = &games.Game{
	Name:  "crusade",
	Kit:   crusade.Kit,
	Books: []string{"crusade"},
	Theme: theme,
}
