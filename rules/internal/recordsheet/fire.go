package recordsheet

import (
	"cmp"
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/internal/design"
	"loremaster/rules/names"
	"loremaster/rules/tool"
)

// Shot is one way of firing a weapon.
type Shot struct {
	Weapon *design.Item
	Rounds int
	// Munition is "" for the weapon's plain ammunition.
	Munition string
}

// Mode names the way of firing.
func (shot Shot) Mode() string {
	switch {
	case shot.Weapon.Rate > 1:
		return strings.TrimSpace(names.Count(shot.Rounds, "shot") + " " + shot.Munition)
	case shot.Munition != "":
		return names.Label(shot.Munition)
	case shot.Weapon.Pellets > 0:
		return "Solid"
	}
	return "Standard"
}

// Heat is what the shot builds.
func (shot Shot) Heat() int { return shot.Weapon.Heat * shot.Rounds }

// Aimed reports whether the sheet rolls for the shot. An anti-missile system and artillery only spend heat and ammunition.
func (shot Shot) Aimed() bool {
	return !shot.Weapon.Has(design.AntiMissile) && !shot.Weapon.Has(design.Artillery)
}

// Munition is what a bin holds, if that changes how its weapon fires, and otherwise "".
func (s *Sheet) Munition(bin *design.Item) string {
	if loaded, changed := s.Loaded[bin.Index]; changed {
		return loaded
	}
	if bin.Bin.Munition == design.Cluster && bin.Pellets > 0 || bin.Bin.Damage > 0 || len(bin.Bin.Ranges) > 0 {
		return bin.Bin.Munition
	}
	return ""
}

// BinName is a bin's label, with its rounds if the player has changed them.
func (s *Sheet) BinName(bin *design.Item) string {
	if loaded, changed := s.Loaded[bin.Index]; changed {
		return bin.Name + " ammo (" + cmp.Or(loaded, "solid") + ")"
	}
	return bin.Label
}

func usesBins(weapon *design.Item) bool { return weapon.Ammo != "" && !weapon.Has(design.OneShot) }

// Ways lists the ways of firing a weapon.
func (s *Sheet) Ways(weapon *design.Item) (ways []Shot) {
	var munitions []string
	if weapon.Pellets > 0 {
		munitions = []string{"", design.Cluster}
	}
	for _, bin := range s.Design.BinsFor(weapon) {
		if munition := s.Munition(bin); !slices.Contains(munitions, munition) {
			munitions = append(munitions, munition)
		}
	}
	if len(munitions) == 0 {
		munitions = []string{""}
	}
	for _, munition := range munitions {
		for rounds := 1; rounds <= max(1, weapon.Rate); rounds++ {
			ways = append(ways, Shot{Weapon: weapon, Rounds: rounds, Munition: munition})
		}
	}
	return ways
}

// feeds lists the bins of a shot's munition, empty or not.
func (s *Sheet) feeds(shot Shot) []*design.Item {
	return slices.DeleteFunc(s.Design.BinsFor(shot.Weapon), func(bin *design.Item) bool { return s.Munition(bin) != shot.Munition })
}

// Supply is how many more rounds there are for a shot, and whether it needs any.
func (s *Sheet) Supply(shot Shot) (rounds int, limited bool) {
	if shot.Weapon.Has(design.OneShot) {
		return max(0, 1-s.Spent[shot.Weapon.Index]), true
	}
	if !usesBins(shot.Weapon) {
		return 0, false
	}
	for _, bin := range s.feeds(shot) {
		rounds += s.Shots(bin)
	}
	return rounds, true
}

// CannotFire says why a shot cannot be taken now, or is "".
func (s *Sheet) CannotFire(shot Shot) string {
	_, fired := s.Now.Fired[shot.Weapon.Index]
	rounds, limited := s.Supply(shot)
	switch {
	case !s.Works(shot.Weapon):
		return "it is destroyed"
	case s.Jammed[shot.Weapon.Index]:
		return "it is jammed"
	case fired:
		return "it has fired in this turn"
	case s.Helpless() != "":
		return s.Helpless()
	case s.HitsOn(design.Sensors) >= s.Rules.Critical.SensorHits:
		return "the sensors are destroyed"
	case limited && rounds < shot.Rounds:
		return "it lacks the ammunition"
	}
	return ""
}

// Figures are those of a shot at a range, which is 0 if it is not known.
func (s *Sheet) Figures(shot Shot, hexes int) *book.Equipment {
	var bin *design.Item
	switch feeds := s.feeds(shot); {
	case shot.Weapon.Pellets > 0:
		bin = &design.Item{Bin: &book.Bin{Munition: shot.Munition}}
	case len(feeds) > 0 && usesBins(shot.Weapon):
		bin = feeds[0]
	}
	figures := *shot.Weapon.Firing(bin)
	// A step links to the weapon's page, and a rare weapon has none of its own.
	figures.ID = shot.Weapon.Page
	figures.Damage = byRange(&figures, figures.DamageByRange, hexes, figures.Damage)
	figures.ToHit = byRange(&figures, figures.ToHitByRange, hexes, figures.ToHit)
	return &figures
}

// byRange picks one of a weapon's three figures for short, medium and long range.
func byRange(weapon *book.Equipment, figures []int, hexes, otherwise int) int {
	switch {
	case len(figures) != 3:
		return otherwise
	case hexes <= weapon.Short:
		return figures[0]
	case hexes <= weapon.Medium:
		return figures[1]
	}
	return figures[2]
}

// FireModifiers are those that the 'Mech's equipment and damage add to a shot's target number.
// Heat and movement are among its Facts.
func (s *Sheet) FireModifiers(shot Shot) (steps []tool.Step) {
	figures := s.Rules.Critical
	switch {
	case shot.Munition == design.Cluster:
		steps = append(steps, modifier(FireRule, s.Rules.fire.cluster, "Cluster rounds"))
	case shot.Weapon.Has(design.DirectFire) && s.hasWorking(design.TargetingComputer):
		steps = append(steps, modifier(FireRule, s.Rules.fire.computer, "Targeting computer"))
	}
	if s.HitsOn(design.Sensors) > 0 {
		steps = append(steps, modifier(CriticalRule, figures.Sensors, "Sensors hit"))
	}
	location := s.Design.Location(shot.Weapon.At)
	switch actuators := s.hitsIn(location, design.UpperArm, design.LowerArm); {
	case s.hitsIn(location, design.Shoulder) > 0:
		steps = append(steps, modifier(CriticalRule, figures.shoulder, "Shoulder hit"))
	case actuators > 0:
		steps = append(steps, modifier(CriticalRule, actuators*figures.arm, names.Count(actuators, "arm actuator")+" hit"))
	}
	return steps
}

// ClusterModifiers are those of a shot's cluster roll.
func (s *Sheet) ClusterModifiers(shot Shot, foe Foe) (steps []tool.Step) {
	weapon, figures := shot.Weapon, s.Rules.fire
	if own := byRange(weapon.Equipment, weapon.ClusterByRange, foe.Hexes, 0); own != 0 {
		steps = append(steps, modifier(weapon.Page, own, weapon.Name))
	}
	if weapon.Missiles <= 1 || weapon.Streak || weapon.Has(design.DirectFire) {
		return steps
	}
	guided := weapon.Linked != nil && s.Works(weapon.Linked)
	switch {
	case guided && weapon.Linked.Has(design.Artemis):
		steps = append(steps, modifier(FireRule, figures.artemis, "Artemis IV"))
	case guided && weapon.Linked.Has(design.ArtemisV):
		steps = append(steps, modifier(FireRule, figures.artemisV, "Artemis V"))
	case guided && weapon.Linked.Has(design.Apollo):
		steps = append(steps, modifier(FireRule, figures.apollo, "Apollo"))
	case foe.Narc:
		steps = append(steps, modifier(FireRule, figures.narc, "Narc pod on the target"))
	}
	if foe.AntiMissile {
		steps = append(steps, modifier(FireRule, figures.antiMissile, "Anti-missile system"))
	}
	return steps
}

// Spread says how many of a shot's rounds or missiles strike.
func (s *Sheet) Spread(r *tool.Run, shot Shot, foe Foe) Spread {
	spread := SpreadOf(r, s.Figures(shot, foe.Hexes), shot.Rounds)
	spread.Modifier = Total(s.ClusterModifiers(shot, foe))
	return spread
}

// Jams reports whether a to-hit roll jams the weapon.
func (s *Sheet) Jams(shot Shot, roll int) bool { return roll <= s.Rules.fire.jams.at(shot.Rounds) }

// Fire takes a shot whose whole target number is known, and calls for its roll.
func (p *Play) Fire(shot Shot, target int) {
	why := p.attacker().CannotFire(shot)
	tool.Insist(why == "", "", "the %s cannot fire: %s", shot.Weapon.Label, why)
	p.add(Event{Kind: Fired, Item: shot.Weapon.Index, Amount: shot.Rounds, Detail: shot.Munition})
	if !shot.Weapon.Streak {
		p.spend(shot)
	}
	if shot.Aimed() {
		p.owe(Due{Roll: AttackRoll, Item: shot.Weapon.Index, Amount: shot.Rounds, Detail: shot.Munition, Target: target})
	}
}

// spend builds a shot's heat and takes its ammunition, from one bin until that is empty.
func (p *Play) spend(shot Shot) {
	if shot.Heat() > 0 {
		p.add(Event{Kind: HeatBuilt, Amount: shot.Heat()})
	}
	if shot.Weapon.Has(design.OneShot) {
		p.add(Event{Kind: AmmoSpent, Item: shot.Weapon.Index, Amount: 1})
	}
	if !usesBins(shot.Weapon) {
		return
	}
	needed := shot.Rounds
	for _, bin := range p.feeds(shot) {
		if taken := min(needed, p.attacker().Shots(bin)); taken > 0 {
			p.add(Event{Kind: AmmoSpent, Item: bin.Index, Amount: taken})
			needed -= taken
		}
	}
}

func (s *Sheet) shotOf(due Due) Shot {
	weapon := s.item(due.Item)
	return Shot{Weapon: weapon, Rounds: min(max(1, due.Amount), max(1, weapon.Rate)), Munition: due.Detail}
}

func (p *Play) rollAttack(due Due) {
	shot := p.shotOf(due)
	if rounds, limited := p.attacker().Supply(shot); shot.Weapon.Streak && limited && rounds == 0 {
		// Another launcher of the same volley has taken the last salvo.
		p.add(Event{Kind: Fired, Item: due.Item})
		return
	}
	roll, hit := p.passes(due, due.Target)
	if p.Jams(shot, roll) {
		p.add(Event{Kind: Jammed, Item: due.Item, Amount: 1})
	}
	if !hit {
		return
	}
	if shot.Weapon.Streak {
		p.spend(shot)
	}
	if spread := p.attacker().Spread(p.run, shot, p.Foe); spread.Table == nil {
		p.deal(DamageGroups(p.Figures(shot, p.Foe.Hexes), spread.Fixed), p.Foe.Aspect)
		return
	}
	due.Roll = ClusterRoll
	p.owe(due)
}

func (p *Play) rollCluster(due Due) {
	shot := p.shotOf(due)
	total, _, hits := p.attacker().Spread(p.run, shot, p.Foe).Roll(p.run, p.nextPath())
	p.add(Event{Kind: Rolled, Roll: ClusterRoll, Item: due.Item, Amount: total, Target: hits})
	p.deal(DamageGroups(p.Figures(shot, p.Foe.Hexes), hits), p.Foe.Aspect)
}

// deal calls for the location of each group of damage on the target.
func (p *Play) deal(groups []int, aspect Aspect) {
	for _, damage := range groups {
		if p.Foe.NoLocations {
			p.add(Event{Kind: Dealt, Amount: damage})
		} else {
			p.owe(Due{Roll: StrikeRoll, Detail: aspect.String(), Amount: damage})
		}
	}
}

func (p *Play) rollStrike(due Due) {
	aspect := parseAspect(due.Detail)
	landing := aspect.Locate(p.run, p.Foe.Legs, p.nextPath())
	dealt := Event{Kind: Dealt, Detail: covered, Amount: due.Amount, Target: landing.Roll}
	if !landing.Covered {
		dealt.At = landing.code()
		dealt.Item = oneIf(landing.Critical)
		dealt.Detail = ""
		if aspect.Side == FromRear {
			dealt.Detail = FromRear
		}
	}
	p.add(dealt)
}

// hitOf reads a Dealt event. Its Detail is FromRear, covered or "", and its Item is 1 if it calls for critical hits.
func hitOf(e Event) Hit {
	return Hit{At: e.At, Amount: e.Amount, Rear: e.Detail == FromRear, Critical: e.Item > 0, Covered: e.Detail == covered}
}
