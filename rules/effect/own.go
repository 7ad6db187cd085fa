package effect

import (
	"fmt"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/tool"
)

// MaxOwnModifiers is the most modifiers that players may add to one roll.
const MaxOwnModifiers = 20

// OwnParam is the parameter with which players add modifiers of their own.
var OwnParam = tool.Param{
	Name: "modifier", Label: "Your own modifiers", Rare: true, Unset: "+1 smoke, -2 high ground", Parse: parseOwn,
	Help: "Modifiers of your own, each a number and then a reason, separated by commas.",
}

// parseOwn checks a list such as "+1 smoke, -2: help", and returns it as links spell it: "1 smoke,-2 help".
func parseOwn(_ *book.Book, text string) (string, error) {
	const largest = 99
	items := tool.Split(strings.ReplaceAll(text, "−", "-"))
	if len(items) > MaxOwnModifiers {
		return "", fmt.Errorf("the limit is %d modifiers", MaxOwnModifiers)
	}
	for i, item := range items {
		figure, reason, _ := strings.Cut(strings.Replace(item, ":", " ", 1), " ")
		number, err := strconv.Atoi(figure)
		if err != nil || number > largest || number < -largest {
			return "", fmt.Errorf("%s is not a modifier; write a number from %d to %d and then its reason, such as +1 smoke",
				tool.Quote(item), -largest, largest)
		}
		items[i] = strings.TrimSpace(strconv.Itoa(number) + " " + strings.TrimSpace(reason))
	}
	return strings.Join(items, ","), nil
}

// Own returns the steps for a value of OwnParam, and their total.
func Own(list, group string) (steps []tool.Step, total int) {
	for _, item := range tool.Split(list) {
		figure, reason, _ := strings.Cut(item, " ")
		number, _ := strconv.Atoi(figure) // parseOwn has checked it
		text := "Your own modifier"
		if reason != "" {
			text += ": " + reason
		}
		steps = append(steps, tool.Step{Text: text, Value: number, Applied: true, Kind: tool.ModifierStep, Group: group})
		total += number
	}
	return steps, total
}
