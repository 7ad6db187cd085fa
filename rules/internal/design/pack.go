package design

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
)

// PackedParam is the parameter that holds a packed unit.
const PackedParam = "design"

// A packed unit is its figures as "key:value", with "~" between them. Posted links hold these keys.
const (
	between      = "~"
	slotsKey     = "@"
	patchworkKey = "patch."
	// longestPacked is several times the longest real design.
	longestPacked = 8000
)

// fieldsOf points to each of a unit's figures by its key.
func fieldsOf(unit *book.Unit) map[string]any {
	return map[string]any{
		"name": &unit.Name, "tech": &unit.Tech, "form": &unit.Form, "omni": &unit.Omni, "missiles": &unit.Missiles,
		"tons": &unit.Tons, "walk": &unit.Walk, "jump": &unit.Jump, "jets": &unit.Jets, "gear": &unit.Gear,
		"engine": &unit.Engine, "type": &unit.EngineType, "gyro": &unit.Gyro,
		"sinks": &unit.Design.Sinks, "double": &unit.Design.DoubleSinks, "clan": &unit.Design.ClanChassis,
		"cockpit": &unit.Design.Cockpit, "structure": &unit.Design.StructureType, "plating": &unit.Design.ArmorType,
		"armor": &unit.Design.Armor, "unslotted": &unit.Design.Unslotted,
	}
}

// Pack writes the figures of a unit that has a design, for a link.
func Pack(unit *book.Unit) string {
	values := map[string]string{}
	for key, field := range fieldsOf(unit) {
		values[key] = packField(field)
	}
	for at, line := range unit.Design.Slots {
		values[slotsKey+at] = line
	}
	for at, kind := range unit.Design.Patchwork {
		values[patchworkKey+at] = kind
	}
	var parts []string
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if value := tighten.Replace(values[key]); value != "" {
			parts = append(parts, key+":"+value)
		}
	}
	return strings.Join(parts, between)
}

var tighten = strings.NewReplacer(between, "-", ", ", ",")

// packField is a field's value, or "" if that is its zero.
func packField(field any) string {
	switch field := field.(type) {
	case *string:
		return *field
	case *[]string:
		return strings.Join(*field, ",")
	case *int:
		if *field != 0 {
			return strconv.Itoa(*field)
		}
	case *bool:
		if *field {
			return "yes"
		}
	}
	return ""
}

// Unpack reads what Pack wrote. The unit has no id.
func Unpack(packed string) (*book.Unit, error) {
	if len(packed) > longestPacked {
		return nil, fmt.Errorf("this is longer than the limit of %d characters", longestPacked)
	}
	unit := &book.Unit{Design: &book.Design{Slots: map[string]string{}, Patchwork: map[string]string{}}}
	fields := fieldsOf(unit)
	for part := range strings.SplitSeq(packed, between) {
		key, value, _ := strings.Cut(part, ":")
		if at, found := strings.CutPrefix(key, slotsKey); found {
			unit.Design.Slots[at] = value
		} else if at, found := strings.CutPrefix(key, patchworkKey); found {
			unit.Design.Patchwork[at] = value
		} else if !unpackField(fields[key], value) {
			return nil, fmt.Errorf("%.40q is not one of a 'Mech's figures", part)
		}
	}
	// The keys are in order, so a link that was cut short lacks these.
	if unit.Name == "" || unit.Tons == 0 || unit.Walk == 0 {
		return nil, errors.New("this lacks the 'Mech's name, tonnage or speed, so the link may have been cut short")
	}
	return unit, nil
}

func unpackField(field any, value string) (known bool) {
	switch field := field.(type) {
	case *string:
		*field = value
	case *[]string:
		*field = strings.Split(value, ",")
	case *bool:
		*field = true
	case *int:
		number, err := strconv.Atoi(value)
		*field = number
		return err == nil && number >= 0 && number <= mostFigure
	default:
		return false
	}
	return true
}
