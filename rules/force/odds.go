package force

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/names"
	"loremaster/rules/table"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// OddsTool gives a formation's exact odds of each Star type.
var OddsTool = &tool.Tool{
	Name:    "star-odds",
	Title:   "Odds of each Star or lance type",
	Summary: "Counts a formation's exact odds of each weight class in a force, beside the unmodified odds.",
	Needs:   Needs,
	Reads:   []book.Kind{"rule", "table", "formation", "fact", "subject", "ruling", "force-organisation"},
	Params: func(b *book.Book) []tool.Param {
		formation := FormationParam(b, "force", "Formation", "")
		formation.Required = true
		formation.Help = "A Clan or a formation, by id or by name."
		line := lineParam()
		line.Label = labelled("", line.Label)
		line.Unset = "Its own, or else front"
		line.Help = "Front-line or second-line. The default is the formation's own, or else front."
		return []tool.Param{formation, SizesParam(b, "Size", "The size of the force."), line, effect.OffParam}
	},
	Run: runOdds,
}

// Odds are the ways to roll each type, of all those that are not rolled again.
type Odds struct {
	Ways map[string]float64 `json:"ways"`
	Of   float64            `json:"of"`
}

// OddsResult is the star-odds tool's result.
type OddsResult struct {
	Line string `json:"line"`
	// Modifier is added to the roll for weight class, and Composition to each Star's own roll.
	Modifier    int `json:"modifier"`
	Composition int `json:"composition"`
	Odds
	Unmodified Odds `json:"unmodified"`
}

// Differs reports whether the formation's odds are other than the unmodified ones.
func (r OddsResult) Differs() bool { return !maps.Equal(r.Ways, r.Unmodified.Ways) }

// odds enumerates the first roll. Every Nova counts as one type, whatever its weight.
func (w *Weigher) odds() Odds {
	odds := Odds{Ways: map[string]float64{}}
	for i := range w.table.Rows {
		odds.Ways[w.keyOf(w.table.Rows[i].From)] = 0
	}
	counts := table.Dice(w.table).Odds()
	modifier := w.usableModifier(w.rejectsFirst)
	for i, ways := range counts.Ways {
		outcome := table.At(w.table, counts.Min+i+modifier, w.column)
		if w.rejectsFirst(outcome) != "" {
			continue
		}
		key := w.keyOf(outcome.Total)
		if w.isNova(outcome) || w.makesEveryStarANova() && key != elemental {
			key = nova
		}
		odds.Ways[key] += ways
		odds.Of += ways
	}
	return odds
}

// chance is the chance of one type, from 0 to 1.
func (o Odds) chance(key string) float64 { return o.Ways[key] / max(1, o.Of) }

func (w *Weigher) keyOf(total int) string {
	o := table.At(w.table, total, w.column)
	if saysNova(o) {
		return nova
	}
	return strings.Join(names.Words(o.Text), "-")
}

func runOdds(r *tool.Run) error {
	m := Begin(r, "", "", nil)
	size := m.ownSize()
	r.Asks = m.Asks
	if m.organised.Lines {
		m.Line = cmp.Or(m.StatedLine(), Front)
		m.Side = m.under("status", m.Line+"-line")
	}
	w := m.weigher(size)
	composition := m.Side.Effects("weight", "composition")
	m.explain("", slices.Concat(w.lines, composition))
	result := OddsResult{
		Line:        m.Line,
		Modifier:    w.modifier,
		Composition: composition.Total(),
		Odds:        w.odds(),
		Unmodified:  m.plainWeigher(size, m.Line).odds(),
	}
	r.Result = result
	r.Show(func() *view.Node {
		modifier := "No modifier"
		if w.modifier != 0 {
			modifier = view.Signed(w.modifier)
		}
		return view.Group(
			view.Headline(modifier, " to the roll on ", view.Link(w.table.OwnID(), w.table.Name)),
			w.compare(result),
			tool.Breakdown(r.Book, r.Steps()),
		)
	})
	return nil
}

// compare sets the formation's odds of each type beside the unmodified ones, if the two differ.
func (w *Weigher) compare(result OddsResult) *view.Node {
	var rows []*view.Node
	differs := result.Differs()
	shown := map[string]bool{}
	for i := range w.table.Rows {
		row := &w.table.Rows[i]
		key := w.keyOf(row.From)
		if shown[key] {
			continue
		}
		shown[key] = true
		label := table.Text(w.table, row, w.table.Column(w.column))
		if key == nova {
			label, _, _ = strings.Cut(label, " (") // without its "(roll again)"
		}
		heading := view.El("th", label).Set("scope", "row")
		cells := []any{heading, view.Odds(result.chance(key))}
		if differs {
			cells = append(cells, view.Odds(result.Unmodified.chance(key)))
		}
		rows = append(rows, view.Row(cells...))
	}
	heading := "Each " + w.called
	if result.Line != "" {
		heading = names.Label(result.Line) + " line"
	}
	if !differs {
		return view.Table([]string{heading, "Odds"}, rows...)
	}
	return view.Table([]string{heading, "This formation", "Unmodified"}, rows...)
}
