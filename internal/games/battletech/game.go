// Package battletech plugs BattleTech into the generator: its template functions, its
// movement chart and its part of the theme. Its rules are gathered in rules/battletech.
package battletech

import (
	"embed"

	"loremaster/generator/games"
	"loremaster/rules/battletech"
	"loremaster/rules/book"
)

//go:embed theme
var files embed.FS

// Game is the whole game.
var Game = &games.Game{
	Name:  "battletech",
	Kit:   battletech.Kit,
	Books: []string{"clans", "force-rules", "movement", "solo"},
	Keys: map[book.Kind][]string{
		"equipment": {"arms", "battle_value", "cluster", "fireproof", "streak", "suit_only"},
	},
	// These are in copies of templates that the default theme once had.
	Mentions: []string{".RangeBands", `class="touman"`, `class="clans"`},
	Theme:    games.Folder(files, "theme"),
	Helpers:  func(shown games.Shown) any { return Helpers{Shown: shown} },
	Examples: examples,
	Pages:    chartPages,
	Files:    chartFiles,
	Folder:   ChartFolder,
}

// Helpers holds the game's template functions, for the record or the page that is shown.
type Helpers struct{ games.Shown }

func idsOf[T book.Record](records []T) []string {
	ids := make([]string, len(records))
	for i, record := range records {
		ids[i] = record.Head().ID
	}
	return ids
}
