package battletech

import (
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/tool"
)

// firstRelease tells the tools how the first release's links counted the bundled records.
// Take a record off the list when a change to it alters the answers that those links gave.
var firstRelease = &tool.EarlierLinks{
	Revs: map[string]uint32{
		"movement-heat":  1599301412,
		"to-hit-heat":    502031257,
		"to-hit-target":  1560591854,
		"to-hit-terrain": 152378391,
		heavyMachineGun:  3458885269,

		"adder-command": 1152903704, "adder-kappa-417th": 3096002639,
		"falcon-mu-5th-regulars": 2413219318, "mandrill-sainze-14th": 3123441757,

		"fact-experience": 0, "fact-physical": 0, "fact-target-piloting": 0, "fact-unit-piloting": 0, "hit-location-punch": 0,
		"legs-and-piloting": 0, "line-of-sight": 0, "to-hit-infantry": 0, "to-hit-physical": 0,
	},
	Corrected: corrected,
	Unsure: []tool.Counted{
		{Kind: "fact", ID: "fact-force"},
		{Kind: "fact", ID: "fact-honor"},
		{Kind: "fact", ID: "fact-kind"},
		{Kind: "fact", ID: "fact-unit-type"},
	},
}

const heavyMachineGun = "heavy-machine-gun"

// corrected reports whether an answer is among the few that a later correction changes.
func corrected(name string, r *tool.Run) bool {
	newRules := applied(r, "to-hit-physical", "line-of-sight", "hit-location-punch", "legs-and-piloting")
	return newRules > 0 || changedForInfantry(name, r) || changedInReach(name, r) || changedInMuster(name, r)
}

// applied counts the steps that apply any of these rules.
func applied(r *tool.Run, rules ...string) (count int) {
	for _, step := range r.Steps() {
		if step.Applied && slices.Contains(rules, step.Rule) {
			count++
		}
	}
	return count
}

// changedForInfantry is false if all that the rule for infantry does is to waive a move that was not made.
func changedForInfantry(name string, r *tool.Run) bool {
	steps := applied(r, "to-hit-infantry")
	summed := slices.ContainsFunc(r.Steps(), func(step tool.Step) bool { return step.Kind == tool.ModifierStep })
	still := !r.Has("move") || r.Text("move") == "still"
	harmless := steps == 1 && summed && still && name != "battle"
	// An attack that cannot be made, such as by infantry that ran, once had a number.
	forbidden := slices.ContainsFunc(r.Steps(), func(step tool.Step) bool {
		return step.Rule == "to-hit-modifiers" && step.Kind == tool.NoteStep
	})
	return forbidden || steps > 0 && !harmless
}

// changedInReach is for the heavy machine gun, which lost its last hex. The attack tool lists every range.
func changedInReach(name string, r *tool.Run) bool {
	if r.Text("weapon") != heavyMachineGun && r.Text("versus") != heavyMachineGun {
		return false
	}
	gun := book.Peek[*book.Equipment](r.Book, heavyMachineGun)
	return name == "attack" || gun != nil && r.Int("range") == gun.Long
}

// changedInMuster is for the formations that gained a line or an experience level, which only the rolling of a force reads.
func changedInMuster(name string, r *tool.Run) bool {
	if !slices.Contains([]string{"force", "game", "star-odds", "rat"}, name) {
		return false
	}
	for read := range r.Book.WasRead() {
		if slices.Contains(givenTraits, read.ID) {
			return true
		}
	}
	return false
}

var givenTraits = []string{"adder-command", "adder-kappa-417th", "falcon-mu-5th-regulars", "mandrill-sainze-14th"}

// knowingFirstRelease gives each tool firstRelease.
func knowingFirstRelease(tools ...*tool.Tool) []*tool.Tool {
	for _, each := range tools {
		each.Earlier = firstRelease
	}
	return tools
}
