package decode

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"

	"loremaster/rules/book"
)

var (
	valueType = reflect.TypeFor[book.Value]()
	dateType  = reflect.TypeFor[book.Date]()
	rowsType  = reflect.TypeFor[[]book.Row]()
)

// setScalar stores a single value, and reports whether it was of the right sort.
func setScalar(value any, into reflect.Value) bool {
	text, isText := value.(string)
	number, isNumber := asNumber(value)
	flag, isFlag := value.(bool)
	switch {
	case into.Type() == valueType:
		text, isText = asValue(value)
	case into.Type() == dateType:
		text, isText = asDate(text)
	}
	switch {
	case into.Kind() == reflect.String && isText:
		into.SetString(text)
	case into.Kind() == reflect.Bool && isFlag:
		into.SetBool(flag)
	case into.CanFloat() && isNumber:
		into.SetFloat(number)
	case into.CanInt() && isNumber && number == math.Trunc(number) && !tooLarge(number):
		into.SetInt(int64(number))
	default:
		return false
	}
	return true
}

// tooLarge reports whether a whole number could not be held on every machine.
func tooLarge(number float64) bool { return math.Abs(number) > math.MaxInt32 }

func asNumber(value any) (float64, bool) {
	switch value := value.(type) {
	case int64:
		return float64(value), true
	case float64:
		return value, !math.IsNaN(value) && !math.IsInf(value, 0)
	}
	return 0, false
}

// asValue writes a book.Value as text.
func asValue(value any) (string, bool) {
	switch value := value.(type) {
	case string:
		return value, true
	case int64, bool:
		return fmt.Sprint(value), true
	case []any:
		items := make([]string, len(value))
		for i, item := range value {
			text, ok := asValue(item)
			if !ok {
				return "", false
			}
			items[i] = text
		}
		return strings.Join(items, ","), true
	}
	number, ok := asNumber(value)
	return strconv.FormatFloat(number, 'f', -1, 64), ok
}

// dateLayouts are the ways to write a day that can be read in one way only.
var dateLayouts = []string{
	"2006-1-2", "2006/1/2", "2006.1.2",
	time.RFC3339, "2006-01-02T15:04:05", "2006-01-02 15:04:05", "2006-01-02T15:04", "2006-01-02 15:04",
	"2 January 2006", "2 Jan 2006", "2-Jan-2006", "January 2, 2006", "Jan 2, 2006", "January 2 2006", "Jan 2 2006",
}

func asDate(text string) (string, bool) {
	text = strings.TrimSpace(text)
	for _, layout := range dateLayouts {
		if day, err := time.Parse(layout, text); err == nil && day.Year() > 0 {
			return day.Format(time.DateOnly), true
		}
	}
	// 25/12/2026 has one reading. 01/05/2026 has two, and is refused.
	text = strings.NewReplacer(".", "/", "-", "/").Replace(text)
	dayFirst, dayErr := time.Parse("2/1/2006", text)
	monthFirst, monthErr := time.Parse("1/2/2006", text)
	switch {
	case dayErr == nil && (monthErr != nil || dayFirst.Equal(monthFirst)):
		return dayFirst.Format(time.DateOnly), true
	case dayErr != nil && monthErr == nil:
		return monthFirst.Format(time.DateOnly), true
	}
	return "", false
}
