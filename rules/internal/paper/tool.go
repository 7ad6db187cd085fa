// Package paper lays record sheets out for printing: a 'Mech to a side of A4 or Letter, and a Point to half of one.
package paper

import (
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/internal/design"
	"loremaster/rules/internal/mech"
	"loremaster/rules/internal/printlist"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

const (
	forceParam = "force"
	liveTool   = "record-sheet"
)

// Tool gives the sheets of one unit or of a list.
var Tool = &tool.Tool{
	Name:     printlist.Tool,
	Title:    "Record sheets to print",
	Summary:  "Lays out a record sheet for each 'Mech or Point, with its formation's rules and a code to its live sheet.",
	More:     "several units at once",
	Needs:    []string{recordsheet.DamageRule, design.StructureTable},
	Reads:    []book.Kind{"unit", "equipment", "rule", "table", "fact", "formation", "subject"},
	Prints:   printlist.UnitsParam,
	GivesWay: true,
	Params:   params,
	Run:      run,
}

func params(b *book.Book) []tool.Param {
	list := tool.Param{
		Name: printlist.UnitsParam, Label: "Units", Type: tool.Lines, Rare: true,
		Help: "'Mechs and suits by name, one to a line. Skills may follow a name, as in Timber Wolf Prime:3:4.",
	}
	all := slices.Concat(
		[]tool.Param{mech.Named, mech.Gunnery, mech.Piloting},
		effect.Params(b, forceParam),
		tool.Options(b, printlist.RealisticParam),
		[]tool.Param{mech.Dropped, mech.Carried, list, effect.OffParam},
	)
	for i := range all {
		all[i].Rare = all[i].Name == list.Name
	}
	return all
}

// Result is the tool's result.
type Result struct {
	Sheets []Printed `json:"sheets"`
}

// Printed says what is on one sheet.
type Printed struct {
	Name     string `json:"name"`
	Label    string `json:"label,omitempty"`
	Gunnery  int    `json:"gunnery"`
	Piloting int    `json:"piloting"`
	// BV is adjusted for the skills, and null if the site cannot give it.
	BV *int `json:"bv"`
	// Rules lists the ids of the formation's rules that bear on the unit.
	Rules []string `json:"rules"`
	// Live is the link of its QR code.
	Live string `json:"live"`
}

// A leaf is one unit's sheet. It has a design or a suit, and not both.
type leaf struct {
	printlist.Entry
	r      *tool.Run
	design *design.Design
	suit   *book.Equipment
}

func run(r *tool.Run) error {
	usual := printlist.Entry{Gunnery: r.Int(mech.Gunnery.Name), Piloting: r.Int(mech.Piloting.Name), Force: r.Text(forceParam)}
	leaves, err := listed(r, usual)
	if err != nil {
		return err
	}
	if len(leaves) == 0 || slices.ContainsFunc([]string{mech.Named.Name, mech.Dropped.Name, mech.Carried.Name}, r.Has) {
		whole, err := mech.Asked(r)
		if err != nil {
			return err
		}
		leaves = append(leaves, &leaf{Entry: usual, r: r, design: whole})
	}
	if r.Has(printlist.UnitsParam) {
		r.Folded = "Change the units or the movement"
	}
	design.ReadProcedure(r.Book)
	result := &Result{}
	sheets := view.El("div.papers")
	for _, each := range leaves {
		printed, sheet := each.layOut()
		result.Sheets = append(result.Sheets, printed)
		sheets.Add(sheet)
	}
	r.Result = result
	r.Show(func() *view.Node {
		headline := view.Headline(names.Count(len(leaves), "record sheet")).Class("no-print")
		return view.Group(headline, view.Controls(view.Print("Print").Class("primary")), sheets)
	})
	return nil
}

// listed returns the sheets of the list. A unit that the site has no design for is left out, with a notice.
func listed(r *tool.Run, usual printlist.Entry) (leaves []*leaf, err error) {
	entries, err := printlist.Read(r.Text(printlist.UnitsParam), usual)
	if err != nil {
		return nil, tool.Invalid(printlist.UnitsParam, "%s", err)
	}
	var lacking error
	for _, entry := range entries {
		each, err := leafOf(r, entry)
		if err != nil {
			return nil, tool.Invalid(printlist.UnitsParam, "%s", err)
		}
		if each.suit == nil && each.design == nil {
			lacking = tool.Invalid(printlist.UnitsParam, "this site has no armor or weapons for the %s", each.Unit)
			r.Notice("The %s has no sheet, since this site lacks its armor or weapons.", each.Unit)
			continue
		}
		leaves = append(leaves, each)
	}
	if len(leaves) == 0 {
		return nil, lacking
	}
	return leaves, nil
}

// layOut returns the sheet, and what is on it.
func (l *leaf) layOut() (Printed, *view.Node) {
	printed := Printed{Label: l.Label, Gunnery: l.Gunnery, Piloting: l.Piloting, Rules: []string{}}
	printed.Live = l.r.Root() + l.liveAddress()
	rules := l.formationRules()
	for _, rule := range rules {
		printed.Rules = append(printed.Rules, rule.OwnID())
	}
	if l.suit != nil {
		printed.Name = l.suit.Name
		printed.BV = design.PointValueOf(l.r.Book, l.suit, l.Gunnery, l.Piloting)
		return printed, l.pointSheet(printed, rules)
	}
	printed.Name = l.design.Unit.Name
	printed.BV = design.ValueOf(l.r.Book, l.design.Unit, l.Gunnery, l.Piloting)
	return printed, l.mechSheet(printed, rules)
}
