package solo

import "loremaster/rules/view"

// Odds are the exact chances of an exchange, before any card is drawn.
type Odds struct {
	Distance   int     `json:"distance"`
	OutOfRange float64 `json:"out_of_range"`
	Resisted   float64 `json:"resisted"`
	Resolved   float64 `json:"resolved"`
	// Found is the chance that the scan fails and the return scan succeeds.
	Found float64 `json:"found"`
	// Enemy is the chance that the blip becomes an enemy, by either road.
	Enemy float64 `json:"enemy"`
}

// odds counts every way that the deck's next cards can fall.
func (s *scanner) odds(from deck, distance int) Odds {
	odds := Odds{Distance: distance}
	from.each(func(own card, ownChance float64, afterOwn deck) {
		if s.values[own] < distance {
			odds.OutOfRange += ownChance
			odds.Found += ownChance * s.success(afterOwn, distance)
			return
		}
		afterOwn.each(func(other card, otherChance float64, afterBoth deck) {
			if s.values[other] < s.values[own] {
				odds.Resolved += ownChance * otherChance
				return
			}
			odds.Resisted += ownChance * otherChance
			odds.Found += ownChance * otherChance * s.success(afterBoth, distance)
		})
	})
	contact := s.contactDice.Odds().AtLeast(s.contactLevel)
	if s.returnContact {
		odds.Enemy = (odds.Resolved + odds.Found) * contact
	} else {
		odds.Enemy = odds.Resolved*contact + odds.Found
	}
	return odds
}

// success is the chance that one scan both reaches and is not resisted.
func (s *scanner) success(from deck, distance int) (sum float64) {
	from.each(func(own card, chance float64, rest deck) {
		if s.values[own] < distance {
			return
		}
		rest.ready()
		lower := 0
		for other, count := range rest.left {
			if s.values[other] < s.values[own] {
				lower += count
			}
		}
		sum += chance * float64(lower) / float64(rest.left.size())
	})
	return sum
}

func (o Odds) view() *view.Node {
	return view.Table([]string{"At " + hexes(o.Distance), "Odds"},
		view.Row("Out of range", view.Odds(o.OutOfRange)),
		view.Row("Resisted", view.Odds(o.Resisted)),
		view.Row("Resolved", view.Odds(o.Resolved)),
		view.Row("The blip finds you", view.Odds(o.Found)),
		view.Row("It ends as an enemy", view.Odds(o.Enemy)))
}
