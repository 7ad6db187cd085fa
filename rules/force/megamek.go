package force

import (
	"cmp"
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/names"
)

// megaMekName is a design's chassis and model as MegaMek spells them.
type megaMekName struct{ chassis, model string }

// megaMekPoint is a Point of standard Elementals.
var megaMekPoint = megaMekName{chassis: "Elemental Battle Armor", model: "[Laser](Sqd5)"}

func (n megaMekName) String() string { return strings.TrimSpace(n.chassis + " " + n.model) }

// inMegaMek names a design for MegaMek. One that the site lacks is split into its
// chassis and model, and takes MegaMek's spelling of any chassis that the site has.
func (d design) inMegaMek(b *book.Book) megaMekName {
	if d.record != nil {
		return megaMekName{
			chassis: cmp.Or(d.record.MegaMekChassis, d.record.Chassis),
			model:   cmp.Or(d.record.MegaMekModel, d.record.Model),
		}
	}
	known := megaMekChassis(b)
	name := splitName(d.name, known)
	name.chassis = cmp.Or(known[names.Fold(name.chassis)], name.chassis)
	return name
}

// megaMekChassis gives MegaMek's spelling for each folded name of a chassis.
func megaMekChassis(b *book.Book) map[string]string {
	return book.Index(b, "chassis in MegaMek", func() map[string]string {
		spellings := map[string]string{}
		units := book.All[*book.Unit](b)
		for _, unit := range units {
			spelling := cmp.Or(unit.MegaMekChassis, unit.Chassis)
			spellings[names.Fold(unit.InnerSphereName)] = spelling
			spellings[names.Fold(spelling)] = spelling
		}
		// A design's own name wins: the Viper is a chassis, and also what the Inner Sphere calls the Black Python.
		for _, unit := range slices.Backward(units) {
			spellings[names.Fold(unit.Chassis)] = cmp.Or(unit.MegaMekChassis, unit.Chassis)
		}
		delete(spellings, "")
		return spellings
	})
}

// chassisMarks are the endings that make another chassis, as in Mad Cat III.
var chassisMarks = []string{"II", "III", "IV", "IIC"}

// splitName finds the model in a name such as "Timber Wolf E", "Atlas AS7-D" or "AS7-D Atlas".
func splitName(name string, known map[string]string) megaMekName {
	words := strings.Fields(name)
	if len(words) < 2 || known[names.Fold(name)] != "" {
		return megaMekName{chassis: name}
	}
	first, afterFirst := words[0], strings.Join(words[1:], " ")
	last, beforeLast := words[len(words)-1], strings.Join(words[:len(words)-1], " ")
	switch {
	case strings.EqualFold(last, "Prime"):
		return megaMekName{chassis: beforeLast, model: "Prime"}
	case isModelCode(last):
		return megaMekName{chassis: beforeLast, model: strings.ToUpper(last)}
	case isModelCode(first) && strings.Contains(first, "-"):
		return megaMekName{chassis: afterFirst, model: strings.ToUpper(first)}
	case known[names.Fold(beforeLast)] != "" && !slices.Contains(chassisMarks, strings.ToUpper(last)):
		return megaMekName{chassis: beforeLast, model: last}
	}
	return megaMekName{chassis: name}
}

// isModelCode reports whether a word is one letter, or a code with a digit in it such as AS7-D.
func isModelCode(word string) bool {
	const digits = "0123456789"
	plain := strings.Trim(strings.ToLower(word), "abcdefghijklmnopqrstuvwxyz-"+digits) == ""
	return plain && (len(word) == 1 || strings.ContainsAny(word, digits))
}
