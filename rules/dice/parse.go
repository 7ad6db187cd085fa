package dice

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"loremaster/rules/words"
)

// The limits on an expression, besides those on each group of dice.
const (
	MaxLength = 200 // characters, without its spaces
	maxTotal  = 999_999_999_999_999
)

// ErrNotDice is the error for text that is no dice expression at all.
var ErrNotDice = words.Error("not a dice expression; write it like 1D6, 2D6+1, D66 or D%")

// Mistake is a fault at one character of an expression. Its text follows "<the expression> is".
type Mistake struct {
	// Offset is where the fault starts, in bytes.
	Offset int

	message    words.Text
	unreadable bool
}

func (m *Mistake) Error() string { return m.In(nil) }

// In gives the mistake in a language.
func (m *Mistake) In(language *words.Language) string { return m.message.In(language) }

// Is makes a mistake of notation count as ErrNotDice.
func (m *Mistake) Is(target error) bool { return m.unreadable && target == ErrNotDice }

// Parse reads an expression, in any case and spacing. It must have dice in it.
func Parse(text string) (Dice, error) {
	if !hasDice(text) {
		return Dice{}, ErrNotDice
	}
	return ParseSum(text)
}

// hasDice reports whether a text has a D or a W before a number of sides.
func hasDice(text string) bool {
	for i, letter := range text {
		if strings.ContainsRune("dDwW", letter) {
			next, _ := utf8.DecodeRuneInString(strings.TrimSpace(text[i+1:]))
			// A count before the letter marks a slip such as "2d", which is worth pointing at.
			counted := i > 0 && isDigit(rune(text[i-1]))
			if isDigit(next) || strings.ContainsRune("%fF", next) || counted {
				return true
			}
		}
	}
	return false
}

// ParseSum is Parse for an expression that may be plain arithmetic, such as 3 or 7/2.
func ParseSum(text string) (Dice, error) {
	p := newParser(text)
	if len(p.letters) > MaxLength {
		return Dice{}, words.Error("past the limit for dice: an expression has at most {most} characters", MaxLength)
	}
	root := p.sum()
	if !p.done() {
		p.expected(words.Later("+, -, * or /, or the end"))
	}
	switch {
	case p.mistake != nil && p.mistake.unreadable && !strings.ContainsAny(text, "0123456789%") && !hasDice(text):
		return Dice{}, ErrNotDice
	case p.mistake != nil:
		return Dice{}, p.mistake
	}
	if plain, ok := root.plain(); ok {
		return plain, nil
	}
	return Dice{formula: newFormula(root)}, nil
}

// parser reads an expression by recursive descent. After a mistake it reads nothing more.
type parser struct {
	text    string
	letters []rune // in lowercase, without spaces, and with one spelling for each sign
	offsets []int  // of each letter in the text
	at      int
	mistake *Mistake
}

var otherSpellings = map[rune]rune{
	'–': '-', '—': '-', '−': '-', '‐': '-', '‑': '-', '‒': '-', '×': '*', '÷': '/', 'w': 'd', '[': '(', ']': ')',
}

func newParser(text string) *parser {
	size := min(len(text), MaxLength)
	p := &parser{text: text, letters: make([]rune, 0, size), offsets: make([]int, 0, size)}
	for offset, letter := range text {
		if unicode.IsSpace(letter) {
			continue
		}
		letter = unicode.ToLower(letter)
		if usual, other := otherSpellings[letter]; other {
			letter = usual
		}
		p.letters = append(p.letters, letter)
		p.offsets = append(p.offsets, offset)
		if len(p.letters) > MaxLength {
			break
		}
	}
	return p
}

func (p *parser) done() bool { return p.mistake != nil || p.at == len(p.letters) }

// take moves past a word if it comes next.
func (p *parser) take(word string) bool {
	end := p.at
	for _, letter := range word {
		if p.mistake != nil || end == len(p.letters) || p.letters[end] != letter {
			return false
		}
		end++
	}
	p.at = end
	return true
}

func (p *parser) atDigit() bool { return !p.done() && isDigit(p.letters[p.at]) }

func isDigit(letter rune) bool { return letter >= '0' && letter <= '9' }

// digits returns the run of digits that comes next, which may be empty.
func (p *parser) digits() string {
	start := p.at
	for p.atDigit() {
		p.at++
	}
	return string(p.letters[start:p.at])
}

// whole reads digits. A number too long to hold comes back as the largest int.
func whole(digits string) int {
	number, _ := strconv.Atoi(digits)
	return number
}

// fail notes the first mistake, at the letter with this index.
func (p *parser) fail(at int, sort string, why words.Text) {
	if p.mistake != nil {
		return
	}
	offset, where := len(p.text), words.Later("at the end")
	if at < len(p.offsets) {
		offset = p.offsets[at]
		letter, _ := utf8.DecodeRuneInString(p.text[offset:])
		number := utf8.RuneCountInString(p.text[:offset]) + 1
		where = words.Later("at character {number} ({letter})", number, strconv.Quote(string(letter)))
	}
	message := words.Later("{fault}: {where}, {why}", words.Later(sort), where, why)
	p.mistake = &Mistake{Offset: offset, message: message, unreadable: sort == notDice}
}

// The sorts of mistake.
var (
	notDice    = words.Phrase("not a dice expression")
	pastLimit  = words.Phrase("past the limit for dice")
	impossible = words.Phrase("impossible to roll")
)

func (p *parser) expected(what words.Text) {
	p.fail(p.at, notDice, words.Later("there should be {what}", what))
}

func (p *parser) sum() *node {
	left := p.product()
	for {
		at := p.at
		switch {
		case p.take("+"):
			left = p.join(at, add, left, p.product())
		case p.take("-"):
			left = p.join(at, subtract, left, p.product())
		default:
			return left
		}
	}
}

func (p *parser) product() *node {
	left := p.operand()
	for {
		at := p.at
		switch {
		case p.take("*"), p.take("x"):
			left = p.join(at, multiply, left, p.operand())
		case p.take("/"):
			left = p.join(at, divide, left, p.operand())
		default:
			return left
		}
	}
}

// join makes the node for a sign at this index, and checks that it can be worked out.
func (p *parser) join(at int, op operation, left, right *node) *node {
	joined := &node{op: op, left: left, right: right}
	if p.mistake != nil {
		return joined
	}
	if op == divide && right.mayBeZero() {
		p.fail(at, impossible, words.Later("this could divide by zero"))
	}
	if joined.size() > maxTotal {
		p.fail(at, pastLimit, words.Later("the total could have more than 15 digits"))
	}
	return joined
}

func (p *parser) operand() *node {
	at := p.at
	switch {
	case p.take("-"):
		return &node{op: negate, left: p.operand()}
	case p.take("max("):
		return p.extreme(at, greatest)
	case p.take("min("):
		return p.extreme(at, least)
	case p.take("("):
		inner := p.sum()
		p.close()
		return inner
	}
	count := p.digits()
	if p.take("d") {
		return &node{op: rollGroup, group: p.group(at, count)}
	}
	if count == "" {
		p.expected(words.Later("a number or dice, such as 2D6"))
	}
	if whole(count) > MaxBonus {
		p.fail(at, pastLimit, words.Later("a number can be at most {most}", MaxBonus))
	}
	return &node{op: constant, value: whole(count)}
}

// extreme reads the two or more values of max or min.
func (p *parser) extreme(at int, op operation) *node {
	result := p.sum()
	if !p.take(",") {
		p.expected(words.Later("a comma and a second value"))
	}
	result = p.join(at, op, result, p.sum())
	for p.take(",") {
		result = p.join(at, op, result, p.sum())
	}
	p.close()
	return result
}

func (p *parser) close() {
	if !p.take(")") {
		p.expected(words.Later("a closing bracket"))
	}
}
