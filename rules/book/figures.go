package book

import (
	"fmt"
	"strconv"
)

// Figures lists the figures that an item's author gave, in words that suit any game.
func (e *Equipment) Figures(b *Book) (figures []Stat) {
	add := func(name, value string, given bool) {
		if given {
			figures = append(figures, Stat{Name: name, Value: Value(value)})
		}
	}
	count := func(name string, number int) { add(name, Grouped(number), number != 0) }
	count(b.Say("Damage"), e.Damage)
	count(b.Say("Missiles"), e.Missiles)
	count(b.Say("Heat"), e.Heat)
	add(b.Say("To hit"), fmt.Sprintf("%+d", e.ToHit), e.ToHit != 0)
	count(b.Say("Minimum range"), e.Minimum)
	add(b.Say("Range"), fmt.Sprintf("%d/%d/%d", e.Short, e.Medium, e.Long), e.Long != 0)
	count(b.Say("Armor"), e.Armor)
	count(b.Say("Jump"), e.Jump)
	add(b.Say("Tons"), strconv.FormatFloat(e.Tons, 'f', -1, 64), e.Tons != 0)
	count(b.Say("Slots"), e.Slots)
	count(b.Say("Shots"), e.Shots)
	count(b.Say("Cost"), e.Cost)
	return append(figures, e.Stats...)
}

func (s *Source) figures(b *Book) (figures []Stat) {
	if s.By != "" {
		figures = append(figures, Stat{Name: b.Say("Author"), Value: Value(s.By)})
	}
	if s.Year != 0 {
		figures = append(figures, Stat{Name: b.Say("Year"), Value: Value(strconv.Itoa(s.Year))})
	}
	if s.Licence != "" {
		figures = append(figures, Stat{Name: b.Say("Licence"), Value: Value(s.Licence)})
	}
	return figures
}

// Grouped writes a large number with commas: 250,000.
func Grouped(number int) string {
	digits := strconv.Itoa(number)
	for at := len(digits) - 3; at > 0 && digits[at-1] != '-'; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}
