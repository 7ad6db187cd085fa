// Package mtf reads the figures of a MegaMek unit file, in any of the format's
// three generations. It keeps none of the file's descriptive text.
package mtf

import (
	"cmp"
	"fmt"
	"strings"

	"loremaster/rules/book"
)

// MaxSize is the most bytes in a MegaMek unit file. The largest real ones are under 20 KB.
const MaxSize = 256 << 10

// ErrTooLarge is the error for a file past MaxSize.
var ErrTooLarge error = &Error{Message: fmt.Sprintf("larger than the limit of %d KB for a unit file", MaxSize>>10)}

// File is what a unit file says about its 'Mech.
type File struct {
	// Chassis and Model are as written. Newer files give the Clan's own name
	// for the chassis apart, and older ones in brackets after it.
	Chassis, ClanName, Model string

	Tons, Walk, Jump, Engine int
	// These take the values of the same fields of book.Unit.
	Tech, EngineType, Gyro, Jets, Form string
	Gear                               []string
	Omni, Missiles                     bool

	sheet *sheet
}

// Error is why a file cannot be read.
type Error struct {
	Line    int // from 1, or 0 if no one line is at fault
	Message string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Message
	}
	return fmt.Sprintf("line %d: %s", e.Line, e.Message)
}

// Unit returns the file as a record without an id or a design. A Clan 'Mech goes by its
// Clan name, as in the assignment tables.
func (f *File) Unit() *book.Unit {
	innerSphere, clan := f.chassisNames()
	unit := &book.Unit{
		Chassis:    cmp.Or(clan, innerSphere),
		Model:      f.Model,
		Tech:       f.Tech,
		Omni:       f.Omni,
		Missiles:   f.Missiles,
		Tons:       f.Tons,
		Walk:       f.Walk,
		Jump:       f.Jump,
		Engine:     f.Engine,
		EngineType: f.EngineType,
		Gear:       f.Gear,
		Gyro:       f.Gyro,
		Jets:       f.Jets,
		Form:       f.Form,
	}
	if clan != "" {
		unit.InnerSphereName = innerSphere
		unit.MegaMekChassis = innerSphere + " (" + clan + ")"
	}
	unit.Name = strings.TrimSpace(unit.Chassis + " " + unit.Model)
	return unit
}

// chassisNames returns both names of the chassis, however the file gives them. Most 'Mechs have no Clan name.
func (f *File) chassisNames() (innerSphere, clan string) {
	before, after, opened := strings.Cut(f.Chassis, " (")
	bracketed, closed := strings.CutSuffix(after, ")")
	if f.ClanName == "" && opened && closed {
		return before, bracketed
	}
	return f.Chassis, f.ClanName
}
