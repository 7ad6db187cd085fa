package solo

import (
	"fmt"
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/force"
	"loremaster/rules/tool"
)

// enemyDrawn is the 'Mech that a blip turned out to be, as a scan's event holds it.
type enemyDrawn struct {
	Place             int // in the enemy's force
	Name, Unit        string
	Gunnery, Piloting int
	Criticals         int
}

// muster raises the force that contacts come from. It is the same for the whole
// game, and has at least so many 'Mechs unless the player listed their own.
func muster(r *tool.Run, mechs int) *force.Muster {
	const mostTimes = 20
	// The force comes from the seed alone. With the player's own dice it would differ each time.
	ownDice := r.Text(tool.Rolled.Name)
	r.Set(tool.Rolled.Name, "")
	defer r.Set(tool.Rolled.Name, ownDice)
	for times := 1; times <= mostTimes; times++ {
		m := force.Begin(r, "", "", func() *book.Formation { return force.DrawClan(r, "force", "") })
		m.SettleLine("")
		size := m.LargestSize()
		m.Raise(m.Weigh(size, times, nil), m.GroupsIn(size), 0)
		if m.Typed() || len(m.Mechs()) >= mechs {
			m.SettleExperience(0)
			m.Train()
			return m
		}
	}
	tool.Stop(tool.Invalid("weight", "the enemy's force has no 'Mechs for a contact to be"))
	return nil
}

// drawEnemy picks a 'Mech that has not appeared, or any once a short list runs out.
func (g *Game) drawEnemy(r *tool.Run) *enemyDrawn {
	number := len(g.drawn) + 1
	mechs := muster(r, number).Mechs()
	var free []int
	for place := range mechs {
		if !slices.Contains(g.drawn, place) || number > len(mechs) {
			free = append(free, place)
		}
	}
	place := free[r.Stream(fmt.Sprintf("contact/%d", number)).Below(len(free))]
	mech := mechs[place]
	return &enemyDrawn{
		Place: place, Name: mech.Name, Unit: mech.ID,
		Gunnery: mech.Gunnery, Piloting: mech.Piloting, Criticals: mech.Criticals,
	}
}

// reveal turns a blip into an enemy.
func (g *Game) reveal(marker *Piece, mech enemyDrawn) {
	g.drawn = append(g.drawn, mech.Place)
	*marker = Piece{
		ID: marker.ID, Kind: enemy, Hex: marker.Hex,
		Name: mech.Name, Unit: mech.Unit, Gunnery: &mech.Gunnery, Piloting: &mech.Piloting,
	}
	g.History.Add("solo-enemy", "Contact! Blip %s is %s, Gunnery %d, Piloting %d", marker.ID, mech.Name, mech.Gunnery, mech.Piloting)
	if mech.Criticals > 0 {
		g.History.Add("solo-enemy", "By its formation's rules it starts with critical hits: %d", mech.Criticals)
	}
}

// changedEnemy names the force that contacts now come from, or is "" if that is still the one that the game began with.
func (g *Game) changedEnemy(r *tool.Run) string {
	canTell := r.Has("force") || r.Has(tool.Seed.Name)
	if g.Turn == 0 || !canTell {
		return ""
	}
	if title := force.Title(r); title != g.Enemy {
		return title
	}
	return ""
}
