package effect

import (
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/tool"
	"loremaster/rules/words"
)

// MaxOwnModifiers is the most modifiers that players may add to one roll.
const MaxOwnModifiers = 20

// OwnParam is the parameter with which players add modifiers of their own.
var OwnParam = tool.Param{
	Name: "modifier", Label: words.Phrase("Your own modifiers"), Rare: true,
	Unset: words.Phrase("+1 smoke, -2 high ground"), Parse: parseOwn,
	Help: words.Phrase("Modifiers of your own, each a number and then a reason, separated by commas."),
}

// parseOwn checks a list such as "+1 smoke, -2: help", and returns it as links spell it: "1 smoke,-2 help".
func parseOwn(_ *book.Book, text string) (string, error) {
	const largest = 99
	items := tool.Split(strings.ReplaceAll(text, "−", "-"))
	if len(items) > MaxOwnModifiers {
		return "", words.Error("the limit is {most} modifiers", MaxOwnModifiers)
	}
	for i, item := range items {
		figure, reason, _ := strings.Cut(strings.Replace(item, ":", " ", 1), " ")
		number, err := strconv.Atoi(figure)
		if err != nil || number > largest || number < -largest {
			return "", words.Error(
				"{value} is not a modifier; write a number from {least} to {most} and then its reason, such as +1 smoke",
				tool.Quote(item), -largest, largest)
		}
		items[i] = strings.TrimSpace(strconv.Itoa(number) + " " + strings.TrimSpace(reason))
	}
	return strings.Join(items, ","), nil
}

// Own returns the steps for a value of OwnParam, and their total.
func Own(list, group string) (steps []tool.Step, total int) { return ownIn(nil, list, group) }

func ownIn(language *words.Language, list, group string) (steps []tool.Step, total int) {
	for _, item := range tool.Split(list) {
		figure, reason, _ := strings.Cut(item, " ")
		number, _ := strconv.Atoi(figure) // parseOwn has checked it
		text := language.Say("Your own modifier")
		if reason != "" {
			text = language.Say("{label}: {text}", text, reason)
		}
		steps = append(steps, tool.Step{Text: text, Value: number, Applied: true, Kind: tool.ModifierStep, Group: group})
		total += number
	}
	return steps, total
}
