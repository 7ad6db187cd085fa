package words

import (
	"slices"
	"strings"
)

// Slot is a place in a phrase for a value, or for a word that a number governs.
type Slot struct {
	Name string
	// Forms is nil where the value itself is shown.
	Forms []string
}

// Slots lists the slots of a phrase, in order.
func Slots(phrase string) []Slot {
	var slots []Slot
	for {
		_, slot, after, found := cutSlot(phrase)
		if !found {
			return slots
		}
		slots = append(slots, slot)
		phrase = after
	}
}

// Names lists the values that a phrase takes, in order.
func Names(phrase string) []string {
	var names []string
	for _, slot := range Slots(phrase) {
		if !slices.Contains(names, slot.Name) {
			names = append(names, slot.Name)
		}
	}
	return names
}

// cutSlot splits a phrase around its first slot. Braces that hold anything else are ordinary text.
func cutSlot(phrase string) (before string, slot Slot, after string, found bool) {
	for at := range len(phrase) {
		if phrase[at] != '{' {
			continue
		}
		inside, rest, closed := strings.Cut(phrase[at+1:], "}")
		name, forms, counted := strings.Cut(inside, ":")
		if !closed || name == "" || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz") != "" {
			continue
		}
		slot.Name = name
		if counted {
			slot.Forms = strings.Split(forms, "|")
		}
		return phrase[:at], slot, rest, true
	}
	return phrase, Slot{}, "", false
}

// withoutNote drops the note that may end a phrase.
func withoutNote(phrase string) string {
	before, rest, _ := strings.Cut(phrase, "{#")
	_, after, isClosed := strings.Cut(rest, "}")
	if !isClosed {
		return phrase
	}
	return before + after
}
