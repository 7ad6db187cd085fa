package solo

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/eventlog"
	"loremaster/rules/force"
	"loremaster/rules/tool"
)

// outcomes lists how a scan can end, in the order that a log numbers them.
var (
	outcomes     = []string{"", outOfRange, resisted, resolved}
	blipOutcomes = []string{stays, becomesEnemy, falseReading}
)

// scanBlip records: unit, blip, distance, cards, both outcomes, the contact roll, what
// became of the blip, and then any enemy.
var scanBlip = action{
	Name: "scan", Label: "Yes: scan it", Code: 'S',
	Fields: []tool.Param{
		{Name: "unit", Required: true, Hidden: true}, {Name: "blip", Required: true, Hidden: true},
		{Name: "distance", Type: tool.Number, Max: maxDistance, Hidden: true}, {Name: "sight", Type: tool.Flag, Hidden: true}, cardsParam,
	},
	Decide: func(g *Game, in eventlog.Input) ([]any, error) {
		g.blipsMoved()
		unit, marker, distance := g.chosen(in, "unit", ownUnit), g.chosen(in, "blip", blip), in.Int("distance")
		tool.Insist(g.Phase != firing, scanRule, "scans come before weapon attacks")
		tool.Insist(unit.acts < in.Run.Whole(scanRule, "per_unit"), scanRule, "%s has scanned this turn", unit)
		tool.Insist(in.Flag("sight"), scanRule, "a scan needs line of sight; confirm it with do.sight=yes")
		switch {
		case in.Has("distance"):
		case g.Mapped:
			distance = unit.Hex.distance(marker.Hex)
		default:
			tool.Insist(in.Run.Has("range"), scanRule, "give the distance to the blip")
			distance = in.Run.Int("range")
		}
		typed, _ := parseCards(in.Text(cardsParam.Name))
		x := newScanner(in.Run, g.Contact).play(g.deck, distance, typed, "scan/"+strconv.Itoa(g.scans+1))
		tool.Insist(x.blip != "", returnRule, "the scan fails, so the blip scans in return: add those cards too")
		letters := ""
		for _, c := range slices.Concat(x.scan.cards, x.back.cards) {
			letters += cardLetters[c : c+1]
		}
		values := []any{unit.logID(), marker.ID, distance, letters, slices.Index(outcomes, x.scan.outcome), slices.Index(outcomes, x.back.outcome), x.contact, slices.Index(blipOutcomes, x.blip)}
		if x.blip == becomesEnemy {
			values = append(values, g.drawEnemy(in.Run)...)
		}
		in.Run.Set("range", "")
		in.Run.Set("aim", "")
		in.Run.Set("pick", "")
		return values, nil
	},
	Apply: func(g *Game, e eventlog.Event) {
		unit, marker, x := g.pieceOf(e, 0, ownUnit), g.pieceOf(e, 1, blip), g.deal(e)
		unit.acts++
		g.Phase, g.scans, g.lastScan, g.scanned, g.scannedAt = scanning, g.scans+1, x, marker, e.Entry
		g.History.Add(scanRule, "%s scans %s", unit.String(), marker.Name)
		x.tell(g.History.Add)
		switch x.blip {
		case falseReading:
			g.remove(marker)
		case becomesEnemy:
			g.reveal(marker, e, 8)
		}
		if g.deck.ready(); g.deck.discards.size() < len(e.Text(3))+g.discarded {
			g.History.Add("solo-cards", "The deck is reshuffled")
		}
		g.discarded = g.deck.discards.size()
	},
}

// deal takes a scan's cards from the deck, and reads the exchange back.
func (g *Game) deal(e eventlog.Event) exchange {
	letters := e.Text(3)
	attemptAt := func(value int) attempt {
		a := attempt{outcome: outcomes[e.Between(value, 0, len(outcomes)-1)]}
		for range map[string]int{outOfRange: 1, resisted: 2, resolved: 2}[a.outcome] {
			e.Expect(letters != "" && strings.Contains(cardLetters, letters[:1]), "it lacks a card")
			c := card(strings.IndexByte(cardLetters, letters[0]))
			e.Expect(g.deck.take(c), "it has a card too many")
			a.cards, letters = append(a.cards, c), letters[1:]
		}
		return a
	}
	defer g.deck.clear()
	return exchange{e.Int(2), attemptAt(4), attemptAt(5), e.Int(6), g.Contact, blipOutcomes[e.Between(7, 0, len(blipOutcomes)-1)]}
}

// muster raises the force that contacts come from. It is the same for the whole
// game, and has at least so many 'Mechs unless the player listed their own.
func muster(r *tool.Run, mechs int) *force.Muster {
	const size, mostTrinaries = "trinary", 20
	// The force comes from the seed alone. With the player's own dice it would differ each time.
	defer r.Set(tool.Rolled.Name, r.Text(tool.Rolled.Name))
	r.Set(tool.Rolled.Name, "")
	for trinaries := 1; trinaries <= mostTrinaries; trinaries++ {
		m := force.Begin(r, "", "", func() *book.Formation { return force.DrawClan(r, "force", "") })
		m.SettleLine("")
		m.Raise(m.Weigh(size, trinaries, nil), force.StarsIn(r, size), 0)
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
func (g *Game) drawEnemy(r *tool.Run) []any {
	mechs := muster(r, len(g.drawn)+1).Mechs()
	var free []int
	for place := range mechs {
		if !slices.Contains(g.drawn, place) || len(g.drawn) >= len(mechs) {
			free = append(free, place)
		}
	}
	place := free[r.Stream(fmt.Sprintf("contact/%d", len(g.drawn)+1)).Below(len(free))]
	mech := mechs[place]
	return []any{place, mech.Name, mech.ID, mech.Gunnery, mech.Piloting, mech.Criticals}
}

// reveal turns a blip into the enemy at a place in the event.
func (g *Game) reveal(marker *Piece, e eventlog.Event, at int) {
	gunnery, piloting := e.Int(at+3), e.Int(at+4)
	g.drawn = append(g.drawn, e.Int(at))
	*marker = Piece{ID: marker.ID, Kind: enemy, Hex: marker.Hex, Name: e.Text(at + 1), Unit: e.Text(at + 2), Gunnery: &gunnery, Piloting: &piloting}
	g.History.Add("solo-enemy", "Contact! Blip %s is %s, Gunnery %d, Piloting %d", marker.ID, marker.Name, gunnery, piloting)
	if hits := e.Int(at + 5); hits > 0 {
		g.History.Add("solo-enemy", "By its formation's rules it starts with critical hits: %d", hits)
	}
}
