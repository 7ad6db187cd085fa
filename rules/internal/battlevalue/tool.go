// Package battlevalue has the tool that shows how a 'Mech's Battle Value is worked out.
package battlevalue

import (
	"cmp"
	"fmt"
	"strconv"

	"loremaster/rules/book"
	"loremaster/rules/internal/design"
	"loremaster/rules/internal/mech"
	"loremaster/rules/internal/reading"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// Tool gives a Battle Value with its steps.
var Tool = &tool.Tool{
	Name:     "battle-value",
	Title:    "Battle Value",
	Summary:  "Works out a 'Mech's Battle Value step by step, and adjusts it for its warrior's skills.",
	Needs:    []string{design.ValueRule, design.SkillsTable, design.SpeedTable, design.StructureTable},
	Reads:    []book.Kind{"unit", "equipment", "rule", "table"},
	GivesWay: true,
	Params: func(*book.Book) []tool.Param {
		return []tool.Param{mech.Named, mech.Gunnery, mech.Piloting, mech.Dropped, mech.Carried}
	},
	Run: run,
}

// Check returns the faults of the procedure's records and of every design.
func Check(b *book.Book) []book.Fault {
	return reading.Check(b, Tool, design.CheckProcedure, design.CheckUnits)
}

// Result is the tool's result. The values are null if an item is unknown.
type Result struct {
	Name       string   `json:"name"`
	BV         *int     `json:"bv"`
	AdjustedBV *int     `json:"adjusted_bv"`
	Defensive  *float64 `json:"defensive"`
	Offensive  *float64 `json:"offensive"`
	Unknown    []string `json:"unknown,omitempty"`
}

func run(r *tool.Run) error {
	whole, err := mech.Asked(r)
	if err != nil {
		return err
	}
	design.ReadProcedure(r.Book)
	result := &Result{Name: whole.Unit.Name, Unknown: whole.Unvalued()}
	r.Result = result
	value := whole.BattleValue(r.Book)
	if value == nil {
		r.Show(func() *view.Node {
			return view.Group(view.Headline(result.Name, ": no Battle Value"), view.El("p", whole.WhyNoValue()))
		})
		return nil
	}
	gunnery, piloting := r.Int(mech.Gunnery.Name), r.Int(mech.Piloting.Name)
	result.BV = &value.BV
	result.AdjustedBV = new(design.ForSkills(r.Book, value.BV, gunnery, piloting))
	result.Defensive = new(toTwoPlaces(value.Defensive))
	result.Offensive = new(toTwoPlaces(value.Offensive))
	steps := value.Steps
	if factor := design.SkillFactor(r.Book, gunnery, piloting); factor != 1 {
		text := fmt.Sprintf("Gunnery %d, Piloting %d: × %g", gunnery, piloting, factor)
		steps = append(steps, design.Step{Text: text, Value: float64(*result.AdjustedBV), Page: design.SkillsTable, Total: true})
	}
	for _, step := range steps {
		r.Note(cmp.Or(step.Page, design.ValueRule), "%s (now %s)", step.Text, design.Figure(step.Value))
	}
	r.Show(func() *view.Node {
		return view.Group(
			view.Headline("Battle Value ", view.El("strong", *result.AdjustedBV)),
			view.El("p", view.Link(whole.Unit.OwnID(), result.Name), fmt.Sprintf(", with Gunnery %d and Piloting %d.", gunnery, piloting)),
			Working(steps),
		)
	})
	return nil
}

func toTwoPlaces(value float64) float64 {
	rounded, _ := strconv.ParseFloat(design.Figure(value), 64) // Figure writes a number
	return rounded
}

// Working is a table of the steps, with the rating after each.
func Working(steps []design.Step) *view.Node {
	var rows []*view.Node
	for _, step := range steps {
		text, figure := view.Link(step.Page, step.Text), view.Group(design.Figure(step.Value))
		if step.Total {
			text, figure = view.El("strong", text), view.El("strong", figure)
		}
		rows = append(rows, view.Row(view.El("td.wraps", text), view.El("td.number", figure)))
	}
	return view.El("div.battle-value-working", view.Table([]string{"Step", "So far"}, rows...))
}
