package design

import (
	"cmp"
	"strconv"
)

// The tags that say which rating an item adds to. A weapon without the first adds to the offensive one.
const (
	defensive = "defensive"
	offensive = "offensive"
)

func (w *working) defensiveRating() float64 {
	w.addArmor()
	w.addStructure()
	w.add(w.gyroValue(), "Gyro: %d tons × %s", w.Tons, Figure(w.gyroValue()/float64(max(1, w.Tons))))
	w.addDefenses()
	w.addArmoredSlots()
	w.takeExplosives()
	w.rating = max(1, w.rating)
	modifier := w.targetModifier()
	factor := 1 + float64(modifier)*w.numbers["per_modifier"]
	w.rating *= factor
	w.note("Target modifier +%d, from Run %d and Jump %d: × %s", modifier, w.run, w.jump, Figure(factor))
	return w.finish("Defensive rating")
}

func (w *working) addArmor() {
	var points int
	var worth float64
	for _, location := range w.Locations {
		own := location.Armor + location.Rear
		if location.At == CenterTorso && w.Cockpit.Has("torso-mounted") {
			own *= 2
		}
		factor := location.ArmorType.factor("armor") + w.sum("shielding")
		for _, item := range w.Items {
			if item.At == location.At {
				own += int(item.number("armor_points"))
				factor *= item.factor("armor_here")
			}
		}
		points += own
		worth += float64(own) * factor
	}
	kind := ""
	if Figure(worth) != strconv.Itoa(points) {
		kind = ", worth " + Figure(worth) + ","
	}
	w.add(worth*w.numbers["armor"], "Armor: %d points%s × %g", points, kind, w.numbers["armor"])
	if given := w.Unit.Design; given != nil && given.ArmorUnrated > 0 {
		unrated := min(given.ArmorUnrated, points)
		w.add(-float64(unrated)*w.numbers["armor"], "Armor that its published value leaves out: %d × %g", unrated, w.numbers["armor"])
	}
}

func (w *working) addStructure() {
	points := 0
	for _, location := range w.Locations {
		points += location.Structure
	}
	engine := 1.0
	for slots := 1; slots <= max(w.Location(LeftTorso).Count(Engine), w.Location(RightTorso).Count(Engine)); slots++ {
		engine = cmp.Or(w.numbers["engine_"+strconv.Itoa(slots)], engine)
	}
	factors := " × " + Figure(w.numbers["structure"])
	if engine != 1 {
		factors += " × " + strconv.FormatFloat(engine, 'f', -1, 64) + " for its engine"
	}
	kind := w.StructureType.factor("structure") + w.sum("shielding")
	if kind != 1 {
		factors += " × " + Figure(kind) + " for its type"
	}
	w.add(float64(points)*w.numbers["structure"]*engine*kind, "Structure: %d points%s", points, factors)
}

func (w *working) gyroValue() float64 {
	switch {
	case w.Gyro == "heavy-duty":
		return float64(w.Tons) * w.numbers["heavy_duty_gyro"]
	case w.Gyro == "none" && !w.Cockpit.Has("interface"):
		return 0
	}
	return float64(w.Tons) * w.numbers["gyro"]
}

func (w *working) addDefenses() {
	for _, item := range w.Tagged(defensive) {
		w.addItem(item, *item.BV, "")
	}
	w.addAmmunition(func(weapon *Item) bool { return weapon.Has(defensive) })
}

// addAmmunition adds the bins of the chosen weapons. Each kind is worth no more than the weapons that fire it.
func (w *working) addAmmunition(chosen func(*Item) bool) {
	counted := map[string]bool{}
	weapons := w.Weapons()
	for _, weapon := range weapons {
		bins := w.BinsFor(weapon)
		if len(bins) == 0 || counted[weapon.Ammo] || !chosen(weapon) {
			continue
		}
		counted[weapon.Ammo] = true
		var points, limit float64
		for _, bin := range bins {
			points += bin.Bin.BV
		}
		for _, other := range weapons {
			if other.Ammo == weapon.Ammo {
				limit += *other.BV
			}
		}
		why := ""
		if points > limit {
			why = ", held to the value of its weapons"
		}
		w.addItem(bins[0], min(points, limit), why)
	}
}

func (w *working) addArmoredSlots() {
	var slots int
	var points float64
	for _, location := range w.Locations {
		for _, slot := range location.Slots {
			if !slot.Armored {
				continue
			}
			worth := *slot.Item.BV
			switch {
			case slot.Item.Has(Gyro):
				worth = w.gyroValue()
			case slot.Item.IsBin():
				worth = slot.Item.Bin.BV
			}
			slots++
			points += cmp.Or(worth*w.numbers["armored_share"], w.numbers["armored_slot"])
		}
	}
	if slots > 0 {
		w.add(points, "Armored slots: %s for %d", Figure(points), slots)
	}
}

func (w *working) takeExplosives() {
	var slots int
	var points float64
	counted := map[*Item]bool{}
	for _, location := range w.Locations {
		for _, slot := range location.Slots {
			penalty := w.penaltyOf(slot.Item)
			if penalty == 0 || counted[slot.Item] && slot.Item.Has("one-penalty") {
				continue
			}
			// A split weapon counts as wholly in the location where it is mounted.
			at := location
			if slot.Item.IsWeapon() {
				at = w.Location(slot.Item.At)
			}
			if !w.isExposed(at) {
				continue
			}
			counted[slot.Item] = true
			slots++
			points += penalty
		}
	}
	if slots > 0 {
		w.add(-points, "Exposed slots that can explode: −%s for %d", Figure(points), slots)
	}
}

func (w *working) penaltyOf(item *Item) float64 {
	switch {
	case item == nil:
		return 0
	case item.IsBin() && item.Bin.Explosion > 0:
		return w.numbers["explosive_bin"]
	case item.IsWeapon() && (item.Explosion > 0 || item.Linked.Has(capacitor)):
		return w.numbers["explosive_weapon"]
	}
	return item.number("penalty")
}

// isExposed reports whether an explosion in a location would finish the 'Mech.
func (w *working) isExposed(location *Location) bool {
	switch {
	case location.Has(CASEII):
		return false
	case location.IsArm:
		return !location.CASE && w.isExposed(w.Location(location.Inward))
	case location.At == LeftTorso || location.At == RightTorso:
		return !location.CASE || float64(location.Count(Engine)) >= w.numbers["fatal_engine_slots"]
	}
	return true
}

// targetModifier is the most that its own movement and stealth can add to a shot at it.
func (w *working) targetModifier() int {
	modifier := max(w.modifierFor(w.run), w.modifierFor(w.swim))
	for _, airborne := range []int{w.jump, w.fly} {
		if airborne > 0 {
			modifier = max(modifier, w.modifierFor(airborne)+int(w.numbers["jumped"]))
		}
	}
	modifier += int(w.sum("modifier"))
	if least := int(w.sum("least_modifier")); least > 0 && modifier <= least {
		modifier = max(least, modifier+1)
	}
	return modifier
}

// modifierFor reads the last row of the speed table that these hexes reach.
func (w *working) modifierFor(hexes int) (modifier int) {
	for _, row := range w.speeds.Rows {
		if least, _ := strconv.Atoi(row.Cell(0)); hexes >= least { // Check reports a bad cell
			modifier, _ = strconv.Atoi(row.Cell(1))
		}
	}
	return modifier
}
