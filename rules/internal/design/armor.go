package design

import (
	"fmt"
	"strconv"
	"strings"

	"loremaster/rules/book"
)

const (
	// StructureTable gives the internal structure of each location, by tonnage.
	StructureTable = "internal-structure"
	// MostArmor limits one location's armor.
	MostArmor = 200
	// MostSinks limits a unit's heat sinks.
	MostSinks = 200
)

// Plating is one location's armor.
type Plating struct{ Front, Rear int }

// WriteArmor returns a design's line of armor, such as "HD 9, CT 36/9".
func WriteArmor(unit *book.Unit, armor map[string]Plating) string {
	var entries []string
	for _, location := range bareLocations(unit) {
		text := location.At + " " + strconv.Itoa(armor[location.At].Front)
		if location.IsTorso {
			text += "/" + strconv.Itoa(armor[location.At].Rear)
		}
		entries = append(entries, text)
	}
	return strings.Join(entries, ", ")
}

// readArmor takes a line that WriteArmor gives.
func (d *Design) readArmor(line string) error {
	given := map[*Location]bool{}
	for _, text := range splitEntries(line) {
		at, points, _ := strings.Cut(text, " ")
		front, rear, hasRear := strings.Cut(points, "/")
		location := d.Location(strings.ToUpper(at))
		switch {
		case location == nil:
			return fmt.Errorf("%.30q should start with one of its locations: %s", text, d.locationCodes())
		case given[location]:
			return fmt.Errorf("the armor of %s is given twice", location.At)
		case hasRear && !location.IsTorso:
			return fmt.Errorf("%.30q gives rear armor, which only a torso has", text)
		}
		given[location] = true
		location.Armor = readPoints(front)
		if hasRear {
			location.Rear = readPoints(rear)
		}
		if location.Armor < 0 || location.Rear < 0 {
			return fmt.Errorf("%.30q should give a whole number of points from 0 to %d", text, MostArmor)
		}
	}
	for _, location := range d.Locations {
		if !given[location] {
			return fmt.Errorf("the armor of %s is not given", location.At)
		}
	}
	return nil
}

// readPoints returns -1 for anything but a number of armor points.
func readPoints(text string) int {
	points, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || points > MostArmor {
		return -1
	}
	return points
}

func (d *Design) locationCodes() string {
	var codes []string
	for _, location := range d.Locations {
		codes = append(codes, location.At)
	}
	return strings.Join(codes, ", ")
}

// takeLocations takes the armor and structure that a record lists under locations.
func (d *Design) takeLocations(listed []book.Location) {
	for _, given := range listed {
		if location := d.Location(given.At); location != nil {
			location.Armor, location.Rear, location.Structure = given.Armor, given.Rear, given.Structure
		}
	}
}

// takeStructure fills in the structure that the record does not give, and reports whether every location has some.
func (d *Design) takeStructure(b *book.Book) bool {
	table := book.Peek[*book.Table](b, StructureTable)
	row := rowFor(table, d.Tons)
	whole := true
	for i, location := range d.Locations {
		column := places[i].column
		if location.IsLeg {
			column = "Leg"
		}
		if location.Structure == 0 && row != nil && table.Column(column) >= 0 {
			location.Structure, _ = strconv.Atoi(row.Cell(table.Column(column)))
		}
		whole = whole && location.Structure > 0
	}
	return whole
}

// rowFor returns the row of a chart whose first cell is this number, or nil.
func rowFor(table *book.Table, number int) *book.Row {
	if table == nil {
		return nil
	}
	label := strconv.Itoa(number)
	for i := range table.Rows {
		if table.Rows[i].Cell(0) == label {
			return &table.Rows[i]
		}
	}
	return nil
}
