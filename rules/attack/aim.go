package attack

import (
	"errors"
	"slices"

	"loremaster/rules/battle"
	"loremaster/rules/book"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// Both tools that fire take the parameters of the to-hit sum.

var reads = []book.Kind{"equipment", "rule", "table", "formation", "fact", "subject", "ruling"}

// notFired are the kinds of attack that these tools cannot resolve.
var notFired = []string{"physical", "anti-mech", "off-board-artillery", "air-to-ground", "high-dive", "return-fire"}

// aimParams are those of the to-hit sum, with all but the commonest folded away.
// unoffered lists, by parameter, the choices that the form leaves out.
func aimParams(b *book.Book, unoffered map[string][]string) []tool.Param {
	params := slices.Clone(battle.ToHitParams(b))
	for i := range params {
		param := &params[i]
		param.Rare = !slices.Contains([]string{"gunnery", "range", "move", "target.hexes"}, param.Name)
		switch param.Name {
		case "attack":
			// The side struck and the range say what these two would.
			withhold(param, append([]string{"from-rear", "minimum-range"}, notFired...))
		case "attack.physical", "attack.target-piloting":
			param.Hidden = true
		default:
			withhold(param, unoffered[param.Name])
		}
	}
	return append(params, recordsheet.SideParam)
}

// withhold takes choices out of a parameter's control. A link may still give them, and is told why they do not work.
func withhold(param *tool.Param, values []string) {
	if len(values) == 0 {
		return
	}
	whole := *param
	param.Parse = whole.Read
	param.Choices = slices.DeleteFunc(slices.Clone(param.Choices), func(choice view.Choice) bool {
		return slices.Contains(values, choice.Value)
	})
}

// unresolved says why these tools cannot resolve an attack that has been aimed, or is nil.
func unresolved(r *tool.Run, aimed battle.Roll) error {
	isNotFired := func(kind string) bool { return slices.Contains(notFired, kind) }
	if r.Has("attack.physical") || slices.ContainsFunc(r.List("attack"), isNotFired) {
		return tool.Invalid("attack", "this tool resolves only weapon fire on the ground; use the to-hit tool for this attack")
	}
	return aimed.Refusal()
}

// refusalText is a refusal's message, without the name of its parameter.
func refusalText(err error) string {
	if refusal, ok := errors.AsType[*tool.Refusal](err); ok {
		return refusal.Message
	}
	return err.Error()
}
