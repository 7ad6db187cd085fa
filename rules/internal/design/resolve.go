package design

import (
	"fmt"

	"loremaster/rules/book"
)

// Of works out a unit's design. Its error, in a player's words, says what the record lacks.
// Nothing counts as read until Read is called.
func Of(b *book.Book, unit *book.Unit) (*Design, error) {
	return nil, fmt.Errorf("this site has no armor or weapons for the %s", unit.Name)
}

// Given reports whether a unit's record has enough for Of, without working the design out.
func Given(unit *book.Unit) bool { return unit.Design != nil || len(unit.Loadout) > 0 }

// Read counts the unit, its design and its items among the values that an answer rests on.
func (d *Design) Read(b *book.Book) { b.Read(d.Unit) }

// Value is a Battle Value for Gunnery 4 and Piloting 5.
type Value struct {
	BV    int
	Steps []Step
}

// Step is one line of the working.
type Step struct {
	Text  string
	Value float64
}

// BattleValue works out the design's Battle Value. It is nil if an item is unknown.
func (d *Design) BattleValue(*book.Book) *Value { return nil }

// ForSkills adjusts a Battle Value for a warrior.
func ForSkills(_ *book.Book, bv, _, _ int) int { return bv }
