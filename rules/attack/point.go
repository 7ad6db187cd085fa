package attack

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/battle"
	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/effect"
	"loremaster/rules/eventlog"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/tool"
)

const suitRule = recordsheet.SuitRule

// point is a Point of battle armor, with what last happened to it.
type point struct {
	*recordsheet.Point
	struck int // the trooper who was last damaged, from 1
	last   *Outcome
}

// Outcome is the last thing that a Point did or suffered.
type Outcome struct {
	Action string `json:"action"`
	Text   string `json:"text"`
	Target int    `json:"target,omitempty"`
	Roll   int    `json:"roll,omitempty"`
	Hit    bool   `json:"hit"`
	// Listed is the table's number, before the suit's own rule makes it Hits.
	Listed    int      `json:"listed,omitempty"`
	Hits      int      `json:"hits"`
	Damage    int      `json:"damage"`
	Locations []Strike `json:"locations,omitempty"`
	// Covered is the damage that the target's cover stopped. It is in neither Damage nor Locations.
	Covered int `json:"covered,omitempty"`
}

// armWith returns the suit's arm with this weapon, or nil.
func armWith(suit *book.Equipment, weapon string) *book.SuitWeapon {
	at := slices.IndexFunc(suit.Arms, func(arm book.SuitWeapon) bool { return arm.Weapon == weapon })
	if at < 0 {
		return nil
	}
	return &suit.Arms[at]
}

// arm returns the weapon chosen, or else the suit's first.
func (p *point) arm(r *tool.Run) *book.SuitWeapon {
	if chosen := armWith(p.Suit, r.Text("weapon")); chosen != nil {
		return chosen
	}
	return &p.Suit.Arms[0]
}

// climbs reports whether the suit can make leg and swarm attacks.
func (p *point) climbs() bool {
	_, hasModifier := p.Suit.Numbers["anti_mech"]
	return hasModifier
}

const mostDamage = 999

var baseField = tool.Param{Name: "base", Label: "Usual target number", Type: tool.Number, Min: -20, Max: 30}

var actions = eventlog.Tracker[point]{
	{Name: "fire", Label: "Fire", Code: 'F', Decide: decideFire, Apply: applyFire},
	{
		Name: "damage", Label: "Take the hit", Code: 'D', Decide: decideDamage, Apply: applyDamage,
		Fields: []tool.Param{
			{Name: "trooper", Label: "Trooper", Type: tool.Number, Min: 1, Max: 99, Default: "1"},
			{Name: "amount", Label: "Damage", Type: tool.Number, Min: 1, Max: mostDamage, Required: true},
			{Name: "fire", Label: "From a flamer, an inferno or a fire", Type: tool.Flag},
		},
	},
	antiMech("leg", "Leg attack", 'L', climbModifier),
	antiMech("swarm", "Swarm attack", 'S', climbModifier),
	antiMech("shed", "Roll to shed", 'R', shedModifier),
}

// weaponFired is the event of a Point's attack.
type weaponFired struct {
	Weapon, Name string
	Target, Roll int
	Landed       *landed // nil for a miss
}

type landed struct {
	Roll, Listed int // the roll on the table of hits, and what the table gives for it
	Hits, Damage int
	Strikes      []Strike
}

func decideFire(p *point, in eventlog.Input) ([]any, error) {
	r := in.Run
	arm := p.arm(r)
	weapon := tool.Need[*book.Equipment](r, arm.Weapon)
	if p.Active() == 0 {
		return nil, tool.Forbid(suitRule, "no trooper is left to fire")
	}
	if p.Spent(arm) {
		return nil, tool.Forbid(p.Suit.ID, "the Point has no %s salvo left; it carries %d", weapon.Name, arm.Salvos)
	}
	if err := r.Require("range"); err != nil {
		return nil, err
	}
	aimed := battle.AimAt(r, weapon, r.Int("range"))
	if err := unresolved(r, aimed); err != nil {
		return nil, err
	}
	if aimed.Target == nil {
		return nil, tool.Forbid(weapon.ID, "%s", strings.ToLower(aimed.Why))
	}
	path := "fire" + strconv.Itoa(in.Entry)
	roll, hit := rollToHit(r, path, *aimed.Target)
	fired := weaponFired{Weapon: weapon.ID, Name: weapon.Name, Target: *aimed.Target, Roll: roll}
	if hit {
		total, listed, hits := recordsheet.SuitSpread(r, arm, p.Active()).Roll(r, path+"/hits")
		strikes := locate(r, path+"/location", weapon, hits)
		fired.Landed = &landed{Roll: total, Listed: listed, Hits: hits, Damage: hits * weapon.Damage, Strikes: strikes}
	}
	return eventlog.Values(fired), nil
}

func applyFire(p *point, e eventlog.Event) {
	fired := eventlog.Read[weaponFired](e)
	p.Salvos[fired.Weapon]++
	p.last = rolled("fire", fired.Name, fired.Target, fired.Roll)
	hit := fired.Landed
	if hit == nil {
		return
	}
	p.last.Text += fmt.Sprintf(" A roll of %d gives %d on the table, so %d hit.", hit.Roll, hit.Listed, hit.Hits)
	p.last.Listed = hit.Listed
	p.last.Hits = hit.Hits
	p.last.Locations, p.last.Covered = splitCover(hit.Strikes)
	p.last.Damage = hit.Damage - p.last.Covered
}

func rolled(action, what string, target, roll int) *Outcome {
	text := fmt.Sprintf("%s: rolled %d, needing %d.", what, roll, target)
	return &Outcome{Action: action, Text: text, Target: target, Roll: roll, Hit: roll >= target}
}

// trooperDamaged is the event of a hit on a trooper. Amount is 0 for fire on a fireproof suit.
type trooperDamaged struct {
	Trooper, Amount int
}

func decideDamage(p *point, in eventlog.Input) ([]any, error) {
	hit := trooperDamaged{Trooper: in.Int("trooper"), Amount: in.Int("amount")}
	if hit.Trooper > len(p.Left) || p.Left[hit.Trooper-1] == 0 {
		return nil, tool.Invalid(eventlog.Field("trooper"), "there is no active trooper %d", hit.Trooper)
	}
	if in.Flag("fire") && p.Suit.Fireproof {
		hit.Amount = 0
	}
	return eventlog.Values(hit), nil
}

func applyDamage(p *point, e eventlog.Event) {
	hit := eventlog.Read[trooperDamaged](e)
	trooper := e.Within(hit.Trooper, 1, len(p.Left))
	amount := e.Within(hit.Amount, 0, mostDamage)
	left := max(0, p.Left[trooper-1]-amount)
	var text string
	switch {
	case amount == 0:
		text = fmt.Sprintf("Fire does trooper %d no harm.", trooper)
	case left == 0:
		text = fmt.Sprintf("Trooper %d takes %d, and is dead.", trooper, amount)
	default:
		text = fmt.Sprintf("Trooper %d takes %d, and has %d left.", trooper, amount, left)
	}
	p.Left[trooper-1] = left
	p.struck = trooper
	p.last = &Outcome{Action: "damage", Text: text, Damage: amount}
}

// antiMechRolled is the event of a leg attack, a swarm attack or a roll to shed a swarm.
type antiMechRolled struct {
	Base, Modifier, Roll int
}

// climbModifier is what the suit and both formations' rules add to a leg or swarm attack.
func climbModifier(r *tool.Run, suit *book.Equipment) int {
	side := effect.New(r.Book, battle.Facts(r)).With("attack", "anti-mech", "target.type", "mech", "range", "0", "bracket", "")
	special := side.Effects("to-hit").Op(effect.Modify).Where(func(l *effect.Line) bool { return l.Rule.Formation != "" })
	return int(suit.Numbers["anti_mech"]) + special.Total()
}

// shedModifier is what the suit adds to a 'Mech's roll to shake it off.
func shedModifier(_ *tool.Run, suit *book.Equipment) int { return int(suit.Numbers["shed"]) }

// antiMech is a roll whose usual target number is the player's to give, since the sources only refer to its table.
func antiMech(name, label string, code byte, modifier func(*tool.Run, *book.Equipment) int) eventlog.Action[point] {
	return eventlog.Action[point]{
		Name: name, Label: label, Code: code, Fields: []tool.Param{baseField},
		Decide: func(p *point, in eventlog.Input) ([]any, error) {
			switch {
			case !p.climbs():
				return nil, tool.Forbid(p.Suit.ID, "a %s can make no leg or swarm attack", p.Suit.Name)
			case p.Active() == 0:
				return nil, tool.Forbid(suitRule, "no trooper is left")
			case !in.Has(baseField.Name):
				return nil, tool.Invalid(eventlog.Field(baseField.Name), "give the target number that the standard rules set")
			}
			return eventlog.Values(antiMechRolled{
				Base:     in.Int(baseField.Name),
				Modifier: modifier(in.Run, p.Suit),
				Roll:     in.Run.Roll(name+strconv.Itoa(in.Entry), dice.TwoD6).Total,
			}), nil
		},
		Apply: func(p *point, e eventlog.Event) {
			attempt := eventlog.Read[antiMechRolled](e)
			what := fmt.Sprintf("%s (%d %+d)", label, attempt.Base, attempt.Modifier)
			p.last = rolled(name, what, attempt.Base+attempt.Modifier, attempt.Roll)
		},
	}
}
