package force

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/effect"
	"loremaster/rules/internal/reading"
	"loremaster/rules/names"
	"loremaster/rules/table"
	"loremaster/rules/tool"
)

// Levels are the experience levels, lowest first.
var Levels = []string{"green", "regular", "veteran", "elite"}

const (
	commander = "star-commander"
	captain   = "star-captain"
	warriors  = "Warriors" // the heading of their steps
	skillRule = "random-skills"
	// worstSkill is the highest skill that can be typed, as in MegaMek.
	worstSkill = 8
)

func (u *Unit) rank() string { return cmp.Or(u.Rank, "warrior") }

// appoint names the commander of a Star before its 'Mechs are rolled: the player's choice, or its heaviest
// place. The last Star of each Binary or Trinary is led by the captain.
func (m *Muster) appoint(index int) {
	star := m.Stars[index]
	leader := star.Units[len(star.Units)-1]
	for _, unit := range star.Units {
		if unit.number() == m.text("lead."+star.key) {
			leader = unit
		}
	}
	if leader.Rank = commander; m.size > 1 && m.captainOf(star) == star {
		leader.Rank = captain
	}
}

// promote hands each Star to its heaviest 'Mech, or of equals to the best warrior, now that both
// are known. A commander stays if the player named them, or if a rule has treated them as one.
func (m *Muster) promote() {
	for _, line := range slices.Concat(m.rulesFor(placeFacts{}), m.Side.Effects("skills", "experience-level")) {
		if _, ranked := effect.Mentions(m.r.Book, line.Rule, line.Effect.When)["unit.rank"]; ranked {
			return
		}
	}
	for _, star := range m.Stars {
		at := slices.IndexFunc(star.Units, func(u *Unit) bool { return u.Rank != "" })
		if at < 0 || m.text("lead."+star.key) != "" {
			continue
		}
		best := slices.MaxFunc(star.Units, func(a, b *Unit) int {
			return cmp.Or(a.Tons-b.Tons, b.Gunnery+b.Piloting-a.Gunnery-a.Piloting)
		})
		star.Units[at].Rank, best.Rank = best.Rank, star.Units[at].Rank
	}
}

// company numbers the Binary or Trinary that a Star belongs to, from 1.
func (m *Muster) company(star *Star) string {
	number, _ := strconv.Atoi(star.key[1:])
	return "c" + strconv.Itoa((number-1)/m.size+1)
}

// Companies counts the force's Binaries and Trinaries.
func (m *Muster) Companies() int {
	if m.size < 2 {
		return 0
	}
	return (len(m.Stars) + m.size - 1) / m.size
}

func (m *Muster) captainOf(star *Star) (chosen *Star) {
	for _, other := range m.Stars {
		if m.company(other) == m.company(star) && other.Weight != elemental {
			if chosen = other; other.key == m.text("lead."+m.company(star)) {
				break
			}
		}
	}
	return chosen
}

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
	if m.Experience = m.Given("experience"); m.Experience != "" {
		m.note(warriors, "experience-level", "Experience set, not rolled: %s", m.Experience)
		return
	}
	if m.Experience = m.OwnExperience(); m.Experience != "" {
		return
	}
	if bonus != 0 {
		m.r.Add(tool.Step{Text: "Won the bidding", Value: bonus, Rule: "bidding", Applied: true, Group: m.group(warriors)})
	}
	m.Experience, _ = RollExperience(m.r, m.prefix+"experience", m.group(warriors), bonus)
}

// Train gives each warrior skills at the force's experience, and each 'Mech any damage that it starts with.
func (m *Muster) Train() {
	standard := m.r.Text("skills") == "standard"
	if standard {
		m.note(warriors, skillRule, "Standard skills for everyone, in place of the dice")
	}
	ranked := len(m.Side.Effects("skills", "experience-level")) > 0
	for _, unit := range m.Mechs() {
		name := "fix." + unit.key + ".skills"
		switch text := m.text(name); {
		case text != "":
			if !unit.readSkills(text) {
				tool.Stop(tool.Invalid(m.prefix+name, "%s is not Gunnery/Piloting from 0 to %d, as in 3/4", tool.Quote(text), worstSkill))
			}
			fallthrough
		case unit.skilled:
			m.note(warriors, skillRule, "%s. Set, not rolled: Gunnery %d, Piloting %d", unit.Name, unit.Gunnery, unit.Piloting)
		case standard:
			unit.Piloting, unit.Gunnery = m.r.Whole(skillRule, "piloting"), m.r.Whole(skillRule, "gunnery")
		default:
			level := m.Experience
			if ranked {
				lines := m.under("unit.rank", unit.rank()).Effects("skills", "experience-level").Applied()
				m.explain(warriors, lines)
				level = Shift(level, lines.Total())
			}
			unit.Piloting, unit.Gunnery = m.rollSkill(unit, level, "Piloting"), m.rollSkill(unit, level, "Gunnery")
		}
	}
	m.promote()
	m.damage()
}

func (m *Muster) rollSkill(unit *Unit, level, skill string) int {
	throw := table.Throw{Path: unit.path + strings.ToLower(skill), Column: skill, Group: m.group(warriors)}
	if !m.Outsider {
		throw.Modifier = m.r.Whole(skillRule, "clan_bonus")
	}
	rolled := m.roll("skills-"+level, throw)
	m.retitle(unit.Name + ", " + skill)
	return reading.Outcome(rolled, readSkill)
}

// readSkills reads Gunnery/Piloting, in the order that players write them.
func (u *Unit) readSkills(text string) bool {
	first, second, _ := strings.Cut(text, "/")
	gunnery, badGunnery := strconv.Atoi(strings.TrimSpace(first))
	piloting, badPiloting := strconv.Atoi(strings.TrimSpace(second))
	if badGunnery != nil || badPiloting != nil || min(gunnery, piloting) < 0 || max(gunnery, piloting) > worstSkill {
		return false
	}
	u.Gunnery, u.Piloting, u.skilled = gunnery, piloting, true
	return true
}

// damage rolls the dice that a formation's rule on starting critical hits asks for.
func (m *Muster) damage() {
	const quantity = "starting-criticals"
	rules := m.Side.Effects("damage", quantity)
	if len(rules) == 0 {
		return
	}
	for _, unit := range m.Mechs() {
		// The second die is rolled only if the first calls for it.
		facts := []string{"unit.type", unit.facts(unit.record).kind, "dice.hits", "1"}
		for _, die := range []string{"fault", "hits"} {
			roll := m.r.Roll(unit.path+die, dice.D6)
			facts = append(facts, "dice."+die, strconv.Itoa(roll.Total))
			lines := m.under(slices.Clone(facts)...).Effects("damage", quantity)
			unit.Criticals = lines.Total()
			text := map[string]string{"fault": "check for faults", "hits": "number of hits"}[die]
			m.r.Add(tool.Step{Text: unit.Name + ", " + text + ": " + tool.Describe(dice.D6, roll), Value: roll.Total,
				Rule: rules[0].Rule.ID, Applied: true, Kind: tool.RollStep, Group: m.group("Damage")})
			if lines.First() == nil {
				break
			} else if die == "hits" {
				m.note("Damage", lines.First().Rule.ID, "%s starts with %s; place them at random, and again if one would cripple it",
					unit.Name, names.Count(unit.Criticals, "critical hit"))
			}
		}
	}
}
