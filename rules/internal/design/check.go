package design

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/internal/reading"
	"loremaster/rules/names"
)

// mostFigure bounds the numbers of the procedure.
const mostFigure = 1000

// valueNumbers lists the numbers of the Battle Value rule that may be zero or a fraction.
var valueNumbers = strings.Fields(`run run_boosted run_both_boosts air_speed armor structure engine_1 engine_2 engine_3 engine_6
	gyro heavy_duty_gyro armored_share armored_slot explosive_bin explosive_weapon fatal_engine_slots per_modifier
	heat_allowance run_heat xxl_run_heat least_jump_heat xxl_jump_heat air_cooling streak_heat one_shot_heat weaker_facing
	overheated even_speed per_speed speed_power`)

// CheckProcedure reads the rule and the tables behind a Battle Value, for their faults.
func CheckProcedure(in *reading.Reader) {
	numbers := in.Numbers(ValueRule)
	for _, name := range valueNumbers {
		numbers.Number(name, 0, mostFigure)
	}
	numbers.Whole("jumped", 0, mostFigure)
	numbers.Number("air_hexes_per_heat", 1, mostFigure)
	for _, row := range in.Table(SpeedTable).InOrder("Least hexes", "Modifier").Rows() {
		row.At(0).Whole(0, mostFigure)
		row.At(1).Whole(0, mostFigure)
	}
	for _, row := range in.Table(SkillsTable).Rows() {
		for column := range row.Cells {
			row.At(column).Number(0, mostFigure)
		}
	}
	structure := in.Table(StructureTable).InOrder("Tons")
	columns := structure.Columns("Tons", "Head", "Center torso", "Side torso", "Arm", "Leg")
	for _, row := range structure.Rows() {
		for _, column := range columns {
			row.At(column).Whole(1, mostFigure)
		}
	}
}

// CheckUnits works out every design, for its faults.
func CheckUnits(in *reading.Reader) {
	for _, unit := range book.All[*book.Unit](in.Book) {
		if unit.Design == nil {
			continue
		}
		whole, err := Of(in.Book, unit)
		if wrong, ok := errors.AsType[*mistake](err); ok {
			in.Fail(unit, wrong.key, "%s", wrong.err)
			continue
		}
		if whole.Unarmored {
			in.Add(book.Fault{Record: unit, Key: "design", Warning: true, Message: lacksArmor(whole)})
		}
		for _, name := range whole.Unknown {
			checkUnknown(in, unit, name)
		}
	}
}

func lacksArmor(d *Design) string {
	if d.Location(Head).Structure == 0 {
		return fmt.Sprintf("the table %s has no row for %d tons, so this 'Mech has no record sheet", StructureTable, d.Tons)
	}
	return "this design gives no armor, so it has no record sheet"
}

// checkUnknown warns of an item that the site lacks, unless the record says that it is unknown.
func checkUnknown(in *reading.Reader, unit *book.Unit, name string) {
	fault := book.Fault{Record: unit, Key: "design", Warning: true}
	for _, at := range slices.Sorted(maps.Keys(unit.Design.Slots)) {
		for _, text := range splitEntries(unit.Design.Slots[at]) {
			read, _ := readEntry(text) // the design has been read without fault
			if !slices.Contains(strings.Split(read.Name, Sharing), name) {
				continue
			}
			if read.Unknown {
				return
			}
			fault.Key = "design.slots." + at
			fault.Offset = strings.Index(unit.Design.Slots[at], text)
		}
	}
	fault.Message = fmt.Sprintf("no item is called %.60q, so this 'Mech has no Battle Value", name)
	fault.Suggestion = names.Nearest(name, slotNames(in.Book))
	in.Add(fault)
}

// slotNames lists all that a line of slots may name.
func slotNames(b *book.Book) []string {
	return book.Index(b, "names in slots", func() []string {
		known := slices.Sorted(maps.Keys(fixedParts))
		for _, item := range EveryItem(b) {
			known = append(known, item.ID)
			for _, bin := range item.Bins {
				known = append(known, BinName(item.ID, bin.Munition))
			}
		}
		return known
	})
}
