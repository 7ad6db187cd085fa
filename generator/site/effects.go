package site

import (
	"strconv"

	"loremaster/rules/book"
)

// maxEffects limits the effects on one subject that a formation has of its own, or that belong to no formation.
// Each may override or cancel any other, so the cost of an answer grows with their square.
const maxEffects = 250

func (s *resolution) limitEffects() {
	type group struct{ formation, subject string }
	counts := map[group]int{}
	for _, entry := range s.Records {
		rule, isRule := entry.Record.(*book.Rule)
		if !isRule || entry.Replacement != nil {
			continue
		}
		for i := range rule.Effects {
			key := group{formation: rule.Formation, subject: rule.Effects[i].Subject}
			counts[key]++
			if counts[key] == maxEffects+1 {
				const tooMany = "there are too many effects on %q; the limit is %d for each formation, and as many for no formation"
				s.problems.Add(entry.Place("effect."+strconv.Itoa(i+1)), tooMany, key.subject, maxEffects)
			}
		}
	}
}
