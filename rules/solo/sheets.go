package solo

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/battle"
	"loremaster/rules/effect"
	"loremaster/rules/eventlog"
	"loremaster/rules/internal/livesheet"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// An enemy's record sheet is blank until something happens on it. Until then the player may type its heat, as for a paper sheet.

const sheetPrefix = "sheet-"

var openParam = tool.Param{
	Name: "open", Label: "Enemy on show", Hidden: true, ViewOnly: true,
	Help: "The number of the enemy whose record sheet is on show.",
}

// sheetActions are those of a record sheet, taken on an enemy's. A sheet's turn ends with the game's.
func sheetActions() (all eventlog.Tracker[Game]) {
	for _, each := range livesheet.Actions {
		lifted := action{
			Name: sheetPrefix + each.Name, Label: each.Label, Code: 'R', Apply: (*Game).applySheet,
			Fields: append([]tool.Param{{Name: "enemy", Label: "Enemy", Required: true}}, each.Fields...),
			Decide: func(g *Game, in eventlog.Input) ([]any, error) { return g.decideSheet(each, in) },
		}
		if each.Name == "end-turn" {
			lifted.Code, lifted.Decide, lifted.Apply = nextPhase.Code, nextPhase.Decide, nextPhase.Apply
		}
		all = append(all, lifted)
	}
	return all
}

// sheetChanged is the event of anything that happens on an enemy's sheet.
type sheetChanged struct {
	Enemy  string
	Events []recordsheet.Event `log:"counted"`
}

// sheetOf returns an enemy's sheet, or nil if the site has no design for it.
func (g *Game) sheetOf(mech *Piece) *recordsheet.Sheet {
	if mech.sheet != nil {
		return mech.sheet
	}
	sheet := livesheet.Blank(g.run, mech.Unit, *mech.Gunnery, *mech.Piloting, g.Turn)
	if sheet != nil {
		sheet.Heat = mech.Heat
	}
	return sheet
}

// live puts an enemy's sheet in the game, under its formation's rules.
func (g *Game) live(r *tool.Run, mech *Piece, sheet *recordsheet.Sheet) *livesheet.Unit {
	facts := effect.Facts{"force": r.Text("force"), "turn": strconv.Itoa(g.Turn)}
	for name, value := range effect.Given(r) {
		if livesheet.IsAboutAttack(r.Book, name) {
			facts[name] = value
		}
	}
	return &livesheet.Unit{
		Sheet: sheet, Run: r, Side: effect.New(r.Book, facts), Aim: battle.Aimer(r, facts, 0),
		Prefix: sheetPrefix, Settled: []any{"enemy", mech.ID},
	}
}

func (g *Game) decideSheet(taken *livesheet.Action, in eventlog.Input) ([]any, error) {
	g.insistPlaying()
	mech := g.chosen(in, "enemy", enemy)
	sheet := g.sheetOf(mech)
	if sheet == nil {
		return nil, fmt.Errorf("this site has no record sheet for %s", mech)
	}
	events, _ := g.live(in.Run, mech, sheet).Take(taken, in)
	if len(events) == 0 {
		return nil, errors.New("that would change nothing")
	}
	return eventlog.Values(sheetChanged{Enemy: mech.ID, Events: events}), nil
}

func (g *Game) applySheet(e eventlog.Event) {
	changed := eventlog.Read[sheetChanged](e)
	mech := g.inPlay(e, changed.Enemy, enemy)
	g.replay(e, mech, changed.Events, g.details.Teller(e, mech.String()))
}

// replay applies events to an enemy's sheet. If the site has lost its design since, the game goes on without.
func (g *Game) replay(e eventlog.Event, mech *Piece, events []recordsheet.Event, tell func(rule, text string)) {
	mech.sheet = g.sheetOf(mech)
	if mech.sheet == nil {
		return
	}
	mech.sheet.Replay(e, events, tell)
	mech.Heat = mech.sheet.Heat
	if mech.sheet.Destroyed() && !mech.Destroyed {
		g.History.Add(recordsheet.DamageRule, "%s is destroyed: %s", mech.String(), mech.sheet.Fate())
	}
	mech.Destroyed = mech.sheet.Destroyed()
}

// cool ends the turn on each sheet that is in use.
func (g *Game) cool(in eventlog.Input) (cooled []sheetChanged) {
	for _, mech := range g.all(enemy) {
		if mech.sheet == nil || mech.Destroyed {
			continue
		}
		tool.Insist(len(mech.sheet.Dues) == 0, "", "%s has rolls still due on its record sheet", mech)
		play := mech.sheet.Begin(in.Run, fmt.Sprintf("turn/%d/enemy/%s/heat", g.Turn, mech.ID), recordsheet.Scene{})
		play.EndTurn()
		cooled = append(cooled, sheetChanged{Enemy: mech.ID, Events: play.Events()})
	}
	return cooled
}

// volleyFor picks the weapons that carry out an order at a range, as a link spells them.
// It reports false if the enemy has no sheet, or the order says nothing of fire that can be read.
func (g *Game) volleyFor(mech *Piece, order string, heat, distance int) (keys string, ok bool) {
	sheet := g.sheetOf(mech)
	most, hottest, ok := readFire(order, heat)
	if sheet == nil || !ok {
		return "", false
	}
	sheet = sheet.Clone()
	sheet.Heat = heat
	fork := g.run.Fork()
	fork.Set("range", strconv.Itoa(max(1, distance)))
	return g.live(fork, mech, sheet).Choose(most, hottest), true
}

// readFire reads from an order's words how many weapons may fire, and how hot the 'Mech may end.
func readFire(order string, heat int) (most, hottest int, ok bool) {
	const unlimited = math.MaxInt32
	words := " " + strings.Join(names.Words(order), " ") + " "
	for _, lead := range []string{" up to heat ", " cool to "} {
		_, rest, _ := strings.Cut(words, lead)
		figure, _, _ := strings.Cut(rest, " ")
		if level, err := strconv.Atoi(figure); err == nil {
			return unlimited, level, true
		}
	}
	switch {
	case strings.Contains(words, " hold fire "):
		return 0, 0, true
	case strings.Contains(words, " one weapon "):
		return 1, unlimited, true
	case strings.Contains(words, " without gaining heat "):
		return unlimited, heat, true
	}
	return unlimited, unlimited, strings.Contains(words, " every weapon ")
}

// opening is the query that shows an enemy's sheet, with some of its parameters.
func (p page) opening(mech *Piece, pairs ...string) string {
	return tool.Query(slices.Concat(livesheet.Forget(p.r), []string{openParam.Name, mech.ID}, pairs)...)
}

// sheetButton opens an enemy's sheet, and says if rolls are due on it. It is nil if the site has no design for it.
func (p page) sheetButton(mech *Piece) *view.Node {
	sheet := p.sheetOf(mech)
	if sheet == nil {
		return nil
	}
	label := "Sheet"
	if len(sheet.Dues) > 0 {
		label = names.Count(len(sheet.Dues), "roll") + " due"
	}
	return view.Button(label, p.opening(mech, livesheet.OnDamage...)).Set("aria-label", label+": "+mech.String())
}

// fireButton opens an enemy's sheet with the weapons of its orders picked, at its target's range.
func (p page) fireButton(mech *Piece) *view.Node {
	if mech.volley == "" {
		return nil
	}
	pairs := slices.Concat(livesheet.OnWeapons, livesheet.Picking(mech.volley), []string{"range", strconv.Itoa(mech.distance)})
	return view.Controls(view.Button("Fire on its sheet", p.opening(mech, pairs...)))
}

// sheetScreen is the sheet of the enemy on show, or nil if there is none.
func (p page) sheetScreen() *view.Node {
	mech := p.find(p.r.Text(openParam.Name), enemy)
	if mech == nil || p.sheetOf(mech) == nil {
		return nil
	}
	back := view.Button("Back to the game", tool.Query(append(livesheet.Forget(p.r), openParam.Name, "")...)).WayBack()
	var orders *view.Node
	if mech.acts > 0 {
		orders = view.El("p.small", view.El("strong", "Orders: "), mech.Order, ". Target: ", mech.Target, ".")
	}
	bar := p.History.LatestWith(p.r, p.events, p.details.Of(p.events))
	return view.Group(view.Controls(back).Class("solo-back").Reveal(mech.ID), orders, p.live(p.r, mech, p.sheetOf(mech)).View(bar))
}
