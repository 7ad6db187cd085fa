package battle

import (
	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/internal/organisation"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// HonorTool says what honor lets a warrior do.
var HonorTool = &tool.Tool{
	Name:    "honor",
	Title:   "What does honor allow?",
	Summary: "Says whether a warrior may fire into a duel, kick or retreat, as the battle stands.",
	Needs:   []string{honorRule, "fact-force"},
	Reads:   reads,
	Params:  honorParams,
	Run:     runHonor,
}

func honorParams(b *book.Book) []tool.Param {
	params := Params(b, []string{"force", "enemy", "zellbrigen", "target.type", "unit.type", meleeOption}, "honor")
	for i := range params {
		switch params[i].Name {
		case "zellbrigen":
			params[i].Rare = false
		case "target.type":
			params[i].Default = "mech"
		}
	}
	return append(params, honorFlags...)
}

var honorFlags = []tool.Param{
	{
		Name: "struck", Label: "An enemy has made a physical attack this turn", Type: tool.Flag,
		Help: "In this turn's Physical Attack Phase.",
	},
	{Name: "crippled", Label: "Your 'Mech is crippled", Type: tool.Flag, Help: "It has lost a leg, or its gyro is destroyed."},
	{
		Name: "ordered", Label: "The scenario's rules allow a retreat", Type: tool.Flag, Rare: true,
		Help: "A special rule of the scenario provides for it.",
	},
	{Name: "cleared", Label: "No enemy is left on the map", Type: tool.Flag, Rare: true, Help: "The field is clear of enemies."},
}

// The levels of honor.
const (
	strict  = "strict"
	liberal = "liberal"
	unbound = "none"
)

const (
	meleeOption  = "melee-frees-all"
	physicalRule = "physical-attacks"
	retreatRule  = "honor-retreat"
)

// Honor is the honor tool's result.
type Honor struct {
	// Levels gives strict, liberal or none for the spheres duel, physical and retreat.
	Levels map[string]string `json:"levels"`
	Melee  bool              `json:"melee"`
	// Void is set if the duel with an enemy who broke the code is over, whatever becomes of the others.
	Void bool `json:"void"`
	// May answers for intruder (fire on one who interferes), join (fire into another's duel), physical and retreat.
	May map[string]bool `json:"may"`
}

// honorCode is how honor binds one side now.
type honorCode struct {
	side   *effect.Side
	levels map[string]string // by sphere
	lines  effect.Lines
	duels  string // the fact zellbrigen
	melee  bool
}

var spheres = []string{"duel", "physical", "retreat"}

func honorCodeOf(b *book.Book, side *effect.Side) honorCode {
	c := honorCode{side: side, levels: map[string]string{}, lines: organisation.ForHonor(b, side).Effects("honor")}
	for _, sphere := range spheres {
		c.levels[sphere] = unbound
		if decision := c.lines.Decision(sphere); decision != nil {
			c.levels[sphere] = decision.Word()
		}
	}
	c.duels, _ = side.Text("zellbrigen")
	c.melee = c.levels["duel"] == liberal && c.duels == brokenByEnemy
	return c
}

// leave says whether a warrior may do something, and why.
type leave struct {
	allowed bool
	why     string
}

func yes(why string) leave { return leave{allowed: true, why: why} }

func no(why string) leave { return leave{allowed: false, why: why} }

// question is one thing that a warrior may want to do, with honor's answer.
type question struct {
	key, deed, rule string
	answer          leave
}

func (c honorCode) questions(r *tool.Run) []question {
	return []question{
		{
			key: "intruder", deed: "Fire on an enemy who interferes in your duel", rule: duelRule,
			answer: c.mayFire(r, yes("unless another Clan 'Mech has challenged it")),
		},
		{key: "join", deed: "Fire into another warrior's duel", rule: duelRule, answer: c.mayFire(r, no("the duels stand"))},
		{key: "physical", deed: "Make a physical attack", rule: physicalRule, answer: c.mayStrike(r)},
		{key: "retreat", deed: "Retreat", rule: retreatRule, answer: c.mayRetreat(r)},
	}
}

const (
	notBound     = "this force is not bound"
	meleeLiftsIt = "the melee lifts every limit"
)

// exemption says why a sphere's limits do not cover this attack at all, or is "".
func (c honorCode) exemption(r *tool.Run, sphere string) string {
	unit, _ := c.side.Text("unit.type")
	switch {
	case !isMech(unit):
		return "this binds only MechWarriors"
	case r.Text("target.type") != "mech":
		return "honor protects only 'Mechs"
	case c.levels[sphere] == unbound:
		return notBound
	}
	return ""
}

func (c honorCode) liftedByMelee(sphere string) bool {
	return c.melee && c.levels[sphere] == liberal && c.side.Flag(meleeOption)
}

// mayFire answers for a shot that the duels bear on. whileDueling is the answer if they still hold.
func (c honorCode) mayFire(r *tool.Run, whileDueling leave) leave {
	exemption := c.exemption(r, "duel")
	switch {
	case exemption != "":
		return yes(exemption)
	case c.melee:
		return yes("the battle is a melee")
	case c.duels == waived:
		return yes("the force has given up its duels")
	}
	return whileDueling
}

func (c honorCode) mayStrike(r *tool.Run) leave {
	exemption, lifted := c.exemption(r, "physical"), c.liftedByMelee("physical")
	switch {
	case exemption != "":
		return yes(exemption)
	case lifted:
		return yes(meleeLiftsIt)
	case c.levels["physical"] == strict:
		return no("strict warriors never do")
	case r.Flag("struck"):
		return yes("the enemy struck first this turn")
	}
	return no("no enemy has struck first this turn")
}

func (c honorCode) mayRetreat(r *tool.Run) leave {
	unit, _ := c.side.Text("unit.type")
	lifted := c.liftedByMelee("retreat")
	switch {
	case isInfantry(unit):
		return yes("honor does not bind infantry")
	case c.levels["retreat"] == unbound:
		return yes(notBound)
	case lifted:
		return yes(meleeLiftsIt)
	case r.Flag("cleared"):
		return yes("no enemy is left")
	case c.levels["retreat"] == strict:
		return no("strict warriors stay while an enemy is on the map")
	case r.Flag("crippled"):
		return yes("the 'Mech is crippled")
	case r.Flag("ordered"):
		return yes("the scenario allows it")
	}
	return no("the 'Mech is not crippled")
}

func runHonor(r *tool.Run) error {
	side := effect.New(r.Book, Facts(r))
	c := honorCodeOf(r.Book, side)
	questions := c.questions(r)
	Finish(r, side, "target.type")
	if err := r.Require("force", "enemy"); err != nil {
		return err
	}
	foe, _ := side.Text("enemy.kind")
	spurned := c.duels == brokenByEnemy && (foe == "inner-sphere" || foe == "mercenary")
	result := Honor{Levels: c.levels, Melee: c.melee, Void: c.melee || spurned, May: map[string]bool{}}
	for _, each := range questions {
		result.May[each.key] = each.answer.allowed
	}
	addSteps(r, c.lines.Steps(""))
	if spurned && !c.melee {
		r.Note(duelRule, "The offender's duel is void, and the others stand")
	}
	r.Result = result
	r.Open = c.lines.Op(effect.Decide).Open()
	r.Show(func() *view.Node {
		return view.Group(
			view.Headline(view.El("strong", c.summary())),
			effect.OpenNotice(r.Book, r.Open),
			questionTable(questions),
			tool.Breakdown(r.Book, r.Steps()),
			effect.Switches(r.Book, r.List(effect.Off), c.lines),
		)
	})
	return nil
}

func questionTable(questions []question) *view.Node {
	rows := make([]*view.Node, len(questions))
	for i, each := range questions {
		word := "No"
		if each.answer.allowed {
			word = "Yes"
		}
		rows[i] = view.Row(view.Link(each.rule, each.deed), view.Group(view.El("strong", word), ": ", each.answer.why))
	}
	return view.Table([]string{"May you", "Answer"}, rows...)
}

// summary names the level of honor or, if the spheres differ, the level of each.
func (c honorCode) summary() string {
	duel, physical, retreat := c.levels["duel"], c.levels["physical"], c.levels["retreat"]
	var text string
	switch {
	case physical != duel || retreat != duel:
		text = "Duels: " + levelName(duel) + "; physical attacks: " + levelName(physical) + "; retreat: " + levelName(retreat)
	case duel == unbound:
		text = "Not bound by honor"
	default:
		text = names.Label(duel) + " honor"
	}
	if c.melee {
		text += ", in a melee"
	}
	return text
}

func levelName(level string) string {
	if level == unbound {
		return "not bound"
	}
	return level
}
