// Package mech finds the 'Mech that a question is about, for every tool that needs its whole design.
// It is one of the site's, or comes from a unit file, whose figures the link then carries.
package mech

import (
	"strconv"

	"loremaster/rules/book"
	"loremaster/rules/internal/design"
	"loremaster/rules/mtf"
	"loremaster/rules/tool"
)

// The parameters that give a 'Mech. A tool declares all three.
var (
	Named = tool.Param{
		Name: "mech", Label: "'Mech", Type: tool.Record, Of: "unit", Changeable: true, Owns: []string{Carried.Name},
		Parse: Parse, Suggest: Names, Unset: "Mad Cat Prime…",
		Help: "A 'Mech of this site, by its name or id.",
	}
	Dropped = tool.Param{
		Name: "file", Label: "Or drop a MegaMek file (.mtf)", Type: tool.File, Transient: true,
		Help: "The text of a unit file. It stays on your device, and the link carries its figures.",
	}
	Carried = tool.Param{
		Name: design.PackedParam, Label: "Design", Hidden: true,
		Help: "The figures of a 'Mech that came from a file.",
	}
)

// The skills of its warrior.
var (
	Gunnery = tool.Param{
		Name: "gunnery", Label: "Gunnery", Type: tool.Number, Max: WorstSkill, Default: strconv.Itoa(design.UsualGunnery),
		Help: "The warrior's Gunnery skill.",
	}
	Piloting = tool.Param{
		Name: "piloting", Label: "Piloting", Type: tool.Number, Max: WorstSkill, Default: strconv.Itoa(design.UsualPiloting),
		Help: "The warrior's Piloting skill.",
	}
)

// WorstSkill is the highest number that a skill may have.
const WorstSkill = 8

// Asked returns the design of the question's 'Mech, and counts it as read.
func Asked(r *tool.Run) (*design.Design, error) {
	if r.Has(Dropped.Name) {
		if err := takeFile(r); err != nil {
			return nil, err
		}
	}
	unit, param, err := askedUnit(r)
	if err != nil {
		return nil, err
	}
	whole, err := design.Of(r.Book, unit)
	if err != nil {
		return nil, tool.Invalid(param, "%s", err)
	}
	if whole.Unarmored {
		return nil, tool.Invalid(param, "this site has no armor or structure for the %s", unit.Name)
	}
	whole.Read(r.Book)
	return whole, nil
}

// Optional is Named for a tool that can do without. It suggests no names, so the page fetches the units only once one is typed.
func Optional(help string) tool.Param {
	return tool.Param{Name: Named.Name, Label: Named.Label, Of: Named.Of, Parse: Parse, Unset: "Any", Help: help}
}

// Design is that of the Named 'Mech, which need have no armor. Only the unit's own record counts as read.
func Design(r *tool.Run) *design.Design {
	whole, err := design.Of(r.Book, tool.Need[*book.Unit](r, r.Text(Named.Name)))
	if err != nil {
		tool.Stop(tool.Invalid(Named.Name, "%s", err))
	}
	return whole
}

// askedUnit returns the question's unit, and the parameter that gave it.
func askedUnit(r *tool.Run) (unit *book.Unit, param string, err error) {
	if r.Has(Named.Name) || !r.Has(Carried.Name) {
		if err := r.Require(Named.Name); err != nil {
			return nil, "", err
		}
		r.Set(Carried.Name, "")
		return tool.Need[*book.Unit](r, r.Text(Named.Name)), Named.Name, nil
	}
	unit, err = design.Unpack(r.Text(Carried.Name))
	if err != nil {
		return nil, "", tool.Invalid(Carried.Name, "%s", err)
	}
	return unit, Carried.Name, nil
}

// takeFile puts a unit file's figures in the link, in place of the file and of any other 'Mech.
func takeFile(r *tool.Run) error {
	file, err := mtf.Parse(r.Text(Dropped.Name))
	r.Set(Dropped.Name, "")
	if err != nil {
		return tool.Invalid(Dropped.Name, "%s", err)
	}
	unit, err := file.DesignedUnit(r.Book)
	if err != nil {
		return tool.Invalid(Dropped.Name, "%s", err)
	}
	r.Set(Named.Name, "")
	r.Set("rev", "")
	r.Set(Carried.Name, design.Pack(unit))
	return nil
}

// Arg is the parameter that gives this unit in a link to another tool.
func Arg(unit *book.Unit) tool.Arg {
	if unit.ID == "" {
		return tool.Arg{Name: Carried.Name, Value: design.Pack(unit)}
	}
	return tool.Arg{Name: Named.Name, Value: unit.LinkID()}
}
