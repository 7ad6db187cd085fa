package design

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
)

// This file reads and writes a location's line of slots, such as
//
//	lower-arm, 2 er-medium-laser (rear), lb-10-x-ac cluster ammo, 3 endo-steel

// Filling is what one slot holds, in a record's words. The zero value is an empty slot.
type Filling struct {
	// Name is an item's id, a bin as "lrm-20 ammo", or two that share the slot with " + " between them.
	Name                           string
	Rear, Turret, Armored, Unknown bool
	Guidance                       string
}

const (
	emptySlot = "empty"
	ammoWord  = "ammo"
	// Sharing stands between the names of two items in one slot.
	Sharing = " + "
)

// BinName is the name of a weapon's bin in a line of slots.
func BinName(weapon, munition string) string {
	return strings.Join(strings.Fields(weapon+" "+munition+" "+ammoWord), " ")
}

// splitBinName undoes BinName.
func splitBinName(name string) (weapon, munition string, isBin bool) {
	rest, isBin := strings.CutSuffix(name, " "+ammoWord)
	weapon, munition, _ = strings.Cut(rest, " ")
	return weapon, munition, isBin
}

// sizeOf is the slots that one entry of this name stands for.
func sizeOf(b *book.Book, unit *book.Unit, filling Filling) int {
	if filling.Name == "" || filling.Unknown || strings.Contains(filling.Name, " ") {
		return 1
	}
	figures := find(b, filling.Name).figures
	if figures == nil {
		return 1
	}
	return max(1, slotsFor(unit, figures))
}

// readSlots returns a location's slots. The line fills those that the frame leaves free,
// unless it has an entry for every slot.
func readSlots(b *book.Book, unit *book.Unit, location *Location, line string) ([]Filling, error) {
	var listed []Filling
	for _, text := range splitEntries(line) {
		read, err := readEntry(text)
		if err != nil {
			return nil, err
		}
		slots := read.slots
		if slots == 0 {
			slots = read.count * sizeOf(b, unit, read.Filling)
		}
		if len(listed)+slots > len(location.Slots) {
			return nil, fmt.Errorf("%.60q does not fit: the %s has %d slots", text, strings.ToLower(location.Name), len(location.Slots))
		}
		listed = append(listed, slices.Repeat([]Filling{read.Filling}, slots)...)
	}
	frame := frameOf(unit, location)
	free := freeSlots(frame)
	// A full list with no fixed part in it is too long by mistake.
	if len(listed) == len(frame) && slices.ContainsFunc(listed, startsFullList) {
		return listed, nil
	}
	if len(listed) > len(free) {
		return nil, fmt.Errorf("this takes %d slots, but the %s has %d beside its fixed parts",
			len(listed), strings.ToLower(location.Name), len(free))
	}
	for i, filling := range listed {
		frame[free[i]] = filling
	}
	return frame, nil
}

func startsFullList(filling Filling) bool {
	return filling.Name == "" || fixedParts[filling.Name] != nil && filling.Name != LowerArm && filling.Name != Hand
}

func freeSlots(slots []Filling) (free []int) {
	for i, slot := range slots {
		if slot.Name == "" {
			free = append(free, i)
		}
	}
	return free
}

// splitEntries splits a line at the commas that are outside brackets.
func splitEntries(line string) (entries []string) {
	start, bracketed := 0, false
	for i, letter := range line + "," {
		switch {
		case letter == '(' || letter == ')':
			bracketed = letter == '('
		case letter == ',' && (!bracketed || i == len(line)):
			entries = append(entries, strings.TrimSpace(line[start:i]))
			start = i + 1
		}
	}
	return slices.DeleteFunc(entries, func(entry string) bool { return entry == "" })
}

// An entry is some of one item. It gives their count or, for part of an item, its slots.
type entry struct {
	Filling
	count, slots int
}

func readEntry(text string) (entry, error) {
	name, marks, _ := strings.Cut(text, "(")
	words := strings.Fields(name)
	read := entry{count: 1}
	if len(words) > 1 {
		if count, err := strconv.Atoi(words[0]); err == nil {
			read.count = count
			words = words[1:]
		}
	}
	if len(words) == 0 || read.count < 1 || read.count > longLocation {
		return read, fmt.Errorf("%.60q should be an item's id, after a count from 1 to %d if there are several", text, longLocation)
	}
	read.Name = strings.Join(words, " ")
	if read.Name == emptySlot {
		return entry{count: read.count}, nil
	}
	for mark := range strings.SplitSeq(strings.TrimSuffix(marks, ")"), ",") {
		if !read.takeMark(strings.TrimSpace(mark)) {
			return read, fmt.Errorf("%.60q has a mark that is not one of: rear, turret, armored, %s, %s, %s, unknown, 4 slots",
				text, Artemis, ArtemisV, Narc)
		}
	}
	return read, nil
}

func (e *entry) takeMark(mark string) (known bool) {
	switch mark {
	case "":
	case "rear":
		e.Rear = true
	case "turret":
		e.Turret = true
	case "armored":
		e.Armored = true
	case "unknown":
		e.Unknown = true
	case Artemis, ArtemisV, Narc:
		e.Guidance = mark
	default:
		number, unit, _ := strings.Cut(mark, " ")
		e.slots, _ = strconv.Atoi(number)
		return e.slots > 0 && e.slots <= longLocation && (unit == "slots" || unit == "slot")
	}
	return true
}

func (e entry) String() string {
	text := e.Name
	if text == "" {
		text = emptySlot
	}
	// An unknown item's name may itself start with a number.
	if e.count > 1 || e.count == 1 && text[0] >= '0' && text[0] <= '9' {
		text = strconv.Itoa(e.count) + " " + text
	}
	var marks []string
	mark := func(applies bool, word string) {
		if applies {
			marks = append(marks, word)
		}
	}
	mark(e.slots == 1, "1 slot")
	mark(e.slots > 1, strconv.Itoa(e.slots)+" slots")
	mark(e.Rear, "rear")
	mark(e.Turret, "turret")
	mark(e.Armored, "armored")
	mark(e.Guidance != "", e.Guidance)
	mark(e.Unknown, "unknown")
	if len(marks) == 0 {
		return text
	}
	return text + " (" + strings.Join(marks, ", ") + ")"
}

// WriteSlots returns the lines of a unit's design, given every slot of each location.
func WriteSlots(b *book.Book, unit *book.Unit, slots map[string][]Filling) map[string]string {
	lines := map[string]string{}
	for _, location := range bareLocations(unit) {
		whole := make([]Filling, len(location.Slots))
		copy(whole, slots[location.At])
		if line := writeEntries(b, unit, beyondFrame(frameOf(unit, location), whole)); line != "" {
			lines[location.At] = line
		}
	}
	return lines
}

// beyondFrame returns the slots that a line must list: all of them, if the fixed parts are not in their usual places.
func beyondFrame(frame, whole []Filling) (listed []Filling) {
	for i, fixed := range frame {
		switch {
		case fixed.Name == "":
			listed = append(listed, whole[i])
		case fixed != whole[i]:
			return whole
		}
	}
	for len(listed) > 0 && listed[len(listed)-1].Name == "" {
		listed = listed[:len(listed)-1]
	}
	return listed
}

func writeEntries(b *book.Book, unit *book.Unit, slots []Filling) string {
	var entries []string
	for len(slots) > 0 {
		run := 1
		for run < len(slots) && slots[run] == slots[0] {
			run++
		}
		size := sizeOf(b, unit, slots[0])
		if run >= size {
			entries = append(entries, entry{Filling: slots[0], count: run / size}.String())
		}
		if run%size > 0 {
			entries = append(entries, entry{Filling: slots[0], slots: run % size}.String())
		}
		slots = slots[run:]
	}
	return strings.Join(entries, ", ")
}
