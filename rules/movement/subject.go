package movement

import (
	"cmp"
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
var statParams = []string{"name", "tons", "walk", "jump", "engine_type", "gyro", "jets", "rating"}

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
		s.Design, err = rules.Design(unit.Tons, r.Int("speed"), legs)
	}
	if s.published && err == nil {
		s.Conversion, err = rules.refit(unit, r.Int("speed"), legs)
	}
	if err != nil {
		return nil, err
	}
	r.Include("gear", s.Gear...)
	s.Gear = slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.Gear, r.List("gear")))))
	s.Boosted, err = rules.Boost(s.Design, s.Gear)
	return s, err
}

func askedUnit(r *tool.Run) (*book.Unit, error) {
	if r.Has("mech") {
		unit, err := named(r, "mech")
		// A form that held another 'Mech must not pass its speed and gear on to this one.
		if err == nil && r.Has("tons") && (r.Int("tons") != unit.Tons || r.Has("walk")) {
			r.Notice("The tonnage and speed are now those of the %s.", unit.Name)
			unset(r, "speed", "legs", "gear")
		}
		if err == nil {
			unset(r, statParams...)
		}
		return unit, err
	}
	if !r.Has("tons") && !r.Has("speed") && !r.Has("walk") {
		return nil, &tool.Refusal{Message: "name a 'Mech, or give a tonnage and a top speed (mech, or tons and speed)", Missing: true}
	}
	if err := r.Require("tons"); err != nil {
		return nil, err
	}
	if err := r.Require("speed"); err != nil && !r.Has("walk") {
		return nil, err
	}
	return &book.Unit{
		Meta: book.Meta{Name: cmp.Or(r.Text("name"), r.Text("tons")+"-ton 'Mech")},
		Tons: r.Int("tons"), Walk: r.Int("walk"), Jump: r.Int("jump"), Engine: r.Int("rating"),
		EngineType: r.Text("engine_type"), Gyro: r.Text("gyro"), Jets: r.Text("jets"),
	}, nil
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

func rival(r *tool.Run, rules *Rules) (*subject, error) {
	unit, err := named(r, "versus")
	if err != nil {
		return nil, err
	}
	conversion, err := rules.Convert(unit)
	return &subject{conversion, rules, true}, err
}

// takeFile turns a unit file into standard stats, so that the link carries the
// figures and not the file.
func takeFile(r *tool.Run, rules *Rules) error {
	file, err := mtf.Parse(r.Text("file"))
	if r.Set("file", ""); err != nil {
		return tool.Invalid("file", "%s", err)
	}
	unit := file.Unit()
	conversion, err := rules.Convert(unit)
	if err != nil {
		return err
	}
	unset(r, "mech", "speed", "legs", "mp", "rev")
	values := []string{unit.Name, strconv.Itoa(unit.Tons), strconv.Itoa(unit.Walk), strconv.Itoa(unit.Jump), unit.EngineType, unit.Gyro, unit.Jets, strconv.Itoa(conversion.OldRating)}
	for i, param := range statParams {
		r.Set(param, values[i])
	}
	// Left out, the rating follows the tonnage and the Walk if they are then changed.
	if conversion.OldRating == unit.Tons*unit.Walk {
		unset(r, "rating")
	}
	if r.Set("gear", strings.Join(conversion.Gear, ",")); len(conversion.Gear) < len(unit.Gear) {
		r.Notice("Some of its gear (%s) cannot work under these rules, and is left out.", gearLabel(unit.Gear))
	}
	return nil
}

func unset(r *tool.Run, params ...string) {
	for _, param := range params {
		r.Set(param, "")
	}
}
