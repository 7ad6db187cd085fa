package game

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/eventlog"
	"loremaster/rules/force"
	"loremaster/rules/scenario"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// Some rolls of a set-up depend on the players' choices: Player 1's Clan is drawn from those that Player 2 has not
// chosen, and an even game takes its line from either formation. So that a later choice moves nothing else, the link
// keeps what those rolls first gave. A new seed forgets it all.

var keptParam = tool.Param{
	Name: "kept", Label: "Kept rolls", Hidden: true,
	Help: "What the seed first gave, so that changing one thing moves nothing else. Each answer's link carries it on.",
}

// kept is stored as one event of a log, so its fields keep their order.
type kept struct {
	Seed       string // a fingerprint of it
	NoTrial    bool   // the scenario was rolled, and is no Trial
	Formations [2]string
	// Terms is a fingerprint of all that the bids were made on, or "" if there are none.
	Terms string
	// Balanced is a fingerprint of each side as it was last balanced.
	Balanced [2]string
	Match    match
}

// match is what the two sides of an even game share.
type match struct {
	Lines [2]string
	// Levels are the formations' own levels of experience, if HasLevels is set.
	HasLevels bool
	Levels    [2]string
	Size      string
	Weights   []string // for that size
}

const keptCode = 'K'

func fingerprint(values ...any) string {
	hash := fnv.New32a()
	_, _ = fmt.Fprintln(hash, values...) // writing to a hash cannot fail
	return fmt.Sprintf("%05x", hash.Sum32()&0xfffff)
}

// readKept returns what the link has kept for its seed. Bids that were made under another seed are cleared.
func readKept(r *tool.Run) kept {
	var k kept
	if events, err := eventlog.Parse(r.Text(keptParam.Name)); err == nil && len(events) == 1 {
		k = eventlog.Read[kept](events[0])
	}
	r.Seed() // picks one now, so that every rehearsal has the same
	if k.Seed == seedOf(r) {
		return k
	}
	if k.Terms != "" && r.Has(scenario.BidsParam.Name) && !r.Has(eventlog.Log) {
		clearBids(r, "the game has been rolled again")
	}
	return kept{}
}

func seedOf(r *tool.Run) string { return fingerprint(r.Text(tool.Seed.Name), r.Text(tool.Rolled.Name)) }

// valueFor is the parameter that keeps these rolls for a run's seed.
func (k kept) valueFor(r *tool.Run) string {
	k.Seed = seedOf(r)
	return eventlog.Join(eventlog.Write(keptCode, eventlog.Values(k)...))
}

func (k kept) queryFor(r *tool.Run) string { return tool.Query(keptParam.Name, k.valueFor(r)) }

func (k *kept) forgetMatch() { k.Match = match{} }

// keptFormation is the formation that was first drawn for a side, or nil. A Trial draws its own, within one Clan.
func (g *Game) keptFormation(index int) *book.Formation {
	if g.kind.IsTrial() {
		return nil
	}
	return book.Peek[*book.Formation](g.r.Book, g.kept.Formations[index])
}

// keepFormation notes the formation of a side that the players have not chosen.
func (g *Game) keepFormation(index int, m *force.Muster) {
	if !g.kind.IsTrial() && !g.r.Has(prefixes[index]+"force") && (!m.Typed() || !m.Outsider) {
		g.kept.Formations[index] = m.Force.Force
	}
}

// keepFaction names a faction that only the size stood for, since naming the other side would end that.
func (g *Game) keepFaction(index int) {
	r, id := g.r, g.kept.Formations[index]
	if r.Has(prefixes[index]+"force") || !r.Has(prefixes[1-index]+"force") {
		return
	}
	if slices.Contains(book.Factions(r.Book), id) && r.Text("size") != "star" {
		r.Set(prefixes[index]+"force", id)
	}
}

// keepLine gives a side of an even game the line that it first had.
func (g *Game) keepLine(index int) {
	m, lines := g.Sides[index].muster, &g.kept.Match.Lines
	chosen := m.Given("line") != "" || m.Given("nova") == "yes" || m.Given("weight") == "nova"
	switch {
	case chosen:
	case lines[index] == "":
		lines[index] = m.Line
	case m.KeepLine(lines[index]):
		g.diverged = true
	}
}

// keepWeights returns the weight classes that an even game of this size first had.
func (g *Game) keepWeights(size string, rolled []force.Type) []force.Type {
	for _, side := range g.Sides {
		if side.muster.Given("nova") != "" || side.muster.Given("weight") != "" {
			return rolled
		}
	}
	shared := &g.kept.Match
	if first := readTypes(shared.Weights); shared.Size == size && len(first) == len(rolled) {
		if !slices.Equal(first, rolled) {
			force.Note(g.r, bothSides, evenRuling, "Kept as first rolled: %s", strings.Join(shared.Weights, ", "))
		}
		return first
	}
	shared.Size, shared.Weights = size, nil
	for _, each := range rolled {
		shared.Weights = append(shared.Weights, each.String())
	}
	return rolled
}

// readTypes leaves out any that is not a class of 'Mechs.
func readTypes(words []string) (types []force.Type) {
	for _, word := range words {
		if class, nova := strings.CutSuffix(word, "-nova"); slices.Contains(force.Classes, class) {
			types = append(types, force.Type{Weight: class, Nova: nova})
		}
	}
	return types
}

// keepLevels returns the formations' own levels of experience, as they were when the sides were first matched.
func (g *Game) keepLevels(own [2]string) [2]string {
	shared := &g.kept.Match
	isLevel := func(level string) bool { return level == "" || slices.Contains(force.Levels, level) }
	if g.r.Has("experience") || g.typedLevel(g.Sides[0]) != "" || g.typedLevel(g.Sides[1]) != "" {
		return own
	}
	if !shared.HasLevels || !isLevel(shared.Levels[0]) || !isLevel(shared.Levels[1]) {
		shared.HasLevels, shared.Levels = true, own
	}
	return shared.Levels
}

// keptNote offers to match the sides afresh, where a change to one has left them on different lines or levels.
func (g *Game) keptNote() *view.Node {
	a, b := g.Sides[0], g.Sides[1]
	if !g.diverged || a.Line == b.Line && a.Experience == b.Experience {
		return nil
	}
	fresh := g.kept
	fresh.forgetMatch()
	return view.Group(
		view.El("p.set-aside", "One formation has a line or a level of its own. The other side stays as it was first rolled."),
		view.Controls(view.Button("Match the sides again", fresh.queryFor(g.r))),
	)
}
