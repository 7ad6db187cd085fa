package mtf

import (
	"slices"
	"strings"
)

// field is the value of a "key:value" line.
type field struct {
	value string
	line  int
}

// sheet is a file sorted into its keyed lines and its lists of critical slots.
type sheet struct {
	fields map[string]field
	slots  map[string][]string // as written, by location
	// squashed holds every slot's squashed name.
	squashed []string
	last     string // the location that the file ends in, if it does
}

var (
	keys = strings.Fields(`version chassis clanname model config techbase mass engine gyro myomer walkmp jumpmp
		structure cockpit heatsinks heatsinkkit lam armor hdarmor ctarmor ltarmor rtarmor laarmor raarmor llarmor rlarmor clarmor
		fllarmor frlarmor rllarmor rrlarmor rtcarmor rtlarmor rtrarmor`)

	body     = strings.Fields("head centertorso lefttorso righttorso")
	twoLegs  = strings.Fields("leftarm rightarm leftleg rightleg")
	fourLegs = strings.Fields("frontleftleg frontrightleg rearleftleg rearrightleg")
	// locations lists the headings of slot lists.
	locations = slices.Concat(body, twoLegs, fourLegs, []string{"centerleg"})
)

const (
	longestKey = 24
	mostSlots  = 12
	// fewestSlots is the size of a head or a leg.
	fewestSlots = 6
)

// scan sorts the lines. The first of a repeated key stands, because prose comes
// after the figures and may hold anything.
func scan(lines []string) *sheet {
	s := &sheet{fields: map[string]field{}, slots: map[string][]string{}}
	for i := 0; i < len(lines); i++ {
		line := strings.TrimSpace(lines[i])
		if line == "" || line[0] == '#' {
			continue
		}
		key, value, keyed := split(line)
		switch {
		case keyed && value == "" && slices.Contains(locations, key):
			s.last = key
			s.slots[key] = nil
		case s.last != "" && (!keyed || isSizedSlot(line)):
			s.addSlot(line)
		case keyed && !s.has(key) && slices.Contains(keys, key):
			s.last = ""
			s.fields[key] = field{value: value, line: i + 1}
			if key == "version" {
				i += s.positionalNames(lines, i+1)
			}
		default:
			s.last = ""
		}
	}
	return s
}

func (s *sheet) has(key string) bool {
	_, found := s.fields[key]
	return found
}

// addSlot adds a line to the location being listed, unless that is full.
func (s *sheet) addSlot(line string) {
	if len(s.slots[s.last]) < mostSlots {
		s.slots[s.last] = append(s.slots[s.last], line)
		s.squashed = append(s.squashed, squash(line))
	}
}

// split returns the squashed key and the value of a "key:value" line.
func split(line string) (key, value string, keyed bool) {
	key, value, keyed = strings.Cut(line, ":")
	if !keyed || len(key) > longestKey {
		return "", "", false
	}
	return squash(key), strings.TrimSpace(value), true
}

// isSizedSlot reports whether a line with a colon is a slot, as "Cargo:SIZE:1.0" is.
func isSizedSlot(line string) bool { return strings.Contains(strings.ToLower(line), ":size:") }

// isPreamble reports whether a line may stand between the version and the chassis.
// Solaris Skunk Werks names itself there.
func isPreamble(line string) bool {
	key, _, _ := split(line)
	return key == "generator" || strings.TrimSpace(line) == "" || strings.HasPrefix(line, "#")
}

// positionalNames reads the chassis and the model that follow the version in
// older files, and returns the lines that it took. A blank model is a real line.
func (s *sheet) positionalNames(lines []string, from int) int {
	at := from
	for at < len(lines) && isPreamble(lines[at]) {
		at++
	}
	for _, name := range []string{"chassis", "model"} {
		if at >= len(lines) {
			break
		}
		if key, _, keyed := split(lines[at]); keyed && (key == "uuid" || slices.Contains(keys, key)) {
			break
		}
		s.fields[name] = field{value: lines[at], line: at + 1}
		at++
	}
	return at - from
}

// whole reports whether every location has its slots.
func (s *sheet) whole() bool {
	tripod := strings.Contains(squash(s.fields["config"].value), "tripod")
	switch {
	case tripod && !s.lists("centerleg"):
		return false
	case s.last != "" && len(s.slots[s.last]) < fewestSlots:
		return false
	}
	return s.lists(body...) && (s.lists(twoLegs...) || s.lists(fourLegs...))
}

// lists reports whether each of these locations has a slot.
func (s *sheet) lists(all ...string) bool {
	return !slices.ContainsFunc(all, func(location string) bool { return len(s.slots[location]) == 0 })
}

// carries reports whether any slot's squashed name holds one of these.
func (s *sheet) carries(parts ...string) bool {
	for _, slot := range s.squashed {
		if slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(slot, part) }) {
			return true
		}
	}
	return false
}
