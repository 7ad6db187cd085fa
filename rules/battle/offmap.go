package battle

import (
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// OffMapTool gives the time that a unit must spend off the map.
var OffMapTool = &tool.Tool{
	Name:    "off-map",
	Title:   "Off-map movement",
	Summary: "Works out how many turns a flanking unit is away, at its formation's pace, and when it may return.",
	Needs:   []string{offMapRule, "fact-force"},
	Reads:   reads,
	Params: func(b *book.Book) []tool.Param {
		return slices.Concat([]tool.Param{distanceParam, speedParam}, Params(b, nil, "ability"))
	},
	Run: runOffMap,
}

var (
	distanceParam = tool.Param{
		Name: "distance", Label: "Half hexes along the edge", Type: tool.Number, Max: 999,
		Help: "The blank half hexes along the map's edge from exit to entry, by the shorter way round.",
	}
	speedParam = tool.Param{
		Name: "mp", Label: "Running MP", Type: tool.Number, Min: 1, Max: 99, Help: "The unit's Running or Flank MP.",
	}
)

// Trip is a unit's journey off the map. If it is not allowed, it has nothing else.
type Trip struct {
	Allowed bool `json:"allowed"`
	Turns   *int `json:"turns"`
	// Return is the earliest turn in which the unit may come back, and Phase when in that turn.
	Return int    `json:"return,omitempty"`
	Phase  string `json:"phase,omitempty"`
}

// The phases in which a unit may come back.
const (
	endPhase        = "end"
	initiativePhase = "initiative"
)

func runOffMap(r *tool.Run) error {
	side := effect.New(r.Book, Facts(r))
	lines := offMapLines(side)
	Finish(r, side, "turn")
	if err := r.Require("distance", "mp"); err != nil {
		return err
	}
	addSteps(r, lines.Steps(""))
	grant := lines.Op(effect.Grant).First()
	// With no force named, the question is only how long the trip takes.
	anyForce := !r.Has("force") && lines.Op(effect.Suppress).First() == nil
	var trip Trip
	switch {
	case grant != nil || anyForce:
		trip = travel(r, grant, r.Int("distance"), r.Int("mp"), r.Int("turn"))
	case len(r.Steps()) == 0:
		r.Note(offMapRule, "%s has no rule that allows it", nameOf(r.Book, side.Force()))
	}
	r.Result = trip
	r.Open = lines.Open()
	r.Show(func() *view.Node {
		return view.Group(
			trip.headline(r.Open),
			effect.OpenNotice(r.Book, r.Open),
			tool.Breakdown(r.Book, r.Steps()),
			effect.Switches(r.Book, r.List(effect.Off), lines),
		)
	})
	return nil
}

func (t Trip) headline(open []string) *view.Node {
	switch {
	case t.Allowed:
		away := view.El("strong", names.Count(*t.Turns, "turn"))
		return view.Headline(away, " away, back in the ", phaseName(t.Phase), " of turn ", t.Return, " at the earliest")
	case len(open) > 0:
		return view.Headline(view.El("strong", "It depends"))
	}
	return view.Headline(view.El("strong", "No off-map movement"))
}

func offMapLines(side *effect.Side) effect.Lines {
	return side.Effects("ability").Where(func(l *effect.Line) bool { return l.Word() == offMapRule })
}

// travel times a trip at the pace of a grant, or at the ordinary pace for nil.
func travel(r *tool.Run, grant *effect.Line, distance, mp, leaves int) Trip {
	tool.Need[*book.Rule](r, offMapRule)
	turns := max(1, (distance+mp-1)/mp) // rounded up
	phase := endPhase
	r.Note(offMapRule, "%d half hexes at %d MP take %s", distance, mp, names.Count(turns, "turn"))
	if grant != nil {
		if pace, slowed := grant.Number(grant.Effect.Time); slowed {
			turns = max(1, effect.Ceil(float64(turns)*pace))
			r.Note(grant.Rule.ID, "× %s, rounded up, makes %s", grant.Effect.Time, names.Count(turns, "turn"))
		}
		if grant.Effect.Return == "initiative-phase" {
			phase = initiativePhase
		}
	}
	return Trip{Allowed: true, Turns: &turns, Return: leaves + turns, Phase: phase}
}

func phaseName(phase string) string {
	if phase == initiativePhase {
		return "Initiative Phase"
	}
	return "End Phase"
}
