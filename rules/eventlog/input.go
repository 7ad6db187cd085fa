package eventlog

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/words"
)

// Input is an action as the player gave it, with its fields checked.
type Input struct {
	// Run has the book and the dice.
	Run *tool.Run
	// Entry is the place that the event will have in the log, from 1.
	Entry int

	fields []tool.Param
	given  map[string]string
}

// readInput checks the fields given for the action with this name.
func readInput(r *tool.Run, name string, fields []tool.Param, entry int) (Input, error) {
	in := Input{Run: r, Entry: entry, fields: fields, given: map[string]string{}}
	for _, key := range r.Given(field) {
		short := strings.TrimPrefix(key, field)
		param := in.param(short)
		if param == nil {
			mistake := words.Error("{action} has no such field{hint}", name, names.Meant(short, fieldNames(fields)))
			return in, tool.Reject(key, tool.Reworded(mistake, words.Error("it gives something that this page does not ask for")))
		}
		value, err := readField(r, param, OneLine(r.Text(key)))
		if err != nil {
			return in, tool.Reject(key, err)
		}
		if value != "" {
			in.given[short] = value
		}
	}
	for _, param := range fields {
		if param.Required && in.Text(param.Name) == "" {
			return in, tool.Reject(Field(param.Name), words.Error("this is needed"))
		}
	}
	return in, nil
}

func readField(r *tool.Run, param *tool.Param, value string) (string, error) {
	limit := MaxText
	if param.Many {
		limit = maxList
	}
	switch {
	case value == "":
		return "", nil
	case utf8.RuneCountInString(value) > limit:
		return "", words.Error("this is longer than the limit of {most} characters", limit)
	}
	return r.Read(param, value)
}

// OneLine tidies typed text: no control characters, and single spaces between words.
func OneLine(text string) string {
	isGap := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	words := strings.FieldsFunc(strings.ToValidUTF8(text, "\ufffd"), isGap)
	return strings.Join(words, " ")
}

func fieldNames(fields []tool.Param) (all []string) {
	for _, param := range fields {
		all = append(all, param.Name)
	}
	return all
}

func (in Input) param(name string) *tool.Param {
	for i, param := range in.fields {
		if param.Name == name || strings.HasSuffix(param.Name, ".") && strings.HasPrefix(name, param.Name) {
			return &in.fields[i]
		}
	}
	return nil
}

// Has reports whether the field was given.
func (in Input) Has(name string) bool { return in.given[name] != "" }

// Text returns a field, or its default.
func (in Input) Text(name string) string {
	if param := in.param(name); param != nil {
		return cmp.Or(in.given[name], param.Default)
	}
	return ""
}

// Int returns a Number field, or 0.
func (in Input) Int(name string) int {
	number, _ := strconv.Atoi(in.Text(name))
	return number
}

// Flag returns a Flag field.
func (in Input) Flag(name string) bool { return tool.IsYes(in.Text(name)) }

// List returns the items of a list field.
func (in Input) List(name string) []string { return tool.Split(in.Text(name)) }

// Given returns the names of the fields given that start with the prefix, sorted.
func (in Input) Given(prefix string) []string {
	given := slices.Sorted(maps.Keys(in.given))
	return slices.DeleteFunc(given, func(name string) bool { return !strings.HasPrefix(name, prefix) })
}

// Values returns every field in the order of their declaration, as an event's values.
func (in Input) Values() []any {
	values := make([]any, len(in.fields))
	for i, param := range in.fields {
		if param.Type == tool.Flag {
			values[i] = in.Flag(param.Name)
		} else {
			values[i] = in.Text(param.Name)
		}
	}
	return values
}
