package recordsheet

import (
	"loremaster/rules/internal/design"
	"loremaster/rules/tool"
)

// Correction sets one thing on a sheet by hand. It calls for no roll, and nothing follows from it.
type Correction struct {
	What string // one of Correctable
	At   string // for the points of a location, and for a slot
	// Number is that of a slot, or of a bin or a weapon among the design's, from 1.
	Number int
	To     int // the points, shots or level; 1 for yes and 0 for no
}

// Correctable lists what a Correction can set.
var Correctable = []string{
	"armor", "rear", "structure", "slot", "ammo", "cluster", "jam", "fired", "spent",
	"heat", "built", Outside, Submerged, "wounds", "turn", Prone, ShutDown, Unconscious,
}

var layersByName = map[string]Layer{"armor": Armor, "rear": Rear, "structure": Structure}

// Correct makes a correction.
func (p *Play) Correct(c Correction) {
	switch c.What {
	case "armor", "rear", "structure":
		p.correctPoints(c, layersByName[c.What])
	case "slot":
		p.insistOn(c.At)
		tool.Insist(p.slot(Place{At: c.At, Slot: c.Number}).Hittable(), "", "that slot holds nothing that can be hit")
		p.add(Event{Kind: SlotHit, At: c.At, Item: c.Number, Amount: oneIf(c.To > 0), Detail: ByHand})
	case "ammo", "cluster":
		p.correctBin(c, numbered(p.Design.Bins(), c.Number, "bin"))
	case "jam", "fired", "spent":
		p.correctWeapon(c, numbered(p.Design.Weapons(), c.Number, "weapon"))
	case "heat":
		p.add(Event{Kind: HeatSet, Amount: c.To, Detail: ByHand})
	case "built":
		p.add(Event{Kind: HeatBuilt, Amount: c.To - p.Now.Built, Detail: ByHand})
	case Outside:
		insistAtMost(c.To, p.Rules.Heat.MostOutside)
		p.add(Event{Kind: HeatBuilt, Amount: c.To - p.Now.Outside, Detail: Outside})
	case Submerged:
		insistAtMost(c.To, p.Rules.Heat.MostInWater)
		p.add(Event{Kind: HeatBuilt, Amount: c.To - p.Now.Submerged, Detail: Submerged})
	case "wounds":
		insistAtMost(c.To, p.Rules.Warrior.Fatal)
		p.add(Event{Kind: Wounded, Amount: c.To - p.Wounds, Detail: ByHand})
	case "turn":
		p.add(Event{Kind: TurnSet, Amount: c.To})
	default:
		p.set(c.What, c.To > 0)
	}
}

func insistAtMost(value, most int) { tool.Insist(value <= most, "", "that can be at most %d", most) }

func numbered(items []*design.Item, number int, noun string) *design.Item {
	tool.Insist(number >= 1 && number <= len(items), "", "the 'Mech has no %s number %d", noun, number)
	return items[number-1]
}

func (p *Play) correctPoints(c Correction, layer Layer) {
	p.insistOn(c.At)
	full := p.Full(c.At, layer)
	insistAtMost(c.To, full)
	p.add(Event{Kind: layer, At: c.At, Amount: full - c.To - p.Lost[Track{At: c.At, Layer: layer}], Detail: ByHand})
}

func (p *Play) correctBin(c Correction, bin *design.Item) {
	if c.What == "ammo" {
		insistAtMost(c.To, bin.Bin.Shots)
		p.add(Event{Kind: AmmoSpent, Item: bin.Index, Amount: bin.Bin.Shots - c.To - p.Spent[bin.Index], Detail: ByHand})
		return
	}
	tool.Insist(bin.Pellets > 0, FireRule, "the %s has no cluster rounds", bin.Name)
	loaded := Event{Kind: Loaded, Item: bin.Index}
	if c.To > 0 {
		loaded.Detail = design.Cluster
	}
	p.add(loaded)
}

func (p *Play) correctWeapon(c Correction, weapon *design.Item) {
	holds := oneIf(c.To > 0)
	switch c.What {
	case "jam":
		p.add(Event{Kind: Jammed, Item: weapon.Index, Amount: holds})
	case "fired":
		p.add(Event{Kind: Fired, Item: weapon.Index, Amount: holds})
	default:
		tool.Insist(weapon.Has(design.OneShot), "", "the %s is not a one-shot weapon", weapon.Name)
		p.add(Event{Kind: AmmoSpent, Item: weapon.Index, Amount: holds - p.Spent[weapon.Index], Detail: ByHand})
	}
}
