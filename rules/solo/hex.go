package solo

import "fmt"

// Hex is a hex as a mapsheet numbers it: 0812 is column 8, row 12. Columns run
// straight down, and the even ones sit half a hex lower. 0 is no hex.
type Hex int

func hexAt(column, row int) Hex { return Hex(100*column + row) }

func (h Hex) column() int { return int(h) / 100 }

func (h Hex) row() int { return int(h) % 100 }

func (h Hex) String() string { return fmt.Sprintf("%04d", int(h)) }

// directions are the six hexsides, clockwise from the top of the map. A log stores one as its place here.
var directions = []string{"north", "north-east", "south-east", "south", "south-west", "north-west"}

// hexSteps has, for each of the directions, what one hex that way adds to the column and to the slant.
var hexSteps = []struct{ column, slant int }{
	{column: 0, slant: -1},
	{column: 1, slant: -1},
	{column: 1, slant: 0},
	{column: 0, slant: 1},
	{column: -1, slant: 1},
	{column: -1, slant: 0},
}

// slant is the row, counted along lines that fall to the right. Unlike the row, it changes alike in odd and even columns.
func (h Hex) slant() int { return h.row() - (h.column()-1)/2 }

// neighbour is the next hex in a direction, which may be off the map.
func (h Hex) neighbour(direction int) Hex {
	column := h.column() + hexSteps[direction].column
	slant := h.slant() + hexSteps[direction].slant
	return hexAt(column, slant+(column-1)/2)
}

func (h Hex) distance(to Hex) int {
	across, down := to.column()-h.column(), to.slant()-h.slant()
	return max(across, -across, down, -down, across+down, -across-down)
}

// Board is the size of the map.
type Board struct {
	Columns int `json:"columns"`
	Rows    int `json:"rows"`
}

// The sizes of map that can be drawn: up to three mapsheets each way.
const (
	smallest   = 5
	MaxColumns = 48
	MaxRows    = 51
)

func (b Board) holds(h Hex) bool {
	return h.column() >= 1 && h.column() <= b.Columns && h.row() >= 1 && h.row() <= b.Rows
}

// walk returns where a move in a straight line ends, and how far it got before the edge.
func (b Board) walk(from Hex, direction, distance int) (to Hex, moved int) {
	to = from
	for moved < distance && b.holds(to.neighbour(direction)) {
		to = to.neighbour(direction)
		moved++
	}
	return to, moved
}

// homeHex is where the player's unit with this index starts: in the middle of the bottom
// row, then to the right and the left by turns, and then in the row above.
func (b Board) homeHex(index int) Hex {
	inRow := index % b.Columns
	offset := (inRow + 1) / 2
	if inRow%2 == 0 {
		offset = -offset
	}
	middle := (b.Columns + 1) / 2
	return hexAt(middle+offset, max(b.Rows-index/b.Columns, 1))
}

func (b Board) String() string { return fmt.Sprintf("%d by %d hexes", b.Columns, b.Rows) }
