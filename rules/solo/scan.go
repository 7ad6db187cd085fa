package solo

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/dice"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

const (
	scanRule      = "solo-scan"
	returnRule    = "solo-return-scan"
	contactRule   = "solo-contact-roll"
	returnContact = "return-contact"
	maxDistance   = 999
)

// How one scan ends.
const (
	outOfRange = "out-of-range"
	resisted   = "resisted"
	resolved   = "resolved"
)

// What becomes of the blip.
const (
	stays        = "stays"
	becomesEnemy = "enemy"
	falseReading = "false-reading"
)

// scanner holds the rules of a scan as the book and the game set them.
type scanner struct {
	run           *tool.Run
	values        [joker + 1]int // the range of each card, in hexes
	contactDice   dice.Dice
	contactLevel  int
	returnContact bool
}

func newScanner(r *tool.Run, contactLevel int) *scanner {
	s := &scanner{run: r, contactDice: diceOf(r, contactRule), contactLevel: contactLevel, returnContact: r.Switched(returnContact)}
	for c := range jack {
		s.values[c] = int(c) + 2 // the lowest card is a two
	}
	for c := jack; c < joker; c++ {
		s.values[c] = r.Whole("solo-cards", strings.ToLower(c.String()))
	}
	s.values[joker] = math.MaxInt32
	return s
}

// diceOf returns the dice that a rule rolls.
func diceOf(r *tool.Run, rule string) dice.Dice { return sixSided(r.Whole(rule, "dice")) }

func sixSided(count int) dice.Dice {
	return dice.Dice{Count: min(max(count, 1), dice.MaxCount), Sides: dice.D6.Sides}
}

// attempt is one side's scan. It has no outcome while a card is still to be drawn.
type attempt struct {
	cards   []card
	outcome string
}

// exchange is a scan and all that follows from it.
type exchange struct {
	distance   int
	scan       attempt
	returnScan attempt
	contact    int    // the contact roll, or 0 for none
	level      int    // the contact level
	blip       string // what becomes of it; "" while the return scan is unfinished
}

// cards lists the cards in the order drawn.
func (x exchange) cards() []card { return slices.Concat(x.scan.cards, x.returnScan.cards) }

// dealer gives the cards of one exchange: those typed or, if there are none, the deck's.
type dealer struct {
	run   *tool.Run
	deck  deck
	typed []card
	path  string
	drawn int
}

// draw returns the next card. It reports false once the typed cards have run out.
func (d *dealer) draw() (card, bool) {
	var c card
	switch {
	case len(d.typed) == 0:
		c = d.deck.top(d.run.Stream(d.path + "/card/" + strconv.Itoa(d.drawn+1)))
	case d.drawn < len(d.typed):
		c = d.typed[d.drawn]
	default:
		return 0, false
	}
	d.drawn++
	if !d.deck.take(c) {
		tool.Stop(tool.Invalid(cardsParam.Name, "a deck has only %d %ss", wholeDeck[c], c))
	}
	return c, true
}

func (s *scanner) attempt(distance int, cards *dealer) attempt {
	own, ok := cards.draw()
	if !ok {
		return attempt{}
	}
	if s.values[own] < distance {
		return attempt{cards: []card{own}, outcome: outOfRange}
	}
	other, ok := cards.draw()
	switch {
	case !ok:
		return attempt{cards: []card{own}}
	case s.values[other] >= s.values[own]:
		return attempt{cards: []card{own, other}, outcome: resisted}
	}
	return attempt{cards: []card{own, other}, outcome: resolved}
}

// play makes an exchange with the typed cards or, if there are none, from a copy of the deck.
func (s *scanner) play(from deck, distance int, typed []card, path string) exchange {
	cards := &dealer{run: s.run, deck: from, typed: typed, path: path}
	x := exchange{distance: distance, level: s.contactLevel, scan: s.attempt(distance, cards)}
	if x.scan.outcome == "" {
		tool.Stop(tool.Invalid(cardsParam.Name,
			"the %s is in range, so the blip resists: give its card too, as in %s,5", typed[0], cardMarks[typed[0]]))
	}
	if x.scan.outcome != resolved {
		x.returnScan = s.attempt(distance, cards)
	}
	if cards.drawn < len(typed) {
		s.run.Notice("Only the first %d of your cards were needed.", cards.drawn)
	}
	found := x.returnScan.outcome == resolved
	switch {
	case x.scan.outcome == resolved || found && s.returnContact:
		s.run.OneRoll()
		x.contact = s.run.Roll(path+"/contact", s.contactDice).Total
		x.blip = falseReading
		if x.contact >= s.contactLevel {
			x.blip = becomesEnemy
		}
	case found:
		x.blip = becomesEnemy
	case x.returnScan.outcome != "":
		x.blip = stays
	}
	return x
}

// teller takes one step of an exchange in words, with the rule that it rests on.
type teller func(rule, format string, args ...any)

// tell words an exchange, a step at a time.
func (x exchange) tell(say teller) {
	x.scan.tell(say, scanRule, x.distance, "You draw", "The blip")
	if x.scan.outcome != resolved {
		x.returnScan.tell(say, returnRule, x.distance, "Return scan: the blip draws", "Your unit")
	}
	switch {
	case x.blip == "":
		say(returnRule, "The blip scans in return: draw the next card and add it to the list")
	case x.contact > 0:
		say(contactRule, "Contact roll %d against level %d: %s", x.contact, x.level, blipWords[x.blip])
	case x.blip == becomesEnemy:
		say(returnRule, "The blip has found you, and is an enemy with no contact roll")
	}
}

func (a attempt) tell(say teller, rule string, distance int, draws, other string) {
	switch a.outcome {
	case outOfRange:
		say(rule, "%s %s, short of %s", draws, a.cards[0], hexes(distance))
	case resisted:
		say(rule, "%s %s, enough for a distance of %s. %s resists with %s", draws, a.cards[0], hexes(distance), other, a.cards[1])
	case resolved:
		say(rule, "%s %s, enough for a distance of %s. %s fails to resist with %s",
			draws, a.cards[0], hexes(distance), other, a.cards[1])
	}
}

var blipWords = map[string]string{
	stays:        "it stays a blip",
	becomesEnemy: "it is an enemy",
	falseReading: "it was a false reading",
	"":           "the blip scans in return",
}

// sequel says what came of the blip after the player's scan.
func (x exchange) sequel() string {
	if x.returnScan.outcome == resolved {
		return "the blip finds you, and " + blipWords[x.blip]
	}
	return blipWords[x.blip]
}

func hexes(count int) string {
	if count == 1 {
		return "1 hex"
	}
	return fmt.Sprintf("%d hexes", count)
}

// hand draws the cards of an exchange in the order drawn, each with its owner.
func (x exchange) hand() *view.Node {
	hand := view.El("div.controls.hand").Set("aria-hidden", "true")
	add := func(a attempt, owners ...string) {
		for i, c := range a.cards {
			hand.Add(view.El("span.playing-card", view.El("b", cardMarks[c]), view.El("small", owners[i])))
		}
	}
	add(x.scan, "You", "Blip")
	add(x.returnScan, "Blip", "You")
	return hand
}
