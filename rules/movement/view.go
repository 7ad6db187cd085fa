package movement

import (
	"fmt"
	"strconv"
	"strings"

	"loremaster/rules/tool"
	"loremaster/rules/view"
)

func (s *subject) view(r *tool.Run, other *subject, spent *Spent) *view.Node {
	whole := view.Group(s.headline())
	if other == nil {
		whole.Add(Bands(s.Bands()...), s.spendView(spent), s.figures())
	} else {
		whole.Add(s.compare(other), s.spendView(spent))
	}
	return whole.Add(s.weakLegChecks(), s.gearView(), s.costSection(),
		view.El("h2", "How it is worked out"), tool.Breakdown(r.Book, r.Steps()), s.nextSteps(r))
}

func (s *subject) headline() *view.Node {
	line := view.Headline(view.El("strong", s.Profile.String()), " ", view.Link(s.Unit.ID, s.Unit.Name))
	if len(s.Gear) > 0 {
		line.Add(", ", s.Boosted.String(), " with ", gearLabel(s.Gear))
	}
	if s.Freed != nil && s.Freed.Total() > 0 {
		line.Add(" · ", s.freed(), " freed")
	}
	return line
}

// Bands lists the 'Mech's speeds for drawing: as published, as revised and as boosted.
func (c *Conversion) Bands() (bands []Band) {
	if c.Standard.Top() > 0 {
		bands = append(bands, Band{Label: "Standard rules", Profile: c.Standard})
	}
	bands = append(bands, Band{Label: "Realistic movement", Profile: c.Profile})
	if len(c.Gear) > 0 {
		bands = append(bands, Band{Label: "With " + gearLabel(c.Gear), Profile: c.Boosted})
	}
	return bands
}

// Summary draws a converted 'Mech and sets its figures side by side, for its own page.
func (rules *Rules) Summary(c *Conversion) *view.Node {
	mech := subject{Conversion: c, rules: rules, published: true}
	return view.Group(Bands(c.Bands()...), mech.figures())
}

// figures lists a new design's figures, or a conversion's before and after.
func (s *subject) figures() *view.Node {
	engine, gyro := s.masses(s.Rating)
	if !s.published {
		return view.Facts("Long/Weak Legs", s.legs(), "Engine rating", s.Rating,
			"Engine", engine, "Gyro", gyro, "Jump limit", s.JumpLimit)
	}
	oldEngine, oldGyro := s.masses(s.OldRating)
	return view.Table([]string{"Figure", "Standard", "Realistic"},
		line("Movement", fmt.Sprintf("%d/%d", s.Standard[Walk], s.Standard[Run]), s.Profile),
		line("Jump", s.Unit.Jump, s.Jump),
		line("Jump limit", "–", s.JumpLimit),
		line("Long/Weak Legs", "None", s.legs()),
		line("Engine rating", s.OldRating, s.Rating),
		line("Engine", oldEngine, engine),
		line("Gyro", oldGyro, gyro),
		line("Tonnage freed", "–", view.El("strong", s.freed())))
}

// compare draws two 'Mechs on one scale, and sets their figures side by side.
func (s *subject) compare(other *subject) *view.Node {
	left, right := s.column(), other.column()
	table := view.Table([]string{"Figure", s.Unit.Name, other.Unit.Name},
		line("Tons", s.Tons, other.Tons),
		line("Standard", left.standard, right.standard),
		line("Realistic", s.Profile, other.Profile),
		line("With gear", left.boosted, right.boosted),
		line("Jump", left.jump, right.jump),
		line("Long/Weak Legs", s.legs(), other.legs()),
		line("Engine rating", s.Rating, other.Rating),
		line("Tonnage freed", left.freed, right.freed),
	)
	return view.Group(Bands(append(left.bands, right.bands...)...), table)
}

// column is one side of a comparison: its bands, and the figures that not every 'Mech has.
type column struct {
	bands                          []Band
	standard, boosted, jump, freed string
}

func (s *subject) column() column {
	c := column{
		bands:    []Band{{Label: s.Unit.Name, Profile: s.Profile}},
		standard: "–",
		boosted:  "–",
		jump:     "limit " + strconv.Itoa(s.JumpLimit),
		freed:    "–",
	}
	if s.published {
		c.standard = s.Published()
		c.jump = strconv.Itoa(s.Jump)
		c.freed = s.freed()
	}
	if len(s.Gear) > 0 {
		c.bands = append(c.bands, Band{Label: "…with " + gearLabel(s.Gear), Profile: s.Boosted})
		c.boosted = s.Boosted.String()
	}
	return c
}

func line(label string, values ...any) *view.Node {
	row := view.El("tr", view.El("th", label).Set("scope", "row"))
	for _, value := range values {
		row.Add(view.El("td", value))
	}
	return row
}

func (s *subject) legs() *view.Node {
	if s.Legs == 0 {
		return view.Group("None")
	}
	return view.Link(longLegs, "Level "+strconv.Itoa(s.Legs))
}

const unknownMass = "Beyond the table"

func (s *subject) masses(rating int) (engine, gyro string) {
	masses, known := s.rules.weigh(s.Unit, rating, 0)
	if !known {
		return unknownMass, unknownMass
	}
	return fmt.Sprintf("%g t", masses.Engine), fmt.Sprintf("%g t", masses.Gyro)
}

func (s *subject) freed() string {
	if s.Freed == nil {
		return unknownMass
	}
	return fmt.Sprintf("%g t", s.Freed.Total())
}

func (s *subject) weakLegChecks() *view.Node {
	if s.Legs == 0 {
		return nil
	}
	legs := legCount(s.Unit.Form)
	check := func(event, label string) *view.Node {
		query := []string{"level", strconv.Itoa(s.Legs), "event", event, "legs", strconv.Itoa(legs)}
		if legs == quadLegs {
			query = append(query, quadParam.Name, "yes")
		}
		return view.Href(tool.Address(WeakLegsTool.Name, tool.Query(query...)), label).Class("button")
	}
	caption := view.El("span.caption", "Weak Legs ", s.Legs, " checks:")
	return view.Controls(caption, check(kicked, "Kicked"), check(deathFromAbove, "Death from above")).Class("leg-checks")
}

func (s *subject) gearView() *view.Node {
	var bands []Band
	for _, boost := range s.rules.legalBoosts(s.Design) {
		bands = append(bands, Band{Label: gearLabel(boost.gear), Profile: boost.profile})
	}
	bands = append(bands, Band{Label: "Leg damage", Profile: s.Profile.Lame()})
	section := view.Group(view.El("h2", "Gear and leg damage"), Bands(bands...))
	if s.Profile[Run] == 0 {
		section.Add(view.El("p.caption", "It has no Run, so it cannot use ", view.Link(boostRule, "MASC or a supercharger"), "."))
	}
	return section
}

// nextSteps offers the other ways to give the same 'Mech.
func (s *subject) nextSteps(r *tool.Run) *view.Node {
	// Both ways drop the name, and keep the tonnage, gear and parts.
	kept := tool.Query(
		"mech", "", "name", "", "legs", "", "rating", "",
		"tons", strconv.Itoa(s.Tons),
		"gear", strings.Join(s.Gear, ","),
		"engine_type", s.Unit.EngineType,
		"gyro", s.Unit.Gyro,
		"form", s.Unit.Form,
	)
	buttons := view.Controls()
	if s.published {
		design := tool.Query("walk", "", "jump", "", "jets", "", "speed", strconv.Itoa(s.Speed))
		buttons.Add(view.Button("Design from this", design+"&"+kept))
	}
	if !r.Has("walk") {
		walk := max(1, int(s.Factor), s.Unit.Walk)
		standard := tool.Query("speed", "", "walk", strconv.Itoa(walk), "jump", strconv.Itoa(s.Unit.Jump), "jets", s.Unit.Jets)
		buttons.Add(view.Button("Enter standard stats", standard+"&"+kept))
	}
	return buttons.Add(view.Print("Print"))
}
