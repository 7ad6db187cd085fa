package movement

import (
	"slices"
	"strconv"

	"loremaster/rules/book"
	"loremaster/rules/tool"
)

// explain adds the steps that lead to the design.
func (s *subject) explain(r *tool.Run) {
	if s.published {
		r.Note(conversionRule, "Published Walk %d and Run %d: its top speed is %d", s.Standard[Walk], s.Standard[Run], s.Speed)
	}
	r.Note(legTable, "%d tons is %s, whose row allows %s", s.Tons, s.Class.Class, s.Class.Limits)
	r.Mark(s.Class.origin)
	if s.Legs > 0 {
		r.Note(longLegs, "Long Legs %d gives legs of %s, whose row allows %s", s.Legs, s.Row.Legs, s.Row.Limits)
		r.Mark(s.Row.origin)
		r.Note(weakLegs, "It must take Weak Legs %d as well", s.Legs)
	} else {
		r.Add(tool.Step{Text: "Long Legs", Rule: longLegs, Kind: tool.NoteStep, Why: "its own legs reach this speed"})
	}
	r.Note(speedRule, "Following the row up to %d MP gives %s", s.Speed, s.Profile)
	r.Note(factorTable, "The engine factor for %d MP is %g", s.Speed, s.Factor)
	r.Mark(s.rules.origins[s.Speed])
	rounded := ""
	product := float64(s.Tons) * s.Factor
	if product != float64(s.Rating) {
		rounded = ", rounded up to " + strconv.Itoa(s.Rating)
	}
	r.Note(ratingRule, "The engine rating is %d × %g = %g%s", s.Tons, s.Factor, product, rounded)
	s.explainMasses(r)
	r.Note(jumpRule, "It may jump up to %d MP", s.JumpLimit)
	if s.Jump < s.Unit.Jump && s.published {
		r.Note(jumpRule, "Its jump falls from %d to %d", s.Unit.Jump, s.Jump)
	}
	if s.Freed != nil {
		r.Note(conversionRule, "Tons freed: engine %g, gyro %g, jets %g", s.Freed.Engine, s.Freed.Gyro, s.Freed.Jets)
	}
	s.explainGear(r)
}

func (s *subject) explainMasses(r *tool.Run) {
	if masses, known := s.rules.weigh(s.Unit, s.Rating, 0); known {
		r.Note(engineTable, "That engine (%s) weighs %g t, and its gyro %g t",
			EngineLabel(s.Unit.EngineType), masses.Engine, masses.Gyro)
		r.Mark(tool.Need[*book.Table](r, engineTable).Origin)
	}
	switch usual := s.Tons * s.Unit.Walk; {
	case s.published && s.OldRating < usual:
		r.Notice("Its published rating of %d is too small for its speed, which needs %d. Check the figures.", s.OldRating, usual)
	case s.published && s.OldRating > usual:
		r.Notice("Its published rating of %d is more than its speed needs, as a primitive engine's is. "+
			"The new rating is for an ordinary engine.", s.OldRating)
	}
	if largest := max(s.Rating, s.OldRating); largest > s.rules.largestRating() {
		const beyond = "An engine rating of %d is beyond the engine table, which ends at %d, so its mass is not known."
		r.Note(engineTable, beyond, largest, s.rules.largestRating())
		r.Notice(beyond, largest, s.rules.largestRating())
	}
}

func (s *subject) explainGear(r *tool.Run) {
	for _, id := range s.Unit.Gear {
		if !slices.Contains(s.Gear, id) {
			const why = "it carries this, but cannot use it under these rules"
			r.Add(tool.Step{Text: gearLabels[id], Rule: id, Kind: tool.NoteStep, Why: why})
		}
	}
	base := s.Profile
	if slices.Contains(s.Gear, TSM) {
		base, _ = s.rules.Boost(s.Design, []string{TSM}) // TSM alone is always legal
		r.Note(TSM, "TSM adds %d to each mode after the Walk: %s", s.rules.tsmBonus, base)
	}
	boosts := slices.DeleteFunc(slices.Clone(s.Gear), func(id string) bool { return id == TSM })
	if len(boosts) > 0 {
		r.Note(boostRule, "%s: Run %d × %g reaches %d MP, for %s",
			gearLabel(boosts), base[Run], s.rules.multiplier(boosts), s.Boosted.Top(), s.Boosted)
	}
}
