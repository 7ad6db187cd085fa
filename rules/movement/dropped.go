package movement

import (
	"loremaster/rules/book"
	"loremaster/rules/internal/design"
	"loremaster/rules/mtf"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// sheetsOf gives the Battle Value of a dropped file, and leads to its record sheets. The designer's own
// link holds only the figures of movement, so this is on show until the next question.
func sheetsOf(b *book.Book, text string) *view.Node {
	if text == "" || b.Lookup("rule", design.ValueRule) == nil {
		return nil
	}
	whole, err := designOf(b, text)
	if err != nil {
		return view.El("p.caption", "It has no record sheet: ", err.Error(), ".")
	}
	query := tool.Query(design.PackedParam, design.Pack(whole.Unit))
	worth := view.El("p", whole.WhyNoValue())
	if value := whole.BattleValue(b); value != nil {
		working := view.Href(tool.Address("battle-value", query), "Battle Value")
		worth = view.El("p", "As published, its ", working, " is ", value.BV, ".")
	}
	return view.Group(worth, view.Controls(
		view.Href(tool.Address("record-sheet", query), "Live record sheet").Class("button"),
		view.Href(tool.Address("print-sheets", query), "Record sheet to print").Class("button"),
	))
}

func designOf(b *book.Book, text string) (*design.Design, error) {
	file, err := mtf.Parse(text)
	if err != nil {
		return nil, err
	}
	unit, err := file.DesignedUnit(b)
	if err != nil {
		return nil, err
	}
	return design.Of(b, unit)
}
