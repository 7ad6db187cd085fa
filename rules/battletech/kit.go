// Package battletech gathers the half of BattleTech that runs in the browser. Each of its
// procedures has a package of its own beside this one.
package battletech

import (
	"fmt"

	"loremaster/rules/attack"
	"loremaster/rules/battle"
	"loremaster/rules/book"
	"loremaster/rules/force"
	"loremaster/rules/game"
	"loremaster/rules/internal/battlevalue"
	"loremaster/rules/internal/design"
	"loremaster/rules/internal/organisation"
	"loremaster/rules/internal/paper"
	"loremaster/rules/movement"
	"loremaster/rules/scenario"
	"loremaster/rules/solo"
	"loremaster/rules/tool"
)

// Kit lists the game's kinds, tools and checks.
var Kit = &tool.Kit{
	Package: "loremaster/rules/battletech",
	// Units come last, because a search across kinds fetches them in order and there may be thousands.
	Kinds: []*book.Description{equipmentKind(), book.CatalogKind, organisation.Kind, unitKind()},
	Tools: knowingFirstRelease(
		game.Tool,
		force.Tool,
		scenario.Tool,
		scenario.BidTool,
		scenario.VictoryTool,
		battle.Tracker,
		attack.SheetTool,
		battle.InitiativeTool,
		battle.ToHitTool,
		battle.PilotingTool,
		battle.OffMapTool,
		battle.HonorTool,
		battle.MatchupTool,
		movement.Tool,
		movement.WeakLegsTool,
		attack.WeaponTool,
		attack.SuitTool,
		attack.HeatTool,
		battlevalue.Tool,
		paper.Tool,
		force.OddsTool,
		force.RATTool,
		force.CommandTool,
		solo.Tool,
		solo.ScanTool,
	),
	Checks: []func(*book.Book) []book.Fault{
		attack.Check, battle.Check, battlevalue.Check, force.Check, game.Check, movement.Check, scenario.Check, solo.Check,
		design.CheckLoadouts,
	},
}

// equipmentKind describes equipment as the engine does, but gives a weapon's heat and its whole salvo.
func equipmentKind() *book.Description {
	kind := *book.EquipmentKind
	kind.Lines = func(_ *book.Book, record book.Record) []string {
		item := record.(*book.Equipment)
		if item.Long == 0 {
			return nil
		}
		return []string{fmt.Sprintf("Damage %d, heat %d, range %s.", item.Damage*max(item.Missiles, 1), item.Heat, ranges(item))}
	}
	kind.Figures = equipmentFigures
	kind.Search = func(b *book.Book, record book.Record) book.Finding {
		finding := book.EquipmentKind.Search(b, record)
		if item := record.(*book.Equipment); item.Long > 0 {
			finding.Details = []string{fmt.Sprintf("Heat %d, damage %d, range %s", item.Heat, item.Damage, ranges(item))}
		}
		return finding
	}
	return &kind
}

func ranges(weapon *book.Equipment) string {
	return fmt.Sprintf("%d/%d/%d", weapon.Short, weapon.Medium, weapon.Long)
}
