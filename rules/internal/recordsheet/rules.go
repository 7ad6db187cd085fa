package recordsheet

import (
	"strings"

	"loremaster/rules/internal/reading"
	"loremaster/rules/names"
	"loremaster/rules/tool"
)

// The records that a sheet rests on.
const (
	DamageRule    = "damage-transfer"
	SlotRule      = "critical-slots"
	CriticalRule  = "critical-effects"
	ExplosionRule = "ammunition-explosions"
	WarriorRule   = "warrior-hits"
	HeatRule      = "heat-sources"
	PilotingRule  = "piloting-damage"
	FallRule      = "falling"
	FireRule      = "fire-modes"
	PhysicalRule  = "physical-damage"
	RunningRule   = "running-mp"
	ProcedureRule = "record-sheet-procedure"
	MoveHeatRule  = "movement-heat"
	ShutdownRule  = "to-hit-heat"
	ToHitRule     = "to-hit-modifiers"
	fourLegsRule  = "legs-and-piloting"
	skillRollRule = "piloting-roll"

	CriticalTable      = "critical-hits"
	ConsciousnessTable = "consciousness"
	HeatTable          = "heat-scale"
	EventTable         = "piloting-events"
	fallTable          = "fall-side"
	jamTable           = "jams"
	mascTable          = "masc-rolls"
)

// RolledTables lists the tables with dice that a sheet can roll on.
var RolledTables = []string{
	LocationTable, PunchTable, kickTable, PunchTable + ofFourLegs, kickTable + ofFourLegs,
	CriticalTable, ClusterTable, rareClusterTable, fallTable,
}

// Rules holds the figures of play, as the site's records give them.
type Rules struct {
	Critical  CriticalFigures
	Warrior   WarriorFigures
	Heat      HeatFigures
	Piloting  PilotingFigures
	fall      fallFigures
	fire      fireFigures
	physical  map[string]int
	run, masc float64
	mascRolls chart
}

// CriticalFigures are the effects of hits on the 'Mech's own parts.
type CriticalFigures struct {
	EngineHeat, EngineHits, Sensors, SensorHits int

	gyroHits, heavyGyroHits, shoulder, arm, leg, jet, limping, legOfFour int
}

// WarriorFigures say what wounds a warrior, and what the wounds do.
type WarriorFigures struct {
	Fatal int

	head, explosion int
	consciousness   chart
}

// HeatFigures are the heat scale and the rarer sources of heat.
type HeatFigures struct {
	Scale                    []HeatStep
	MostOutside, MostInWater int

	stand, improvedHexes, xxlJump int
}

// HeatStep is what begins at one level of heat. A figure of 0 changes nothing.
type HeatStep struct{ Heat, Walk, Shutdown, Ammunition, Wounds int }

// PilotingFigures are the modifiers of Piloting rolls.
type PilotingFigures struct {
	Events      []PilotingEvent
	HeavyDamage int

	actuator, hip, leg, gyro, heavyGyro, staggered, fourLegs int
}

// PilotingEvent is something that calls for a Piloting roll. Its key is its name in lowercase, with hyphens.
type PilotingEvent struct {
	Key, Name string
	Modifier  int
}

type fallFigures struct{ tons, group, wounds, level, noGyro int }

type fireFigures struct {
	cluster, computer, artemis, artemisV, apollo, narc, antiMissile int
	jams                                                            chart
}

// A chart gives a figure for each band of some count.
type chart []band

type band struct{ from, figure int }

// at is the figure of the last band that the count reaches, or 0.
func (c chart) at(count int) (figure int) {
	for _, band := range c {
		if count >= band.from {
			figure = band.figure
		}
	}
	return figure
}

// Consciousness is the number that a warrior with so many hits must roll.
func (w WarriorFigures) Consciousness(hits int) int { return w.consciousness.at(hits) }

// most bounds every figure.
const most = 200

// Load returns the site's rules, and stops the run if one cannot be read.
func Load(r *tool.Run) *Rules { return reading.Need(r, "record sheet rules", readRules) }

// Check reads every record that a sheet can need, for its faults.
func Check(in *reading.Reader) {
	readRules(in)
	in.Numbers(ShutdownRule).Optional(1, most, "shutdown")
	for _, cell := range in.Table(fallTable).Results() {
		readSide(cell)
	}
	for _, cell := range in.Table(CriticalTable).Results(torsoColumn, limbColumn) {
		readCriticals(cell)
	}
	checkLocations(in)
	for _, cell := range in.Table(rareClusterTable).Results("7", "30", "40") {
		Spread{}.Listed(cell)
	}
}

func readRules(in *reading.Reader) *Rules {
	falling, running := in.Numbers(FallRule), in.Numbers(RunningRule)
	return &Rules{
		Critical: readCriticalFigures(in),
		Warrior: WarriorFigures{
			Fatal:         in.Numbers(WarriorRule).Whole("fatal", 1, 20),
			head:          in.Numbers(WarriorRule).Whole("head", 0, 20),
			explosion:     in.Numbers(ExplosionRule).Whole("warrior_hits", 0, 20),
			consciousness: readChart(in, ConsciousnessTable, "Hits", "Target"),
		},
		Heat:     readHeatFigures(in),
		Piloting: readPilotingFigures(in),
		fall: fallFigures{
			tons:   falling.Whole("tons", 1, most),
			group:  falling.Whole("group", 1, most),
			wounds: falling.Whole("warrior_hits", 0, 20),
			level:  falling.Whole("level", 0, most),
			noGyro: falling.Whole("no_gyro", 0, most),
		},
		fire:      readFireFigures(in),
		physical:  readPhysicalFigures(in),
		run:       running.Number("run", 1, 10),
		masc:      running.Number("masc", 1, 10),
		mascRolls: readChart(in, mascTable, "Turns in a row", "Target"),
	}
}

func readCriticalFigures(in *reading.Reader) CriticalFigures {
	numbers := in.Numbers(CriticalRule)
	return CriticalFigures{
		EngineHeat:    numbers.Whole("engine_heat", 0, most),
		EngineHits:    numbers.Whole("engine_hits", 1, 20),
		Sensors:       numbers.Whole("sensors", 0, most),
		SensorHits:    numbers.Whole("sensor_hits", 1, 20),
		gyroHits:      numbers.Whole("gyro_hits", 1, 20),
		heavyGyroHits: numbers.Whole("heavy_gyro_hits", 1, 20),
		shoulder:      numbers.Whole("shoulder", 0, most),
		arm:           numbers.Whole("arm", 0, most),
		leg:           numbers.Whole("leg", 0, most),
		jet:           numbers.Whole("jet", 0, most),
		limping:       numbers.Whole("limping", 0, most),
		legOfFour:     numbers.Whole("leg_of_four", 0, most),
	}
}

func readHeatFigures(in *reading.Reader) HeatFigures {
	numbers := in.Numbers(HeatRule)
	figures := HeatFigures{
		MostOutside:   numbers.Whole("outside", 0, most),
		MostInWater:   numbers.Whole("water", 0, most),
		stand:         numbers.Whole("stand", 0, most),
		improvedHexes: numbers.Whole("improved_hexes", 1, most),
		xxlJump:       numbers.Whole("xxl_jump", 1, most),
	}
	var levels reading.Bands
	for _, row := range in.Table(HeatTable).InOrder("Heat", "Walking MP", "Shutdown", "Ammunition", "Warrior hits").Rows() {
		figures.Scale = append(figures.Scale, HeatStep{
			Heat:       levels.Next(row.At(0)),
			Walk:       wholeOrBlank(row.At(1), -most, 0),
			Shutdown:   wholeOrBlank(row.At(2), 2, 13),
			Ammunition: wholeOrBlank(row.At(3), 2, 13),
			Wounds:     wholeOrBlank(row.At(4), 1, 20),
		})
	}
	return figures
}

func wholeOrBlank(cell reading.Cell, least, most int) int {
	if strings.TrimSpace(cell.Text) == "" {
		return 0
	}
	return cell.Whole(least, most)
}

func readPilotingFigures(in *reading.Reader) PilotingFigures {
	numbers := in.Numbers(PilotingRule)
	figures := PilotingFigures{
		Events:      ReadPilotingEvents(in),
		HeavyDamage: numbers.Whole("heavy_damage", 1, MostAmount),
		actuator:    numbers.Whole("actuator", 0, most),
		hip:         numbers.Whole("hip", 0, most),
		leg:         numbers.Whole("leg", 0, most),
		gyro:        numbers.Whole("gyro", 0, most),
		heavyGyro:   numbers.Whole("heavy_gyro", 0, most),
		staggered:   numbers.Whole("staggered", 0, most),
		fourLegs:    in.Numbers(fourLegsRule).Whole("four_legs", -most, most),
	}
	// A house rule may leave an event out, but a misspelt one would silently call for no roll.
	for _, row := range in.Table(EventTable).Rows() {
		row.At(0).Word(automaticEvents...)
	}
	return figures
}

// ReadPilotingEvents reads what calls for a Piloting roll.
func ReadPilotingEvents(in *reading.Reader) (events []PilotingEvent) {
	for _, row := range in.Table(EventTable).InOrder("Event", "Modifier").Rows() {
		name := row.At(0).Filled("the name of an event")
		events = append(events, PilotingEvent{Key: keyOf(name), Name: name, Modifier: row.At(1).Whole(-most, most)})
	}
	return events
}

func keyOf(name string) string { return strings.Join(names.Words(name), "-") }

func readFireFigures(in *reading.Reader) fireFigures {
	numbers := in.Numbers(FireRule)
	return fireFigures{
		cluster:     numbers.Whole("cluster", -most, most),
		computer:    numbers.Whole("computer", -most, most),
		artemis:     numbers.Whole("artemis", -most, most),
		artemisV:    numbers.Whole("artemis_v", -most, most),
		apollo:      numbers.Whole("apollo", -most, most),
		narc:        numbers.Whole("narc", -most, most),
		antiMissile: numbers.Whole("anti_missile", -most, most),
		jams:        readChart(in, jamTable, "Shots", "Jams on"),
	}
}

func readPhysicalFigures(in *reading.Reader) map[string]int {
	numbers := in.Numbers(PhysicalRule)
	figures := map[string]int{}
	for _, name := range []string{Punch, Kick, Club, Hatchet, Sword, Charge, "charge_back", "leap", "leap_back", "group"} {
		figures[name] = numbers.Whole(name, 1, most)
	}
	for _, name := range []string{"sword_plus", "leap_times", "tsm_heat", "actuator", "extremity", "shoulder"} {
		figures[name] = numbers.Whole(name, 0, 30)
	}
	return figures
}

func readChart(in *reading.Reader, id, count, figure string) (read chart) {
	var bands reading.Bands
	for _, row := range in.Table(id).InOrder(count, figure).Rows() {
		read = append(read, band{from: bands.Next(row.At(0)), figure: row.At(1).Whole(0, most)})
	}
	return read
}
