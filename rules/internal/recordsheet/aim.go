package recordsheet

import (
	"strconv"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/tool"
)

// Attack is what a sheet hands to the to-hit sum.
type Attack struct {
	Gunnery, Piloting int
	// Weapon is nil for a physical attack.
	Weapon *book.Equipment
	// Facts are laid over those of the battle. An empty value removes one.
	Facts effect.Facts
}

// Aim is an attack's target number.
type Aim struct {
	// Target is nil if the attack cannot be made, and Why then says why.
	Target *int
	Why    string
	Steps  []tool.Step
	// Open lists the facts not given that could change it, and Cautions say what it leaves out.
	Open, Cautions []string
	// Asked reports whether the sum needed a fact.
	Asked func(name string) bool
}

// An Aimer works out the to-hit sum, with the formations' rules. Package battle makes them.
type Aimer func(Attack) Aim

// With returns the aim with more modifiers.
func (aim Aim) With(modifiers []tool.Step) Aim {
	if aim.Target != nil {
		aim.Target = new(*aim.Target + Total(modifiers))
		aim.Steps = append(aim.Steps[:len(aim.Steps):len(aim.Steps)], modifiers...)
	}
	return aim
}

// mostHeat is the highest level that the fact unit.heat takes.
const mostHeat = 99

// Facts are those that the sheet settles about the unit that rolls.
func (s *Sheet) Facts() effect.Facts {
	facts := effect.Facts{"move": s.Now.Move, "unit.heat": strconv.Itoa(min(s.Heat, mostHeat)), "unit.type": "mech"}
	if s.Now.Move == "" {
		facts["move"] = Still
	}
	if s.Design.Unit.Omni {
		facts["unit.type"] = "omnimech"
	}
	if s.Prone {
		facts["unit.state"] = Prone
	}
	return facts
}

// AsTarget lists the values of the fact target.state that hold for this 'Mech.
func (s *Sheet) AsTarget() (states []string) {
	if s.Now.Move == Jump {
		states = append(states, "jumped")
	}
	began := s.AsPhaseBegan()
	if began.Prone {
		states = append(states, Prone)
	}
	if began.ShutDown || began.Unconscious {
		states = append(states, "immobile")
	}
	return states
}
