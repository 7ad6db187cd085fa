// Package solo is an opponent for someone who plays alone: blips that wander a
// map, scans by playing card, and the enemies that they turn out to be.
package solo

import (
	"fmt"
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/tool"
)

// card is a rank, from 0 for a two. Suits never matter.
type card int

const (
	jack  card = 9
	joker card = 13
)

var (
	cardNames = strings.Fields("2 3 4 5 6 7 8 9 10 Jack Queen King Ace Joker")
	cardMarks = strings.Fields("2 3 4 5 6 7 8 9 10 J Q K A Joker")
)

// cardLetters spells each rank in a log.
const cardLetters = "23456789tjqkax"

func (c card) String() string { return cardNames[c] }

func (c card) letter() string { return cardLetters[c : c+1] }

// parseCard reads a card as people write it, with or without its suit: Q, queen, 10h, K♠.
func parseCard(typed string) (card, error) {
	text, _, _ := strings.Cut(strings.ToLower(typed), " of ")
	text = strings.Trim(text, " ♠♥♦♣♤♡♢♧\ufe0f")
	if slices.Contains([]string{"jk", "jo", "jkr", "*", "🃏"}, text) || strings.HasSuffix(text, " joker") {
		return joker, nil
	}
	for c := range joker + 1 {
		for _, spelling := range []string{strings.ToLower(c.String()), c.letter()} {
			suit, spelt := strings.CutPrefix(text, spelling)
			if spelt && slices.Contains([]string{"", "s", "h", "d", "c"}, suit) {
				return c, nil
			}
		}
	}
	return 0, fmt.Errorf("%s is not a card; write 2 to 10, J, Q, K, A or Joker", tool.Quote(typed))
}

func parseCards(list string) (cards []card, err error) {
	items := tool.Split(strings.ReplaceAll(list, ";", ","))
	if len(items) == 1 {
		if _, err := parseCard(items[0]); err != nil {
			items = strings.Fields(items[0])
		}
	}
	for _, item := range items {
		c, err := parseCard(item)
		if err != nil {
			return nil, err
		}
		cards = append(cards, c)
	}
	return cards, nil
}

var cardsParam = tool.Param{
	Name: "cards", Label: "Your own cards", Unset: "Such as Q,5",
	Help: "Cards from a real deck, in the order drawn: yours, the blip's, then any for its return scan.",
	Parse: func(_ *book.Book, list string) (string, error) {
		cards, err := parseCards(list)
		marks := make([]string, len(cards))
		for i, c := range cards {
			marks[i] = cardMarks[c]
		}
		return strings.Join(marks, ","), err
	},
}

// pile counts cards by rank.
type pile [joker + 1]int

var wholeDeck = pile{4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 2}

func (p *pile) size() (size int) {
	for _, count := range p {
		size += count
	}
	return size
}

// deck is where every card is: still to be drawn, on the table for the scan in
// progress, or discarded.
type deck struct{ left, table, discards pile }

func newDeck() deck { return deck{left: wholeDeck} }

// ready shuffles the discards back in once the last card is drawn.
func (d *deck) ready() {
	if d.left.size() == 0 {
		d.shuffle()
	}
}

func (d *deck) shuffle() {
	for c, count := range d.discards {
		d.left[c] += count
	}
	d.discards = pile{}
}

// take lays a card on the table. A player with a real deck may have shuffled
// early, so a card that is only among the discards brings them all back.
func (d *deck) take(c card) bool {
	if d.left[c] == 0 {
		d.shuffle()
	}
	if d.left[c] == 0 {
		return false
	}
	d.left[c]--
	d.table[c]++
	return true
}

// top returns the next card of the shuffled deck.
func (d *deck) top(stream *dice.Stream) card {
	d.ready()
	place := stream.Below(d.left.size())
	c := card(0)
	for place >= d.left[c] {
		place -= d.left[c]
		c++
	}
	return c
}

// clear discards the cards on the table.
func (d *deck) clear() {
	for c, count := range d.table {
		d.discards[c] += count
	}
	d.table = pile{}
}

// each calls visit with every card that could come next, its chance, and the deck without it.
func (d deck) each(visit func(c card, chance float64, rest deck)) {
	d.ready()
	size := float64(d.left.size())
	for c, count := range d.left {
		if count == 0 {
			continue
		}
		rest := d
		rest.take(card(c))
		visit(card(c), float64(count)/size, rest)
	}
}
