package battle

import (
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/eventlog"
	"loremaster/rules/internal/weapons"
	"loremaster/rules/scenario"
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
	trackedFacts = strings.Fields("turn history kills result kills.mech types.left down zellbrigen contact")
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
		Help: "The part of the tracker on show.",
		Choices: []view.Choice{
			{Value: turnPanel, Label: "Turn"},
			{Value: toHitPanel, Label: "To-hit"},
			{Value: pilotingPanel, Label: "Piloting"},
			{Value: reportPanel, Label: "Report"},
		},
	}
	rollerParam = tool.Param{
		Name: "by", Label: "Who rolls", Type: tool.Number, Min: 1, Max: 2, Default: "1", ViewOnly: true,
		Help: "The side whose to-hit or Piloting roll is on show.",
	}
)

const rollModifier = "roll.modifier"

// aboutOneRoll tells the facts of the to-hit and Piloting panels from those of the set-up.
func aboutOneRoll(b *book.Book, name string) bool {
	key := strings.TrimPrefix(name, "enemy.")
	family, _, dotted := strings.Cut(key, ".")
	if dotted && slices.Contains([]string{"unit", "target", "woods", "terrain", "weather"}, family) {
		return true
	}
	if slices.Contains([]string{"range", "bracket", "move", "attack"}, key) {
		return true
	}
	fact := book.FactByKey(b, key)
	return fact != nil && fact.PerRoll
}

// isTracked reports a fact that the log gives, or that the tracker has no use for.
func isTracked(b *book.Book, name string) bool {
	key := strings.TrimPrefix(name, "enemy.")
	if fact := book.FactByKey(b, key); fact != nil && fact.Roll != nil {
		return true
	}
	return slices.Contains(trackedFacts, key) || strings.HasPrefix(name, diePrefix) || name == "game"
}

func trackerParams(b *book.Book) []tool.Param {
	return slices.Concat(
		trackerFacts(b),
		optionParams(b, effect.OwnParam.Name),
		[]tool.Param{panelParam},
		rollParams(b),
		actions.Params(),
		[]tool.Param{secretsParam},
	)
}

// optionParams are the players' own choices on Initiative and the score. own names the first side's modifiers.
func optionParams(b *book.Book, own string) []tool.Param {
	ours, theirs := effect.OwnParam, enemyOwnParam()
	ours.Name, theirs.Name = own, effect.EnemyKey(own)
	ours.Label = "Your own Initiative modifiers"
	theirs.Label = "Enemy: own Initiative modifiers"
	return slices.Concat(
		effect.Params(b, "overrun-margin", "realistic-movement"),
		[]tool.Param{ours, theirs, realDiceParam, thrownParam(0), thrownParam(1)},
		eventlog.Settings(b, survivorsExit),
	)
}

// trackerFacts are the parameters for the facts of the set-up and, hidden from its form, those of one roll.
func trackerFacts(b *book.Book) []tool.Param {
	params := Params(b, slices.Concat(setUpFacts, shotFacts), turnSubjects...)
	params = slices.DeleteFunc(params, func(p tool.Param) bool { return isTracked(b, p.Name) })
	for i := range params {
		param := &params[i]
		if aboutOneRoll(b, param.Name) {
			param.Hidden = true
		}
		switch param.Name {
		case "target.type":
			param.Default = "mech"
		case "scenario":
			param.Rare = false
		case "units", "enemy.units":
			param.Label = strings.Replace(param.Label, " in play", " at the start", 1)
		}
	}
	return params
}

// rollParams are the other parameters of the to-hit and Piloting panels, which lay out their own fields.
func rollParams(b *book.Book) []tool.Param {
	renamed := func(param tool.Param, name string) tool.Param {
		param.Name = name
		return param
	}
	params := []tool.Param{
		pilotingParam,
		renamed(pilotingParam, effect.EnemyKey(pilotingParam.Name)),
		checkParam(b),
		gunneryParam,
		renamed(gunneryParam, effect.EnemyKey(gunneryParam.Name)),
		baseParam,
		weaponParam,
		rollerParam,
		renamed(effect.OwnParam, rollModifier),
	}
	for i := range params {
		params[i].Hidden = true
	}
	return params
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
	// Verdict is the score so far. It is nil while the players have a Question to answer.
	Verdict  *scenario.Verdict `json:"verdict"`
	Question string            `json:"question,omitempty"`
}

// Screen is a battle with all that its view needs.
type Screen struct {
	*State
	r         *tool.Run
	events    []eventlog.Event
	both      [2]*effect.Side
	contest   contest
	reminders [2]effect.Lines
	result    Battle
	score     Score
	roller    *effect.Side // whose roll is on show
	aimed     *aim         // the attack, while the to-hit panel is on show
}

func track(r *tool.Run) error {
	r.Asks = askOnlySides
	if err := r.Require("force", "enemy"); err != nil {
		return err
	}
	s, events, err := actions.Play(r, func() *State { return newState(r) })
	if err != nil {
		return err
	}
	v := s.Screen(r, events)
	if err := v.workOutRoll(); err != nil {
		return err
	}
	v.Explain(setUpFacts...)
	r.Result = v.result
	if len(events) > 0 {
		r.Folded = "Set-up and options"
	}
	r.Show(v.view)
	eventlog.ExportReport(r, func() *view.Node {
		title := tool.FormationTitle(r.Book, r.Text("force")) + " against " + tool.FormationTitle(r.Book, r.Text("enemy"))
		return view.Group(view.El("h2", title), v.report(), v.waitingFor())
	})
	return nil
}

// Screen works out what the rules make of the battle as it stands, after these events.
func (s *State) Screen(r *tool.Run, events []eventlog.Event) *Screen {
	v := &Screen{State: s, r: r, events: events, both: s.sides(), score: s.score(r)}
	v.contest = s.newContest(r, v.both[0])
	for side, of := range v.both {
		for _, subject := range turnSubjects {
			v.reminders[side] = append(v.reminders[side], of.Everyone(subject)...)
		}
	}
	v.result = v.summary()
	return v
}

// Explain gives the run its steps, its open facts and what its form asks. The form always asks for the facts named.
func (v *Screen) Explain(always ...string) {
	addSteps(v.r, v.contest[0].steps)
	v.AddSteps(v.r)
	overrunning := slices.Concat(v.both[0].Granted(overrunRule), v.both[1].Granted(overrunRule))
	v.r.Open = slices.Concat(v.contest[0].lines, v.contest[1].lines, overrunning).Open()
	v.both[0].Finish(v.r, always...)
}

func (v *Screen) summary() Battle {
	result := Battle{
		Title:    v.names[0] + " against " + v.names[1],
		Turn:     len(v.turns),
		Verdict:  v.score.Verdict,
		Question: v.score.Question,
		Overrun:  max(0, v.overruns(v.r, v.both)-v.now().overran),
	}
	if v.now().settled() {
		result.Outcome = &outcomes[v.now().winner()]
	}
	for side := range v.both {
		result.Banked[side] = v.armies[side].banked
		result.Modifiers[side] = v.contest[side].modifier
		if throw := v.now().deciding(); throw != nil {
			result.Modifiers[side] = throw.modifier(side)
		}
		if units, known := v.units(side, len(v.turns)); known {
			result.Units[side] = &units
		}
	}
	return result
}

// workOutRoll adds the target number to the result, if the to-hit or the Piloting panel is on show.
func (v *Screen) workOutRoll() error {
	switch v.r.Text(panelParam.Name) {
	case toHitPanel:
		weapons.ForOwner(v.r, weaponParam.Name, v.sides()[v.by()])
		v.aimed = v.attacker().describe(v.r, v.shot())
		v.roller = v.aimed.side
		v.result.Roll = new(v.aimed.roll())
		v.result.Roll.caution(v.r)
	case pilotingPanel:
		warrior := pilot{skill: v.r.Int(sided(v.by(), pilotingParam.Name)), check: v.r.Text("check"), own: v.r.Text(rollModifier)}
		v.roller = v.sides()[v.by()]
		v.result.Roll = new(warrior.roll(v.roller, v.Facts()))
		v.result.Roll.caution(v.r)
	}
	return nil
}

// by is the side whose roll is on show.
func (v *Screen) by() int { return v.r.Int(rollerParam.Name) - 1 }

func (v *Screen) attacker() attacker {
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
func (v *Screen) report() *view.Node {
	var left []string
	for side, units := range v.result.Units {
		if units != nil {
			left = append(left, v.names[side]+" "+strconv.Itoa(*units)+" of "+v.r.Text(sided(side, "units")))
		}
	}
	if left == nil {
		return v.Report(v.r, 0)
	}
	return view.Group(v.Report(v.r, 0), view.El("p", "Units left: ", strings.Join(left, "; "), "."))
}

// waitingFor ends a report with the result, or with what the battle is waiting for.
func (v *Screen) waitingFor() *view.Node {
	switch {
	case v.score.pressing():
		return v.score.View(v.r)
	case v.result.Roll != nil:
		return v.Headline()
	case v.now().settled():
		return nil
	}
	modifierOf := func(side int) string { return v.names[side] + " " + view.Signed(v.result.Modifiers[side]) }
	return view.El("p", "Initiative for turn ", v.result.Turn, ": ", modifierOf(0), ", ", modifierOf(1), ".")
}
