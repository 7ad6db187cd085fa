package recordsheet

import (
	"cmp"
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/internal/design"
	"loremaster/rules/movement"
	"loremaster/rules/names"
	"loremaster/rules/tool"
)

// HeatEffects gathers all that holds at a level of heat.
func (s *Sheet) HeatEffects(heat int) HeatStep {
	effects := HeatStep{Heat: heat}
	for _, step := range s.Rules.Heat.Scale {
		if heat >= step.Heat {
			effects.Walk = cmp.Or(step.Walk, effects.Walk)
			effects.Shutdown = cmp.Or(step.Shutdown, effects.Shutdown)
			effects.Ammunition = cmp.Or(step.Ammunition, effects.Ammunition)
			effects.Wounds = cmp.Or(step.Wounds, effects.Wounds)
		}
	}
	return effects
}

// ShutdownHeat is the level at which a 'Mech shuts down without a roll, or 0 if the site has none.
func ShutdownHeat(b *book.Book) int {
	if rule := book.Peek[*book.Rule](b, ShutdownRule); rule != nil {
		return int(rule.Numbers["shutdown"])
	}
	return 0
}

// Overheats reports whether a 'Mech with this much heat is shut down without a roll.
func Overheats(b *book.Book, heat int) bool {
	limit := ShutdownHeat(b)
	if limit == 0 || heat < limit {
		return false
	}
	b.Read(b.Lookup("rule", ShutdownRule))
	return true
}

// Dissipation is the heat that the working sinks shed in a turn.
func (s *Sheet) Dissipation() int {
	shed := s.Design.Dissipation
	for _, item := range s.Design.Items {
		if item.Sheds() > 0 && !s.Works(item) {
			shed -= item.Sheds()
		}
	}
	return max(0, shed)
}

var modes = map[string]movement.Mode{Walk: movement.Walk, Run: movement.Run, Sprint: movement.Sprint}

// MoveHeat is the heat of a way of moving. Only a jump's depends on its hexes.
func MoveHeat(r *tool.Run, d *design.Design, mode string, hexes int) int {
	if mode != Jump {
		ground, moves := modes[mode]
		if !moves {
			ground = movement.Still
		}
		return movement.Heat(r, ground, d.Unit.EngineType)
	}
	if d.Unit.Jets == "improved" {
		hexes = divideUp(hexes, Load(r).Heat.improvedHexes)
	}
	heat := max(hexes, r.Whole(MoveHeatRule, "jump"))
	if d.EngineType == "xxl" {
		return heat * Load(r).Heat.xxlJump
	}
	return heat
}

// EngineHeat is what a damaged fusion engine builds in a turn.
func (s *Sheet) EngineHeat() int {
	if s.ShutDown || s.Design.EngineType == "ice" || s.Design.EngineType == "fuel-cell" {
		return 0
	}
	return s.HitsOn(design.Engine) * s.Rules.Critical.EngineHeat
}

// HeatSum lists what this turn has added to the heat level so far, and what the sinks will take off.
func (s *Sheet) HeatSum(r *tool.Run) []tool.Step {
	mode := cmp.Or(s.Now.Move, Still)
	steps := []tool.Step{
		modifier(MoveHeatRule, MoveHeat(r, s.Design, mode, s.Now.Hexes), "Movement: "+mode),
		modifier(HeatRule, s.Now.Built, "Weapons, and attempts to stand"),
		modifier(CriticalRule, s.EngineHeat(), "Engine: "+names.Count(s.HitsOn(design.Engine), "hit")),
		modifier(HeatRule, min(s.Now.Outside, s.Rules.Heat.MostOutside), "Outside sources"),
		modifier(HeatRule, -s.Dissipation(), "Heat sinks"),
		modifier(HeatRule, -min(s.Now.Submerged, s.Rules.Heat.MostInWater), "Sinks under water"),
	}
	return slices.DeleteFunc(steps, func(step tool.Step) bool { return step.Value == 0 })
}

// HeatAfter is the level on which the turn would end, with so much more heat built.
func (s *Sheet) HeatAfter(r *tool.Run, more int) int {
	return min(max(0, s.Heat+Total(s.HeatSum(r))+more), MostAmount)
}

// EndTurn settles the turn's heat, and calls for the rolls that follow from it.
func (p *Play) EndTurn() {
	p.insistSettled()
	mayWake := p.Unconscious && !p.Now.Fainted
	heat := p.HeatAfter(p.run, 0)
	p.add(Event{Kind: HeatSet, Amount: heat})
	p.add(Event{Kind: TurnEnded})
	effects := p.HeatEffects(heat)
	p.testReactor(effects)
	if effects.Ammunition > 0 && p.CanExplode() {
		p.owe(Due{Roll: AmmoRoll, Target: effects.Ammunition})
	}
	if p.HitsOn(design.LifeSupport) > 0 {
		p.wound(effects.Wounds)
	}
	if mayWake {
		p.owe(Due{Roll: WakeRoll})
	}
}

func (p *Play) testReactor(effects HeatStep) {
	overheated := Overheats(p.run.Book, effects.Heat)
	switch {
	case !overheated && effects.Shutdown == 0:
		if p.ShutDown {
			p.set(ShutDown, false)
		}
	case overheated || p.Unconscious:
		p.shutDown()
	case p.ShutDown:
		p.owe(Due{Roll: RestartRoll, Target: effects.Shutdown})
	default:
		p.owe(Due{Roll: ShutdownRoll, Target: effects.Shutdown})
	}
}

func (p *Play) shutDown() {
	if !p.ShutDown {
		p.set(ShutDown, true)
		p.oweEvent(shuttingDown)
	}
}

// CanExplode reports whether heat could set off any of its ammunition.
func (s *Sheet) CanExplode() bool { return s.hottestBin() != nil }

// hottestBin is the one that heat sets off, or nil if none can explode.
func (s *Sheet) hottestBin() *design.Item {
	bins := slices.DeleteFunc(s.Design.Bins(), func(bin *design.Item) bool { return bin.Explodes(s.Shots(bin)) == 0 })
	if len(bins) == 0 {
		return nil
	}
	return slices.MaxFunc(bins, func(a, b *design.Item) int {
		return cmp.Or(a.Explodes(1)-b.Explodes(1), s.blast(a)-s.blast(b))
	})
}

func (p *Play) rollHeat(due Due) {
	_, passed := p.passes(due, due.Target)
	switch {
	case due.Roll == RestartRoll && passed:
		p.set(ShutDown, false)
	case due.Roll == ShutdownRoll && !passed:
		p.shutDown()
	case due.Roll == AmmoRoll && !passed && p.CanExplode():
		p.hitSlot(p.places[p.hottestBin().Index][0])
	}
}
