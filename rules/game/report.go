package game

import (
	"fmt"
	"slices"
	"strings"

	"loremaster/rules/names"
	"loremaster/rules/view"
)

// report is the whole game for a forum. It has no secret that is still sealed.
func (f *fight) report() *view.Node {
	g := f.g
	return view.Group(
		view.El("h2", g.Title),
		f.screen.Score().View(g.r),
		view.El("p", g.field.Title(), ": ", strings.Join(g.Mapsheets, ", "), "."),
		f.outcome(),
		view.El("h3", "Turn by turn"),
		f.Report(g.r, 0),
	)
}

// outcome names every unit with its fate, the duels, and the rules that mattered.
func (f *fight) outcome() *view.Node {
	return view.Group(f.fates(0), f.fates(1), f.duelList(), f.rulesThatMattered())
}

func (f *fight) fates(index int) *view.Node {
	side := f.g.Sides[index]
	list := view.El("ul")
	for _, u := range f.units[index] {
		list.Add(view.El("li", view.Link(u.Record, u.String()), ", ", u.Gunnery, "/", u.Piloting, ": ", f.fate(u)))
	}
	summary := view.El("p", side.muster.Link(), ". ", side.Summary(), ".")
	if side.hasBid() {
		summary.Add(" Won the bidding with ", f.g.Bidding.Units, " of ", names.Count(f.g.Bidding.Start, "unit"), ".")
	}
	return view.Group(view.El("h3", side.Player, ", ", f.role(index)), summary, list)
}

// fate says what has become of a unit.
func (f *fight) fate(u *Unit) string {
	var parts []string
	if u.crippledIn > 0 {
		parts = append(parts, fmt.Sprint("crippled in turn ", u.crippledIn))
	}
	words := strings.ToLower(f.words(u, u.Status))
	switch {
	case u.Status == destroyed && u.victor != nil:
		parts = append(parts, fmt.Sprintf("destroyed by %s in turn %d", u.victor, u.outIn))
	case u.isOut():
		parts = append(parts, fmt.Sprint(strings.Replace(words, ",", "", 1), " in turn ", u.outIn))
	case u.Status == fighting:
		parts = append(parts, "still standing")
	case u.Status == away:
		parts = append(parts, "off the map")
	}
	if u.Dealt > 0 {
		parts = append(parts, fmt.Sprint("dealt ", u.Dealt, " damage"))
	}
	return strings.Join(parts, ", ")
}

func (f *fight) duelList() *view.Node {
	if len(f.duels) == 0 {
		return nil
	}
	list := view.El("ul")
	for _, d := range f.duels {
		item := view.El("li", d.units[0], " against ", d.units[1], ", from turn ", d.began)
		switch {
		case d.loser != nil:
			item.Add(". Ended in turn ", d.ended, ". ", d.loser, ": ", strings.ToLower(f.words(d.loser, d.fate)))
		case d.ended > 0:
			item.Add(". Called off in turn ", d.ended)
		}
		list.Add(item.Add("."))
	}
	return view.Group(view.El("h3", "Duels"), list)
}

// rulesThatMattered links to the scenario, to each rule that a line of the history rests on, and to the formations' own.
func (f *fight) rulesThatMattered() *view.Node {
	g := f.g
	ids := []string{f.kind.ID}
	if g.attacker().hasBid() {
		ids = append(ids, "bidding")
	}
	for _, step := range slices.Concat(f.screen.Score().Steps, f.Steps(g.r, 0)) {
		ids = append(ids, step.Rule)
	}
	ids = slices.Concat(ids, g.Sides[0].Rules, g.Sides[1].Rules)
	list, seen := view.El("ul"), map[string]bool{}
	for _, id := range ids {
		if rule := g.r.Book.Lookup("rule", id); rule != nil && !seen[id] {
			seen[id] = true
			list.Add(view.El("li", view.Link(rule.Head().OwnID(), rule.Head().Name)))
		}
	}
	return view.Group(view.El("h3", "The rules that mattered"), list)
}
