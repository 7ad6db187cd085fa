package force

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/internal/reading"
	"loremaster/rules/table"
	"loremaster/rules/tool"
)

// Levels are the experience levels, lowest first.
var Levels = []string{"green", "regular", "veteran", "elite"}

const (
	warriors  = "Warriors" // the heading of their steps
	skillRule = "random-skills"
	// worstSkill is the highest skill that can be typed, as in MegaMek.
	worstSkill = 8
)

// Shift moves an experience level up or down, as far as the levels go.
func Shift(level string, by int) string {
	if at := slices.Index(Levels, level); at >= 0 {
		return Levels[min(max(at+by, 0), len(Levels)-1)]
	}
	return level
}

// RollExperience rolls on the experience table. It returns the level with the
// bonus, and the level that the same dice give without it.
func RollExperience(r *tool.Run, path, group string, bonus int) (level, plain string) {
	t := tool.Need[*book.Table](r, "experience-level")
	rolled := table.Roll(r, t, table.Throw{Path: path, Group: group, Modifier: bonus, Reject: RollAgain})
	return levelOf(rolled.Text), levelOf(table.At(t, rolled.Dice.Total, "").Text)
}

// OwnExperience returns the level that the force's formation always has, and adds a step for it. It is "" for most.
func (m *Muster) OwnExperience() string {
	holder := m.holderOf("experience")
	if holder == nil {
		return ""
	}
	m.r.Book.Read(holder)
	level := string(holder.Traits["experience"])
	m.note(warriors, holder.ID, "The formation's own experience: %s", level)
	return level
}

// SettleExperience takes the level that the player gave, or the formation's own, or else rolls with a bonus from bidding.
func (m *Muster) SettleExperience(bonus int) {
	m.Experience = m.Given("experience")
	if m.Experience != "" {
		m.note(warriors, "experience-level", "Experience set, not rolled: %s", m.Experience)
		return
	}
	m.Experience = m.OwnExperience()
	if m.Experience != "" {
		return
	}
	if bonus != 0 {
		m.r.Add(tool.Step{Text: "Won the bidding", Value: bonus, Rule: "bidding", Applied: true, Group: m.group(warriors)})
	}
	m.Experience, _ = RollExperience(m.r, m.again(m.prefix+"experience", "experience"), m.group(warriors), bonus)
}

// Train gives each warrior skills at the force's experience, and each 'Mech any damage that it starts with.
func (m *Muster) Train() {
	standard := m.r.Text("skills") == "standard"
	if standard {
		m.note(warriors, skillRule, "Standard skills for everyone, in place of the dice")
	}
	levelsDiffer := len(m.Side.Effects("skills", "experience-level")) > 0
	for _, unit := range m.Mechs() {
		m.fixSkills(unit)
		switch {
		case unit.hasSkills:
			m.note(warriors, skillRule, "%s. Set, not rolled: Gunnery %d, Piloting %d", unit.Name, unit.Gunnery, unit.Piloting)
		case standard:
			unit.Piloting = m.r.Whole(skillRule, "piloting")
			unit.Gunnery = m.r.Whole(skillRule, "gunnery")
		default:
			level := m.Experience
			if levelsDiffer {
				level = m.levelOfWarrior(unit)
			}
			unit.Piloting = m.rollSkill(unit, level, "Piloting")
			unit.Gunnery = m.rollSkill(unit, level, "Gunnery")
		}
	}
	m.promote()
	m.damage()
	m.Appraise()
}

// fixSkills gives a warrior the skills that the player set, if any.
func (m *Muster) fixSkills(unit *Unit) {
	param := "fix." + unit.key + ".skills"
	if m.text(param) == "" {
		return
	}
	if err := unit.readSkills(m.text(param)); err != nil {
		tool.Stop(tool.Invalid(m.prefix+param, "%s", err))
	}
}

// levelOfWarrior is the force's experience, moved by any rule on this warrior's rank.
func (m *Muster) levelOfWarrior(unit *Unit) string {
	lines := m.under("unit.rank", unit.rank()).Effects("skills", "experience-level").Applied()
	m.explain(warriors, lines)
	return Shift(m.Experience, lines.Total())
}

func (m *Muster) rollSkill(unit *Unit, level, skill string) int {
	throw := table.Throw{Path: unit.path + strings.ToLower(skill), Column: skill, Group: m.group(warriors)}
	throw.Modifier = m.skillBonus()
	rolled := m.roll("skills-"+level, throw)
	m.retitle(unit.Name + ", " + skill)
	return reading.Outcome(rolled, readSkill)
}

// readSkills reads Gunnery/Piloting, in the order that players write them.
func (u *Unit) readSkills(text string) error {
	first, second, _ := strings.Cut(text, "/")
	gunnery, gunneryErr := strconv.Atoi(strings.TrimSpace(first))
	piloting, pilotingErr := strconv.Atoi(strings.TrimSpace(second))
	if gunneryErr != nil || pilotingErr != nil || min(gunnery, piloting) < 0 || max(gunnery, piloting) > worstSkill {
		return fmt.Errorf("%s is not Gunnery/Piloting from 0 to %d, as in 3/4", tool.Quote(text), worstSkill)
	}
	u.Gunnery, u.Piloting = gunnery, piloting
	u.hasSkills = true
	return nil
}

// skills writes Gunnery/Piloting as readSkills takes them.
func (u *Unit) skills() string { return strconv.Itoa(u.Gunnery) + "/" + strconv.Itoa(u.Piloting) }
