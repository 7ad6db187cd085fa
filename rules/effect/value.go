package effect

import (
	"math"
	"slices"
)

// maxFigure bounds every number, so that no sum overflows.
const maxFigure = 1_000_000

// value is a number, a truth or a fact's words. It is unknown if open is not empty.
type value struct {
	number float64 // 1 or 0 for a condition
	words  []string
	open   []string // the facts not given that it depends on
}

func truth(holds bool) value {
	if holds {
		return value{number: 1}
	}
	return value{}
}

func oneWord(word string) value { return value{words: []string{word}} }

// unknown is a value that depends on these facts, which are not given.
func unknown(facts ...string) value { return value{open: facts} }

func (v value) known() bool { return len(v.open) == 0 }
func (v value) yes() bool   { return v.known() && v.number != 0 }
func (v value) no() bool    { return v.known() && v.number == 0 }

// floor rounds down, forgiving the error of a fraction such as 3 × (1 / 3).
func floor(number float64) int { return int(math.Floor(number + 1e-9)) }

// Ceil rounds a sum's result up, forgiving the error of its fractions.
func Ceil(number float64) int { return -floor(-number) }

// union returns a, followed by the names in b that it lacks. It changes neither.
func union(a, b []string) []string {
	for _, name := range b {
		if !slices.Contains(a, name) {
			a = append(slices.Clip(a), name)
		}
	}
	return a
}
