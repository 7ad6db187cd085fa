package rules

import (
	"loremaster/rules/book"
	"loremaster/rules/eventlog"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

const flyingRule = "flying"

var heightTool = &tool.Tool{
	Name:    "height",
	Title:   "Height of a kite",
	Summary: "Works out how high a kite flies.",
	Needs:   []string{flyingRule},
	Params: func(*book.Book) []tool.Param {
		return []tool.Param{
			{Name: "kite", Label: "Kite", Type: tool.Record, Of: "kite", Required: true},
			{Name: "wind", Label: "Wind", Type: tool.Number, Min: 1, Max: 9, Default: "1"},
		}
	},
	Run: func(r *tool.Run) error {
		kite := book.Get[*Kite](r.Book, r.Text("kite"))
		height := kite.Height(r.Int("wind"))
		r.Result = map[string]int{"height": height}
		r.Note(flyingRule, "Sail %d in a wind of %d", kite.Sail, r.Int("wind"))
		r.Show(func() *view.Node { return view.El("p.kite-height", height, " paces") })
		return nil
	},
}

// duel is the state of a game, which is replayed from its log.
type duel struct {
	Paces int `json:"paces"`
}

// lineLetOut is the game's one event. Its fields, in order, are what a link stores.
type lineLetOut struct{ Paces int }

var duelLog = eventlog.Tracker[duel]{{
	Name:   "let-out",
	Label:  "Let out the line",
	Code:   'L',
	Fields: []tool.Param{{Name: "paces", Label: "Paces", Type: tool.Number, Min: 1, Max: 20, Required: true}},
	Decide: func(_ *duel, in eventlog.Input) ([]any, error) {
		return eventlog.Values(lineLetOut{Paces: in.Int("paces")}), nil
	},
	Apply: func(state *duel, event eventlog.Event) { state.Paces += eventlog.Read[lineLetOut](event).Paces },
}}

var duelTool = &tool.Tool{
	Name:    "duel",
	Title:   "Kite duel",
	Summary: "Keeps count of the line that is out.",
	Needs:   []string{flyingRule},
	Saved:   true,
	Params:  func(*book.Book) []tool.Param { return duelLog.Params() },
	Run: func(r *tool.Run) error {
		state, events, err := duelLog.Play(r, func() *duel { return new(duel) })
		if err != nil {
			return err
		}
		r.Result = state
		r.Show(func() *view.Node {
			return view.Group(
				view.El("p.kite-height", state.Paces, " paces of line are out"),
				view.Controls(eventlog.Button("Let out 5", "let-out", "paces", 5), eventlog.Undo(events)),
			)
		})
		return nil
	},
}
