package solo

import (
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/internal/reading"
	"loremaster/rules/tool"
)

const (
	blipCountTable = "solo-blip-count"
	directionTable = "solo-blip-direction"
	distanceTable  = "solo-blip-distance"
)

// Check returns the faults in the records that a scan and a solo game read.
func Check(b *book.Book) []book.Fault {
	return slices.Concat(reading.Check(b, ScanTool, checkScan), reading.Check(b, Tool, checkGame))
}

func checkScan(in *reading.Reader) {
	in.Numbers("solo-cards").Wholes(0, maxDistance, "jack", "queen", "king", "ace")
	checkLevel(in, "solo-contact-level", contactRule)
}

// checkLevel reads the bounds of a level, and the dice that are rolled against it.
func checkLevel(in *reading.Reader, level, roll string) {
	in.Numbers(roll).Whole("dice", 1, dice.MaxCount)
	bounds := in.Numbers(level)
	least := bounds.Whole("least", 1, dice.MaxSides)
	bounds.Optional(least, dice.MaxSides, "most")
}

func checkGame(in *reading.Reader) {
	in.Numbers(scanRule).Whole("per_unit", 1, MaxBlips)
	checkLevel(in, "solo-aggression", stanceRule)
	for _, row := range in.Table(blipCountTable).Ends() {
		readBlipCount(row.Result())
	}
	for _, row := range in.Table(directionTable).Ends() {
		readDirection(row.Result())
	}
	for _, row := range in.Table(distanceTable).Ends() {
		readDistance(row.Result())
	}
	matrix := in.Table(tacticsGrid)
	if matrix.Fit() && matrix.Record.Rolls() {
		for _, order := range matrix.Results("Aggressive", "Passive") {
			order.Filled("an order")
		}
	} else if matrix.Fit() {
		readTactics(in)
	}
}

func readBlipCount(cell reading.Cell) int { return cell.Count(0, MaxBlips) }
func readDirection(cell reading.Cell) int { return cell.OneOf(directions...) }
func readDistance(cell reading.Cell) int  { return cell.Count(0, maxDistance) }

func rollDirection(r *tool.Run, path string) int {
	return reading.Outcome(rollOn(r, directionTable, path), readDirection)
}

func rollDistance(r *tool.Run, path string) int {
	return reading.Outcome(rollOn(r, distanceTable, path), readDistance)
}

// tactics is a row of the tactics matrix.
type tactics struct {
	heat   int               // the least that it is for
	orders map[string]string // by stance
}

// readTactics reads a matrix without dice, which is looked up by heat.
func readTactics(in *reading.Reader) (rows []tactics) {
	matrix := in.Table(tacticsGrid).InOrder("Heat")
	columns := matrix.Columns("Aggressive", "Passive")
	if columns == nil {
		return nil
	}
	var bands reading.Bands
	for _, row := range matrix.Rows() {
		rows = append(rows, tactics{
			heat:   bands.Next(row.At(0)),
			orders: map[string]string{aggressive: row.At(columns[0]).Filled("an order"), passive: row.At(columns[1]).Filled("an order")},
		})
	}
	return rows
}
