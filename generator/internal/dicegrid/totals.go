package dicegrid

import (
	"regexp"
	"strings"

	"loremaster/rules/dice"
)

// This file reads a row's totals through the words and marks that books put round them.

// percentile reads a row's totals while the table's dice are still unknown.
var percentile = dice.Dice{Count: 1, Sides: 100}

var (
	// spellings gives, for each way to write totals, one that package dice reads.
	spellings = strings.NewReplacer(
		"⚀", "1,", "⚁", "2,", "⚂", "3,", "⚃", "4,", "⚄", "5,", "⚅", "6,", "%", "", "*", "", "†", "", "$", "", "[", "", "]", "",
		"…", "-", "...", "-", " a ", "-", " al ", "-", " through ", "-", "≦", "≤", "≧", "≥",
		"natural ", "", "nat ", "", "up to ", "<=", "less than ", "<", "more than ", ">", "greater than ", ">",
		" and above", "+", " and higher", "+", " and over", "+", " or over", "+", " or above", "+", " & up", "+",
		" and below", "-", " and lower", "-", " and under", "-", " or below", "-", " or worse", "-",
		"below ", "<", "above ", ">",
	)
	remark      = regexp.MustCompile(`^(.*\d\+?) *\(.*\)$`)
	typedDash   = regexp.MustCompile(`^(\d+) ?---? ?(\d+)$`)
	totalsLabel = regexp.MustCompile(`^(?:(?i:on an?) )?(\d+(?:\s?[-–—]\s?\d+|\+)?)(?:\s*[:.)=]\s*|,\s+|\s+[-–—]\s+|\s+)`)
)

// plainTotals returns a cell's totals as package dice reads them, or "" if it holds none.
func plainTotals(text string) string {
	const longest = 40
	if len(text) > longest || !strings.ContainsAny(text, "0123456789０１２３４５６７８９⚀⚁⚂⚃⚄⚅") {
		return ""
	}
	if _, _, err := percentile.Span(text); err == nil {
		return text
	}
	text = remark.ReplaceAllString(spellings.Replace(strings.ToLower(text)), "$1")
	text = typedDash.ReplaceAllString(strings.Trim(strings.ReplaceAll(text, ",-", "-"), "(), "), "$1-$2")
	if _, _, err := percentile.Span(text); err != nil {
		return ""
	}
	return text
}

func isRoll(text string) bool { return plainTotals(text) != "" }

// spanOf returns the lowest and the highest of a cell's totals, or zeros if it holds none.
func spanOf(text string) (from, to int) {
	from, to, _ = percentile.Span(plainTotals(text))
	return from, to
}

// scatteredTotals splits totals that do not follow one another, such as "2, 12". It returns nil for anything else.
func scatteredTotals(text string) (totals []string) {
	const mostParts = 12
	parts := strings.SplitN(strings.ReplaceAll(text, " or ", ","), ",", mostParts)
	for _, part := range parts {
		plain := plainTotals(strings.TrimSpace(part))
		if plain == "" || len(parts) == 1 {
			return nil
		}
		totals = append(totals, plain)
	}
	return totals
}

// CutLabel parts the totals that start a cell or an item, as in "1-2: Rain", from its words. The totals are "" if it has none.
func CutLabel(text string) (totals, words string) {
	label := totalsLabel.FindStringSubmatch(text)
	if label == nil {
		return "", text
	}
	return label[1], text[len(label[0]):]
}
