package solo

import (
	"fmt"
	"math"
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
	values        [joker + 1]int
	contactDice   dice.Dice
	contactLevel  int
	returnContact bool
}

func newScanner(r *tool.Run, contactLevel int) *scanner {
	s := &scanner{run: r, contactDice: diceOf(r, contactRule), contactLevel: contactLevel, returnContact: r.Switched(returnContact)}
	for c := range joker {
		if s.values[c] = int(c) + 2; c >= jack {
			s.values[c] = r.Whole("solo-cards", strings.ToLower(c.String()))
		}
	}
	s.values[joker] = math.MaxInt32
	return s
}

func diceOf(r *tool.Run, rule string) dice.Dice {
	return dice.Dice{Count: min(max(r.Whole(rule, "dice"), 1), dice.MaxCount), Sides: dice.D6.Sides}
}

// attempt is one side's scan. It has no outcome while a card is still to be drawn.
type attempt struct {
	cards   []card
	outcome string
}

// exchange is a scan and all that follows from it.
type exchange struct {
	distance   int
	scan, back attempt
	contact    int // the contact roll, or 0 for none
	level      int
	blip       string // "" while the return scan is unfinished
}

func (s *scanner) attempt(distance int, draw func() (card, bool)) attempt {
	own, ok := draw()
	if !ok {
		return attempt{}
	}
	if s.values[own] < distance {
		return attempt{[]card{own}, outOfRange}
	}
	other, ok := draw()
	switch {
	case !ok:
		return attempt{cards: []card{own}}
	case s.values[other] >= s.values[own]:
		return attempt{[]card{own, other}, resisted}
	}
	return attempt{[]card{own, other}, resolved}
}

// play makes an exchange with the typed cards or, if there are none, from the deck.
func (s *scanner) play(from deck, distance int, typed []card, path string) exchange {
	drawn := 0
	draw := func() (c card, ok bool) {
		switch {
		case len(typed) == 0:
			c = from.top(s.run.Stream(path + "/card/" + strconv.Itoa(drawn+1)))
		case drawn < len(typed):
			c = typed[drawn]
		default:
			return 0, false
		}
		if drawn++; !from.take(c) {
			tool.Stop(tool.Invalid(cardsParam.Name, "a deck has only %d %ss", wholeDeck[c], c))
		}
		return c, true
	}
	x := exchange{distance: distance, level: s.contactLevel, scan: s.attempt(distance, draw)}
	if x.scan.outcome == "" {
		tool.Stop(tool.Invalid(cardsParam.Name, "the %s is in range, so the blip resists: give its card too, as in %s,5", typed[0], cardMarks[typed[0]]))
	}
	if x.scan.outcome != resolved {
		x.back = s.attempt(distance, draw)
	}
	if drawn < len(typed) {
		s.run.Notice("Only the first %d of your cards were needed.", drawn)
	}
	switch {
	case x.scan.outcome == resolved || x.back.outcome == resolved && s.returnContact:
		s.run.OneRoll()
		x.contact, x.blip = s.run.Roll(path+"/contact", s.contactDice).Total, falseReading
		if x.contact >= s.contactLevel {
			x.blip = becomesEnemy
		}
	case x.back.outcome == resolved:
		x.blip = becomesEnemy
	case x.back.outcome != "":
		x.blip = stays
	}
	return x
}

// tell words an exchange, a step at a time.
func (x exchange) tell(say func(rule, format string, args ...any)) {
	x.scan.tell(say, scanRule, x.distance, "You draw", "The blip")
	if x.scan.outcome != resolved {
		x.back.tell(say, returnRule, x.distance, "Return scan: the blip draws", "Your unit")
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

func (a attempt) tell(say func(rule, format string, args ...any), rule string, distance int, draws, other string) {
	switch a.outcome {
	case outOfRange:
		say(rule, "%s %s, short of %s", draws, a.cards[0], hexes(distance))
	case resisted:
		say(rule, "%s %s, which reaches %s. %s resists with %s", draws, a.cards[0], hexes(distance), other, a.cards[1])
	case resolved:
		say(rule, "%s %s, which reaches %s. %s fails to resist with %s", draws, a.cards[0], hexes(distance), other, a.cards[1])
	}
}

var blipWords = map[string]string{stays: "it stays a blip", becomesEnemy: "it is an enemy", falseReading: "it was a false reading", "": "the blip scans in return"}

// sequel says what came of the blip after the player's scan.
func (x exchange) sequel() string {
	if x.back.outcome == resolved {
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

// hand draws the cards of an exchange, in the order drawn.
func (x exchange) hand() *view.Node {
	hand := view.El("div.controls.hand").Set("aria-hidden", "true")
	for side, a := range []attempt{x.scan, x.back} {
		for i, c := range a.cards {
			hand.Add(view.El("span.playing-card", view.El("b", cardMarks[c]), view.El("small", []string{"You", "Blip"}[(side+i)%2])))
		}
	}
	return hand
}
