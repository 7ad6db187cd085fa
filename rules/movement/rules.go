package movement

import (
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/internal/reading"
	"loremaster/rules/names"
)

// The records that the procedures read.
const (
	modesRule      = "movement-modes"
	legTable       = "movement-table"
	legRule        = "leg-length"
	speedRule      = "maximum-speed"
	ratingRule     = "engine-rating"
	factorTable    = "engine-factors"
	engineTable    = "engine-masses"
	partTable      = "part-masses"
	jetTable       = "jump-jet-masses"
	jumpRule       = "jump-limit"
	boostRule      = "speed-boosts"
	conversionRule = "mech-conversion"
	sprintRule     = "sprinting"
	heatRule       = "movement-heat"
	overdriveRule  = "overdrive"
	legDamageRule  = "leg-damage"
	criticalTable  = "critical-hits"
	longLegs       = "long-legs"
	weakLegs       = "weak-legs"
	pilotingRule   = "legs-and-piloting"
)

// Row is a row of the movement table.
type Row struct {
	Class, Legs        string
	Lightest, Heaviest int // 0 on a row that only Long Legs reaches
	Limits             Profile
	origin             book.Origin
}

// Rules holds the figures of the movement book.
type Rules struct {
	Rows []Row

	tonsStep, mostSpeed, mostLegs, ratingStep, tsmBonus int
	oneBoost, bothBoosts, runPerWalk                    float64

	factors map[int]float64
	origins map[int]book.Origin // of the factors
	engines []engineRow
	jets    []jetRow
	parts   map[string]partRow // by folded name
}

type engineRow struct{ rating, standard, xl, gyro float64 }

// jetRow is the mass of a jump jet on a 'Mech of up to so many tons.
type jetRow struct{ heaviest, mass float64 }

// partRow turns a standard part's mass into a special one's.
type partRow struct{ multiplier, least float64 }

// The bounds of every speed, rating, mass and factor in the rules.
const (
	largestFigure  = 1000
	smallestFactor = 0.01
)

// Load reads the rules from a book, or says which record it cannot use.
func Load(b *book.Book) (*Rules, error) { return reading.Read(b, readRules) }

// Check returns the faults in the records that the movement tools read.
func Check(b *book.Book) []book.Fault {
	designer := reading.Check(b, Tool, func(in *reading.Reader) {
		readRules(in)
		in.Numbers(sprintRule).Whole("to_hit", -largestFigure, largestFigure)
		in.Numbers(sprintRule).Wholes(0, largestFigure, "heat", "xxl_heat")
		in.Numbers(heatRule).Wholes(0, largestFigure, "still", "walk", "run", "xxl_still", "xxl_walk", "xxl_run")
		in.Numbers(heatRule).Optional(0, largestFigure, "ice")
	})
	legChecks := reading.Check(b, WeakLegsTool, func(in *reading.Reader) {
		readLegLevels(in)
		readWeakLegs(in)
		if rule := book.Peek[*book.Rule](in.Book, pilotingRule); rule != nil {
			in.NumbersOf(rule).Whole("four_legs", -largestFigure, largestFigure)
		}
		for _, result := range in.Table(criticalTable).Results(limbColumn) {
			result.Filled("what the roll does")
		}
	})
	return append(designer, legChecks...)
}

func readRules(in *reading.Reader) *Rules {
	boosts := in.Numbers(boostRule)
	rules := &Rules{
		tonsStep:   in.Numbers(legRule).Whole("tons_step", 1, largestFigure),
		mostSpeed:  in.Numbers(speedRule).Whole("most", 1, largestFigure),
		mostLegs:   readLegLevels(in),
		ratingStep: in.Numbers(ratingRule).Whole("step", 1, largestFigure),
		tsmBonus:   in.Numbers(TSM).Whole("bonus", 0, largestFigure),
		oneBoost:   boosts.Number("one", 1, largestFigure),
		bothBoosts: boosts.Number("both", 1, largestFigure),
		runPerWalk: in.Numbers(conversionRule).Number("run", 1, largestFigure),
	}
	rules.readClasses(in)
	rules.readFactors(in)
	rules.readEngines(in)
	rules.readJets(in)
	rules.readParts(in)
	return rules
}

func readLegLevels(in *reading.Reader) int {
	return in.Numbers(longLegs).Whole("most", 0, largestFigure)
}

// limbColumn is the column of the critical hits table that a leg reads.
const limbColumn = "Head or limb"

// readWeakLegs returns the numbers of the Weak Legs quirk by name.
func readWeakLegs(in *reading.Reader) map[string]int {
	quirk, numbers := in.Numbers(weakLegs), map[string]int{}
	for _, name := range []string{"piloting_level", "piloting", "critical_level", "critical", "death_from_above"} {
		numbers[name] = quirk.Whole(name, -largestFigure, largestFigure)
	}
	return numbers
}

func (rules *Rules) readClasses(in *reading.Reader) {
	const firstLimit = 3
	chart := in.Table(legTable).InOrder("Class", "Tons", "Legs", "Walk", "Run", "Sprint", "Overdrive")
	heaviest := 0
	for _, row := range chart.Rows() {
		read := Row{Class: row.At(0).Filled("the class's name"), Legs: row.Cell(2), origin: row.Origin}
		read.Limits = readLimits(row, firstLimit)
		if tons := row.At(1); tons.Text != "" || row.Index == 0 {
			read.Lightest, read.Heaviest = readTons(tons)
			if heaviest > 0 && read.Lightest > 0 {
				rules.checkFollows(tons, heaviest, read.Lightest)
			}
			heaviest = read.Heaviest
		}
		rules.Rows = append(rules.Rows, read)
	}
}

// readTons reads a class's tonnages, such as 60-75. It returns zeros after a fault.
func readTons(cell reading.Cell) (lightest, heaviest int) {
	from, to, _ := strings.Cut(strings.ReplaceAll(cell.Text, "–", "-"), "-")
	lightest, fromErr := strconv.Atoi(strings.TrimSpace(from))
	heaviest, toErr := strconv.Atoi(strings.TrimSpace(to))
	switch {
	case fromErr != nil || toErr != nil || lightest < 1 || heaviest > largestFigure:
		cell.Needs("the lightest and the heaviest tonnage, written like 60-75")
	case heaviest < lightest:
		cell.Fail("the tonnages %s run backwards, so no 'Mech is in this class", cell.Text)
	default:
		return lightest, heaviest
	}
	return 0, 0
}

// checkFollows requires a class to start where the one before it ends.
func (rules *Rules) checkFollows(tons reading.Cell, before, lightest int) {
	next := before - before%rules.tonsStep + rules.tonsStep
	switch {
	case lightest <= before:
		tons.Fail("this class starts at %d tons, but the one before it goes up to %d", lightest, before)
	// The bundled table is not faulted for a finer step than it was made for, which leaves every 'Mech its row.
	case lightest > next && tons.Table().House != "":
		tons.Fail("no class holds a 'Mech of %d tons: one ends at %d, and the next starts at %d", next, before, lightest)
	}
}

// readLimits reads the last MP of each mode. A table may do without Sprint and Overdrive.
func readLimits(row reading.Row, firstColumn int) (limits Profile) {
	slower := Walk
	for mode := Walk; mode <= Overdrive; mode++ {
		cell := row.At(firstColumn + int(mode))
		if mode > Run && (cell.Text == "" || cell.Text == "0") {
			continue
		}
		limits[mode] = cell.Whole(1, largestFigure)
		if limits[mode] < limits[slower] {
			cell.Fail("%s ends at %d MP, which is less than the %d of %s", mode.short(), limits[mode], limits[slower], slower.short())
		}
		slower = mode
	}
	return limits
}

func (rules *Rules) readFactors(in *reading.Reader) {
	rules.factors, rules.origins = map[int]float64{}, map[int]book.Origin{}
	chart := in.Table(factorTable).InOrder("Speed", "Factor")
	for _, row := range chart.Rows() {
		speed := row.At(0).Whole(1, largestFigure)
		if _, listed := rules.factors[speed]; listed {
			row.At(0).Fail("an earlier row has the speed %d too", speed)
		}
		rules.factors[speed] = row.At(1).Number(smallestFactor, largestFigure)
		rules.origins[speed] = row.Origin
	}
	fastest := 0
	for _, row := range rules.Rows {
		fastest = max(fastest, row.Limits.Top())
	}
	for speed := 1; chart.Fit() && speed <= min(fastest, rules.mostSpeed); speed++ {
		if _, listed := rules.factors[speed]; !listed {
			in.Add(book.Fault{
				Record: chart.Record, Key: "rows", Cause: in.Book.Lookup("rule", speedRule), CauseKey: "numbers.most",
				Message: "a 'Mech may have a top speed of " + strconv.Itoa(speed) + ", but the engine factors have no row for it",
			})
		}
	}
}

func (rules *Rules) readEngines(in *reading.Reader) {
	var ratings ascending
	for _, row := range in.Table(engineTable).InOrder("Rating", "Standard", "XL", "Gyro").Rows() {
		rules.engines = append(rules.engines, engineRow{
			rating:   ratings.next(row.At(0)),
			standard: row.At(1).Number(0, largestFigure),
			xl:       row.At(2).Number(0, largestFigure),
			gyro:     row.At(3).Number(0, largestFigure),
		})
	}
}

func (rules *Rules) readJets(in *reading.Reader) {
	var tonnages ascending
	for _, row := range in.Table(jetTable).InOrder("'Mechs up to (tons)", "Tons a jet").Rows() {
		rules.jets = append(rules.jets, jetRow{heaviest: tonnages.next(row.At(0)), mass: row.At(1).Number(0, largestFigure)})
	}
}

// ascending reads a column in which a tool takes the first row that is large enough.
type ascending struct{ last int }

func (a *ascending) next(cell reading.Cell) float64 {
	number := cell.Whole(1, largestFigure)
	if number <= a.last {
		cell.Fail("the rows must go from least to most, but %d comes after %d", number, a.last)
	}
	a.last = number
	return float64(number)
}

// specialParts are the parts that a unit can have and whose mass only the table of parts gives.
var specialParts = []string{
	"XXL engine", "Light engine", "Fuel cell engine", "Compact engine", "Fission engine", "ICE engine",
	"XL gyro", "Compact gyro", "Heavy-duty gyro", "Improved jet",
}

func (rules *Rules) readParts(in *reading.Reader) {
	rules.parts = map[string]partRow{}
	rows := in.Table(partTable).InOrder("Part", "Multiplier", "Least tons").Rows()
	for _, row := range rows {
		name, least := names.Fold(row.Cell(0)), 0.0
		if _, listed := rules.parts[name]; listed {
			row.At(0).Fail("an earlier row has this part too")
		}
		multiplier := row.At(1).Number(0, largestFigure)
		if row.Cell(2) != "" {
			least = row.At(2).Number(0, largestFigure)
		}
		rules.parts[name] = partRow{multiplier: multiplier, least: least}
	}
	unlisted := slices.DeleteFunc(slices.Clone(specialParts), func(part string) bool {
		_, listed := rules.parts[names.Fold(part)]
		return listed
	})
	if len(unlisted) == 0 {
		return
	}
	// A row for some other part does no harm, unless it stands where one of these should.
	for _, row := range rows {
		name := names.Fold(row.Cell(0))
		if !slices.ContainsFunc(specialParts, func(part string) bool { return names.Fold(part) == name }) {
			row.At(0).OneOf(unlisted...)
		}
	}
}
