package dice

import (
	"fmt"
	"strconv"
	"strings"
)

// Span reads the totals that a row of a table covers, as books print them:
// 7, 2-5, 01–05, 96-00, 11+, 2 or less, 3,4. An open end stops at the dice's own.
func (d Dice) Span(text string) (from, to int, err error) {
	clean := plainSpan(text)
	if total, ok := d.total(clean); ok {
		return total, total, nil
	}
	if bound, ok := d.openEnd(clean, []string{">=", "≥"}, []string{"+", "ormore", "orhigher", "orabove", "andup"}); ok {
		return bound, max(bound, d.Max()), nil
	}
	if bound, ok := d.openEnd(clean, []string{"<=", "≤"}, []string{"-", "orless", "orlower", "orbelow"}); ok {
		return min(bound, d.Min()), bound, nil
	}
	if bound, ok := d.openEnd(clean, []string{">", "over"}, nil); ok {
		return bound + 1, max(bound+1, d.Max()), nil
	}
	if bound, ok := d.openEnd(clean, []string{"<", "under"}, nil); ok {
		return min(bound-1, d.Min()), bound - 1, nil
	}
	listed := strings.FieldsFunc(strings.ReplaceAll(clean, "or", ","), func(r rune) bool { return r == ',' || r == '/' })
	if from, to, ok := d.run(listed); ok {
		return from, to, nil
	}
	clean = strings.Replace(strings.Replace(clean, "to", "-", 1), "..", "-", 1)
	// The dash is sought after the first character, which may be a minus sign.
	if at := strings.Index(clean[min(1, len(clean)):], "-") + 1; at > 0 {
		from, fromOK := d.total(clean[:at])
		to, toOK := d.total(clean[at+1:])
		// A ten-sided die shows its highest face as 0.
		if to == 0 && from > 0 && d.Count == 1 && (d.Sides == 10 || d.Sides == 100) {
			to = d.Sides
		}
		if fromOK && toOK && from <= to {
			return from, to, nil
		}
		if fromOK && toOK {
			return 0, 0, fmt.Errorf("the roll %q runs backwards; write %d-%d", text, to, from)
		}
	}
	if strings.Contains(clean, ",") {
		return 0, 0, fmt.Errorf("%q is not a roll, as a row's totals follow one another; "+
			"write a range such as 2-5, or a row for each", text)
	}
	return 0, 0, fmt.Errorf("%q is not a roll; write it like 7, 2-5 or 11+", text)
}

// spanSpellings are those of other languages and scripts, each with ours. The longer of two that start alike comes first.
var spanSpellings = strings.NewReplacer(
	"～", "-", "〜", "-", "~", "-", "－", "-", "bis", "-", "à", "-", "＋", "+", "、", ",", "&", ",",
	"odermehr", "+", "oderhöher", "+", "ouplus", "+", "etplus", "+", "omás", "+", "以上", "+", "orgreater", "+", "orbetter", "+",
	"oderweniger", "-", "oderniedriger", "-", "oumoins", "-", "omenos", "-", "以下", "-", "orfewer", "-", "orunder", "-",
	"０", "0", "１", "1", "２", "2", "３", "3", "４", "4", "５", "5", "６", "6", "７", "7", "８", "8", "９", "9",
)

// plainSpan drops a roll's spaces, and the stop or the bracket after it.
func plainSpan(text string) string {
	if strings.Trim(text, "0123456789-") == "" {
		return text
	}
	clean := strings.ToLower(strings.Join(strings.Fields(plainDashes(text)), ""))
	return strings.TrimRight(spanSpellings.Replace(clean), ".:)")
}

func (d Dice) openEnd(text string, prefixes, suffixes []string) (int, bool) {
	for _, prefix := range prefixes {
		if rest, ok := strings.CutPrefix(text, prefix); ok {
			return d.total(rest)
		}
	}
	for _, suffix := range suffixes {
		if rest, ok := strings.CutSuffix(text, suffix); ok {
			return d.total(rest)
		}
	}
	return 0, false
}

// run reads totals that follow one another, such as 3, 4.
func (d Dice) run(totals []string) (from, to int, ok bool) {
	for i, text := range totals {
		to, ok = d.total(text)
		if i == 0 {
			from = to
		}
		if !ok || to != from+i {
			return 0, 0, false
		}
	}
	return from, to, ok
}

func (d Dice) total(text string) (int, bool) {
	if text == "00" && d.Sides == 100 {
		return 100, true
	}
	total, err := strconv.Atoi(text)
	return total, err == nil && total >= -2*MaxBonus && total <= 2*MaxBonus
}
