package eventlog

import (
	"errors"
	"fmt"

	"loremaster/rules/tool"
)

// A log that is too long for one QR code is passed on in parts. Each is a link with only some of the events, and with
// After, which says what they follow. The page joins it to the save that has those: see scripts/saves-kin.ts.

// After holds the number of events that a part of a log follows, and their fingerprint.
var After = tool.Param{
	Name: "after", Label: "Follows", Hidden: true, Transient: true,
	Help: "In a QR code that holds only a part of the log: the events that must come before it.",
}

// RefuseLonePart refuses a part of a log that the page could not join to any save.
func RefuseLonePart(r *tool.Run) error {
	if !r.Has(After.Name) {
		return nil
	}
	r.Set(Log, "")
	return errors.New("this code carries on from a point in the game that this device has not reached; scan the earlier codes first")
}

// Part is a link that carries a game on from one entry of its log.
type Part struct {
	Link string
	From int
}

// Parts splits a run's link into as few as fit in a QR code each. It is nil if one event is too long for any.
// without names parameters to leave out.
func Parts(r *tool.Run, events []Event, without []string) (parts []Part) {
	log, fork := r.Text(Log), r.Fork()
	for _, name := range without {
		fork.Set(name, "")
	}
	fork.Set(Log, "")
	bare := fork.Link()
	for first, start := 0, 0; first < len(events); {
		link := bare
		if first > 0 {
			link += "&" + tool.Query(After.Name, fmt.Sprintf("%d-%x", first, fingerprint(log[:start])))
		}
		count := fitting(log, events[first:], start, LongestShared-len(link+"&"+Log+"="+end))
		if count == 0 {
			return nil
		}
		stop := events[first+count-1].stop
		parts = append(parts, Part{Link: link + "&" + tool.Query(Log, Join(log[start:stop])), From: first + 1})
		first, start = first+count, stop
	}
	return parts
}

// fitting counts how many of the events, which begin at a place in the log, fit in so much of a link.
func fitting(log string, events []Event, start, room int) int {
	for count, e := range events {
		room -= len(tool.Query("", log[start:e.stop])) - len("=")
		if room < 0 {
			return count
		}
		start = e.stop
	}
	return len(events)
}

// fingerprint is the 32-bit FNV-1a hash of a text's code points.
func fingerprint(text string) uint32 {
	hash := uint32(2166136261)
	for _, letter := range text {
		hash = (hash ^ uint32(letter)) * 16777619
	}
	return hash
}
