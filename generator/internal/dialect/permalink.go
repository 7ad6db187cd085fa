package dialect

import (
	"fmt"
	"path"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"loremaster/generator/internal/limit"
)

var placeholder = regexp.MustCompile(`:[a-z_]+`)

// fillPattern makes an address of a pattern such as /:year/:title/. A placeholder that has no value is left out.
func fillPattern(pattern string, values map[string]string) string {
	if len(strings.Trim(pattern, "/")) > limit.AddressBytes {
		return pattern // the site warns that it cannot be an address
	}
	filled := placeholder.ReplaceAllStringFunc(pattern, func(written string) string {
		name := strings.TrimRight(written[1:], "_")
		return values[name] + written[1+len(name):]
	})
	address := path.Join("/", filled)
	if strings.HasSuffix(filled, "/") && address != "/" {
		return address + "/"
	}
	return address
}

var writtenDate = regexp.MustCompile(`^\d{4}-\d\d?-\d\d?`)

// dateParts returns the placeholders that a date fills, under the names of both Jekyll and Hugo.
func dateParts(written string) map[string]string {
	date, err := time.Parse("2006-1-2", writtenDate.FindString(written))
	if err != nil {
		return map[string]string{}
	}
	return map[string]string{
		"year": date.Format("2006"), "short_year": date.Format("06"),
		"month": date.Format("01"), "i_month": date.Format("1"), "short_month": date.Format("Jan"),
		"long_month": date.Format("January"), "monthname": date.Format("January"),
		"day": date.Format("02"), "i_day": date.Format("2"),
		"y_day": fmt.Sprintf("%03d", date.YearDay()), "yearday": strconv.Itoa(date.YearDay()),
	}
}

// hyphenated puts one hyphen for each run of characters that are neither letters, digits nor among those kept.
func hyphenated(text, kept string) string {
	parts := strings.FieldsFunc(text, func(r rune) bool { return !isWordy(r) && !strings.ContainsRune(kept, r) })
	return strings.Join(parts, "-")
}

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

// numberIn returns a value if it is a number other than 0, and otherwise "". An item's weight of "3 lb" is no place in an order.
func numberIn(value Value) string {
	if number, err := strconv.ParseFloat(value.text(), 64); err != nil || number == 0 {
		return ""
	}
	return value.text()
}
