package main

import (
	"loremaster/generator/games"
	"loremaster/internal/games/battletech"
	"loremaster/internal/games/crusade"
)

// offered lists the games that the program knows. Each site takes those that it uses.
var offered = games.Set{battletech.Game, crusade.Game}
