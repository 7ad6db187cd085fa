package recordsheet

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/internal/design"
	"loremaster/rules/internal/reading"
	"loremaster/rules/names"
	"loremaster/rules/table"
	"loremaster/rules/tool"
)

// The tables of hit locations for two legs. The last two have a twin for four.
const (
	LocationTable = "hit-location"
	PunchTable    = "hit-location-punch"
	kickTable     = "hit-location-kick"
	ofFourLegs    = "-four-legs"
)

const (
	// CriticalMark follows a location whose hit also rolls for critical damage.
	CriticalMark = " (critical)"
	// Cover stands for the location of a hit that the target's cover stopped.
	Cover = "Cover"
	// RollsGroup is the heading of the steps that rolls add.
	RollsGroup = "Rolls"
)

// The sides that an attack can come from.
const (
	FromFront = "front"
	FromRear  = "rear"
)

// Sides lists them.
var Sides = []string{FromFront, "left", "right", FromRear}

// Aspect is how a 'Mech stands towards an attack.
type Aspect struct {
	Side string
	// Blow is Punch or Kick if the attack reads that table, and otherwise "".
	Blow        string
	LegsCovered bool
}

const covered = "covered"

// String writes the aspect for an event.
func (a Aspect) String() string {
	parts := []string{cmp.Or(a.Side, FromFront), a.Blow, ""}
	if a.LegsCovered {
		parts[2] = covered
	}
	return strings.TrimRight(strings.Join(parts, "-"), "-")
}

func parseAspect(text string) Aspect {
	side, rest, _ := strings.Cut(text, "-")
	blow, cover, _ := strings.Cut(rest, "-")
	if !slices.Contains(Sides, side) {
		side = FromFront
	}
	return Aspect{Side: side, Blow: blow, LegsCovered: cover == covered}
}

// SideParam gives the side of the target in AspectOf.
var SideParam = tool.Param{
	Name: "side", Label: "Side struck", Type: tool.Choice, Choices: tool.Choices(Sides...),
	Default: FromFront, Rare: true, Help: "The side of the target that the attack comes from.",
}

// AtMech reports whether the target of a run's attack has the locations of a 'Mech.
func AtMech(r *tool.Run) bool { return !r.Has("target.type") || r.Text("target.type") == "mech" }

// AspectOf is that of the target of a run that has SideParam and the parameters of the to-hit sum.
func AspectOf(r *tool.Run) Aspect {
	aspect := Aspect{Side: r.Text(SideParam.Name)}
	if !r.Has(SideParam.Name) && slices.Contains(r.List("attack"), "from-rear") {
		aspect.Side = FromRear
	}
	switch {
	case !AtMech(r) || !slices.Contains(r.List("target.cover"), "partial"):
	case r.Text("edition") == "master-rules":
		aspect.Blow = Punch
	default:
		aspect.LegsCovered = true
	}
	return aspect
}

// TableFor is the table and the column that place a hit on a 'Mech with so many legs.
func (a Aspect) TableFor(legs int) (id, column string) {
	switch a.Blow {
	case Punch:
		id = PunchTable
	case Kick:
		id = kickTable
	default:
		id = LocationTable
	}
	switch {
	case legs == 4 && id != LocationTable:
		return id + ofFourLegs, a.Side
	case a.Side == FromRear:
		return id, FromFront
	}
	return id, a.Side
}

// Landing is where a hit was rolled.
type Landing struct {
	// Location is as the table names it, without its mark.
	Location, Table string
	Roll            int
	Critical        bool
	// Covered is set if the cover stopped the hit.
	Covered bool
}

// Locate rolls where a hit lands on a 'Mech with so many legs.
func (a Aspect) Locate(r *tool.Run, legs int, path string) Landing {
	id, column := a.TableFor(legs)
	outcome := table.Roll(r, tool.Need[*book.Table](r, id), table.Throw{Path: path, Column: column, Group: RollsGroup})
	landing := Landing{Table: id, Roll: outcome.Total, Covered: a.Covers(outcome.Text)}
	landing.Location, landing.Critical = strings.CutSuffix(outcome.Text, CriticalMark)
	return landing
}

// Covers reports whether a hit on a location, as a table gives it, strikes the cover.
func (a Aspect) Covers(location string) bool {
	return a.LegsCovered && strings.HasSuffix(strings.TrimSuffix(location, CriticalMark), "Leg")
}

// code is that of the location, and stops the run if a sheet has none such.
func (l Landing) code() string {
	at := codeOf(l.Location)
	tool.Insist(at != "", l.Table, "a record sheet has no location called %s", tool.Quote(l.Location))
	return at
}

// IsTorso reports whether the hit is on a torso.
func (l Landing) IsTorso() bool { return strings.HasSuffix(l.Location, "Torso") }

// Name is what the player of the target is told: the location, with its armor if that is the rear.
func (a Aspect) Name(landing Landing) string {
	switch {
	case landing.Covered:
		return Cover
	case landing.IsTorso() && a.Side == FromRear:
		return landing.Location + " (rear)"
	}
	return landing.Location
}

// locationNames holds the name of each location on two legs.
var locationNames = map[string]string{
	design.Head: "head", design.CenterTorso: "center torso", design.LeftTorso: "left torso", design.RightTorso: "right torso",
	design.LeftArm: "left arm", design.RightArm: "right arm", design.LeftLeg: "left leg", design.RightLeg: "right leg",
	design.CenterLeg: "center leg",
}

// otherNames holds the code for each other name, folded, that a table or a player may give a location.
var otherNames = map[string]string{
	"h": design.Head, "centretorso": design.CenterTorso,
	"frontleftleg": design.LeftArm, "frontrightleg": design.RightArm, "rearleftleg": design.LeftLeg, "rearrightleg": design.RightLeg,
	"fll": design.LeftArm, "frl": design.RightArm, "rll": design.LeftLeg, "rrl": design.RightLeg,
}

// codeOf returns the code of a location that is given by its name or its code, or "".
func codeOf(given string) string {
	folded := names.Fold(given)
	for code, name := range locationNames {
		if strings.EqualFold(code, folded) || names.Fold(name) == folded {
			return code
		}
	}
	return otherNames[folded]
}

// ParseLocation is the Parse of a parameter that names a location.
func ParseLocation(_ *book.Book, text string) (string, error) {
	if code := codeOf(text); code != "" {
		return code, nil
	}
	return "", errors.New(tool.Quote(text) + " is not one of HD, CT, LT, RT, LA, RA, LL, RL")
}

// checkLocations reads the tables that only a sheet rolls on.
func checkLocations(in *reading.Reader) {
	cells := slices.Concat(
		in.Table(kickTable).Results("Front", "Left", "Right"),
		in.Table(kickTable+ofFourLegs).Results("Front", "Left", "Right", "Rear"),
		in.Table(PunchTable+ofFourLegs).Results("Front", "Left", "Right", "Rear"),
	)
	for _, cell := range cells {
		if codeOf(strings.TrimSuffix(cell.Text, CriticalMark)) == "" {
			cell.Needs(`a location such as "Left Leg"`)
		}
	}
}
