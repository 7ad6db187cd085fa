package tool

import (
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/names"
	"loremaster/rules/view"
	"loremaster/rules/words"
)

// Choices makes choices labelled after their values.
func Choices(values ...string) []view.Choice {
	choices := make([]view.Choice, len(values))
	for i, value := range values {
		choices[i] = view.Choice{Value: value, Label: names.Label(value)}
	}
	return choices
}

func valuesOf(choices []view.Choice) []string {
	values := make([]string, len(choices))
	for i, choice := range choices {
		values[i] = choice.Value
	}
	return values
}

// FactParam makes the parameter that gives a fact.
func FactParam(fact *book.Fact) Param {
	param := Param{
		Name:    fact.Key,
		Label:   fact.Name,
		Help:    fact.Text,
		Choices: Choices(fact.Values...),
		Default: string(fact.Default),
		Rare:    fact.Rare || fact.Option,
	}
	for i, value := range fact.Values {
		if label := fact.Labels[value]; label != "" {
			param.Choices[i].Label = names.Capital(label)
		}
	}
	switch fact.Type {
	case "choice", "set":
		param.Type = Choice
		param.Many = fact.Type == "set"
	case "formation", "formations":
		param.Type = Record
		param.Of = "formation"
		param.Many = fact.Type == "formations"
	case "flag":
		param.Type = Flag
	case "number":
		param.Type = Number
		param.Min, param.Max = -maxNumber, maxNumber
		if fact.Min != nil {
			param.Min = *fact.Min
		}
		if fact.Max != nil {
			param.Max = *fact.Max
		}
	}
	return param
}

const maxNumber = 9999

// Options makes the parameters for those of these options that the book declares.
func Options(b *book.Book, keys ...string) (params []Param) {
	for _, key := range keys {
		if fact := book.FactByKey(b, key); fact != nil {
			params = append(params, FactParam(fact))
		}
	}
	return params
}

// Read checks a value and returns it as links spell it.
func (p *Param) Read(b *book.Book, value string) (string, error) {
	if p.Parse != nil {
		return p.Parse(b, value)
	}
	if !p.Many {
		return p.readOne(b, value)
	}
	if strings.EqualFold(strings.TrimSpace(value), "none") {
		return "none", nil
	}
	var items []string
	for _, item := range Split(value) {
		item, err := p.readOne(b, item)
		if err != nil {
			return "", err
		}
		items = append(items, item)
	}
	return strings.Join(items, ","), nil
}

// Split returns the items of a comma-separated list. "none" is the empty list.
func Split(list string) (items []string) {
	if list == "none" {
		return nil
	}
	for item := range strings.SplitSeq(list, ",") {
		item = strings.TrimSpace(item)
		if item != "" {
			items = append(items, item)
		}
	}
	return items
}

func (p *Param) readOne(b *book.Book, value string) (string, error) {
	switch p.Type {
	case Number:
		number, err := strconv.Atoi(strings.TrimSpace(strings.Replace(value, "−", "-", 1)))
		if err != nil || number < p.Min || number > p.Max {
			return "", words.Error("{value} is not a whole number from {least} to {most}", Quote(value), p.Min, p.Max)
		}
		return strconv.Itoa(number), nil
	case Flag:
		switch names.Fold(value) {
		case "yes", "true", "on", "1":
			return "yes", nil
		case "no", "false", "off", "0":
			return "no", nil
		}
		return "", words.Error("{value} is neither yes nor no", Quote(value))
	case Choice:
		return choose(value, p.Choices)
	case Record:
		return p.readRecord(b, value)
	}
	return value, nil
}

// readRecord takes a record, or one of the Choices that may stand in for one.
func (p *Param) readRecord(b *book.Book, value string) (string, error) {
	values := valuesOf(p.Choices)
	if len(values) > 0 && b.Lookup(p.Of, value) == nil {
		if chosen, err := choose(value, p.Choices); err == nil {
			return chosen, nil
		}
	}
	record, err := Find(b, p.Of, value, p.Accepts)
	if err == nil {
		return record.Head().LinkID(), nil
	}
	if names.Hint(value, values) != "" {
		err = noneCalled(p.Of, value, names.Meant(value, values), words.Later(""))
	}
	return "", err
}

// choose returns the choice that a value means: by its value, its label or its plural, in any case.
func choose(value string, choices []view.Choice) (string, error) {
	values := valuesOf(choices)
	if slices.Contains(values, value) {
		return value, nil
	}
	typed := names.Fold(value)
	for _, choice := range choices {
		if typed == names.Fold(choice.Value) || typed == names.Fold(choice.Label) {
			return choice.Value, nil
		}
	}
	if singular, plural := strings.CutSuffix(typed, "s"); plural && slices.Contains(values, singular) {
		return singular, nil
	}
	hint := names.Meant(value, values)
	mistake := words.Error("{value} is not one of {values}{hint}", Quote(value), strings.Join(values, ", "), hint)
	return "", Reworded(mistake, words.Error("{value} is not one of the choices", Quote(value)))
}

// Quote puts typed text in quotes for a message, cut short if it is long.
func Quote(text string) string {
	const longest = 60
	if letters := []rune(text); len(letters) > longest {
		text = string(letters[:longest]) + "…"
	}
	return strconv.Quote(text)
}
