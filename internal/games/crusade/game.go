// Package crusade plugs the Warhammer 40,000 Crusade campaign into the generator.
package crusade

import (
	"embed"

	"loremaster/generator/games"
	"loremaster/rules/crusade"
)

//go:embed theme
var files embed.FS

// Game is the whole game.
var Game = &games.Game{
	Name:  "crusade",
	Kit:   crusade.Kit,
	Books: []string{"crusade"},
	Theme: games.Folder(files, "theme"),
}
