package force

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/names"
	"loremaster/rules/view"
)

// MUL writes forces as a MegaMek unit list. What it cannot carry over is left as a comment, which MegaMekNote repeats.
func MUL(forces ...*Force) string {
	var out strings.Builder
	// MegaMek warns of a list with no version, and may refuse one newer than itself.
	out.WriteString(`<?xml version="1.0" encoding="UTF-8"?>` + "\n" + `<unit version="0.48.0">` + "\n")
	for _, f := range forces {
		for s, star := range f.Stars {
			for u, unit := range star.Units {
				rank := cmp.Or(f.title(unit.Rank), f.warriorTitle())
				writeEntity(&out, unit, fmt.Sprintf("%s %d-%d, %s", rank, s+1, u+1, f.Name))
			}
			for p := range star.Elementals {
				point := &Unit{megaMek: megaMekPoint, Gunnery: f.point.Gunnery, Piloting: f.point.Piloting}
				writeEntity(&out, point, fmt.Sprintf("Point %d-%d, %s", s+1, p+1, f.Name))
			}
		}
	}
	return out.String() + "</unit>\n"
}

// MegaMekNote says what the MegaMek file of these forces assumes or lacks. It is nil if there is nothing to say.
func MegaMekNote(forces ...*Force) *view.Node {
	var sentences []string
	say := func(sentence string) {
		if !slices.Contains(sentences, sentence) {
			sentences = append(sentences, sentence)
		}
	}
	for _, f := range forces {
		if f.Points() > 0 {
			say("In the MegaMek file each Point is " + megaMekPoint.String() + ".")
		}
		for _, unit := range f.Mechs() {
			if unit.Criticals > 0 {
				say("The MegaMek file lacks the starting critical hits: add them by hand.")
			}
			if unit.record == nil {
				say("This site has no " + unit.Name + ", so MegaMek may not know it by that name.")
			}
		}
	}
	if sentences == nil {
		return nil
	}
	return view.PageOnly(view.El("p.small.muted.no-print", strings.Join(sentences, " ")))
}

func writeEntity(out *strings.Builder, unit *Unit, pilot string) {
	chassis := cmp.Or(unit.megaMek.chassis, unit.Name)
	fmt.Fprintf(out, "  <entity chassis=\"%s\" model=\"%s\">\n", view.Escape(chassis), view.Escape(unit.megaMek.model))
	fmt.Fprintf(out, "    <pilot name=\"%s\" gunnery=\"%d\" piloting=\"%d\"/>\n", view.Escape(pilot), unit.Gunnery, unit.Piloting)
	if unit.Criticals > 0 {
		fmt.Fprintf(out, "    <!-- Add by hand: %s. -->\n", names.Count(unit.Criticals, "critical hit"))
	}
	out.WriteString("  </entity>\n")
}

// CSV writes forces for a spreadsheet, with a row for each 'Mech and each Point of Elementals.
func CSV(forces ...*Force) string {
	rows := [][]string{
		{"force", groupHeading(forces), "unit", "weight", "tons", "gunnery", "piloting", "rank", "critical_hits", "table", "bv"},
	}
	for _, f := range forces {
		for s, star := range f.Stars {
			number := strconv.Itoa(s + 1)
			for _, u := range star.Units {
				rows = append(rows, []string{
					f.Name, number, u.Name, u.Weight, strconv.Itoa(u.Tons), strconv.Itoa(u.Gunnery), strconv.Itoa(u.Piloting),
					f.title(u.Rank), strconv.Itoa(u.Criticals), u.Table, cell(u.BV),
				})
			}
			for range star.Elementals {
				rows = append(rows, []string{f.Name, number, PointName, elemental, "", "", "", "", "", "", cell(f.point.BV)})
			}
		}
	}
	return view.CSV(rows)
}

func cell(value *int) string {
	if value == nil {
		return ""
	}
	return strconv.Itoa(*value)
}

// groupHeading is what the forces call their groups, or "group" if they differ.
func groupHeading(forces []*Force) string {
	heading := "star"
	for i, f := range forces {
		own := "star"
		if f.organised != nil {
			own = f.organised.Group().ID()
		}
		if i > 0 && own != heading {
			return "group"
		}
		heading = own
	}
	return heading
}
