package recordsheet

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"loremaster/rules/book"
	"loremaster/rules/internal/design"
	"loremaster/rules/movement"
	"loremaster/rules/tool"
)

// The ways of moving, as the fact move spells them.
const (
	Still  = "still"
	Walk   = "walk"
	Run    = "run"
	Sprint = "sprint"
	Jump   = "jump"
)

// Moves lists them.
var Moves = []string{Still, Walk, Run, Sprint, Jump}

// Speeds is the MP that a 'Mech has now. A mode that it lacks has 0.
type Speeds struct {
	Walk      int `json:"walk"`
	Run       int `json:"run"`
	Sprint    int `json:"sprint,omitempty"`
	Overdrive int `json:"overdrive,omitempty"`
	Jump      int `json:"jump"`
	// Boosted is its top speed with MASC.
	Boosted int `json:"masc,omitempty"`
}

// String writes the speeds as a sheet does: walk, run, any sprint and overdrive, MASC's in brackets, and then jump.
func (speeds Speeds) String() string {
	text := strconv.Itoa(speeds.Walk) + "/" + strconv.Itoa(speeds.Run)
	for _, faster := range []int{speeds.Sprint, speeds.Overdrive} {
		if faster > 0 {
			text += "/" + strconv.Itoa(faster)
		}
	}
	if speeds.Boosted > 0 {
		text += " (" + strconv.Itoa(speeds.Boosted) + ")"
	}
	if speeds.Jump > 0 {
		text += ", jump " + strconv.Itoa(speeds.Jump)
	}
	return text
}

// BoostedMode is the way of moving in which the 'Mech reaches its top speed with MASC.
func (speeds Speeds) BoostedMode() string {
	if speeds.Sprint > 0 {
		return Sprint
	}
	return Run
}

// legDamage is how a 'Mech's legs stand: the hips and the other actuators that count, and the legs lost.
func (s *Sheet) legDamage() (hips, actuators, lost int) {
	for _, leg := range s.legs() {
		switch {
		case s.Gone(leg.At):
			lost++
		case s.hitsIn(leg, design.Hip) > 0:
			hips++
		default:
			actuators += s.hitsIn(leg, legActuators...)
		}
	}
	return hips, actuators, lost
}

// spareLegs is how many legs the 'Mech can lose before it limps.
func (s *Sheet) spareLegs() int { return oneIf(s.Design.Legs == 4) }

func (s *Sheet) limps() bool { return s.legsLost() > s.spareLegs() }

// walkOn is what damage and heat leave of so many Walking MP.
func (s *Sheet) walkOn(walk int) int {
	figures := s.Rules.Critical
	hips, actuators, lost := s.legDamage()
	switch {
	case lost > s.spareLegs()+1, hips > 1 && s.Design.Legs == 2, s.gyroWrecked():
		return 0
	case s.limps():
		walk = min(walk, figures.limping)
	default:
		walk = max(0, walk-lost*figures.legOfFour)
		for range hips {
			walk = divideUp(walk, 2)
		}
		walk -= actuators * figures.leg
	}
	return max(0, walk+s.HeatEffects(s.Heat).Walk)
}

func (s *Sheet) jumpOn(jump int) int {
	for _, jet := range s.Design.Tagged(design.JumpJet) {
		if !s.Works(jet) {
			jump -= s.Rules.Critical.jet
		}
	}
	return max(0, jump)
}

// Speeds gives the 'Mech's MP under the standard rules.
func (s *Sheet) Speeds() Speeds {
	speeds := Speeds{Walk: s.walkOn(s.Design.Walk), Jump: s.jumpOn(s.Design.Jump)}
	if s.limps() {
		return speeds
	}
	speeds.Run = int(math.Ceil(float64(speeds.Walk) * s.Rules.run))
	if s.hasWorking(design.MASC) {
		speeds.Boosted = int(math.Ceil(float64(speeds.Walk) * s.Rules.masc))
	}
	return speeds
}

// RealisticSpeeds gives its MP under the realistic movement rules, if they can take it.
func (s *Sheet) RealisticSpeeds(b *book.Book) (Speeds, error) {
	rules, err := movement.Load(b)
	if err != nil {
		return Speeds{}, err
	}
	converted, err := rules.Convert(s.Design.Unit)
	if err != nil {
		return Speeds{}, err
	}
	profile, boosted := converted.Profile, converted.Boosted
	if hips, actuators, lost := s.legDamage(); hips+actuators+lost > 0 {
		profile, boosted = profile.Lame(), boosted.Lame()
	}
	speeds := Speeds{Walk: s.walkOn(profile[movement.Walk]), Jump: s.jumpOn(converted.Jump)}
	if s.limps() || speeds.Walk == 0 {
		return speeds, nil
	}
	slowed := profile[movement.Walk] - speeds.Walk
	speeds.Run = max(0, profile[movement.Run]-slowed)
	speeds.Sprint = max(0, profile[movement.Sprint]-slowed)
	speeds.Overdrive = max(0, profile[movement.Overdrive]-slowed)
	if s.hasWorking(design.MASC) && boosted.Top() > profile.Top() {
		speeds.Boosted = boosted.Top() - slowed
	}
	return speeds, nil
}

// Movement is how a 'Mech moves in a turn.
type Movement struct {
	Mode  string
	Hexes int // jumped
	MASC  bool
}

// Forbids says why a 'Mech with these speeds cannot move so, or is "".
func (speeds Speeds) Forbids(move Movement) string {
	switch {
	case move.MASC && (speeds.Boosted == 0 || move.Mode != Run && move.Mode != Sprint):
		return "MASC needs a working system, and a run"
	case move.Mode == Walk && speeds.Walk == 0:
		return "the 'Mech cannot walk"
	case move.Mode == Run && speeds.Run == 0:
		return "the 'Mech cannot run"
	case move.Mode == Sprint && speeds.Sprint == 0 && (!move.MASC || speeds.Boosted <= speeds.Run):
		return "the 'Mech cannot sprint"
	case move.Mode == Jump && speeds.Jump == 0:
		return "the 'Mech cannot jump"
	case move.Mode == Jump && (move.Hexes < 1 || move.Hexes > speeds.Jump):
		return "the 'Mech cannot jump that far"
	}
	return ""
}

// CannotMove says why the 'Mech's condition rules a mode out, or is "".
func (s *Sheet) CannotMove(mode string) string {
	switch {
	case mode == Still:
		return ""
	case mode == Jump && s.Prone:
		return "a prone 'Mech cannot jump"
	}
	return s.Helpless()
}

// Move says how the 'Mech moves in this turn, in place of anything said before.
func (p *Play) Move(move Movement, speeds Speeds) {
	why := cmp.Or(p.CannotMove(move.Mode), speeds.Forbids(move))
	tool.Insist(why == "", "", "%s", why)
	if move.Mode != Jump {
		move.Hexes = 0
	}
	if p.Now.Move == "" && len(p.Now.Fired) == 0 {
		p.enterPhase()
	}
	fromMoving := []string{keyOf(ranLame), keyOf(jumpedLame)}
	p.drop(func(due Due) bool { return due.Roll == MASCRoll || slices.Contains(fromMoving, due.Detail) })
	p.add(Event{Kind: Moved, Detail: move.Mode, Amount: move.Hexes, Item: oneIf(move.MASC)})
	if move.MASC {
		p.owe(Due{Roll: MASCRoll, Target: p.Rules.mascRolls.at(p.MASCTurns + 1)})
	}
	hips, actuators, lost := p.legDamage()
	gyro := p.HitsOn(design.Gyro)
	switch {
	case (move.Mode == Run || move.Mode == Sprint) && hips+gyro > 0:
		p.oweEvent(ranLame)
	case move.Mode == Jump && hips+actuators+lost+gyro > 0:
		p.oweEvent(jumpedLame)
	}
}
