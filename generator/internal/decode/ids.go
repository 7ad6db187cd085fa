package decode

import (
	"fmt"
	"hash/fnv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"loremaster/generator/internal/limit"
	"loremaster/rules/book"
)

// unaccented spells the letters that are more than a plain letter with an accent, and drops apostrophes.
var unaccented = strings.NewReplacer(
	"ß", "ss", "æ", "ae", "œ", "oe", "ø", "o", "ł", "l", "đ", "d", "ð", "d", "þ", "th", "ı", "i", "'", "", "’", "",
)

// plainWords splits a text into lowercase words without accents.
func plainWords(text string) []string {
	dropAccent := func(letter rune) rune {
		if unicode.Is(unicode.Mn, letter) {
			return -1
		}
		return letter
	}
	plain := strings.Map(dropAccent, norm.NFD.String(unaccented.Replace(strings.ToLower(text))))
	return strings.FieldsFunc(plain, func(letter rune) bool { return !unicode.IsLetter(letter) && !unicode.IsDigit(letter) })
}

// squeeze gives the same text for "Hit points", "hit_points" and "HitPoints".
func squeeze(text string) string { return strings.Join(plainWords(text), "") }

// IDFromName makes the id of a record that has none: "Bog toad" gives bog-toad. A name that an id cannot spell,
// as one in Greek letters, gives the kind and a hash of the name. Addresses rest on this, so it must never change.
func IDFromName(name string, kind book.Kind) string {
	name = strings.TrimSpace(name)
	id := strings.Join(plainWords(name), "-")
	if name == "" || id != "" && len(id) <= limit.IDLength && strings.Trim(id, idLetters) == "" {
		return id
	}
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(name)) // writing to a hash cannot fail
	const suffixLength = len("-") + 10
	return fmt.Sprintf("%s-%010x", kind[:min(len(kind), limit.IDLength-suffixLength)], hash.Sum64()&0xff_ffff_ffff)
}
