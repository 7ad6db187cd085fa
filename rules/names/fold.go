// Package names matches what people type to what they mean.
package names

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const (
	accented = "àáâãäåāçčćďèéêëēěęìíîïīłñńňòóôõöøōřśšťùúûüūůýÿźżž"
	plain    = "aaaaaaacccdeeeeeeeiiiiilnnnooooooorsstuuuuuuyyzzz"
)

// Words splits a name into lowercase words without accents or apostrophes, and
// writes its ordinals as plain numbers: "Seventy-first" and "71st" give "71".
func Words(name string) []string {
	folded := strings.Map(foldRune, name)
	words := strings.FieldsFunc(folded, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	// Each word is written over the list that it is read from, which never grows.
	kept := words[:0]
	for len(words) > 0 {
		if number, ok := twoWordOrdinal(words); ok {
			kept = append(kept, strconv.Itoa(number))
			words = words[2:]
		} else {
			kept = append(kept, plainOrdinal(words[0]))
			words = words[1:]
		}
	}
	return kept
}

// twoWordOrdinal reads an ordinal such as "seventy first" from the start of some words.
func twoWordOrdinal(words []string) (number int, ok bool) {
	tens := tensOf(words[0])
	if tens == 0 || len(words) < 2 {
		return 0, false
	}
	ones := ordinalOf(words[1])
	return tens + ones, ones >= 1 && ones <= 9
}

// Fold gives the same text for every way of typing a name.
func Fold(name string) string { return strings.Join(Words(name), "") }

func foldRune(r rune) rune {
	r = unicode.ToLower(r)
	isCombiningAccent := r >= '\u0300' && r <= '\u036f'
	if strings.ContainsRune("'’‘`´", r) || isCombiningAccent {
		return -1 // strings.Map drops it
	}
	if r > unicode.MaxASCII {
		if at := slices.Index([]rune(accented), r); at >= 0 {
			return rune(plain[at])
		}
	}
	return r
}

var (
	ordinalWords = strings.Fields(`first second third fourth fifth sixth seventh eighth ninth tenth eleventh
		twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth`)
	tensWords = strings.Fields("twenty thirty forty fifty sixty seventy eighty ninety")
)

// ordinalOf is the number that a word such as "third" stands for, or 0.
func ordinalOf(word string) int { return slices.Index(ordinalWords, word) + 1 }

// tensOf is the number that a word such as "forty" stands for, or 0.
func tensOf(word string) int {
	at := slices.Index(tensWords, word)
	if at < 0 {
		return 0
	}
	return 20 + 10*at
}

// plainOrdinal writes "third", "fortieth" or "71st" as a number, and leaves any other word alone.
func plainOrdinal(word string) string {
	if number := ordinalOf(word); number > 0 {
		return strconv.Itoa(number)
	}
	if stem, ok := strings.CutSuffix(word, "ieth"); ok && tensOf(stem+"y") > 0 {
		return strconv.Itoa(tensOf(stem + "y"))
	}
	suffix := strings.TrimLeft(word, "0123456789")
	if suffix != word && slices.Contains([]string{"st", "nd", "rd", "th"}, suffix) {
		return strings.TrimSuffix(word, suffix)
	}
	return word
}

// Label turns a value such as "stand-up-fight" into "Stand up fight".
func Label(value string) string { return Capital(wordBreaks.Replace(value)) }

var wordBreaks = strings.NewReplacer("-", " ", "_", " ", ".", " ")

// Capital gives text a capital first letter.
func Capital(text string) string {
	letters := []rune(text)
	if len(letters) > 0 {
		letters[0] = unicode.ToUpper(letters[0])
	}
	return string(letters)
}

// Count writes a number with its noun: "1 unit", "5 units".
func Count(number int, noun string) string {
	if number != 1 {
		noun += "s"
	}
	return strconv.Itoa(number) + " " + noun
}
