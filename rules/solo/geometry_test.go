package solo

import (
	"testing"

	"pgregory.net/rapid"
)

var mapsheet = Board{Columns: 15, Rows: 17}

func TestNeighboursAreThoseOfAMapsheet(t *testing.T) {
	for from, want := range map[Hex][6]Hex{
		505: {504, 604, 605, 506, 405, 404},
		605: {604, 705, 706, 606, 506, 505},
	} {
		for direction, neighbour := range want {
			if to, _ := mapsheet.walk(from, direction, 1); to != neighbour {
				t.Errorf("%s of %s is %s, want %s", directions[direction], from, to, neighbour)
			}
		}
	}
}

// Distance is checked against a count of steps, ring by ring.
func TestDistanceCountsSteps(t *testing.T) {
	for _, start := range []Hex{101, 809, 1517} {
		steps := stepsFrom(start)
		if len(steps) != 15*17 {
			t.Errorf("reached %d hexes", len(steps))
		}
		for hex, want := range steps {
			if got := start.distance(hex); got != want {
				t.Fatalf("%s to %s is %d, want %d", start, hex, got, want)
			}
		}
	}
}

// stepsFrom counts the fewest steps to each hex of a mapsheet.
func stepsFrom(start Hex) map[Hex]int {
	steps := map[Hex]int{start: 0}
	for queue := []Hex{start}; len(queue) > 0; queue = queue[1:] {
		for direction := range directions {
			next, _ := mapsheet.walk(queue[0], direction, 1)
			if _, seen := steps[next]; !seen {
				steps[next] = steps[queue[0]] + 1
				queue = append(queue, next)
			}
		}
	}
	return steps
}

func TestBlipsStayOnTheMap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		between := func(least, most int) int { return rapid.IntRange(least, most).Draw(t, "number") }
		board := Board{Columns: between(smallest, MaxColumns), Rows: between(smallest, MaxRows)}
		from := hexAt(between(1, board.Columns), between(1, board.Rows))
		direction, distance := between(0, 5), between(0, 60)
		to, moved := board.walk(from, direction, distance)
		_, further := board.walk(to, direction, 1)
		stoppedEarly := moved < distance && further > 0
		if !board.holds(to) || from.distance(to) != moved || stoppedEarly {
			t.Fatalf("on %s, %d %s from %s ends in %s after %d", board, distance, directions[direction], from, to, moved)
		}
		if home := board.homeHex(between(0, MaxUnits-1)); !board.holds(home) {
			t.Fatalf("on %s, a unit starts in %s", board, home)
		}
	})
}

func TestCardsAreConserved(t *testing.T) {
	anyHand := rapid.SliceOfN(rapid.IntRange(0, int(joker)), 1, 4)
	rapid.Check(t, func(t *rapid.T) {
		d := newDeck()
		for _, hand := range rapid.SliceOfN(anyHand, 1, 60).Draw(t, "hands") {
			for _, c := range hand {
				d.ready()
				d.take(card(c))
				if !isWhole(d) {
					t.Fatalf("%+v", d)
				}
			}
			d.clear()
		}
	})
}

func isWhole(d deck) bool {
	for rank, count := range wholeDeck {
		if d.left[rank] < 0 || d.left[rank]+d.table[rank]+d.discards[rank] != count {
			return false
		}
	}
	return true
}

func FuzzCardsReadBackAsWritten(f *testing.F) {
	for _, seed := range []string{"Q,5", "queen of hearts; 10♠", "J joker 2c", "1", ",,"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		written, err := cardsParam.Parse(nil, typed)
		if again, _ := cardsParam.Parse(nil, written); err == nil && again != written {
			t.Errorf("%q gave %q, then %q", typed, written, again)
		}
	})
}
