package recordsheet

import (
	"fmt"
	"strings"

	"loremaster/rules/internal/design"
	"loremaster/rules/names"
)

// Tell puts in words an event that has just been applied, and gives its rule. Some events need no words.
func (s *Sheet) Tell(e Event) (rule, text string) {
	switch e.Kind {
	case Armor, Rear, Structure:
		return DamageRule, s.tellPoints(e)
	case Spilled:
		if e.Detail == Vented {
			return ExplosionRule, fmt.Sprintf("CASE vents the other %d damage", e.Amount)
		}
		return DamageRule, fmt.Sprintf("The other %d damage has nowhere to go", e.Amount)
	case SlotHit:
		item := s.slot(Place{At: e.At, Slot: e.Item}).Item
		return CriticalRule, fmt.Sprintf("%s, slot %d: %s %s", s.title(e.At), e.Item, item.Label, either(e, "hit", "mended"))
	case Exploded:
		return ExplosionRule, fmt.Sprintf("The %s explodes for %d damage", s.item(e.Item).Label, e.Amount)
	case Wounded:
		return WarriorRule, "The warrior has " + names.Count(s.Wounds, "hit")
	case Became:
		return tellCondition(e)
	case Rolled:
		return s.tellRoll(e)
	case Moved, Fired, AmmoSpent, Loaded, Jammed, Dealt:
		return s.tellDeed(e)
	}
	return s.tellTime(e)
}

func either(e Event, ifOne, ifNone string) string {
	if e.Amount > 0 {
		return ifOne
	}
	return ifNone
}

func (s *Sheet) title(at string) string { return names.Capital(s.nameOf(at)) }

var layerNames = map[Layer]string{Armor: "armor", Rear: "rear armor", Structure: "structure"}

func (s *Sheet) tellPoints(e Event) string {
	left := s.Left(e.At, e.Kind)
	switch {
	case e.Detail == ByHand:
		return fmt.Sprintf("%s: %s set to %d", s.title(e.At), layerNames[e.Kind], left)
	case e.Detail == Severed && e.Kind == Structure:
		return "The " + s.nameOf(e.At) + " is lost"
	case e.Detail == Severed:
		return ""
	case e.Kind == Structure && left == 0:
		return fmt.Sprintf("%s: %d to the structure, which destroys it", s.title(e.At), e.Amount)
	}
	return fmt.Sprintf("%s: %d to the %s, leaving %d", s.title(e.At), e.Amount, layerNames[e.Kind], left)
}

func tellCondition(e Event) (rule, text string) {
	switch e.Detail {
	case Prone:
		return FallRule, either(e, "The 'Mech is prone", "The 'Mech is on its feet")
	case ShutDown:
		return HeatTable, either(e, "The 'Mech shuts down", "The 'Mech restarts")
	}
	return ConsciousnessTable, either(e, "The warrior is unconscious", "The warrior is conscious")
}

var moveWords = map[string]string{Still: "Stands still", Walk: "Walks", Run: "Runs", Sprint: "Sprints"}

func (s *Sheet) tellDeed(e Event) (rule, text string) {
	item := s.item(e.Item)
	switch {
	case e.Kind == Moved && e.Detail == Jump:
		return MoveHeatRule, fmt.Sprintf("Jumps %d MP", e.Amount)
	case e.Kind == Moved:
		return MoveHeatRule, moveWords[e.Detail] + strings.Repeat(" with MASC", oneIf(e.Item > 0))
	case e.Kind == Dealt && e.Target == 0:
		return ToHitRule, fmt.Sprintf("%d damage to the target", e.Amount)
	case e.Kind == Dealt:
		return LocationTable, fmt.Sprintf("%d damage to the target's %s, on a roll of %d", e.Amount, hitOf(e).Where(), e.Target)
	case e.Kind == Jammed:
		return jamTable, "The " + item.Label + either(e, " jams", " is cleared")
	case e.Kind == Fired:
		return FireRule, "The " + item.Label + either(e, " fires", " has not fired")
	case !item.IsBin():
		return FireRule, "The " + item.Label + either(e, " is spent", " is loaded")
	}
	return FireRule, fmt.Sprintf("%s in the %s: %d left", s.BinName(item), s.nameOf(item.At), s.unspent(item))
}

func (s *Sheet) tellTime(e Event) (rule, text string) {
	switch {
	case e.Kind == HeatSet:
		return HeatRule, fmt.Sprintf("The heat level is %d", e.Amount)
	case e.Kind == HeatBuilt && e.Detail == Outside:
		return HeatRule, fmt.Sprintf("%d heat from outside in this turn", s.Now.Outside)
	case e.Kind == HeatBuilt && e.Detail == Submerged:
		return HeatRule, fmt.Sprintf("Sinks under water shed %d more in this turn", s.Now.Submerged)
	case e.Kind == HeatBuilt && e.Detail == ByHand:
		return HeatRule, fmt.Sprintf("%d heat from weapons in this turn", s.Now.Built)
	case e.Kind == TurnEnded, e.Kind == TurnSet:
		return "", fmt.Sprintf("Turn %d begins", s.Turn)
	case e.Kind == PhaseEnded && e.Detail == ByHand:
		return PilotingRule, "A new phase begins"
	case e.Kind == Settled && e.Detail == ByHand:
		return "", "A roll is skipped"
	}
	return "", ""
}

func (s *Sheet) tellRoll(e Event) (rule, text string) {
	text, rule = s.purpose(Due(e))
	switch {
	case e.Roll == LocationRoll:
		return rule, fmt.Sprintf("Location: rolled %d, the %s", e.Amount, s.nameOf(e.At))
	case e.Roll == SlotRoll:
		return rule, "Nothing is left to hit in the " + s.nameOf(e.At)
	case e.Roll == FallRoll:
		return FallRule, fmt.Sprintf("The 'Mech falls for %d damage: rolled %d, on its %s", e.Target, e.Amount, e.Detail)
	case e.Roll == CriticalRoll && e.Target == blownOff:
		return rule, fmt.Sprintf("%s: rolled %d, blown off", text, e.Amount)
	case e.Roll == CriticalRoll || e.Roll == ClusterRoll:
		return rule, fmt.Sprintf("%s: rolled %d, for %s", text, e.Amount, names.Count(e.Target, "hit"))
	case e.Amount == 0:
		return ProcedureRule, text + ": fails without a roll"
	}
	return rule, fmt.Sprintf("%s: rolled %d, needing %d. %s", text, e.Amount, e.Target, verdict(e))
}

func verdict(e Event) string {
	passed, attack := e.Amount >= e.Target, Due(e).IsAttack()
	switch {
	case passed && e.Roll == BlowRoll && struckBy[e.Detail] != "":
		return "Hit, and the target makes a Piloting roll"
	case passed && attack:
		return "Hit"
	case passed:
		return "Success"
	case e.Roll == BlowRoll && e.Detail == Leap:
		return "Miss: take the fall from your rulebook"
	case attack:
		return "Miss"
	case e.Roll == MASCRoll:
		return "Failure: take the damage from your rulebook"
	}
	return "Failure"
}

// Unmodelled names what this design carries that a sheet does not work out.
func (s *Sheet) Unmodelled() (all []string) {
	seen := map[string]bool{}
	note := func(name string) {
		if !seen[name] {
			seen[name] = true
			all = append(all, name)
		}
	}
	for _, item := range s.Design.Items {
		if !isModelled(item) {
			note(item.Name)
		}
	}
	for _, special := range []*design.Item{s.Design.Cockpit, s.Design.StructureType, s.Design.Locations[0].ArmorType} {
		if special != nil && !isPlainMaterial(special) {
			note(special.Name)
		}
	}
	if form := s.Design.Unit.Form; form != "" && form != "biped" && form != "quad" {
		note("the special rules of its layout")
	}
	return all
}

// isPlainMaterial reports whether an armor or a structure differs from the standard only in its mass.
func isPlainMaterial(item *design.Item) bool {
	name := strings.ToLower(item.Name)
	return strings.Contains(name, "endo") || strings.Contains(name, "ferro-fibrous")
}

var modelledTags = []string{
	design.SingleSink, design.DoubleSink, design.JumpJet, design.MASC, design.TargetingComputer,
	design.Artemis, design.ArtemisV, design.Apollo, design.CASE,
}

func isModelled(item *design.Item) bool {
	switch {
	case item.Unknown, item.Has(design.Artillery):
		return false
	case item.IsBin(), item.Page == "", meleeName(item) != "", isPlainMaterial(item):
		return true
	case item.IsWeapon():
		return item.Damage > 0 || len(item.DamageByRange) > 0
	}
	for _, tag := range modelledTags {
		if item.Has(tag) {
			return true
		}
	}
	return false
}
