package force

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"loremaster/rules/book"
	"loremaster/rules/names"
	"loremaster/rules/tool"
)

// The limits on what a player types.
const (
	MaxListed   = 60
	longestName = 60
	heaviest    = 200
)

// ParseName checks a name that a player gives to a force or a 'Mech. Control
// characters become spaces, since neither a terminal nor XML can show them.
func ParseName(_ *book.Book, text string) (string, error) {
	name := strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || r == 0xfeff || r == 0xfffe || r == 0xffff
	}), " ")
	if len([]rune(name)) > longestName {
		return "", fmt.Errorf("%s is longer than the limit of %d characters", tool.Quote(name), longestName)
	}
	return strings.ToValidUTF8(name, "\ufffd"), nil
}

// findMech finds a 'Mech by any of its names. A chassis alone means its Prime configuration.
func findMech(b *book.Book, name string) (*book.Unit, error) {
	record, err := tool.Find(b, "unit", name, nil)
	if unit, ok := record.(*book.Unit); ok {
		return unit, nil
	}
	if prime := findUnit(b, name+" Prime"); prime != nil {
		return prime, nil
	}
	return nil, err
}

// readAs tells the player which 'Mech a typed name was taken for, unless it is one of that 'Mech's two names in full.
func (m *Muster) readAs(typed string, record *book.Unit) {
	if record != nil && names.Fold(typed) != names.Fold(record.InnerSphereName+" "+record.Model) {
		m.r.ReadAs(typed, record)
	}
}

// ParseList reads the 'Mechs that a player owns, with a comma, a semicolon or a
// line between them: "2x Mad Cat Prime, Adder B 3/4, Homebrew 55t".
func ParseList(b *book.Book, text string) (units []*Unit, err error) {
	for _, item := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(",;\r\n", r) }) {
		words := strings.Fields(strings.Trim(item, "\ufeff"))
		if len(words) > 1 && isListMarker(words[0]) {
			words = words[1:]
		}
		if len(words) == 0 {
			continue
		}
		entry, err := readListed(b, words)
		if err != nil {
			return nil, err
		}
		if entry.count > MaxListed-len(units) {
			return nil, fmt.Errorf("the list is longer than the limit of %d 'Mechs", MaxListed)
		}
		for range entry.count {
			each := entry.unit
			units = append(units, &each)
		}
	}
	if units == nil {
		return nil, errors.New("the list names no 'Mech")
	}
	return units, nil
}

// isListMarker reports whether a word is a bullet, or a list's number such as "1." or "2)".
func isListMarker(word string) bool {
	number := strings.TrimRight(word, ".)")
	return strings.Trim(word, "-*•") == "" || number != word && isCount(number)
}

func isCount(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

// countOf reads digits. Too long a number reads as the largest, which every limit refuses.
func countOf(digits string) int {
	number, _ := strconv.Atoi(digits)
	return number
}

// listEntry is one item of a player's list: so many of one 'Mech.
type listEntry struct {
	count int
	unit  Unit
}

const timesSigns = "xX×"

func readListed(b *book.Book, words []string) (*listEntry, error) {
	entry := &listEntry{count: 1}
	words = entry.readCount(words)
	for len(words) > 1 {
		isDetail, err := entry.readDetail(words[len(words)-1])
		if err != nil {
			return nil, err
		}
		if !isDetail {
			break
		}
		words = words[:len(words)-1]
	}
	return entry, entry.readName(b, strings.Join(words, " "))
}

// readCount takes a leading "2", "2x" or "2 x", and returns the words after it.
func (e *listEntry) readCount(words []string) []string {
	number := strings.TrimRight(words[0], timesSigns)
	if len(words) == 1 || !isCount(number) {
		return words
	}
	e.count = countOf(number)
	if len(words) > 2 && strings.Trim(words[1], timesSigns) == "" {
		return words[2:]
	}
	return words[1:]
}

// readDetail takes a word that may follow a name: skills (3/4), tons (55t) or a count (x2). It reports whether the word was one.
func (e *listEntry) readDetail(word string) (bool, error) {
	word = strings.ToLower(strings.Trim(word, "()"))
	gunnery, piloting, _ := strings.Cut(word, "/")
	tons, endsInT := strings.CutSuffix(word, "t")
	count, startsWithX := strings.CutPrefix(strings.Replace(word, "×", "x", 1), "x")
	switch {
	case isCount(gunnery) && isCount(piloting):
		return true, e.unit.readSkills(word)
	case endsInT && isCount(tons):
		e.unit.Tons = countOf(tons)
		if e.unit.Tons < 1 || e.unit.Tons > heaviest {
			return true, fmt.Errorf("%s is not a mass from 1 to %d tons", tool.Quote(word), heaviest)
		}
		return true, nil
	case startsWithX && isCount(count):
		e.count = countOf(count)
		return true, nil
	}
	return false, nil
}

// readName finds the entry's 'Mech. A name that the site lacks, or has at another mass, is the player's own design.
func (e *listEntry) readName(b *book.Book, text string) error {
	name, err := ParseName(b, text)
	if err != nil {
		return err
	}
	e.unit.Name = name
	record, err := findMech(b, name)
	if err != nil && e.unit.Tons == 0 {
		return fmt.Errorf("%w (for a design that this site lacks, add its tons, as in Homebrew 55t)", err)
	}
	if err == nil && (e.unit.Tons == 0 || e.unit.Tons == record.Tons) {
		e.unit.typedName = name
		e.unit.Name = record.Name
		e.unit.record = record
	}
	return nil
}

func (m *Muster) readOwned() []*Unit {
	if m.text("mechs") == "" {
		return nil
	}
	units, err := ParseList(m.r.Book, m.text("mechs"))
	if err != nil {
		tool.Stop(tool.Invalid(m.prefix+"mechs", "%s", err))
	}
	for _, unit := range units {
		m.become(unit, unit.design())
		m.readAs(unit.typedName, unit.record)
		unit.Weight = ClassOf(m.r, unit.Tons)
	}
	return units
}

// Listed is the number of 'Mechs that the player typed, and their mean weight class.
func (m *Muster) Listed() (count int, class string) { return len(m.owned), m.meanClass(m.owned) }

// meanClass is the class of these units' mean mass. Masses go in fives, so the mean is rounded to the nearest of those.
func (m *Muster) meanClass(units []*Unit) string {
	const step = 5
	mean := float64(tonsOf(units)) / float64(max(1, len(units)))
	return ClassOf(m.r, step*int(math.Round(mean/step)))
}

func tonsOf(units []*Unit) int {
	tons := 0
	for _, unit := range units {
		tons += unit.Tons
	}
	return tons
}

// formOwned makes Stars of the typed 'Mechs, in the order typed. The heaviest of each leads it.
func (m *Muster) formOwned(keep int) {
	m.note(wholeForce, "unit-generation", "Listed by the player: %s", names.Count(len(m.owned), "'Mech"))
	if keep > 0 && keep < len(m.owned) {
		m.owned = m.owned[:keep]
		m.note(wholeForce, "ruling-short-forces", "Only the first %d are fielded", keep)
	}
	for units := range slices.Chunk(m.owned, m.perGroup()) {
		star := m.newStar(len(m.Stars)+1, Type{Weight: m.meanClass(units)})
		star.Units = units
		for i, unit := range units {
			m.place(star, i, unit)
		}
		slices.SortStableFunc(star.Units, func(a, b *Unit) int { return a.Tons - b.Tons })
		m.Stars = append(m.Stars, star)
	}
	m.size = len(m.Stars)
	for _, star := range m.Stars {
		m.appoint(star)
	}
}
