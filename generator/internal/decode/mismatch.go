package decode

import (
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"loremaster/generator/internal/advice"
	"loremaster/generator/problem"
)

// mismatch reports a value of the wrong sort.
func (d *Decoder) mismatch(value any, want reflect.Type, path string, key *Key) {
	d.lose(key)
	if number, isNumber := asNumber(value); isNumber && reflect.Zero(want).CanInt() && tooLarge(number) {
		d.Problems.Add(d.ValuePlace(path), advice.NumberTooLarge)
		return
	}
	step := path[strings.LastIndexByte(path, '.')+1:]
	subject := strconv.Quote(step)
	if _, err := strconv.Atoi(step); err == nil {
		subject = fmt.Sprintf("each item of %q", key.Name)
	}
	report := d.Problems.Add(d.ValuePlace(path), "%s must be %s, but this is %s", subject, Expected(want), Describe(value))
	if fix := howToMend(value, want, key); fix != "" {
		report.Note(problem.Place{}, "%s", fix)
	}
}

// Expected says in plain words what a key of this type takes.
func Expected(want reflect.Type) string {
	switch want {
	case valueType:
		return "text, a number or a list"
	case dateType:
		return "a date such as 2026-05-01"
	}
	switch want.Kind() {
	case reflect.Pointer:
		return Expected(want.Elem())
	case reflect.String:
		return "text"
	case reflect.Bool:
		return "true or false"
	case reflect.Float32, reflect.Float64:
		return "a number"
	case reflect.Slice:
		return "a list"
	case reflect.Map, reflect.Struct:
		return "a table of keys and values"
	default:
		return "a whole number"
	}
}

// Describe says in plain words what a value is.
func Describe(value any) string {
	switch value := value.(type) {
	case string:
		return fmt.Sprintf("the text %q", advice.Clip(value))
	case int64, float64:
		return fmt.Sprint("the number ", value)
	case []any:
		return "a list"
	case map[string]any:
		return "a table"
	}
	return fmt.Sprint(value)
}

// eitherWayRound matches a date that starts with two numbers of 12 or less.
var eitherWayRound = regexp.MustCompile(`^(0?\d|1[012])[./-](0?\d|1[012])[./-]\d+$`)

// howToMend says how to put a value of the wrong sort right, if that is plain.
func howToMend(value any, want reflect.Type, key *Key) string {
	const dateOrder = "write the year, the month and the day, in that order"
	text, isText := value.(string)
	_, isTable := value.(map[string]any)
	_, isList := value.([]any)
	switch {
	case want == dateType && eitherWayRound.MatchString(text):
		return "its day and its month could be read either way round; " + dateOrder
	case want == dateType:
		return dateOrder
	case key.Name == "dice" || key.Type == rowsType || key.Enum != nil:
		return fmt.Sprintf("write it like %s = %s", key.Name, example(key))
	case want.Kind() == reflect.Slice && isTable:
		return fmt.Sprintf("give its header two brackets on each side, as in [[….%s]], or put [ ] around it", key.Name)
	case want.Kind() == reflect.Slice && isText && want.Elem().Kind() == reflect.String:
		return fmt.Sprintf("put brackets around it: %s = [%q]", key.Name, advice.Clip(text))
	case want.Kind() == reflect.String && !isTable && !isList:
		return fmt.Sprintf(`put quotes around it: "%v"`, value)
	case fitsUnquoted(text, want):
		return "take away the quotes"
	}
	return ""
}

func fitsUnquoted(text string, want reflect.Type) bool {
	if want.Kind() == reflect.Bool {
		return text == "true" || text == "false"
	}
	_, err := strconv.ParseFloat(text, 64)
	return err == nil && isNumeric(want)
}

func isNumeric(t reflect.Type) bool {
	zero := reflect.Zero(t)
	return zero.CanInt() || zero.CanFloat()
}

// example is a value that a key could have.
func example(key *Key) string {
	switch {
	case key.Enum != nil:
		return strconv.Quote(key.Enum[0])
	case key.Name == "id":
		return `"night-ops"`
	case key.Name == "dice":
		return `"1D6"`
	case key.Type == rowsType:
		return `[{ roll = "1-4", text = "Clear" }, { roll = "5-6", text = "Rain" }]`
	case key.Type.Kind() == reflect.Slice:
		return `["…"]`
	case key.Type.Kind() == reflect.Map:
		return "{ … }"
	case isNumeric(key.Type):
		return "1"
	}
	return `"…"`
}
