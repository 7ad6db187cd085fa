package decode

import (
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"loremaster/generator/internal/advice"
	"loremaster/generator/internal/document"
	"loremaster/generator/internal/limit"
	"loremaster/generator/problem"
	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/names"
)

// blanks is what people put in a cell that has no value.
var blanks = []string{"", "-", "–", "—", "n/a"}

// field reads the value of a declared field. A spreadsheet has only text, so text will do for any type.
func (d *Decoder) field(value any, item *book.Item, field *book.Field, key *Key) {
	if len(*d.Problems) > limit.Problems {
		d.broken = true
		return
	}
	text, isText := value.(string)
	if isText && isBlank(text, field) {
		if field.Required {
			d.Problems.Add(d.ValuePlace(key.Name), "%q is empty, and every %s needs one", key.Name, item.Of)
		}
		return
	}
	var read any
	switch field.Holds() {
	case book.NumberField:
		read = d.number(value, key)
	case book.YesNoField:
		read = d.yesOrNo(value, key)
	case book.ListField:
		read = d.listOfTexts(value, key)
	case book.DiceField:
		read = d.dice(value, key)
	default:
		if text := d.fieldText(value, key.Name, key); text != "" {
			read = text
		}
	}
	if read != nil {
		item.Values[field.Key] = read
	}
}

func isBlank(text string, field *book.Field) bool {
	text = strings.ToLower(strings.TrimSpace(text))
	if field.Holds() == book.TextField {
		return text == ""
	}
	isChoice := func(choice book.Value) bool { return strings.EqualFold(string(choice), text) }
	return slices.Contains(blanks, text) && !slices.ContainsFunc(field.Values, isChoice)
}

// fieldText reads a single value as text, or reports it and returns "".
func (d *Decoder) fieldText(value any, path string, key *Key) string {
	text, ok := asValue(value)
	if _, isList := value.([]any); isList || !ok {
		d.Problems.Add(d.ValuePlace(path), "%q must be one piece of text, but this is %s", key.Name, Describe(value))
		return ""
	}
	if key.Enum != nil {
		return d.checkChoice(text, path, key)
	}
	// The rules for keys such as colour and title are not for a field that has the same key.
	return strings.TrimSpace(d.checkText(text, path, &Key{Markdown: key.Markdown, Prose: true}))
}

var (
	thousandsWithCommas = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$`)
	thousandsWithDots   = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}(\.\d{3})+(,\d+)?$`)
	decimalNumber       = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`)
	firstNumber         = regexp.MustCompile(`-?\d+(\.\d+)?`)
	spacedThousands     = regexp.MustCompile(`^[+-]?\d{1,3}([ '’\x{a0}\x{202f}]\d{3})+([.,]\d+)?$`)

	numberSigns     = strings.NewReplacer("−", "-", "–", "-", "½", "1/2", "¼", "1/4", "⅛", "1/8", "¾", "3/4")
	thousandsSpaces = strings.NewReplacer(" ", "", "'", "", "’", "", "\u00a0", "", "\u202f", "")
)

func (d *Decoder) number(value any, key *Key) any {
	number, ok := asNumber(value)
	text, isText := value.(string)
	if isText {
		number, ok = readNumber(text, d.DecimalComma)
	}
	const largest = 1e15 // every whole number up to here is exact in a browser
	switch {
	case !ok:
		d.Problems.Add(d.ValuePlace(key.Name), "%q must be a number, but this is %s", key.Name, Describe(value)).
			Suggest(firstNumber.FindString(text))
	case math.Abs(number) > largest:
		d.Problems.Add(d.ValuePlace(key.Name), "this number is too large; the limit is 15 digits")
	case number == 0:
		return 0.0 // never -0
	default:
		return number
	}
	return nil
}

// readNumber reads a number as people and spreadsheets write one: 1,200 or 1 200, +3, 0,5 or 1/2.
func readNumber(text string, decimalComma bool) (float64, bool) {
	text = strings.TrimSpace(text)
	if strings.ContainsAny(text, "½¼⅛¾") && len([]rune(text)) > 1 {
		return 0, false // 1½ would read as 11/2
	}
	text = numberSigns.Replace(text)
	if above, below, isFraction := strings.Cut(text, "/"); isFraction {
		top, topErr := strconv.Atoi(above)
		bottom, bottomErr := strconv.Atoi(below)
		return float64(top) / float64(bottom), topErr == nil && bottomErr == nil && bottom > 0
	}
	marks := strings.Count(text, ".") + strings.Count(text, ",")
	switch {
	case spacedThousands.MatchString(text):
		text = thousandsSpaces.Replace(text)
	case thousandsWithDots.MatchString(text) && (decimalComma || marks > 1):
		text = strings.ReplaceAll(text, ".", "")
	case thousandsWithCommas.MatchString(text) && (!decimalComma || marks > 1):
		text = strings.ReplaceAll(text, ",", "")
	}
	text = strings.Replace(text, ",", ".", 1)
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil && decimalNumber.MatchString(text)
}

// The words for yes and no include those that spreadsheets in other languages save for a ticked box.
var (
	yesWords = strings.Fields("yes true on y x 1 ✓ ✔ ja wahr oui vrai sí si verdadero sim verdadeiro vero waar")
	noWords  = strings.Fields("no false off n 0 ✗ ✘ nein falsch non faux falso não nee onwaar")
)

func (d *Decoder) yesOrNo(value any, key *Key) any {
	text, _ := asValue(value)
	switch word := strings.ToLower(strings.TrimSpace(text)); {
	case slices.Contains(yesWords, word):
		return true
	case slices.Contains(noWords, word):
		return false
	}
	d.Problems.Add(d.ValuePlace(key.Name), "%q must be yes or no, but this is %s", key.Name, Describe(value)).
		Suggest(names.Nearest(text, []string{"yes", "no", "true", "false"}))
	return nil
}

func (d *Decoder) dice(value any, key *Key) any {
	text := d.fieldText(value, key.Name, key)
	if text == "" {
		return nil
	}
	_, err := dice.ParseSum(text)
	if err == nil {
		return text
	}
	at := d.ValuePlace(key.Name)
	if mistake, ok := errors.AsType[*dice.Mistake](err); ok && mistake.Offset < len(text) {
		at = d.Place(key.Name, mistake.Offset)
	}
	report := d.Problems.Add(at, "%q must be dice, such as 2d6+1: %s", key.Name, err)
	if found := dice.Find(text); len(found) > 0 && found[0].End-found[0].Start < len(text) {
		report.Suggest(advice.Clip(text[found[0].Start:found[0].End])).
			Note(problem.Place{}, `for words with dice in them, give the field type = "text"; its dice still roll`)
	}
	return nil
}

func (d *Decoder) listOfTexts(value any, key *Key) any {
	items, isList := value.([]any)
	if _, isTable := value.(map[string]any); isTable {
		d.Problems.Add(d.ValuePlace(key.Name), "%q must be a list, but this is a table", key.Name)
		return nil
	}
	if !isList {
		text, _ := asValue(value)
		items = SplitList(text)
	}
	if len(items) > limit.ListItems {
		d.Problems.Add(d.KeyPlace(key.Name), "%q has too many items; the limit is %d", key.Name, limit.ListItems)
		return nil
	}
	var read []any
	for i, item := range items {
		if text := d.fieldText(item, document.Item(key.Name, i), key); text != "" {
			read = append(read, text)
		}
	}
	if read == nil {
		return nil
	}
	return read
}

// SplitList splits a list that is written as one text: at its line ends if it has any, or else at
// its semicolons, or else at its commas. What stands in brackets stays together.
func SplitList(text string) (items []any) {
	var parts []string
	for _, separator := range "\n;," {
		parts = splitOutsideBrackets(strings.TrimSpace(text), separator)
		if len(parts) > 1 {
			break
		}
	}
	for _, part := range parts {
		if part = strings.TrimSpace(part); part != "" {
			items = append(items, part)
		}
	}
	return items
}

func splitOutsideBrackets(text string, separator rune) (parts []string) {
	depth, start := 0, 0
	for i, letter := range text {
		switch {
		case strings.ContainsRune("([{", letter):
			depth++
		case strings.ContainsRune(")]}", letter):
			depth = max(depth-1, 0)
		case letter == separator && depth == 0:
			parts = append(parts, text[start:i])
			start = i + 1
		}
	}
	return append(parts, text[start:])
}
