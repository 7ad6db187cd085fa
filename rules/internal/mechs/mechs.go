// Package mechs finds the 'Mech that a player means, and gives its record sheet, for every tool that plays one.
package mechs

import (
	"fmt"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/internal/design"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/movement"
	"loremaster/rules/tool"
)

// Param names a 'Mech.
var Param = tool.Param{
	Name: "mech", Label: "'Mech", Of: "unit", Parse: Parse, Suggest: Names, Changeable: true, Unset: "Mad Cat Prime…",
	Help: "A 'Mech, by its id or any of its names.",
}

// Parse returns the id of the 'Mech that a name means. A chassis alone means its Prime or its standard model.
func Parse(b *book.Book, text string) (string, error) {
	unit, note, err := movement.Find(b, text)
	switch {
	case err != nil:
		return "", err
	case note != "" && !isFirstModel(unit):
		return "", severalModels(b, text, unit)
	case !design.Given(unit):
		return "", fmt.Errorf("this site has no armor or weapons for the %s", unit.Name)
	}
	return unit.LinkID(), nil
}

func isFirstModel(unit *book.Unit) bool {
	model := strings.ToLower(unit.Model)
	return model == "" || model == "prime" || model == "standard"
}

func severalModels(b *book.Book, text string, one *book.Unit) error {
	const mostListed = 12
	var listed []string
	for _, unit := range movement.Models(b, one.Chassis) {
		listed = append(listed, unit.Name)
	}
	return fmt.Errorf("%s fits several 'Mechs, such as %s", tool.Quote(text), strings.Join(listed[:min(len(listed), mostListed)], ", "))
}

// Names lists the 'Mechs that have a design.
func Names(b *book.Book) (all []string) {
	for _, unit := range book.All[*book.Unit](b) {
		if design.Given(unit) {
			all = append(all, unit.Name)
		}
	}
	return all
}

// Design is that of the run's 'Mech. Only the unit's own record counts as read.
func Design(r *tool.Run) *design.Design {
	made, err := design.Of(r.Book, tool.Need[*book.Unit](r, r.Text(Param.Name)))
	if err != nil {
		tool.Stop(tool.Reject(Param.Name, err))
	}
	return made
}

// Sheet is the undamaged sheet of the run's 'Mech, with the skills that the run gives.
func Sheet(r *tool.Run) *recordsheet.Sheet {
	return recordsheet.New(Design(r), recordsheet.Load(r), r.Int("gunnery"), r.Int("piloting"))
}
