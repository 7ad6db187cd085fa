// Package battle holds the procedures of a BattleTech game in progress:
// Initiative, to-hit and Piloting rolls, off-map movement, honor, and the
// tracker that follows them from turn to turn. The modifiers themselves are
// effects in the books.
package battle

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// The rules that the procedures rest on.
const (
	specialRules   = "special-rules"
	initiativeRule = "initiative-roll"
	toHitRule      = "to-hit-modifiers"
	pilotingRule   = "piloting-roll"
	biddingRule    = "bidding"
	overrunRule    = "overrun"
	bankingRule    = "banking"
	offMapRule     = "off-map"
	hiddenRule     = "hidden-units"
	honorRule      = "clan-honor"
	duelRule       = "zellbrigen"
)

// reads lists the kinds of record that every tool here needs.
var reads = []book.Kind{"rule", "formation", "fact", "subject", "table", "ruling", "force-organisation"}

// battleFacts are those that every tool here takes, whether or not a rule asks for them.
var battleFacts = []string{
	"force", "enemy", "with", "enemy.with", "role", "terrain", "stars",
	"units", "enemy.units", "types", "enemy.types", "turn", "history", "kills", "bid",
}

// The sides are 0 and 1: the force and the enemy. nobody is neither.
const nobody = -1

// The letters of the fact history, which gives the first side's results.
const (
	won          = "w"
	lost         = "l"
	wonUnrolled  = "a"
	lostUnrolled = "f"
)

// winFor is the letter for a win by this side.
func winFor(side int) string {
	if side == 0 {
		return won
	}
	return lost
}

// unrolledWinFor is the letter for a win that this side takes by a formation's rule.
func unrolledWinFor(side int) string {
	if side == 0 {
		return wonUnrolled
	}
	return lostUnrolled
}

// The values of the fact zellbrigen once the duels are no longer kept.
const (
	brokenBySelf  = "broken-by-self"
	brokenByEnemy = "broken-by-enemy"
	waived        = "waived"
)

// Params returns the parameters for the battle facts, and for any other fact
// that an effect on these subjects can need. Those named in first lead the form.
func Params(b *book.Book, first []string, subjects ...string) []tool.Param {
	params := effect.Params(b, slices.Concat(first, battleFacts, effect.Reads(b, subjects...))...)
	for i := range params {
		param := &params[i]
		switch param.Name {
		case "history":
			param.Parse = parseHistory
			param.Unset = "wwl"
		case "kills":
			param.Parse = parseKills
			param.Unset = "4-2,0-1"
		case "with", "enemy.with", "enemy.bid", "bracket":
			param.Rare = true
		}
	}
	return append(params, effect.OffParam)
}

// MaxTurns is the longest battle that can be described or tracked.
const MaxTurns = 999

var errTooManyTurns = errors.New("the limit is " + strconv.Itoa(MaxTurns) + " turns")

func parseHistory(_ *book.Book, text string) (string, error) {
	letters := strings.NewReplacer(",", "", " ", "").Replace(strings.ToLower(text))
	switch {
	case len(letters) > MaxTurns:
		return "", errTooManyTurns
	case strings.Trim(letters, won+lost+wonUnrolled+lostUnrolled) != "":
		return "", errors.New(tool.Quote(text) + " is not a list of results; write w for each win and l for each loss, as in wwl")
	}
	return letters, nil
}

func parseKills(_ *book.Book, text string) (string, error) {
	turns := tool.Split(strings.NewReplacer(" ", "", "–", "-", "−", "-").Replace(text))
	if len(turns) > MaxTurns {
		return "", errTooManyTurns
	}
	for _, turn := range turns {
		if _, ok := readExchange(turn); !ok {
			return "", errors.New(tool.Quote(turn) + " is not a turn's kills and losses; write them as in 4-2,0-1")
		}
	}
	return strings.Join(turns, ","), nil
}

// exchange is how many units each side destroyed in one turn.
type exchange [2]int

func readExchange(text string) (turn exchange, ok bool) {
	const mostKills = 9999
	kills, losses, _ := strings.Cut(text, "-")
	for side, figure := range []string{kills, losses} {
		number, err := strconv.Atoi(figure)
		if err != nil || number < 0 || number > mostKills {
			return exchange{}, false
		}
		turn[side] = number
	}
	return turn, true
}

// Facts returns a run's facts, with those that follow from its history and its kills.
func Facts(r *tool.Run) effect.Facts {
	facts := effect.Given(r)
	history, turns := r.Text("history"), r.List("kills")
	earlier := max(0, r.Int("turn")-1)
	tooMany := max(len(history), len(turns)) > earlier
	switch {
	case tooMany && r.Has("turn"):
		r.Notice("More turns are listed than come before turn %d, so the later ones are left out.", earlier+1)
		history = history[:min(earlier, len(history))]
		turns = turns[:min(earlier, len(turns))]
	case tooMany:
		r.Notice("Earlier turns are listed but the turn is not given, so a rule that counts turns takes this for the first.")
	}
	if history != "" || earlier == 0 {
		addHistory(facts, history)
	}
	if len(turns) > 0 || earlier == 0 {
		exchanges := make([]exchange, len(turns))
		for i, turn := range turns {
			exchanges[i], _ = readExchange(turn)
		}
		addKills(facts, "kills.last", exchanges)
		addRun(facts, exchanges)
	}
	addBreaches(facts)
	return facts
}

// addBreaches tells each side that the other has ended its duels, unless the player has said how its own stand.
func addBreaches(facts effect.Facts) {
	for side := range 2 {
		ours, theirs := sided(side, "zellbrigen"), facts[sided(1-side, "zellbrigen")]
		if facts[ours] == "" && (theirs == brokenBySelf || theirs == waived) {
			facts[ours] = brokenByEnemy
		}
	}
}

// sides returns both sides under these facts.
func sides(b *book.Book, facts effect.Facts) [2]*effect.Side {
	first := effect.New(b, facts)
	return [2]*effect.Side{first, first.Enemy()}
}

// sided is the name of one side's copy of a fact.
func sided(side int, key string) string {
	if side == 1 {
		return effect.EnemyKey(key)
	}
	return key
}

// addHistory works out both sides' runs from the first side's results.
func addHistory(facts effect.Facts, history string) {
	for side := range 2 {
		var streak, unrolled, best int
		for result := range strings.SplitSeq(history, "") {
			switch result {
			case unrolledWinFor(side):
				streak++
				unrolled++
			case winFor(side):
				streak++
				unrolled = 0
			default:
				streak, unrolled = 0, 0
			}
			best = max(best, streak)
		}
		facts[sided(side, "history.best")] = strconv.Itoa(best)
		facts[sided(side, "history.streak")] = strconv.Itoa(streak)
		facts[sided(side, "history.auto")] = strconv.Itoa(unrolled)
	}
}

// addKills gives each side's part of the last exchange.
func addKills(facts effect.Facts, key string, turns []exchange) {
	var last exchange
	if len(turns) > 0 {
		last = turns[len(turns)-1]
	}
	for side, kills := range last {
		facts[sided(side, key)] = strconv.Itoa(kills)
	}
}

// addRun counts each side's turns ahead since it was last behind.
func addRun(facts effect.Facts, turns []exchange) {
	for side := range 2 {
		run := 0
		for _, turn := range turns {
			if turn[side] > turn[1-side] {
				run++
			} else if turn[side] < turn[1-side] {
				run = 0
			}
		}
		facts[sided(side, "kills.run")] = strconv.Itoa(run)
	}
}

// Finish is effect's Finish for a form of battle facts: it always asks who is
// fighting, and for the turn whenever earlier turns matter.
func Finish(r *tool.Run, side *effect.Side, always ...string) {
	always = append(always, "force", "enemy", "with")
	if side.Asked("history") || side.Asked("kills") {
		always = append(always, "turn")
	}
	if r.Has("enemy") {
		always = append(always, "enemy.with")
	}
	side.Finish(r, always...)
}

// nameOf is what a side is called.
func nameOf(b *book.Book, force string) string {
	if formation := book.Peek[*book.Formation](b, force); formation != nil {
		return formation.Name
	}
	return tool.FormationTitle(b, force)
}

// namesOf names both sides, and tells them apart: there are many Alpha Galaxies.
func namesOf(r *tool.Run) [2]string {
	forces := [2]string{r.Text("force"), r.Text("enemy")}
	both := [2]string{nameOf(r.Book, forces[0]), nameOf(r.Book, forces[1])}
	switch {
	case forces[0] == forces[1]:
		both[1] += " (enemy)"
	case both[0] == both[1]:
		for side, force := range forces {
			both[side] = tool.FormationTitle(r.Book, force)
		}
	}
	return both
}

// sideCard starts one side's card, in its Clan's colour and with its Clan under its name.
func sideCard(b *book.Book, force, name string) *view.Node {
	heading := view.El("p.side-name", view.El("strong", name))
	if clan, under := strings.CutPrefix(tool.FormationTitle(b, force), name+", "); under {
		heading.Add(view.El("span.between", ", "), view.El("small", clan))
	}
	return tool.Tint(b, force, view.El("section.side", heading))
}

// ownSteps returns the steps for the players' own modifiers, and their total.
func ownSteps(list string) ([]tool.Step, int) {
	steps, total := effect.Own(list, "")
	for i := range steps {
		steps[i].Rule = specialRules
	}
	return steps, total
}

// mayApply keeps the effects that apply, and those that wait for a fact.
func mayApply(l *effect.Line) bool { return l.State == effect.Applied || l.State == effect.Pending }

// askOnlySides is a form's Asks while nobody is named to fight.
func askOnlySides(name string) bool { return name == "force" || name == "enemy" }

func addSteps(r *tool.Run, steps []tool.Step) {
	for _, step := range steps {
		r.Add(step)
	}
}
