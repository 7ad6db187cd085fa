package design

import (
	"cmp"
	"math"
	"slices"
)

const enhancement = "actuator-enhancement"

func (w *working) offensiveRating() float64 {
	w.addWeapons()
	w.addAmmunition(func(weapon *Item) bool { return !weapon.Has(defensive) })
	for _, item := range w.Tagged(offensive) {
		w.addItem(item, w.meleeValue(item), "")
	}
	w.addTonnage()
	mp := w.run + roundUp(float64(max(w.jump, w.swim, w.fly))/2)
	base := max(0, 1+(float64(mp)-w.numbers["even_speed"])*w.numbers["per_speed"])
	factor := float64(nearest(math.Pow(base, w.numbers["speed_power"])*100)) / 100
	w.rating *= factor
	w.note("Speed %d, from its Run and half its Jump: × %s", mp, Figure(factor))
	w.scaleBy("offensive")
	return w.finish("Offensive rating")
}

// heatBudget is the heat that it can spend on weapons.
func (w *working) heatBudget() int {
	budget := w.numbers["heat_allowance"] + float64(w.Dissipation) + w.sum("heat") - w.movementHeat()
	budget += float64(roundUp(float64(w.HeatSinks) * w.sum("heat_per_sink")))
	if w.fly > 0 {
		budget += w.numbers["air_cooling"]
	}
	return int(budget)
}

// movementHeat is the worse of the heat of running and of jumping.
func (w *working) movementHeat() float64 {
	if w.fly > 0 {
		return float64(nearest(float64(w.fly) / w.numbers["air_hexes_per_heat"]))
	}
	running, scale := w.numbers["run_heat"], 1.0
	switch w.EngineType {
	case "xxl":
		running, scale = w.numbers["xxl_run_heat"], w.numbers["xxl_jump_heat"]
	case "ice", "fuel-cell":
		running = 0
	}
	if w.Has("super-cooled") {
		running = 0
	}
	if w.jets == 0 {
		return running
	}
	perHex, least := 1.0, w.numbers["least_jump_heat"]
	if jets := w.Tagged(JumpJet); len(jets) > 0 {
		perHex = jets[0].factor("jump_heat")
	}
	hexes := float64(min(w.jets, w.jump))
	return max(running, least*max(1, perHex)*scale, float64(roundUp(hexes*perHex))*scale)
}

// A ratedWeapon is a weapon with the value and the heat that it counts for.
type ratedWeapon struct {
	*Item
	value, heat float64
	why         string
}

func (w *working) addWeapons() {
	weapons := w.ratedWeapons()
	slices.SortStableFunc(weapons, func(a, b *ratedWeapon) int {
		// The heatless come first.
		hot := cmp.Compare(math.Ceil(min(a.heat, 1)), math.Ceil(min(b.heat, 1)))
		return cmp.Or(hot, cmp.Compare(b.value, a.value), cmp.Compare(a.heat, b.heat))
	})
	budget := w.heatBudget()
	w.note("Heat that it can spend on weapons: %d", budget)
	spent := 0.0
	for _, weapon := range weapons {
		if spent >= float64(budget) {
			weapon.value *= w.numbers["overheated"]
			weapon.why += ", past that heat"
		}
		spent += weapon.heat
		w.addItem(weapon.Item, weapon.value, weapon.why)
	}
}

func (w *working) ratedWeapons() (weapons []*ratedWeapon) {
	for _, item := range w.Items {
		if item.IsWeapon() && !item.Has(defensive) || item.Has("rated-as-weapon") {
			weapons = append(weapons, w.rate(item))
		}
	}
	var forward, rear float64
	for _, weapon := range weapons {
		switch {
		case !w.hasFixedFacing(weapon.Item):
		case weapon.Rear:
			rear += weapon.value
		default:
			forward += weapon.value
		}
	}
	rearLeads := forward < rear
	for _, weapon := range weapons {
		if !weapon.Turret && weapon.Rear != rearLeads && (weapon.Rear || w.hasFixedFacing(weapon.Item)) {
			weapon.value *= w.numbers["weaker_facing"]
			weapon.why += ", on its weaker side"
		}
	}
	return weapons
}

func (w *working) hasFixedFacing(weapon *Item) bool {
	return !weapon.Turret && !w.Location(weapon.At).IsArm
}

func (w *working) rate(item *Item) *ratedWeapon {
	weapon := &ratedWeapon{Item: item, value: *item.BV, heat: w.countedHeat(item)}
	if share := item.number("array_share"); share > 0 {
		weapon.value = share * w.gunsOf(item)
	}
	weapon.value *= w.enhancementOf(item) * w.product("weapons")
	if server := item.Linked; server != nil {
		if server.Has(capacitor) {
			weapon.value += item.number("with_capacitor")
		}
		weapon.value *= server.factor("served")
		weapon.heat = max(min(weapon.heat, 1), weapon.heat+server.number("served_heat"))
		weapon.why += ", with " + server.Label
	}
	if computers := w.Tagged(TargetingComputer); len(computers) > 0 && item.Has(DirectFire) {
		weapon.value *= computers[0].factor("served")
		weapon.why += ", with " + computers[0].Label
	}
	return weapon
}

func (w *working) countedHeat(weapon *Item) float64 {
	heat := (float64(weapon.Heat) + weapon.number("more_heat")) * float64(max(1, weapon.Rate))
	if weapon.Streak {
		heat *= w.numbers["streak_heat"]
	}
	if weapon.Has(OneShot) {
		heat *= w.numbers["one_shot_heat"]
	}
	return heat
}

// gunsOf is the value of the machine guns that an array joins.
func (w *working) gunsOf(array *Item) (value float64) {
	guns := w.where(func(gun *Item) bool {
		return gun.IsWeapon() && gun.At == array.At && gun.Ammo == array.Ammo && gun.number("array_share") == 0
	})
	most := max(0, int(array.number("array_guns")))
	for _, earlier := range w.Items[:array.Index] {
		if earlier.At == array.At && earlier.ID == array.ID {
			guns = guns[min(len(guns), most):]
		}
	}
	for _, gun := range guns[:min(len(guns), most)] {
		value += *gun.BV
	}
	return value
}

// enhancementOf is the factor for an item in an arm with enhanced actuators.
func (w *working) enhancementOf(item *Item) float64 {
	for _, system := range w.Tagged(enhancement) {
		if system.At == item.At && w.Location(item.At).IsArm {
			return system.factor("served")
		}
	}
	return 1
}

// meleeValue is the value of a hatchet or the like. Most follow from the damage that they do.
func (w *working) meleeValue(item *Item) float64 {
	divisor := item.number("tons_divisor")
	switch {
	case item.Has("ram"):
		damage := math.Floor(float64(w.Tons*w.run) / item.factor("tons_divisor"))
		for _, spikes := range w.Tagged("spikes") {
			if w.Location(spikes.At).IsTorso {
				damage++
			}
		}
		return damage * item.factor("per_damage")
	case item.Has("talons"):
		return float64(nearest(float64(w.Tons)/item.factor("tons_divisor"))) * w.product("melee")
	case divisor == 0:
		return *item.BV
	}
	damage := float64(roundUp(float64(w.Tons)/divisor)) + item.number("more_damage")
	return damage * item.factor("per_damage") * w.product("melee") * w.enhancementOf(item)
}

func (w *working) addTonnage() {
	enhanced := 1.0
	for _, system := range w.Tagged(enhancement) {
		enhanced += system.number("tonnage_per_limb")
	}
	factor := enhanced * w.product("tonnage")
	if factor == 1 {
		w.add(float64(w.Tons), "Tonnage: %d", w.Tons)
		return
	}
	w.add(float64(w.Tons)*factor, "Tonnage: %d × %s", w.Tons, Figure(factor))
}
