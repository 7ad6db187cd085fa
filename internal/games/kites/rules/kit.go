// Package rules is the half of Kite Duel that runs in the browser: a kind, a tool, a tracker and a check.
package rules

import (
	"fmt"

	"loremaster/rules/book"
	"loremaster/rules/tool"
)

// Kit lists all that this package adds.
var Kit = &tool.Kit{
	Package: "loremaster/internal/games/kites/rules",
	Kinds:   []*book.Description{kiteKind},
	Tools:   []*tool.Tool{heightTool, duelTool},
	Checks:  []func(*book.Book) []book.Fault{checkSails},
}

// Kite is a record of the game's own kind. Its tags give its keys, as those of the engine's kinds do.
type Kite struct {
	book.Meta
	Sail int `json:"sail" is:"required" doc:"The size of its sail."`
}

// Kind implements book.Record.
func (*Kite) Kind() book.Kind { return "kite" }

var kiteKind = &book.Description{
	Kind:      "kite",
	New:       func() book.Record { return new(Kite) },
	Reference: true,
	Lines: func(_ *book.Book, record book.Record) []string {
		return []string{fmt.Sprintf("Sail %d.", record.(*Kite).Sail)}
	},
}

// Height is how high a kite flies in a wind.
func (k *Kite) Height(wind int) int { return k.Sail * wind }

func checkSails(b *book.Book) (faults []book.Fault) {
	for _, kite := range book.All[*Kite](b) {
		if kite.Sail < 1 {
			faults = append(faults, book.Fault{Record: kite, Key: "sail", Message: "a kite needs a sail of 1 or more"})
		}
	}
	return faults
}
