package tool

import (
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/words"
)

// A player's own dice are a list with an item for each roll. An item is the
// roll's total, 9, or its dice with a plus between them, 4+5.

const mostTypedRolls = 1000

var spacedPlus = strings.NewReplacer(" + ", "+")

func parseRolled(_ *book.Book, value string) (string, error) {
	rolls := strings.FieldsFunc(spacedPlus.Replace(value), func(r rune) bool { return r == ',' || r == ' ' || r == ';' })
	if len(rolls) > mostTypedRolls {
		return "", words.Error("these are too many totals; the limit is {most}", mostTypedRolls)
	}
	for _, roll := range rolls {
		if typedNumbers(roll) == nil {
			return "", words.Error("{value} is not a dice total; list totals like 7,3, or the dice of one roll like 4+5", Quote(roll))
		}
	}
	return strings.Join(rolls, ","), nil
}

// typedNumbers returns the numbers of one typed roll, or nil if it holds anything else.
func typedNumbers(roll string) []int {
	var numbers []int
	for part := range strings.SplitSeq(strings.TrimPrefix(roll, "+"), "+") {
		number, err := strconv.Atoi(part)
		if err != nil {
			return nil
		}
		numbers = append(numbers, number)
	}
	return numbers
}

// rollOfFaces returns the roll of dice that show these faces, and whether they can show them.
func rollOfFaces(d dice.Dice, faces []int) (dice.Roll, bool) {
	roll, ok := d.Read(faces)
	roll.Faces = nil // which marks a roll as the player's own
	return roll, ok
}

// OneRoll says that the player's own dice serve the next roll and no other.
// A list such as 4,5 can then only be the dice of that roll, and is read as 4+5.
func (r *Run) OneRoll() { r.oneRoll = true }

// nextTyped uses up the player's next roll and returns it. It reports false if none is left.
func (r *Run) nextTyped(d dice.Dice) (dice.Roll, bool) {
	left := r.List(Rolled.Name)
	left = left[min(r.typed, len(left)):]
	if len(left) == 0 {
		return dice.Roll{}, false
	}
	if r.oneRoll && len(left) > 1 {
		if roll, ok := rollOfFaces(d, typedNumbers(strings.Join(left, "+"))); ok {
			r.typed += len(left)
			return roll, true
		}
	}
	r.typed++
	numbers := typedNumbers(left[0])
	if len(numbers) == 1 && d.Gives(numbers[0]) {
		return dice.Roll{Total: numbers[0]}, true
	}
	roll, ok := rollOfFaces(d, numbers)
	if len(numbers) == 1 || !ok {
		cause := words.Error("{dice} cannot roll {total}; give a total for each roll, as in 4,5, or one roll's dice, as in 4+5",
			d, left[0])
		Stop(Reject(Rolled.Name, cause))
	}
	return roll, true
}
