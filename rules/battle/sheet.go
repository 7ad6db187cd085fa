package battle

import (
	"errors"
	"maps"
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/names"
	"loremaster/rules/tool"
)

// Aimer gives a record sheet the to-hit sum under some facts. place is 0 if its 'Mech is on the first side, and 1 on the second.
func Aimer(r *tool.Run, facts effect.Facts, place int) recordsheet.Aimer {
	return func(attack recordsheet.Attack) recordsheet.Aim {
		all := maps.Clone(facts)
		maps.Copy(all, attack.Facts)
		who := attacker{
			place: place, gunnery: attack.Gunnery, piloting: attack.Piloting, weapon: attack.Weapon,
			base: givenBase(r), own: r.Text(effect.OwnParam.Name),
		}
		aimed := who.describe(r, all)
		roll := aimed.roll()
		aim := recordsheet.Aim{
			Target: roll.Target, Why: roll.Why, Steps: roll.steps, Open: roll.open, Cautions: roll.cautions, Asked: aimed.side.Asked,
		}
		if refusal, refused := errors.AsType[*tool.Refusal](roll.refusal); refused {
			aim.Why = names.Capital(refusal.Message)
		}
		return aim
	}
}

// SheetParams returns the warrior's skills, and the parameters of the to-hit and Piloting sums that a record sheet makes.
func SheetParams(b *book.Book) []tool.Param {
	return slices.Concat(
		[]tool.Param{gunneryParam, pilotingParam},
		Params(b, shotFacts, "to-hit", "piloting"),
		effect.Params(b, "realistic-movement"),
		[]tool.Param{baseParam, effect.OwnParam},
	)
}

// With returns the roll with more modifiers, such as those of a 'Mech's equipment. It adds no steps to a run.
func (roll *Roll) With(modifiers []tool.Step) Roll {
	changed := *roll
	if roll.Target != nil {
		changed.Target = new(*roll.Target + recordsheet.Total(modifiers))
		changed.Chance = twoDice.AtLeast(*changed.Target)
	}
	return changed
}
