package attack

import (
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/internal/livesheet"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// runPointSheet keeps a Point's sheet, which is the battle armor tool under a save.
func runPointSheet(r *tool.Run, suit *book.Equipment) error {
	err := trackPoint(r, suit, func() *view.Node {
		moves := tool.Choices(recordsheet.Still, recordsheet.Walk, recordsheet.Jump)
		isChosen := func(move string) bool { return move == r.Text("move") }
		return view.Controls(
			view.Chips("Its movement", "radio", "move", isChosen, moves),
			livesheet.RangeStepper(r, 0, reachOf(r.Book, suit)),
			livesheet.TargetMovement(r),
		).Class("point-aim")
	})
	if err != nil {
		return err
	}
	result, _ := r.Result.(PointResult)
	r.Result = pointSheet{PointResult: result, Title: labelled(r, "Point: "+suit.Name), Destroyed: result.Active == 0}
	notInForm := slices.Concat(livesheet.SheetFacts, []string{"piloting", "base", "range", "target.hexes"})
	isAsked := r.Asks
	foldSetUp(r, func(name string) bool { return !slices.Contains(notInForm, name) && (isAsked(name) || r.Has(name)) })
	return nil
}

// pointSheet is the record-sheet tool's result for a Point.
type pointSheet struct {
	PointResult
	Title     string `json:"title"`
	Destroyed bool   `json:"destroyed"`
}

// reachOf is the longest range of a suit's weapons.
func reachOf(b *book.Book, suit *book.Equipment) (hexes int) {
	for _, arm := range suit.Arms {
		if weapon := book.Peek[*book.Equipment](b, arm.Weapon); weapon != nil {
			hexes = max(hexes, weapon.Long)
		}
	}
	return hexes
}
