package livesheet

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/eventlog"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/tool"
)

// Action is something that a player can do to a sheet.
type Action struct {
	Name, Label string
	Fields      []tool.Param
	// rolls is set if the action goes on to make the rolls that it calls for, unless the player uses real dice.
	rolls bool
	take  func(*Unit, *recordsheet.Play, eventlog.Input)
}

const mostDamage = 999

func number(name, label string, least, most int) tool.Param {
	return tool.Param{Name: name, Label: label, Type: tool.Number, Min: least, Max: most}
}

func flag(name, label string) tool.Param {
	return tool.Param{Name: name, Label: label, Type: tool.Flag}
}

func choice(name, label string, values ...string) tool.Param {
	return tool.Param{Name: name, Label: label, Type: tool.Choice, Choices: tool.Choices(values...)}
}

func required(field tool.Param) tool.Param {
	field.Required = true
	return field
}

var (
	atField     = tool.Param{Name: "at", Label: "Location", Parse: recordsheet.ParseLocation}
	amountField = required(number("amount", "Damage", 1, mostDamage))
)

// Actions lists them all.
var Actions = []*Action{
	{
		Name: "damage", Label: "Take the hit", take: takeDamage,
		Fields: []tool.Param{required(atField), amountField, flag("rear", "From behind"), flag("critical", "Through the armor")},
	},
	{
		Name: "incoming", Label: "Roll its locations", take: takeIncoming, rolls: true,
		Fields: []tool.Param{
			amountField, number("group", "In groups of", 1, mostDamage),
			choice("side", "From", recordsheet.Sides...), choice("table", "Table", recordsheet.Punch, recordsheet.Kick),
		},
	},
	{
		Name: "critical", Label: "Critical hit", take: takeCritical,
		Fields: []tool.Param{required(atField), required(number("slot", "Slot", 1, 12))},
	},
	{
		Name: "move", Label: "Move", take: takeMove,
		Fields: []tool.Param{
			required(choice("mode", "Movement", recordsheet.Moves...)), number("hexes", "Hexes", 1, 99), flag("masc", "MASC"),
		},
	},
	{
		Name: "fire", Label: "Fire", take: takeFire, rolls: true,
		Fields: []tool.Param{{Name: "weapons", Label: "Weapons", Required: true}},
	},
	{
		Name: "strike", Label: "Strike", take: takeStrike, rolls: true,
		Fields: []tool.Param{
			{Name: "blow", Label: "Attack", Required: true},
			number("hexes", "Hexes moved", 1, 99), number("tons", "Target's tons", 1, 999),
		},
	},
	{
		Name: "piloting", Label: "Call for the roll", Fields: []tool.Param{{Name: "event", Label: "Event", Required: true}},
		take: func(_ *Unit, p *recordsheet.Play, in eventlog.Input) { p.Test(in.Text("event")) },
	},
	{
		Name: "fall", Label: "Fall", rolls: true, Fields: []tool.Param{number("levels", "Levels", 0, recordsheet.MostLevels)},
		take: func(_ *Unit, p *recordsheet.Play, in eventlog.Input) { p.Fall(in.Int("levels")) },
	},
	{Name: "roll", Label: "Roll", take: takeRoll, Fields: []tool.Param{flag("all", "All that are due")}},
	{Name: "skip", Label: "Skip", take: func(_ *Unit, p *recordsheet.Play, _ eventlog.Input) { p.Skip() }},
	{Name: "phase", Label: "New phase", take: func(_ *Unit, p *recordsheet.Play, _ eventlog.Input) { p.EndPhase() }},
	{Name: "end-turn", Label: "End the turn", take: func(_ *Unit, p *recordsheet.Play, _ eventlog.Input) { p.EndTurn() }},
	{
		Name: "correct", Label: "Set", take: takeCorrection,
		Fields: []tool.Param{
			required(choice("what", "What", recordsheet.Correctable...)), atField,
			number("number", "Number", 1, 999), required(number("to", "To", 0, mostDamage)),
		},
	},
}

// Take works out an action, and returns its events: those for this sheet, and those for the Target's.
// It changes neither sheet, and stops the run if the rules forbid the action.
func (u *Unit) Take(action *Action, in eventlog.Input) (own, landed []recordsheet.Event) {
	r, path := u.Run, "sheet"+strconv.Itoa(in.Entry)
	play := u.Begin(r, path, u.scene())
	action.take(u, play, in)
	isOwnDice := action.Name != "roll" && r.Has(tool.Rolled.Name)
	if isOwnDice || action.rolls && !r.Flag(ownDiceParam) {
		play.RollAll(isPrompt)
	}
	if u.Target != nil {
		struck := u.Target.Begin(r, path+"/target", recordsheet.Scene{})
		struck.Suffer(play)
		if !r.Flag(ownDiceParam) {
			struck.RollAll(isPrompt)
		}
		landed = struck.Events()
	}
	return play.Events(), landed
}

// isPrompt leaves out the Piloting rolls, which wait until all of a phase's damage is known.
func isPrompt(due recordsheet.Due) bool { return due.Roll != recordsheet.PilotingRoll }

func takeDamage(_ *Unit, p *recordsheet.Play, in eventlog.Input) {
	p.Damage(recordsheet.Hit{At: in.Text("at"), Amount: in.Int("amount"), Rear: in.Flag("rear"), Critical: in.Flag("critical")})
}

func takeIncoming(_ *Unit, p *recordsheet.Play, in eventlog.Input) {
	const mostGroups = 100
	amount := in.Int("amount")
	group := cmp.Or(in.Int("group"), amount)
	tool.Insist(amount <= mostGroups*group, "", "one attack can have at most %d groups", mostGroups)
	p.Incoming(amount, group, recordsheet.Aspect{Side: in.Text("side"), Blow: in.Text("table")})
}

func takeCritical(_ *Unit, p *recordsheet.Play, in eventlog.Input) {
	p.Critical(recordsheet.Place{At: in.Text("at"), Slot: in.Int("slot")})
}

func takeMove(u *Unit, p *recordsheet.Play, in eventlog.Input) {
	speeds, _ := u.MP()
	p.Move(recordsheet.Movement{Mode: in.Text("mode"), Hexes: cmp.Or(in.Int("hexes"), speeds.Jump), MASC: in.Flag("masc")}, speeds)
}

func takeFire(u *Unit, p *recordsheet.Play, in eventlog.Input) {
	shots, err := u.readVolley(in.Text("weapons"))
	if err != nil {
		tool.Stop(tool.Invalid(eventlog.Field("weapons"), "%s", err))
	}
	tool.Insist(len(shots) > 0, "", "pick a weapon to fire")
	for _, shot := range shots {
		target := 0
		if shot.Aimed() {
			target = targetOf(u.AimShot(shot), "the "+shot.Weapon.Label)
		}
		p.Fire(shot, target)
	}
}

// targetOf is an aim's number, and stops the run if it has none.
func targetOf(aim recordsheet.Aim, attack string) int {
	if aim.Target == nil {
		tool.Stop(tool.Forbid("", "%s: %s", attack, strings.ToLower(aim.Why[:1])+aim.Why[1:]))
	}
	return *aim.Target
}

func takeStrike(u *Unit, p *recordsheet.Play, in eventlog.Input) {
	blows := u.Blows()
	var keys []string
	for _, blow := range blows {
		keys = append(keys, blow.Key())
	}
	at := slices.Index(keys, strings.ToLower(in.Text("blow")))
	if at < 0 {
		tool.Stop(tool.Invalid(eventlog.Field("blow"), "%s is not one of %s", tool.Quote(in.Text("blow")), strings.Join(keys, ", ")))
	}
	swing := recordsheet.Swing{Blow: blows[at], Hexes: in.Int("hexes"), FoeTons: in.Int("tons")}
	if u.Target != nil {
		swing.FoeTons = u.Target.Design.Tons
	}
	why := u.attacker().CannotStrike(swing.Blow)
	tool.Insist(why == "", "", "%s", why)
	tool.Insist(swing.Name != recordsheet.Charge || swing.Hexes > 0 && swing.FoeTons > 0, "",
		"a charge needs the hexes moved and the target's tons")
	swing.Target = targetOf(u.aimBlow(swing.Blow), u.BlowName(swing.Blow))
	p.Strike(swing)
}

func takeRoll(_ *Unit, p *recordsheet.Play, in eventlog.Input) {
	p.Roll()
	if in.Flag("all") {
		p.RollAll(func(recordsheet.Due) bool { return true })
	}
}

func takeCorrection(_ *Unit, p *recordsheet.Play, in eventlog.Input) {
	p.Correct(recordsheet.Correction{What: in.Text("what"), At: in.Text("at"), Number: in.Int("number"), To: in.Int("to")})
}
