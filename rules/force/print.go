package force

import (
	"cmp"
	"strconv"

	designs "loremaster/rules/internal/design"
	"loremaster/rules/internal/printlist"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// Printable lists a record sheet for each unit that the site has, Points too. Each label starts with the prefix.
func (m *Muster) Printable(prefix string) (sheets []printlist.Entry) {
	places := map[*Star]int{}
	for _, member := range m.Members() {
		places[member.Star]++
		sheet := printlist.Entry{
			Unit: designs.StandardSuit, Gunnery: member.Gunnery, Piloting: member.Piloting, Force: m.Force.Force,
			Label: prefix + cmp.Or(member.Star.Title, member.Star.heading()) + ", " + strconv.Itoa(places[member.Star]),
		}
		if member.Mech != nil {
			sheet.Unit = member.Mech.ID
		}
		if sheet.Unit != "" {
			sheets = append(sheets, sheet)
		}
	}
	return sheets
}

// PrintAll is the button that leads to these sheets.
func PrintAll(r *tool.Run, sheets []printlist.Entry) *view.Node {
	return printlist.Button("Print all record sheets", sheets, r.Flag("realistic-movement"))
}
