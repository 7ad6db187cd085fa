package livesheet

import (
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/internal/design"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// This file serves a tracker that holds many sheets, such as a whole game.

// HostParams returns a sheet's own parameters, and those among the sums' that describe one attack and that the
// tracker does not settle itself. They only choose what is on show, since an event records the number that they gave.
func HostParams(b *book.Book, sums []tool.Param, settled ...string) []tool.Param {
	params := slices.DeleteFunc(slices.Clone(sums), func(param tool.Param) bool {
		return !IsAboutAttack(b, param.Name) || slices.Contains(SheetFacts, param.Name) || slices.Contains(settled, param.Name)
	})
	params = append(params, Params()...)
	for i := range params {
		params[i].Hidden = true
		params[i].ViewOnly = params[i].Name != ownDiceParam
	}
	return params
}

// Forget is the query that drops all that is given of one attack, as name, value, name, value.
func Forget(r *tool.Run) (blanks []string) {
	for _, param := range r.Params() {
		if name := param.Name; r.Has(name) && DescribesAttack(r.Book, name) {
			blanks = append(blanks, name, "")
		}
	}
	return blanks
}

// DescribesAttack reports whether a parameter holds only for one 'Mech against one target.
func DescribesAttack(b *book.Book, name string) bool {
	own := []string{placeParam, rearParam, volleyParam, declaredParam, recordsheet.SideParam.Name}
	return slices.Contains(own, name) || IsAboutAttack(b, name)
}

// These are the parameter and the value that put a sheet's weapons on show, or its damage.
var (
	OnWeapons = []string{panelParam, firePanel}
	OnDamage  = []string{panelParam, ""}
)

// ShowsBlows reports whether a sheet's physical attacks are on show.
func ShowsBlows(r *tool.Run) bool { return r.Text(panelParam) == physicalPanel }

// Blank returns an undamaged sheet of the unit with this id, in some turn. It is nil if the site has no design for it.
func Blank(r *tool.Run, id string, gunnery, piloting, turn int) *recordsheet.Sheet {
	whole := designOf(r.Book, id)
	if whole == nil {
		return nil
	}
	sheet := recordsheet.New(whole, recordsheet.Load(r), gunnery, piloting)
	sheet.Turn = turn
	return sheet
}

func designOf(b *book.Book, id string) *design.Design {
	unit := book.Peek[*book.Unit](b, id)
	if unit == nil || b.Lookup("rule", recordsheet.DamageRule) == nil {
		return nil
	}
	return book.Index(b, "design for a sheet of "+id, func() *design.Design {
		whole, err := design.Of(b, unit)
		if err != nil || whole.Unarmored {
			return nil
		}
		return whole
	})
}

// UsesOwnDice reports whether the players make every roll themselves.
func UsesOwnDice(r *tool.Run) bool { return r.Flag(ownDiceParam) }

// CoverFields are the controls that say how a target stands, for an attacker that is not a 'Mech.
func CoverFields(r *tool.Run) []*view.Node {
	return (&Unit{Run: r}).fields(
		recordsheet.SideParam.Name, "target.cover", "target.state", "woods.light", "woods.heavy", effect.OwnParam.Name)
}
