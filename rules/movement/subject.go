package movement

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/mtf"
	"loremaster/rules/tool"
)

// A subject is the 'Mech that an answer is about. A new design is a conversion
// of nothing: its unit holds only its tonnage and its kinds of part.
type subject struct {
	*Conversion
	rules     *Rules
	published bool
}

// statParams describe a 'Mech that has no record.
var statParams = []string{"name", "tons", "walk", "jump", "engine_type", "gyro", "jets", "rating", "form"}

// asked returns the 'Mech of the question, in whichever way it is given.
func asked(r *tool.Run, rules *Rules) (*subject, error) {
	if r.Has("file") {
		if err := takeFile(r, rules); err != nil {
			return nil, err
		}
	}
	unit, err := askedUnit(r)
	if err != nil {
		return nil, err
	}
	legs := Fewest
	if r.Has("legs") {
		legs = r.Int("legs")
	}
	s := &subject{Conversion: &Conversion{Unit: unit}, rules: rules, published: r.Has("mech") || r.Has("walk")}
	if r.Has("speed") {
		// This also refuses a speed of 0, which refit would take as no choice.
		s.Design, err = rules.Design(unit.Tons, r.Int("speed"), legs)
		if err != nil {
			return nil, err
		}
	}
	if s.published {
		s.Conversion, err = rules.refit(unit, r.Int("speed"), legs)
		if err != nil {
			return nil, err
		}
	}
	r.Include("gear", s.Gear...)
	gear := slices.Concat(s.Gear, r.List("gear"))
	slices.Sort(gear)
	s.Gear = slices.Compact(gear)
	s.Boosted, err = rules.Boost(s.Design, s.Gear)
	return s, err
}

func askedUnit(r *tool.Run) (*book.Unit, error) {
	if r.Has("mech") {
		return publishedUnit(r)
	}
	if !r.Has("tons") && !r.Has("speed") && !r.Has("walk") {
		const prompt = "name a 'Mech, or give a tonnage and a top speed"
		refusal := &tool.Refusal{Message: prompt + " (mech, or tons and speed)", Missing: true}
		return nil, tool.Reworded(refusal, errors.New(prompt))
	}
	if err := r.Require("tons"); err != nil {
		return nil, err
	}
	if !r.Has("walk") {
		if err := r.Require("speed"); err != nil {
			return nil, err
		}
	}
	return &book.Unit{
		Meta:       book.Meta{Name: cmp.Or(r.Text("name"), r.Text("tons")+"-ton 'Mech")},
		Tons:       r.Int("tons"),
		Walk:       r.Int("walk"),
		Jump:       r.Int("jump"),
		Engine:     r.Int("rating"),
		EngineType: r.Text("engine_type"),
		Gyro:       r.Text("gyro"),
		Jets:       r.Text("jets"),
		Form:       r.Text("form"),
	}, nil
}

// publishedUnit returns the named 'Mech, whose own figures take the place of any others given.
func publishedUnit(r *tool.Run) (*book.Unit, error) {
	unit, err := named(r, "mech")
	if err != nil {
		return nil, err
	}
	switch {
	case r.Has("tons") && (r.Int("tons") != unit.Tons || r.Has("walk")):
		// A link that held another 'Mech must not pass its speed and gear on to this one.
		r.Notice("The tonnage and speed are now those of the %s.", unit.Name)
		unset(r, "speed", "legs", "gear")
	case contradicts(r, unit):
		r.Notice("The %s keeps its own figures and parts. To change them, enter its standard stats.", unit.Name)
	}
	unset(r, statParams...)
	return unit, nil
}

// stats returns a unit's value for each of statParams. A part of the usual kind may be "".
func stats(unit *book.Unit) map[string]string {
	return map[string]string{
		"name":        unit.Name,
		"tons":        strconv.Itoa(unit.Tons),
		"walk":        strconv.Itoa(unit.Walk),
		"jump":        strconv.Itoa(unit.Jump),
		"engine_type": unit.EngineType,
		"gyro":        unit.Gyro,
		"jets":        unit.Jets,
		"rating":      strconv.Itoa(cmp.Or(unit.Engine, unit.Tons*unit.Walk)),
		"form":        unit.Form,
	}
}

// usualStats are the defaults, which a form may send without anyone having chosen them.
var usualStats = map[string]string{"jump": "0", "engine_type": "fusion", "gyro": "standard", "jets": "standard", "form": "biped"}

// contradicts reports whether the question chooses a figure or a part that is not the unit's.
func contradicts(r *tool.Run, unit *book.Unit) bool {
	for param, own := range stats(unit) {
		if r.Has(param) && r.Text(param) != own && r.Text(param) != usualStats[param] {
			return true
		}
	}
	return false
}

// named finds the 'Mech that a parameter names, and puts its id in the link,
// which then means the same 'Mech whatever is added to the site.
func named(r *tool.Run, param string) (*book.Unit, error) {
	unit, note, err := Find(r.Book, r.Text(param))
	if err != nil {
		return nil, tool.Invalid(param, "%s", err)
	}
	if note != "" {
		r.Notice("%s", note)
	}
	r.Book.Read(unit)
	r.Set(param, unit.ID)
	return unit, nil
}

// rival returns the 'Mech to compare with.
func rival(r *tool.Run, rules *Rules) (*subject, error) {
	unit, err := named(r, "versus")
	if err != nil {
		return nil, err
	}
	conversion, err := rules.Convert(unit)
	return &subject{Conversion: conversion, rules: rules, published: true}, err
}

// takeFile turns a unit file into standard stats, so that the link carries the
// figures and not the file.
func takeFile(r *tool.Run, rules *Rules) error {
	file, err := mtf.Parse(r.Text("file"))
	unset(r, "file")
	if err != nil {
		return tool.Invalid("file", "%s", err)
	}
	unit := file.Unit()
	conversion, err := rules.Convert(unit)
	if err != nil {
		return err
	}
	unset(r, "mech", "speed", "legs", "mp", "rev")
	for param, value := range stats(unit) {
		r.Set(param, value)
	}
	// Left out, the rating follows the tonnage and the Walk if they are then changed.
	if conversion.OldRating == unit.Tons*unit.Walk {
		unset(r, "rating")
	}
	r.Set("gear", strings.Join(conversion.Gear, ","))
	if len(conversion.Gear) < len(unit.Gear) {
		r.Notice("Some of its gear (%s) cannot work under these rules, and is left out.", gearLabel(unit.Gear))
	}
	return nil
}

func unset(r *tool.Run, params ...string) {
	for _, param := range params {
		r.Set(param, "")
	}
}
