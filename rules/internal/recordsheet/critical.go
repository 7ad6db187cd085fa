package recordsheet

import (
	"slices"
	"strings"

	"loremaster/rules/dice"
	"loremaster/rules/internal/design"
	"loremaster/rules/internal/reading"
	"loremaster/rules/tool"
)

// The columns of the table of critical hits.
const (
	torsoColumn = "Torso"
	limbColumn  = "Head or limb"
)

// CriticalColumn is the column of the table of critical hits for a torso, or for any other location.
func CriticalColumn(torso bool) string {
	if torso {
		return torsoColumn
	}
	return limbColumn
}

// blownOff stands for a count of critical hits when the location is lost whole.
const blownOff = -1

// readCriticals reads a result of the table of critical hits.
// A club's own words mean no hits, which the players then mark by hand.
func readCriticals(cell reading.Cell) int {
	text := strings.ToLower(cell.Filled("what the roll does"))
	switch {
	case strings.Contains(text, "blown off"):
		return blownOff
	case strings.IndexAny(text, "0123456789") == 0:
		return cell.Count(0, 12)
	}
	return 0
}

func (p *Play) rollCriticals(at string) {
	location := p.Design.Location(at)
	outcome := p.throwOn(CriticalTable, CriticalColumn(location.IsTorso))
	count := reading.Outcome(outcome, readCriticals)
	p.add(Event{Kind: Rolled, Roll: CriticalRoll, At: at, Amount: outcome.Total, Target: count})
	if count == blownOff && !p.Gone(at) {
		p.sever(location)
	}
	for range count {
		p.owe(Due{Roll: SlotRoll, At: at})
	}
}

// Exposed lists the slots of a location that a critical hit can still land on.
func (s *Sheet) Exposed(at string) (places []Place) {
	for i, slot := range s.Design.Location(at).Slots {
		if place := (Place{At: at, Slot: i + 1}); slot.Hittable() && !s.Hit[place] {
			places = append(places, place)
		}
	}
	return places
}

// criticalLocation is where a critical hit lands: further in, if a location that still stands has nothing left to hit.
func (s *Sheet) criticalLocation(at string) string {
	for len(s.Exposed(at)) == 0 && !s.Gone(at) && s.Design.Location(at).Inward != "" {
		at = s.Design.Location(at).Inward
	}
	return at
}

func (p *Play) rollSlot(at string) {
	const slotsInHalf, upperFaces = 6, 3
	at = p.criticalLocation(at)
	exposed := p.Exposed(at)
	if len(exposed) == 0 {
		p.add(Event{Kind: Rolled, Roll: SlotRoll, At: at})
		return
	}
	place := Place{At: at}
	for !slices.Contains(exposed, place) {
		place.Slot = 0
		if len(p.Design.Location(at).Slots) > slotsInHalf && p.throw(dice.D6) > upperFaces {
			place.Slot = slotsInHalf
		}
		place.Slot += p.throw(dice.D6)
	}
	p.hitSlot(place)
}

// Critical gives a slot a critical hit, with all that follows. It settles the roll for that slot, if one is due.
func (p *Play) Critical(place Place) {
	p.insistOn(place.At)
	tool.Insist(slices.Contains(p.Exposed(place.At), place), SlotRule,
		"slot %d of the %s holds nothing that can be hit", place.Slot, p.nameOf(place.At))
	isForIt := func(due Due) bool { return due.Roll == SlotRoll && p.criticalLocation(due.At) == place.At }
	if index := slices.IndexFunc(p.Dues, isForIt); index >= 0 {
		p.strikeOff(index, "")
	}
	p.hitSlot(place)
}

func (p *Play) hitSlot(place Place) {
	slot := p.slot(place)
	blasts := map[*design.Item]int{}
	for _, item := range itemsIn(slot) {
		blasts[item] = p.blast(item)
	}
	p.add(Event{Kind: SlotHit, At: place.At, Item: place.Slot, Amount: 1})
	if !p.Gone(place.At) {
		p.unbalance(slot.Item)
	}
	for _, item := range itemsIn(slot) {
		if blasts[item] > 0 {
			p.explode(item, place.At, blasts[item])
		}
	}
}

// unbalance follows a hit on a part that keeps the 'Mech upright.
func (p *Play) unbalance(item *design.Item) {
	switch {
	case item.Has(design.Gyro) && p.gyroWrecked():
		p.topple()
	case item.Has(design.Gyro):
		p.owePiloting(gyroHit, 0)
	case item.Has(design.Hip):
		p.owePiloting(hipHit, 0)
	case slices.ContainsFunc(legActuators, item.Has):
		p.owePiloting(actuatorHit, 0)
	}
}

// blast is the damage that an item would do if it were hit now. Nothing explodes twice.
func (s *Sheet) blast(item *design.Item) int {
	if slices.ContainsFunc(s.places[item.Index], func(place Place) bool { return s.Hit[place] }) {
		return 0
	}
	if item.IsBin() {
		return item.Explodes(s.unspent(item))
	}
	return item.Explodes(0)
}

// primed reports whether anything in a location can explode.
func (s *Sheet) primed(location *design.Location) bool {
	return slices.ContainsFunc(location.Slots, func(slot design.Slot) bool { return slot.Item != nil && s.blast(slot.Item) > 0 })
}

func (p *Play) explode(item *design.Item, at string, damage int) {
	damage = min(damage, MostAmount)
	p.add(Event{Kind: Exploded, Item: item.Index, Amount: damage})
	p.absorb(Hit{At: at, Amount: damage}, true)
	p.wound(p.Rules.Warrior.explosion)
}
