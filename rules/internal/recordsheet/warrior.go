package recordsheet

// wound gives the warrior hits, each with its roll to stay conscious.
func (p *Play) wound(hits int) {
	hits = min(hits, p.Rules.Warrior.Fatal-p.Wounds)
	if hits <= 0 {
		return
	}
	before := p.Wounds
	p.add(Event{Kind: Wounded, Amount: hits})
	for hit := before + 1; hit <= p.Wounds && !p.Unconscious; hit++ {
		p.owe(Due{Roll: ConsciousRoll, Amount: hit})
	}
}

func (s *Sheet) consciousTarget(due Due) int {
	if due.Roll == WakeRoll {
		return s.Rules.Warrior.Consciousness(s.Wounds)
	}
	return s.Rules.Warrior.Consciousness(due.Amount)
}

func (p *Play) rollConsciousness(due Due) {
	_, passed := p.passes(due, p.consciousTarget(due))
	switch {
	case due.Roll == WakeRoll && passed:
		p.set(Unconscious, false)
	case due.Roll == ConsciousRoll && !passed:
		p.set(Unconscious, true)
		p.drop(func(other Due) bool { return other.Roll == ConsciousRoll })
	}
}
