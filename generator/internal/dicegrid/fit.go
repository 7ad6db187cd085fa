package dicegrid

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"loremaster/generator/internal/diceheading"
	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/table"
)

// This file chooses the dice for some rows.

// An entry is a row whose totals have yet to be read.
type entry struct {
	Row
	totals string
	at     Fault // where they are written
}

// fit makes a roll of some rows. The dice in their heading are taken at their word.
// Those named anywhere else may be about something else, so they must match the rows at both ends.
func (r *reader) fit(heading string, entries []entry) (*Roll, []Fault) {
	if len(entries) == 0 {
		return nil, nil
	}
	if stated := diceheading.Dice(heading); stated != nil {
		return r.fitStated(stated, entries)
	}
	if len(entries) < 2 || diceheading.IsLookedUp(heading) {
		return nil, nil
	}
	near, far := r.hints(heading)
	for _, expression := range slices.Concat(near, far) {
		if coversExactly(expression, entries) {
			return prepare(expression, entries)
		}
	}
	if diceheading.SaysRoll(heading) {
		return r.fitUnnamed(near, entries)
	}
	if diceheading.IsNeutral(heading) && len(near) > 0 && fallsJustShort(near[0], entries) {
		return prepare(near[0], entries)
	}
	if r.Lenient && r.looksRolled(heading, entries) {
		return r.fitUnlabelled(entries), nil
	}
	return nil, nil
}

// looksRolled reports whether rows may be rolled for, though no dice are named.
func (r *reader) looksRolled(heading string, entries []entry) bool {
	isRange := func(e entry) bool {
		from, to := spanOf(e.totals)
		return from < to
	}
	hasRange := slices.ContainsFunc(entries, isRange)
	switch {
	case heading == "", hasRange && strings.HasPrefix(entries[0].totals, "01"):
		return true
	case diceheading.IsNeutral(heading):
		return hasRange || diceheading.SpeaksOfRolling(r.Caption())
	}
	return false
}

// fitUnlabelled is for numbers with no heading and no dice near them. They must count up to
// the sides of a usual die and lead to words, and nothing may say that they are looked up.
func (r *reader) fitUnlabelled(entries []entry) *Roll {
	expression, caption := inferred(entries), r.Caption()
	startsWithFigure := func(e entry) bool {
		text := r.Text(e.Line, e.Column)
		if totals, words := CutLabel(text); totals == e.totals {
			text = words
		}
		return strings.IndexAny(text, "0123456789+-$£€") == 0
	}
	switch {
	case expression == "1D100" && strings.HasPrefix(entries[0].totals, "01"):
		roll, _ := prepare(expression, entries) // only a roll is written so
		return roll
	case !slices.Contains([]string{"1D6", "1D8", "1D10", "1D12", "1D20", "1D100", "D66"}, expression):
	case slices.ContainsFunc(r.headings, diceheading.IsLadder) || diceheading.SaysLookUp(caption):
	case !slices.ContainsFunc(entries, func(e entry) bool { return !startsWithFigure(e) }):
	default:
		roll, _ := prepare(expression, entries)
		return roll
	}
	return nil
}

func (r *reader) fitStated(stated []string, entries []entry) (*Roll, []Fault) {
	for _, expression := range stated[1:] {
		if coversExactly(expression, entries) {
			return prepare(expression, entries)
		}
	}
	roll, faults := prepare(stated[0], entries)
	if roll != nil {
		return roll, nil
	}
	if roll = fitDigits(entries); roll != nil {
		return roll, nil
	}
	if !r.Lenient {
		return nil, faults
	}
	// Ten-sided dice are marked from 0, and some tables read them so.
	if d, err := dice.Parse(stated[0]); err == nil && d.Count == 1 && d.Bonus == 0 && d.Sides%10 == 0 {
		if fromZero := d.String() + "-1"; coversExactly(fromZero, entries) {
			return prepare(fromZero, entries)
		}
	}
	return nil, faults
}

// fitUnnamed is for a column that is headed only "Roll".
func (r *reader) fitUnnamed(near []string, entries []entry) (*Roll, []Fault) {
	if len(near) > 0 {
		return prepare(near[0], entries) // a modifier may reach rows beyond the dice
	}
	if expression := inferred(entries); expression != "" {
		return prepare(expression, entries)
	}
	const unnamed = "nothing says which dice to roll; put them in this heading, as in 2d6"
	return nil, []Fault{{Line: max(r.top-1, 0), Column: entries[0].at.Column, Message: unnamed}}
}

// hints returns the dice that are named just above a table or in its other headings, and those named further off.
func (r *reader) hints(heading string) (near, far []string) {
	unlabelled := diceheading.SaysRoll(heading) || diceheading.IsNeutral(heading)
	caption := r.Caption()
	// A title such as "Fighter (d10)" says nothing of a table of experience under it.
	mayBeLadder := !diceheading.SaysRoll(heading) && slices.ContainsFunc(r.headings, diceheading.IsLadder)
	isLadder := mayBeLadder && diceheading.IsLadder(r.headings[min(1, r.Width-1)])
	if diceheading.SpeaksOfRolling(caption) || diceheading.Introduces(caption) && !isLadder {
		near = hinted(diceheading.Mentioned(caption), unlabelled)
	}
	if !unlabelled {
		return near, nil
	}
	headings := strings.Join(r.headings, " | ")
	if r.top > 1 {
		headings += " | " + r.Text(0, 0)
	}
	far = hinted(diceheading.Mentioned(headings), false)
	if !mayBeLadder {
		far = slices.Concat(far, hinted(diceheading.Mentioned(caption), true), hinted(r.Further(), false))
	}
	return near, far
}

// hinted lists dice as a table might use them: without a bonus, and, if singly is set, one at a time, as in "2d20, one for each".
func hinted(mentioned []dice.Dice, singly bool) (expressions []string) {
	const most = 12
	add := func(d dice.Dice) {
		if expression := d.String(); !slices.Contains(expressions, expression) && len(expressions) < most {
			expressions = append(expressions, expression)
		}
	}
	for _, d := range mentioned {
		add(d)
	}
	for _, d := range mentioned {
		if d.Plain() && !d.Digits {
			add(dice.Dice{Count: d.Count, Sides: d.Sides})
			if singly {
				add(dice.Dice{Count: 1, Sides: d.Sides})
			}
		}
	}
	return expressions
}

// reach returns the dice, and the lowest and highest totals that the rows have for them.
func reach(expression string, entries []entry) (d dice.Dice, lowest, highest int, ok bool) {
	d, err := dice.Parse(expression)
	if err != nil || !d.Bounded() || !d.Exact() {
		return d, 0, 0, false
	}
	for i := range entries {
		from, to, err := d.Span(totalsOf(d, entries, i))
		if err != nil {
			continue
		}
		if !ok {
			lowest, highest, ok = from, to, true
		}
		lowest, highest = min(lowest, from), max(highest, to)
	}
	return d, lowest, highest, ok
}

func coversExactly(expression string, entries []entry) bool {
	d, lowest, highest, ok := reach(expression, entries)
	return ok && lowest == d.Min() && highest == d.Max()
}

// fallsJustShort reports whether the rows look meant for the dice, but lack the last few.
func fallsJustShort(expression string, entries []entry) bool {
	d, lowest, highest, ok := reach(expression, entries)
	return ok && lowest == d.Min() && highest < d.Max() && highest*4 >= d.Max()*3
}

// totalsOf returns a row's totals as written, but for the 0 that stands for a ten-sided die's highest face in the last row.
func totalsOf(d dice.Dice, entries []entry, index int) string {
	written := entries[index].totals
	switch {
	case d.Count != 1 || d.Sides != 10 && d.Sides != 100:
	case d.Bonus == -1 && index == 0 && strings.HasPrefix(written, "00"):
		return written[1:]
	case written == "0" && index > 0 && index == len(entries)-1 && strings.HasSuffix(entries[index-1].totals, "9"):
		return strconv.Itoa(d.Sides)
	}
	return written
}

// twoToTwelve matches the first and the last row of a table whose ends leave room for a modifier.
var twoToTwelve = regexp.MustCompile(`^2\D* 12\D*$`)

// inferred returns the only usual dice that give just the rows' totals, or "".
func inferred(entries []entry) string {
	_, lowest, highest, ok := reach(percentile.String(), entries)
	// A row such as "10+" reaches as far as whatever dice it is read for.
	_, otherLowest, otherHighest, _ := reach("2D2", entries)
	saysHundred := strings.HasSuffix(entries[len(entries)-1].totals, "00")
	ends := strings.Trim(entries[0].totals, "<=≤ ") + " " + strings.Trim(entries[len(entries)-1].totals, ">=≥ ")
	switch {
	case twoToTwelve.MatchString(ends):
		return "2D6"
	case !ok || lowest != otherLowest || highest != otherHighest && !saysHundred:
		return ""
	case lowest == 11 && highest == 66:
		return "D66"
	case lowest == 1:
		return fmt.Sprintf("1D%d", highest)
	case lowest > 1 && lowest <= 4 && highest%lowest == 0 && slices.Contains([]int{4, 6, 8, 10, 12, 20}, highest/lowest):
		return fmt.Sprintf("%dD%d", lowest, highest/lowest)
	}
	return ""
}

// prepare holds the rows to the same rules as a table that is a record.
func prepare(expression string, entries []entry) (*Roll, []Fault) {
	d, _ := dice.Parse(expression) // table.Prepare reports dice that cannot be read
	t := &book.Table{Dice: expression, Rows: make([]book.Row, len(entries))}
	for i := range entries {
		t.Rows[i].Roll = book.Value(totalsOf(d, entries, i))
	}
	var faults []Fault
	for _, found := range table.Prepare(t) {
		fault := Fault{Column: entries[0].at.Column}
		if number := rowOf(found); number > 0 {
			fault = entries[number-1].at
		}
		fault.Message = found.Message
		faults = append(faults, fault)
	}
	if faults != nil {
		return nil, faults
	}
	roll := &Roll{Dice: t.Dice, Rows: make([]Row, len(entries))}
	for i, row := range t.Rows {
		roll.Rows[i] = entries[i].Row
		roll.Rows[i].From, roll.Rows[i].To = row.From, row.To
	}
	return roll, nil
}

// rowOf returns the number of the row that a fault is in, from 1; or 0 if it is in none.
func rowOf(fault book.Fault) int {
	step, _, _ := strings.Cut(strings.TrimPrefix(fault.Key, "rows."), ".")
	number, _ := strconv.Atoi(step)
	return number
}
