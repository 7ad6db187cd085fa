package diceheading

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"loremaster/rules/dice"
)

// This file knows the words that authors put over a table, in the languages that the theme speaks and in Japanese.

var (
	rollHeadings = strings.Fields(`roll rolls rolled die dice d w wurf würfel würfelwurf würfelergebnis jet dé dés
		tirada dado dados tiro rolagem rzut бросок 出目 ダイス percentile oracle random throw`)
	// rollQualifiers may stand beside those, as in "Adjusted die roll".
	rollQualifiers  = strings.Fields(`adjusted modified unmodified natural your final range value score`)
	neutralHeadings = strings.Fields(`no nr n num number result results total ergebnis résultat resultado the of de du`)
	// lookedUpHeadings are those of numbers that are known before the table is read.
	lookedUpHeadings = strings.Fields(`score scores attribute stat ac armor armour round turn day week age distance step
		modifier bonus str dex con int wis cha wil strength dexterity constitution intelligence wisdom charisma`)
	ladderHeadings = strings.Fields(`level levels lvl lv tier rank xp exp experience cr hd price prices cost costs gp
		stufe grad rang erfahrung ep preis kosten niveau prix coût nivel precio coste レベル 価格`)
	lookUpWords = strings.Fields(`based according compare step steps order sequence contents chapters advancement progression
		schritte reihenfolge étapes selon pasos según`)
	// otherDie is how Czech, Polish, Russian, Turkish and Swedish write a die.
	otherDie = regexp.MustCompile(`^(\d*)[KКДZT](4|6|8|10|12|20|100)$`)
	// bareDice is how games that have only six-sided dice write them: 2D.
	bareDice  = regexp.MustCompile(`^([1-4])[DW]$`)
	speltDice = regexp.MustCompile(`(?i)\b(?:(two|three|four|[2-4]) )?(four|six|eight|ten|twelve|twenty|\d\d?)[- ]sided`)
	numbered  = regexp.MustCompile(`^\pL+ \d+\b`)
	numberFor = map[string]string{
		"two": "2", "three": "3", "four": "4", "six": "6", "eight": "8", "ten": "10", "twelve": "12", "twenty": "20",
	}
	namedDice = strings.NewReplacer("percentile dice", "d100", " a die", " d6", " one die", " d6", " two dice", " 2d6")
	rollVerbs = strings.Fields(`roll throw random würf wurf wirf werf zufäll zufall lanc jet tir lanz aléatoire aleatori 振`)
)

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// Dice returns the expressions that a column's heading names, or nil: one for "Roll (1d6)", two for "d6/d12".
// An expression may yet be past a limit.
func Dice(heading string) (expressions []string) {
	const longest = 60
	if !strings.ContainsAny(heading, "0123456789%Ff") {
		return nil
	}
	whole := strings.TrimSuffix(Expression(strings.ReplaceAll(heading, "$", "")), "S") // as in "d6s"
	if match := bareDice.FindStringSubmatch(whole); match != nil {
		return []string{match[1] + "D6"}
	}
	_, err := dice.Parse(whole)
	if !errors.Is(err, dice.ErrNotDice) && !strings.Contains(whole, "/D") {
		return []string{whole}
	}
	if whole == "%" || whole == "D00" || whole == "D100%" {
		return []string{"1D100"}
	}
	if match := otherDie.FindStringSubmatch(whole); match != nil {
		return []string{match[1] + "D" + match[2]}
	}
	if len(heading) > longest || IsLadder(heading) {
		return nil
	}
	for _, found := range dice.Find(heading) {
		expressions = append(expressions, found.Dice.String())
	}
	return expressions
}

// SaysRoll reports whether a heading says that its column is rolled for, without naming the dice: "Die roll".
func SaysRoll(heading string) bool {
	heading, _, _ = strings.Cut(strings.ReplaceAll(heading, "🎲", " dice "), "+") // a modifier follows
	saysNothing := func(word string) bool {
		return slices.Contains(neutralHeadings, word) || slices.Contains(rollQualifiers, word)
	}
	words := slices.DeleteFunc(wordsOf(heading), saysNothing)
	return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(rollHeadings, word) })
}

// IsNeutral reports whether a heading says nothing of what its numbers are: "#", "Result", or nothing at all.
func IsNeutral(heading string) bool {
	return !slices.ContainsFunc(wordsOf(heading), func(word string) bool { return !slices.Contains(neutralHeadings, word) })
}

// IsLookedUp reports whether a heading is that of scores, days or the like. Dice that are named near it are for something else.
func IsLookedUp(heading string) bool {
	isSign := func(word string) bool { return slices.Contains(lookedUpHeadings, word) }
	return slices.ContainsFunc(wordsOf(heading), isSign) && !SaysRoll(heading)
}

// IsLadder reports whether a heading is that of levels or prices, which are looked up and never rolled for.
func IsLadder(heading string) bool {
	words := wordsOf(heading)
	isLadder := func(word string) bool { return slices.Contains(ladderHeadings, word) }
	if !slices.ContainsFunc(words, isLadder) {
		return false
	}
	// "d20 + level" is a roll, and so is "Level 2 (d20)".
	found := dice.Find(heading)
	return len(found) == 0 || found[0].Start > 0 && !slices.Contains(rollHeadings, words[0]) && !numbered.MatchString(heading)
}

// Introduces reports whether the dice in a text may be those of the table under it: it is a title, or it speaks of rolling.
func Introduces(caption string) bool {
	const longestTitle = 8
	return len(wordsOf(caption)) <= longestTitle && !strings.HasSuffix(caption, ".") || SpeaksOfRolling(caption)
}

// SpeaksOfRolling reports whether a text has a word such as "roll" or "random".
func SpeaksOfRolling(caption string) bool {
	isVerb := func(word string) bool {
		return slices.ContainsFunc(rollVerbs, func(verb string) bool { return strings.HasPrefix(word, verb) })
	}
	return slices.ContainsFunc(wordsOf(caption), isVerb) || strings.Contains(caption, "würfel")
}

// SaysLookUp reports whether a text says that the table under it is of levels, prices or steps, or is read by some other number.
func SaysLookUp(caption string) bool {
	isSign := func(word string) bool {
		return slices.Contains(ladderHeadings, word) || slices.Contains(lookUpWords, word)
	}
	return slices.ContainsFunc(wordsOf(caption), isSign)
}

// SaysEachColumn reports whether a text tells its reader to roll for each column of a table.
func SaysEachColumn(caption string) bool {
	caption = strings.ToLower(caption)
	phrases := []string{"each column", "per column", "every column", "jede spalte", "pro spalte", "chaque colonne", "cada columna"}
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(caption, phrase) })
}

// Mentioned returns the dice in a text, the last first, since that is nearest to a table under it.
func Mentioned(text string) (mentioned []dice.Dice) {
	if strings.Contains(text, "sided") {
		text = speltDice.ReplaceAllStringFunc(strings.ToLower(text), func(phrase string) string {
			match := speltDice.FindStringSubmatch(phrase)
			return cmp.Or(numberFor[match[1]], match[1]) + "d" + cmp.Or(numberFor[match[2]], match[2])
		})
	}
	for _, found := range slices.Backward(dice.Find(namedDice.Replace(text))) {
		mentioned = append(mentioned, found.Dice)
	}
	return mentioned
}
