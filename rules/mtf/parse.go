package mtf

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	longestName   = 100
	largestFigure = 9999
)

// Parse reads a unit file's text. Its error is an *Error.
func Parse(data string) (*File, error) {
	if len(data) > MaxSize {
		return nil, ErrTooLarge
	}
	s := scan(lines(data))
	switch {
	case strings.TrimSpace(data) == "":
		return nil, &Error{Message: "the file is empty"}
	case !s.has("chassis") && !s.has("version") && !s.has("walkmp"):
		return nil, &Error{Message: `not a MegaMek unit file (.mtf): it has no "chassis:" or "Version:" line`}
	case !s.whole():
		return nil, &Error{Message: "the file is cut off: it ends before the critical slots of every location are listed"}
	}
	p := parser{sheet: s}
	f := &File{Chassis: p.name("chassis"), ClanName: p.name("clanname"), Model: p.name("model")}
	if f.Chassis == "" {
		p.fail(s.fields["chassis"].line, "the chassis has no name")
	}
	f.Tons = p.number("Mass")
	f.Walk = p.number("Walk MP")
	f.Jump = p.number("Jump MP")
	f.Engine, f.EngineType = p.engine()
	if p.err != nil {
		return nil, p.err
	}
	s.describe(f)
	s.squashed = nil
	f.sheet = s
	return f, nil
}

// parser reads a sheet's fields, and remembers the first that is wrong.
type parser struct {
	*sheet
	err *Error
}

func (p *parser) fail(line int, format string, args ...any) {
	if p.err == nil {
		p.err = &Error{Line: line, Message: fmt.Sprintf(format, args...)}
	}
}

func (p *parser) name(key string) string {
	name := tidy(p.fields[key].value)
	if utf8.RuneCountInString(name) > longestName {
		p.fail(p.fields[key].line, "the %s is longer than the limit of %d characters", key, longestName)
	}
	return name
}

// need returns a field that every file must have.
func (p *parser) need(label string) field {
	found, ok := p.fields[squash(label)]
	if !ok {
		p.fail(0, "the file has no %q line", label+":")
	}
	return found
}

func (p *parser) number(label string) int {
	found := p.need(label)
	return p.figure(label, found.value, found.line)
}

func (p *parser) figure(label, text string, line int) int {
	number, err := strconv.Atoi(strings.TrimSuffix(text, ".0"))
	if err != nil || number < 0 || number > largestFigure {
		p.fail(line, "%s is %.30q, not a whole number from 0 to %d", label, text, largestFigure)
	}
	return number
}

// engineTypes maps a whole word to a type. Fusion comes last, since the names
// of XL, light and compact engines may hold it too.
var engineTypes = []struct{ word, kind string }{
	{word: "xxl", kind: "xxl"},
	{word: "xl", kind: "xl"},
	{word: "extra", kind: "xl"},
	{word: "extralight", kind: "xl"},
	{word: "light", kind: "light"},
	{word: "compact", kind: "compact"},
	{word: "ice", kind: "ice"},
	{word: "combustion", kind: "ice"},
	{word: "cell", kind: "fuel-cell"},
	{word: "fuelcell", kind: "fuel-cell"},
	{word: "fission", kind: "fission"},
	{word: "fusion", kind: "fusion"},
}

func (p *parser) engine() (rating int, kind string) {
	found := p.need("Engine")
	text := strings.ToLower(strings.ReplaceAll(found.value, ".", ""))
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	digits, _, _ := strings.Cut(tidy(found.value), " ")
	rating = p.figure("the engine's rating", digits, found.line)
	for _, known := range engineTypes {
		if slices.Contains(words, known.word) {
			return rating, known.kind
		}
	}
	// MegaMek itself takes an engine that names no type as a standard one.
	if slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(plainEngine, word) }) {
		p.fail(found.line, "the type of the engine %.40q is not known", found.value)
	}
	return rating, "fusion"
}

// plainEngine lists the words that say nothing of an engine's type.
var plainEngine = strings.Fields("engine standard primitive large clan is inner sphere")

// oneOf returns the first of the values that a field starts with, or "".
func (s *sheet) oneOf(key string, values ...string) string {
	text := squash(s.fields[key].value)
	for _, value := range values {
		if strings.HasPrefix(text, squash(value)) {
			return value
		}
	}
	return ""
}

// describe fills in what a file may leave unsaid.
func (s *sheet) describe(f *File) {
	f.Tech = s.oneOf("techbase", "mixed", "clan", "inner-sphere")
	f.Form = s.oneOf("config", "quadvee", "quad", "tripod", "lam")
	f.Gyro = s.oneOf("gyro", "xl", "compact", "heavy-duty", "none")
	if s.oneOf("gyro", "extra-light") != "" {
		f.Gyro = "xl"
	}
	f.Omni = strings.Contains(squash(s.fields["config"].value), "omni")
	f.Missiles = s.carries("lrm", "srm")
	if s.carries("improvedjumpjet") && !s.carries("prototypeimprovedjumpjet") {
		f.Jets = "improved"
	}
	// Most files of 'Mechs with MASC call their myomer standard, so the slots decide.
	if s.carries("masc") {
		f.Gear = append(f.Gear, "masc")
	}
	if s.carries("supercharger") {
		f.Gear = append(f.Gear, "supercharger")
	}
	// The industrial kind adds strength but no speed.
	if s.carries("tsm", "triplestrength") && !s.carries("industrialtsm", "industrialtriple", "prototypetsm", "prototypetriple") {
		f.Gear = append(f.Gear, "tsm")
	}
}
