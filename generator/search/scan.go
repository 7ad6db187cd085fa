package search

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// The page splits a query as this file splits the text: see words.ts.

type class uint8

const (
	space      class = iota
	sign             // ends a word, but one alone joins two: AS7-D
	letter           // or digit
	mark             // belongs to the letter before it
	apostrophe       // inside a word when little follows it: Hell's
	ideograph        // a word by itself, in a script written without spaces
)

var asciiClasses = func() (classes [utf8.RuneSelf]class) {
	for r := range classes {
		classes[r] = unicodeClass(rune(r))
	}
	return classes
}()

func classOf(r rune) class {
	if r < utf8.RuneSelf {
		return asciiClasses[r]
	}
	return unicodeClass(r)
}

func unicodeClass(r rune) class {
	switch {
	case strings.ContainsRune("'’‘`´ʼ", r):
		return apostrophe
	case unicode.IsMark(r) || r == 0xad || r == 0x200c || r == 0x200d || r == 'ﾞ' || r == 'ﾟ':
		return mark
	case unicode.IsSpace(r):
		return space
	case !unicode.IsLetter(r) && !unicode.IsNumber(r):
		return sign
	case r == 'ー' || r == 'ｰ' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana),
		unicode.In(r, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar):
		return ideograph
	}
	return letter
}

func classAt(text []byte, at int) (class, int) {
	if at >= len(text) {
		return space, 0
	}
	if text[at] < utf8.RuneSelf {
		return asciiClasses[text[at]], 1
	}
	r, size := utf8.DecodeRune(text[at:])
	return unicodeClass(r), size
}

// nextWord returns where the first word after an offset starts and ends; both are the
// text's length if there is none. The word is near if no more than one sign comes before it.
func nextWord(text []byte, from int) (start, end int, near bool) {
	gap := 0
	for start = from; start < len(text); {
		class, size := classAt(text, start)
		if class == letter || class == ideograph {
			return start, wordEnd(text, start+size, class == letter), gap < 2
		}
		start += size
		gap++
		if class == space {
			gap++
		}
	}
	return start, start, false
}

func wordEnd(text []byte, end int, letters bool) int {
	for {
		for letters && end < len(text) && text[end] < utf8.RuneSelf && asciiClasses[text[end]] == letter {
			end++
		}
		class, size := classAt(text, end)
		if class != mark && (!letters || class != letter && (class != apostrophe || !shortTail(text, end+size))) {
			return end
		}
		end += size
	}
}

// shortTail reports whether one or two letters follow, as in "Hell's" and
// "you're" but not "l'attaque".
func shortTail(text []byte, at int) bool {
	for count := range 3 {
		class, size := classAt(text, at)
		if class != letter {
			return count > 0
		}
		at += size
	}
	return false
}
