package battle

import (
	"slices"
	"strconv"

	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// scoreLink opens the victory tool on what has happened so far.
func (v *screen) scoreLink() *view.Node {
	pairs := slices.Concat([]string{"type", v.r.Text("scenario")}, v.scoreOf(0), v.scoreOf(1))
	return view.Href(tool.Address("victory", tool.Query(pairs...)), "Score the game").Class("button")
}

// scoreOf gives one side's parameters of the victory tool, as name, value, name, value.
func (v *screen) scoreOf(side int) (pairs []string) {
	role := v.roleOf(side)
	met := v.fatesOf(side)
	destroyed := met["mech"] + met["other"] + met["finished"]
	var forced, crippled int
	// Only the attackers' forced and crippled 'Mechs are scored apart.
	if role == "attackers" {
		forced = met["forced"]
		crippled = met["crippled"] - met["finished"]
	} else {
		destroyed += met["forced"]
	}
	if left := v.result.Units[side]; left != nil {
		// A crippled 'Mech may since have been lost or withdrawn like any other.
		crippled = min(crippled, *left)
		pairs = append(pairs, role, strconv.Itoa(v.r.Int(sided(side, "units"))+met["arrived"]))
	}
	add := func(what string, count int) {
		if count > 0 {
			pairs = append(pairs, role+"."+what, strconv.Itoa(count))
		}
	}
	add("destroyed", destroyed)
	add("left", met["left"])
	add("forced", forced)
	add("crippled", crippled)
	return append(pairs, role+".name", v.names[side])
}

// roleOf is what the victory tool calls a side. The first attacks unless the set-up says otherwise.
func (v *screen) roleOf(side int) string {
	role, known := v.both[side].Text("role")
	switch {
	case known:
		return role + "s"
	case side == 0:
		return "attackers"
	}
	return "defenders"
}

// fatesOf counts a side's units by the name of what befell them, over the whole battle.
func (s *state) fatesOf(side int) map[string]int {
	met := map[string]int{}
	for i := range s.turns {
		for at, count := range s.turns[i].fates[side] {
			met[fates[at].name] += count
		}
	}
	return met
}
