package game

import (
	"math"
	"strconv"

	"loremaster/rules/battle"
	"loremaster/rules/tool"
)

// trackerQuery is for the released key tracker; the page has no use for it. It starts the battle tracker, with
// each fact of the set-up that it takes and each side's usual skills.
func (g *Game) trackerQuery() string {
	var pairs []string
	for _, param := range battle.Tracker.Parameters(g.r.Book) {
		value := g.facts[param.Name]
		if value == "" || value == "none" {
			continue
		}
		// A club's own scenario is not among the tracker's choices.
		if _, err := param.Read(g.r.Book, value); err == nil {
			pairs = append(pairs, param.Name, value)
		}
	}
	pairs = append(pairs, g.Sides[0].usualSkills("")...)
	pairs = append(pairs, g.Sides[1].usualSkills("enemy.")...)
	pairs = append(pairs, "do", "start")
	return tool.Query(pairs...)
}

// usualSkills gives the side's mean skills as the names and values of the tracker's parameters.
func (s *Side) usualSkills(prefix string) []string {
	if len(s.Mechs()) == 0 {
		return nil
	}
	rounded := func(mean float64) string { return strconv.Itoa(int(math.Round(mean))) }
	_, gunnery, piloting := s.Totals()
	return []string{prefix + "gunnery", rounded(gunnery), prefix + "piloting", rounded(piloting)}
}
