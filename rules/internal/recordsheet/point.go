package recordsheet

import (
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/tool"
)

// SuitRule holds the figures of a Point of battle armor.
const SuitRule = "battle-armor"

// Point is a Point of battle armor in play.
type Point struct {
	Suit *book.Equipment
	// Boxes is the damage that one fresh trooper can take, and Left what each still can.
	Boxes int
	Left  []int
	// Salvos counts how often each weapon has fired.
	Salvos map[string]int
}

// NewPoint returns an undamaged Point of so many troopers.
func NewPoint(r *tool.Run, suit *book.Equipment, troopers int) *Point {
	boxes := suit.Armor + r.Whole(SuitRule, "trooper")
	return &Point{Suit: suit, Boxes: boxes, Left: slices.Repeat([]int{boxes}, troopers), Salvos: map[string]int{}}
}

// Active counts the troopers who are still fighting.
func (p *Point) Active() (troopers int) {
	for _, left := range p.Left {
		if left > 0 {
			troopers++
		}
	}
	return troopers
}

// Spent reports whether a weapon has no salvo left.
func (p *Point) Spent(arm *book.SuitWeapon) bool {
	return arm.Salvos > 0 && p.Salvos[arm.Weapon] >= arm.Salvos
}

// SuitSpread is that of a weapon that so many troopers fire together.
func SuitSpread(r *tool.Run, arm *book.SuitWeapon, troopers int) Spread {
	t := tool.Need[*book.Table](r, arm.Table)
	if troopers > len(t.Columns) {
		tool.Stop(tool.Forbid(t.ID, "%s has no column for %d troopers", t.Name, troopers))
	}
	return Spread{Table: t, Column: t.Columns[troopers-1], Times: arm.Times, Even: arm.Even}
}

// Crippled reports whether a 'Mech has lost a leg or its gyro.
func (s *Sheet) Crippled() bool { return s.legsLost() > 0 || s.gyroWrecked() }
