package solo

import (
	"loremaster/rules/force"
	"loremaster/rules/tool"
)

// enemyName names the force that contacts are drawn from now, which may not be the one that the game began with.
func (p page) enemyName() string {
	switch {
	case p.r.Has("force"):
		return tool.FormationTitle(p.r.Book, p.r.Text("force"))
	case p.r.Has(tool.Seed.Name) && !p.r.Has("mechs"):
		return tool.FormationTitle(p.r.Book, force.DrawClan(p.r, "force", "").ID)
	}
	return p.Enemy
}
