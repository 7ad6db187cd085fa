package force

import (
	"errors"
	"fmt"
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
		if len(words) > 1 && (strings.Trim(words[0], "-*•") == "" || isCount(strings.TrimRight(words[0], ".)")) && !isCount(words[0])) {
			words = words[1:] // a bullet or a list's number
		}
		if len(words) == 0 {
			continue
		}
		count, unit, err := readListed(b, words)
		if err != nil {
			return nil, err
		}
		if count > MaxListed-len(units) {
			return nil, fmt.Errorf("the list is longer than the limit of %d 'Mechs", MaxListed)
		}
		for range count {
			each := *unit
			units = append(units, &each)
		}
	}
	if units == nil {
		return nil, errors.New("the list names no 'Mech")
	}
	return units, nil
}

func isCount(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

func readListed(b *book.Book, words []string) (count int, unit *Unit, err error) {
	count, unit = 1, &Unit{}
	if number := strings.TrimRight(words[0], "xX×"); len(words) > 1 && isCount(number) {
		count, _ = strconv.Atoi(number) // too long a number reads as the largest, which the limit refuses
		if words = words[1:]; len(words) > 1 && strings.Trim(words[0], "xX×") == "" {
			words = words[1:]
		}
	}
	for len(words) > 1 {
		last := strings.ToLower(strings.Trim(words[len(words)-1], "()"))
		gunnery, piloting, _ := strings.Cut(last, "/")
		if isCount(gunnery) && isCount(piloting) {
			if !unit.readSkills(last) {
				return 0, nil, fmt.Errorf("%s is not Gunnery/Piloting from 0 to %d, as in 3/4", tool.Quote(last), worstSkill)
			}
		} else if tons, ok := strings.CutSuffix(last, "t"); ok && isCount(tons) {
			if unit.Tons, _ = strconv.Atoi(tons); unit.Tons < 1 || unit.Tons > heaviest {
				return 0, nil, fmt.Errorf("%s is not a mass from 1 to %d tons", tool.Quote(last), heaviest)
			}
		} else if number, ok := strings.CutPrefix(strings.Replace(last, "×", "x", 1), "x"); ok && isCount(number) {
			count, _ = strconv.Atoi(number)
		} else {
			break
		}
		words = words[:len(words)-1]
	}
	if unit.Name, err = ParseName(b, strings.Join(words, " ")); err != nil {
		return 0, nil, err
	}
	record, err := findMech(b, unit.Name)
	if err == nil && (unit.Tons == 0 || unit.Tons == record.Tons) {
		unit.typed, unit.Name, unit.record = unit.Name, record.Name, record
	} else if unit.Tons == 0 {
		return 0, nil, fmt.Errorf("%w (for a design that this site lacks, add its tons, as in Homebrew 55t)", err)
	}
	return count, unit, nil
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
		m.become(unit, design{unit.Name, unit.record})
		m.readAs(unit.typed, unit.record)
		unit.Weight = ClassOf(m.r, unit.Tons)
	}
	return units
}

// Listed is the number of 'Mechs that the player typed, and their mean weight class.
func (m *Muster) Listed() (count int, class string) { return len(m.owned), m.meanClass(m.owned) }

func (m *Muster) meanClass(units []*Unit) string {
	tons := 0
	for _, unit := range units {
		tons += unit.Tons
	}
	// Masses go in fives, so a mean rounds to the nearest of those.
	return ClassOf(m.r, (2*tons/max(1, len(units))+5)/10*5)
}

// formOwned makes Stars of the typed 'Mechs, in the order typed. The heaviest of each leads it.
func (m *Muster) formOwned(keep int) {
	m.note(wholeForce, "unit-generation", "Listed by the player: %s", names.Count(len(m.owned), "'Mech"))
	if keep > 0 && keep < len(m.owned) {
		m.owned = m.owned[:keep]
		m.note(wholeForce, "ruling-short-forces", "Only the first %d are fielded", keep)
	}
	for units := range slices.Chunk(m.owned, UnitsIn(m.r, "star")) {
		star := &Star{Type: Type{Weight: m.meanClass(units)}, Units: units, key: "s" + strconv.Itoa(len(m.Stars)+1)}
		star.path = m.stream(m.prefix, star.key, star.key)
		for i, unit := range units {
			place := m.place(star, i, unit.Weight)
			unit.key, unit.path, unit.class = place.key, place.path, place.class
		}
		slices.SortStableFunc(star.Units, func(a, b *Unit) int { return a.Tons - b.Tons })
		m.Stars = append(m.Stars, star)
	}
	m.size = len(m.Stars)
	for i := range m.Stars {
		m.appoint(i)
	}
}
