package design

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
)

// The records that hold the procedure's figures.
const (
	ValueRule   = "battle-value"
	SkillsTable = "battle-value-skills"
	SpeedTable  = "battle-value-speed"
)

// Value is a Battle Value for Gunnery 4 and Piloting 5.
type Value struct {
	BV                   int
	Defensive, Offensive float64
	Steps                []Step
}

// Step is one line of the working.
type Step struct {
	Text string
	// Value is the rating so far.
	Value float64
	// Page is the id of the item's record, for a step that adds one item.
	Page string
	// Total is set on the step that ends a rating, or the whole.
	Total bool
}

// Unvalued names the items whose Battle Value the site does not give.
func (d *Design) Unvalued() (unvalued []string) {
	for _, item := range d.Items {
		if item.BV == nil && !slices.Contains(unvalued, item.Name) {
			unvalued = append(unvalued, item.Name)
		}
	}
	return unvalued
}

// WhyNoValue says why the design has no Battle Value.
func (d *Design) WhyNoValue() string {
	if unvalued := d.Unvalued(); len(unvalued) > 0 {
		return "The Battle Value is left blank, since this site has none for: " + strings.Join(unvalued, ", ") + "."
	}
	return "The Battle Value is left blank, since this site lacks the figures for it."
}

// BattleValue works out the design's Battle Value. It is nil if an item or the armor is unknown,
// or if the site lacks the procedure. Nothing counts as read.
func (d *Design) BattleValue(b *book.Book) *Value {
	rule := book.Peek[*book.Rule](b, ValueRule)
	speeds := book.Peek[*book.Table](b, SpeedTable)
	if rule == nil || speeds == nil || d.Unarmored || len(d.Unvalued()) > 0 {
		return nil
	}
	w := &working{Design: d, numbers: rule.Numbers, speeds: speeds}
	w.takeMovement()
	value := &Value{Defensive: w.defensiveRating(), Offensive: w.offensiveRating()}
	w.rating = value.Defensive + value.Offensive
	w.note("Both ratings together")
	w.scaleByCockpit()
	w.scaleBy("total")
	value.BV = nearest(w.rating)
	w.rating = float64(value.BV)
	w.finish("Battle Value")
	value.Steps = w.steps
	return value
}

// ReadProcedure counts the procedure's records among the values that an answer rests on.
func ReadProcedure(b *book.Book) {
	book.Get[*book.Rule](b, ValueRule)
	book.Get[*book.Table](b, SpeedTable)
	book.Get[*book.Table](b, SkillsTable)
}

// ValueOf is a unit's Battle Value for a warrior, or nil if the site cannot give it. Nothing counts as read.
func ValueOf(b *book.Book, unit *book.Unit, gunnery, piloting int) *int {
	if unit == nil {
		return nil
	}
	whole, err := Of(b, unit)
	if err != nil {
		return nil
	}
	value := whole.BattleValue(b)
	if value == nil {
		return nil
	}
	return new(ForSkills(b, value.BV, gunnery, piloting))
}

// StandardSuit is the id of the suit that a Point wears unless another is named.
const StandardSuit = "elemental"

// PointValueOf is the published Battle Value of a full Point in a suit, for its skills, or nil if the site has none.
func PointValueOf(b *book.Book, suit *book.Equipment, gunnery, antiMech int) *int {
	if suit == nil || suit.Numbers["point_bv"] == 0 {
		return nil
	}
	return new(ForSkills(b, int(suit.Numbers["point_bv"]), gunnery, antiMech))
}

// The skills that a plain Battle Value is for.
const (
	UsualGunnery  = 4
	UsualPiloting = 5
)

// ForSkills adjusts a Battle Value for a warrior.
func ForSkills(b *book.Book, bv, gunnery, piloting int) int {
	return nearest(float64(bv) * SkillFactor(b, gunnery, piloting))
}

// SkillFactor is what a warrior multiplies a Battle Value by. A skill past the table counts as its last.
func SkillFactor(b *book.Book, gunnery, piloting int) float64 {
	table := book.Peek[*book.Table](b, SkillsTable)
	if table == nil || len(table.Rows) == 0 {
		return 1
	}
	row := table.Rows[min(max(gunnery, 0), len(table.Rows)-1)]
	factor, _ := strconv.ParseFloat(row.Cell(min(max(piloting, 0)+1, len(row.Cells)-1)), 64) // Check reports a bad cell
	return cmp.Or(factor, 1)
}

// tolerance is far above the error of the arithmetic, and far below any real fraction of a point.
const tolerance = 1e-7

// nearest rounds to a whole number, halves up.
func nearest(value float64) int { return int(math.Floor(value + 0.5 + tolerance)) }

func roundUp(value float64) int { return int(math.Ceil(value - tolerance)) }

// Figure writes a number of the working, to two places at most.
func Figure(value float64) string {
	return strconv.FormatFloat(float64(nearest(value*100))/100, 'f', -1, 64)
}

// working is a Battle Value on its way.
type working struct {
	*Design
	numbers map[string]float64
	speeds  *book.Table
	// run, jump, swim and fly are its best MP of each kind. jets is its jump without a wing's help.
	run, jump, jets, swim, fly int
	rating                     float64
	steps                      []Step
}

func (w *working) note(format string, args ...any) {
	w.steps = append(w.steps, Step{Text: fmt.Sprintf(format, args...), Value: w.rating})
}

func (w *working) add(points float64, format string, args ...any) {
	w.rating += points
	w.note(format, args...)
}

func (w *working) addItem(item *Item, points float64, why string) {
	w.add(points, "%s%s: %s", item.Label, why, Figure(points))
	w.steps[len(w.steps)-1].Page = item.Page
}

// scaleBy multiplies the rating by each item's number of this name.
func (w *working) scaleBy(name string) {
	for _, item := range w.Items {
		if factor := item.number(name); factor != 0 {
			w.rating *= factor
			w.note("%s: × %g", item.Label, factor)
		}
	}
}

// scaleByCockpit applies the cockpit's factor or, if it has none, that of a drone's controls.
func (w *working) scaleByCockpit() {
	for _, item := range slices.Concat([]*Item{w.Cockpit}, w.Items) {
		if factor := item.number("cockpit"); factor != 0 {
			w.rating *= factor
			w.note("%s: × %g", item.Label, factor)
			return
		}
	}
}

func (w *working) finish(name string) float64 {
	rating := w.rating
	w.steps = append(w.steps, Step{Text: name, Value: rating, Total: true})
	w.rating = 0
	return rating
}

// number is one of the item's bv_numbers. A bin and a nil item have none.
func (i *Item) number(name string) float64 {
	if i == nil || i.IsBin() {
		return 0
	}
	return i.BVNumbers[name]
}

// factor is number for one that multiplies.
func (i *Item) factor(name string) float64 { return cmp.Or(i.number(name), 1) }

func (w *working) sum(name string) (total float64) {
	for _, item := range w.Items {
		total += item.number(name)
	}
	return total
}

func (w *working) product(name string) float64 {
	total := 1.0
	for _, item := range w.Items {
		total *= item.factor(name)
	}
	return total
}

func (w *working) takeMovement() {
	boost := "run"
	switch {
	case w.Has(MASC) && w.Has(Supercharger):
		boost = "run_both_boosts"
	case w.Has(MASC) || w.Has(Supercharger):
		boost = "run_boosted"
	}
	w.run = roundUp((float64(w.Walk) + w.sum("walk")) * w.numbers[boost])
	for _, location := range w.Locations {
		if penalty := location.ArmorType.number("run_on_legs"); location.IsLeg && penalty != 0 {
			w.run += int(penalty)
			break
		}
	}
	w.run = max(0, w.run)
	w.swim = len(w.Tagged("umu"))
	w.jets = len(w.Tagged(JumpJet))
	if w.Arranged {
		w.jets = w.Jump
	}
	w.jump = w.jets
	if w.jets > 0 {
		w.jump = max(0, w.jets+int(w.sum("jump")+w.wingLift()))
	}
	if w.Has("jump-booster") {
		w.jump = max(w.jump, w.Jump)
	}
	if w.Has("no-jump") {
		w.jump, w.jets = 0, 0
	}
	if w.Unit.Form == "lam" && !w.Has("bimodal") {
		w.fly = roundUp(float64(w.jump) * w.numbers["air_speed"])
	}
}

func (w *working) wingLift() float64 {
	if float64(w.Tons) <= w.sum("lift_tons") {
		return w.sum("lift")
	}
	return w.sum("lift_heavy")
}
