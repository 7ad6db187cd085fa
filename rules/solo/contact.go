package solo

import (
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/eventlog"
	"loremaster/rules/tool"
)

var scanBlip = action{
	Name: "scan", Label: "Yes: scan it", Code: 'S',
	Fields: []tool.Param{
		{Name: "unit", Required: true, Hidden: true},
		{Name: "blip", Required: true, Hidden: true},
		{Name: "distance", Type: tool.Number, Max: maxDistance, Hidden: true},
		{Name: "sight", Type: tool.Flag, Hidden: true},
		cardsParam,
	},
	Decide: (*Game).decideScan,
	Apply:  (*Game).applyScan,
}

// blipScanned is the event of a scan.
type blipScanned struct {
	Unit, Blip    string
	Distance      int
	Cards         string // a letter for each, in the order drawn
	Outcome       int    // of the unit's scan, as an index in scanOutcomes
	ReturnOutcome int    // of the blip's
	ContactRoll   int    // 0 for none
	BlipOutcome   int    // an index in blipOutcomes
	Enemy         *enemyDrawn
}

// A log stores an outcome as its place in one of these lists, so their order is fixed.
var (
	scanOutcomes = []string{"", outOfRange, resisted, resolved}
	blipOutcomes = []string{stays, becomesEnemy, falseReading}
)

func (g *Game) decideScan(in eventlog.Input) ([]any, error) {
	r := in.Run
	g.insistBlipsMoved()
	unit := g.chosen(in, "unit", ownUnit)
	marker := g.chosen(in, "blip", blip)
	tool.Insist(g.Phase != firing, scanRule, "scans come before weapon attacks")
	tool.Insist(unit.acts < r.Whole(scanRule, "per_unit"), scanRule, "%s has scanned this turn", unit)
	if !in.Flag("sight") {
		mistake := tool.Forbid(scanRule, "a scan needs line of sight; confirm it with do.sight=yes")
		tool.Stop(tool.Reworded(mistake, tool.Forbid(scanRule, "a scan needs line of sight; confirm that the unit has it")))
	}
	distance := g.scanDistance(in, unit, marker)
	typed, _ := parseCards(in.Text(cardsParam.Name))
	x := newScanner(r, g.Contact).play(g.deck, distance, typed, "scan/"+strconv.Itoa(g.scans+1))
	tool.Insist(x.blip != "", returnRule, "the scan fails, so the blip scans in return: add those cards too")
	event := blipScanned{
		Unit:          unit.logID(),
		Blip:          marker.ID,
		Distance:      distance,
		Outcome:       slices.Index(scanOutcomes, x.scan.outcome),
		ReturnOutcome: slices.Index(scanOutcomes, x.returnScan.outcome),
		ContactRoll:   x.contact,
		BlipOutcome:   slices.Index(blipOutcomes, x.blip),
	}
	for _, c := range x.cards() {
		event.Cards += c.letter()
	}
	if x.blip == becomesEnemy {
		event.Enemy = g.drawEnemy(r)
	}
	// The choice of unit, blip and range is used up.
	for _, param := range []string{"pick", "aim", "range"} {
		r.Set(param, "")
	}
	return eventlog.Values(event), nil
}

// scanDistance is the distance given with the action, or else that on the map, or else the range on the screen.
func (g *Game) scanDistance(in eventlog.Input, unit, marker *Piece) int {
	switch {
	case in.Has("distance"):
		return in.Int("distance")
	case g.Mapped:
		return unit.Hex.distance(marker.Hex)
	}
	tool.Insist(in.Run.Has("range"), scanRule, "give the distance to the blip")
	return in.Run.Int("range")
}

func (g *Game) applyScan(e eventlog.Event) {
	event := eventlog.Read[blipScanned](e)
	unit := g.inPlay(e, event.Unit, ownUnit)
	marker := g.inPlay(e, event.Blip, blip)
	discardsBefore := g.deck.discards.size()
	x := g.deal(e, event)
	unit.acts++
	g.scans++
	g.Phase = scanning
	g.lastScan = pastScan{exchange: x, marker: marker, entry: e.Entry}
	g.History.Add(scanRule, "%s scans %s", unit.String(), marker.Name)
	x.tell(g.History.Add)
	switch x.blip {
	case falseReading:
		g.remove(marker)
	case becomesEnemy:
		e.Expect(event.Enemy != nil, "it names no enemy")
		g.reveal(marker, *event.Enemy)
	}
	g.deck.ready()
	// Without a shuffle, the discards would have grown by every card of this scan.
	if g.deck.discards.size() < discardsBefore+len(event.Cards) {
		g.History.Add("solo-cards", "The deck is reshuffled")
	}
}

// deal takes a scan's cards from the deck to the discards, and reads the exchange back.
func (g *Game) deal(e eventlog.Event, event blipScanned) exchange {
	letters := event.Cards
	nextAttempt := func(outcome int) attempt {
		a := attempt{outcome: scanOutcomes[e.Within(outcome, 0, len(scanOutcomes)-1)]}
		for range cardsDrawnFor[a.outcome] {
			e.Expect(letters != "" && strings.Contains(cardLetters, letters[:1]), "it lacks a card")
			c := card(strings.IndexByte(cardLetters, letters[0]))
			e.Expect(g.deck.take(c), "it has a card too many")
			a.cards = append(a.cards, c)
			letters = letters[1:]
		}
		return a
	}
	x := exchange{distance: event.Distance, contact: event.ContactRoll, level: g.Contact}
	x.scan = nextAttempt(event.Outcome)
	x.returnScan = nextAttempt(event.ReturnOutcome)
	x.blip = blipOutcomes[e.Within(event.BlipOutcome, 0, len(blipOutcomes)-1)]
	g.deck.clear()
	return x
}

// cardsDrawnFor is the number of cards that each outcome of a scan takes.
var cardsDrawnFor = map[string]int{outOfRange: 1, resisted: 2, resolved: 2}
