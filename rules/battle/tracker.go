package battle

import (
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/eventlog"
	"loremaster/rules/internal/weapons"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// Tracker follows a battle from turn to turn.
var Tracker = &tool.Tool{
	Name:    "battle",
	Title:   "Battle tracker",
	Summary: "Follows a battle turn by turn, with every rule that depends on what has happened so far.",
	More:    "allies, banking, options",
	Needs:   []string{initiativeRule, toHitRule, pilotingRule, offMapRule, overrunRule, "fact-force"},
	Reads:   append(slices.Clone(reads), "equipment"),
	Saved:   true,
	Params:  trackerParams,
	Run:     track,
}

var (
	// setUpFacts lead the set-up form, and are always asked.
	setUpFacts = strings.Fields("force enemy units enemy.units role scenario with enemy.with abilities enemy.abilities")
	// trackedFacts follow from the log, so they are no parameters here.
	trackedFacts = strings.Fields("turn history kills result kills.mech types.left down zellbrigen contact dice.penalty dice.honor dice.arrival")
	// turnSubjects are those whose rules the tracker applies or reminds players of.
	turnSubjects = strings.Fields("initiative setup honor ability movement to-hit piloting damage other")
)

// The tracker's panels.
const (
	turnPanel     = "turn"
	toHitPanel    = "to-hit"
	pilotingPanel = "piloting"
	reportPanel   = "report"
)

var (
	panelParam = tool.Param{
		Name: "panel", Label: "Panel", Type: tool.Choice, Default: turnPanel, Hidden: true, ViewOnly: true,
		Help:    "The part of the tracker on show.",
		Choices: []view.Choice{{Value: turnPanel, Label: "Turn"}, {Value: toHitPanel, Label: "To-hit"}, {Value: pilotingPanel, Label: "Piloting"}, {Value: reportPanel, Label: "Report"}},
	}
	rollerParam = tool.Param{Name: "by", Label: "Who rolls", Type: tool.Number, Min: 1, Max: 2, Default: "1", ViewOnly: true,
		Help: "The side whose to-hit or Piloting roll is on show."}
)

const rollModifier = "roll.modifier"

// aboutOneRoll tells the facts of the to-hit and Piloting panels from those of the set-up.
func aboutOneRoll(name string) bool {
	name = strings.TrimPrefix(name, "enemy.")
	family, _, dotted := strings.Cut(name, ".")
	return dotted && slices.Contains([]string{"unit", "target", "woods", "terrain", "weather"}, family) ||
		slices.Contains([]string{"range", "bracket", "move", "attack", "physical", "caricatures"}, name)
}

func trackerParams(b *book.Book) []tool.Param {
	params := Params(b, slices.Concat(setUpFacts, shotFacts), turnSubjects...)
	params = slices.DeleteFunc(params, func(p tool.Param) bool {
		return slices.Contains(trackedFacts, strings.TrimPrefix(p.Name, "enemy.")) || strings.HasPrefix(p.Name, "dice.") || p.Name == "game"
	})
	for i := range params {
		switch param := &params[i]; {
		case param.Name == "target.type":
			param.Hidden, param.Default = true, "mech"
		case aboutOneRoll(param.Name):
			param.Hidden = true
		case param.Name == "scenario":
			param.Rare = false
		case param.Name == "units", param.Name == "enemy.units":
			param.Label = strings.Replace(param.Label, " in play", " at the start", 1)
		}
	}
	ours, theirs, forRoll := effect.OwnParam, enemyOwnParam(), effect.OwnParam
	ours.Label, theirs.Label, forRoll.Name = "Your own Initiative modifiers", "Enemy: own Initiative modifiers", rollModifier
	params = slices.Concat(params, effect.Params(b, "overrun-margin", "realistic-movement"), []tool.Param{ours, theirs, panelParam}, realDiceParams)
	for _, param := range []tool.Param{pilotingParam, checkParam(b), gunneryParam, baseParam, weaponParam, rollerParam, forRoll} {
		param.Hidden = true
		if params = append(params, param); param.Name == "gunnery" || param.Name == "piloting" {
			param.Name = effect.EnemyKey(param.Name)
			params = append(params, param)
		}
	}
	return append(append(params, actions.Params()...), secretsParam)
}

// Battle is the tracker's result. Each pair gives the first side, then the second.
type Battle struct {
	Title     string `json:"title"`
	Turn      int    `json:"turn"`
	Modifiers [2]int `json:"modifiers"`
	// Outcome is the first side's "win" or "loss", once the turn's Initiative is settled.
	Outcome *string `json:"outcome"`
	// Overrun is how many more of the winner's units may overrun this turn.
	Overrun int     `json:"overrun"`
	Units   [2]*int `json:"units"`
	Banked  [2]int  `json:"banked"`
	// Roll is the target number in the to-hit or the Piloting panel, while that is on show.
	Roll *Roll `json:"roll,omitempty"`
}

// screen is a battle with all that its view needs.
type screen struct {
	*state
	r         *tool.Run
	events    []eventlog.Event
	both      [2]*effect.Side
	contest   contest
	reminders [2]effect.Lines
	result    Battle
	roller    *effect.Side // whose roll is on show
	aimed     *aim         // the attack, while the to-hit panel is on show
}

func track(r *tool.Run) error {
	r.Asks = func(name string) bool { return name == "force" || name == "enemy" }
	if err := r.Require("force", "enemy"); err != nil {
		return err
	}
	s, events, err := actions.Play(r, func() *state { return newState(r) })
	if err != nil {
		return err
	}
	v := &screen{state: s, r: r, events: events, both: s.sides(r)}
	v.contest = newContest(r, v.both[0])
	for side, of := range v.both {
		for _, subject := range turnSubjects {
			v.reminders[side] = append(v.reminders[side], of.Everyone(subject)...)
		}
	}
	v.result = v.summary()
	if v.result.Roll != nil {
		v.result.Roll.caution(r)
	}
	if v.aimed != nil && v.aimed.weapon != nil {
		if err := weapons.CheckOwner(r, weaponParam.Name, v.aimed.side); err != nil {
			return err
		}
	}
	for _, step := range v.contest[0].steps {
		r.Add(step)
	}
	s.AddSteps(r)
	r.Result, r.Open = v.result, openOf(v.contest[0].lines, v.contest[1].lines, v.both[0].Granted(overrunRule), v.both[1].Granted(overrunRule))
	v.both[0].Finish(r, setUpFacts...)
	if len(events) > 0 {
		r.Folded = "Set-up and options"
	}
	r.Show(v.view)
	eventlog.ExportReport(r, func() *view.Node {
		title := tool.FormationTitle(r.Book, r.Text("force")) + " against " + tool.FormationTitle(r.Book, r.Text("enemy"))
		return view.Group(view.El("h2", title), v.report(), v.standing())
	})
	return nil
}

func (v *screen) summary() Battle {
	result := Battle{Title: v.names[0] + " against " + v.names[1], Turn: len(v.turns), Overrun: max(0, v.overruns(v.r, v.both)-v.now().overran)}
	if winner := v.now().winner(); winner >= 0 {
		result.Outcome = &outcomes[winner]
	}
	for side := range v.both {
		result.Modifiers[side], result.Banked[side] = v.contest[side].modifier, v.armies[side].banked
		if throw := v.now().deciding(); throw != nil {
			result.Modifiers[side] = throw.Totals[side] - throw.Dice[side]
		}
		if units, known := v.units(v.r, side, len(v.turns)); known {
			result.Units[side] = &units
		}
	}
	switch v.r.Text(panelParam.Name) {
	case toHitPanel:
		v.aimed = v.attacker().describe(v.r, v.shot())
		v.roller = v.aimed.side
		result.Roll = new(v.aimed.roll())
	case pilotingPanel:
		v.roller = v.sides(v.r)[v.by()]
		roller := pilot{skill: v.r.Int(sided(v.by(), "piloting")), check: v.r.Text("check"), own: v.r.Text(rollModifier)}
		result.Roll = new(roller.roll(v.roller, v.facts(v.r)))
	}
	return result
}

// by is the side whose roll is on show.
func (v *screen) by() int { return v.r.Int(rollerParam.Name) - 1 }

func (v *screen) attacker() attacker {
	return attacker{
		place:    v.by(),
		gunnery:  v.r.Int(sided(v.by(), gunneryParam.Name)),
		piloting: v.r.Int(sided(v.by(), pilotingParam.Name)),
		base:     givenBase(v.r),
		weapon:   book.Get[*book.Equipment](v.r.Book, v.r.Text(weaponParam.Name)),
		own:      v.r.Text(rollModifier),
	}
}

// report is the battle turn by turn. It has no secret that is still sealed.
func (v *screen) report() *view.Node {
	var left []string
	for side, units := range v.result.Units {
		if units != nil {
			left = append(left, v.names[side]+" "+strconv.Itoa(*units)+" of "+v.r.Text(sided(side, "units")))
		}
	}
	if left == nil {
		return v.Report(v.r, 0)
	}
	return view.Group(v.Report(v.r, 0), view.El("p", "Units left: ", strings.Join(left, "; "), ". ", v.ending(v.r)))
}

// standing ends a report with what the battle is waiting for.
func (v *screen) standing() *view.Node {
	switch {
	case v.result.Roll != nil:
		return v.headline()
	case v.now().result != 0:
		return nil
	}
	return view.El("p", "Initiative for turn ", v.result.Turn, ": ", v.names[0], " ", view.Signed(v.result.Modifiers[0]), ", ", v.names[1], " ", view.Signed(v.result.Modifiers[1]), ".")
}
