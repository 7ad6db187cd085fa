package battle

import (
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/effect"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// InitiativeTool adds up a side's Initiative modifier and, given both sides, rolls.
var InitiativeTool = &tool.Tool{
	Name:    "initiative",
	Title:   "Initiative",
	Summary: "Adds up a force's Initiative modifier. Given its enemy too, it gives the odds, the roll and any overrun.",
	Needs:   []string{initiativeRule, "fact-force"},
	Reads:   reads,
	Params: func(b *book.Book) []tool.Param {
		params := append(Params(b, nil, "initiative", "ability"), effect.Params(b, "overrun-margin")...)
		return append(params, effect.OwnParam, enemyOwnParam(), tool.Rolled, tool.Seed)
	},
	Run: runInitiative,
}

func enemyOwnParam() tool.Param {
	param := effect.OwnParam
	param.Name = "enemy.modifier"
	param.Label = "The enemy's own modifiers"
	return param
}

// Initiative is the initiative tool's result. Duel is there only if the enemy is given.
type Initiative struct {
	Modifier int `json:"modifier"`
	// Automatic is "win" or "loss" if there is no roll.
	Automatic *string `json:"automatic"`
	*Duel
}

// Duel is the Initiative between two sides.
type Duel struct {
	EnemyModifier int         `json:"enemy_modifier"`
	EnemySteps    []tool.Step `json:"enemy_steps"`
	Chance        float64     `json:"chance"`
	// Throws ends with the one that settled it. Any before that were ties.
	Throws       []Throw `json:"throws"`
	Outcome      string  `json:"outcome"` // "win" or "loss"
	Margin       int     `json:"margin"`
	Overrun      int     `json:"overrun"`
	EnemyOverrun int     `json:"enemy_overrun"`
	// Open lists the facts not given that could change any figure of either side.
	Open []string `json:"duel_open"`
}

// outcomes gives the first side's result, by the side that won.
var outcomes = []string{"win", "loss"}

func runInitiative(r *tool.Run) error {
	if err := r.Require("force"); err != nil {
		r.Asks = askOnlySides
		return err
	}
	side := effect.New(r.Book, Facts(r))
	called := namesOf(r)
	c := contest{contend(side, called[0], r.Text(effect.OwnParam.Name))}
	addSteps(r, c[0].steps)
	result := Initiative{Modifier: c[0].modifier}
	if winner, _ := c.automatic(); winner != nobody {
		result.Automatic = &outcomes[winner]
	}
	lines := c[0].lines
	r.Open = lines.Where(changesResult).Open()
	if r.Has("enemy") {
		c[1] = contend(side.Enemy(), called[1], r.Text(enemyOwnParam().Name))
		result.Duel = c.fight(r)
		lines = slices.Concat(lines, c[1].lines, side.Granted(overrunRule), side.Enemy().Granted(overrunRule))
		result.Open = append([]string{}, lines.Where(changesResult).Open()...)
	}
	r.Result = result
	Finish(r, side)
	asks := r.Asks
	r.Asks = func(name string) bool {
		switch name {
		case "enemy.modifier", "enemy.bid", "seed", "rolled":
			return r.Has("enemy") && asks(name)
		}
		return asks(name)
	}
	r.Show(func() *view.Node {
		return view.Group(c.view(r, result, lines), effect.Switches(r.Book, r.List(effect.Off), lines))
	})
	return nil
}

// fight rolls the contest. Its steps are notes, so that the values of an
// answer's steps still add up to the first side's modifier.
func (c contest) fight(r *tool.Run) *Duel {
	duel := &Duel{
		EnemyModifier: c[1].modifier,
		EnemySteps:    append([]tool.Step{}, c[1].steps...),
		Chance:        c.chance(),
		Throws:        []Throw{},
	}
	var deciding *Throw
	winner, _ := c.automatic()
	if winner == nobody {
		duel.Throws = c.settle(r, "initiative")
		noteThrows(r, duel.Throws)
		deciding = &duel.Throws[len(duel.Throws)-1]
		winner = deciding.winner()
		duel.Margin = deciding.margin(winner, false)
	} else {
		duel.Margin = r.Whole(bankingRule, "margin")
	}
	duel.Outcome = outcomes[winner]
	units := overruns(r, c[winner].Side, winner, deciding)
	if winner == 0 {
		duel.Overrun = units
	} else {
		duel.EnemyOverrun = units
	}
	if units > 0 {
		r.Note(overrunRule, "Up to %s of %s may overrun", names.Count(units, "unit"), c[winner].name)
	}
	barred := c[winner].Granted(overrunRule).Where(func(l *effect.Line) bool { return l.State != effect.Applied })
	addSteps(r, barred.Steps(""))
	return duel
}

func noteThrows(r *tool.Run, throws []Throw) {
	for _, throw := range throws {
		verdict := ""
		if throw.winner() == nobody {
			verdict = ": a tie, so both roll again"
		}
		r.Note(initiativeRule, "Rolled %s against %s%s", throw.describe(0), throw.describe(1), verdict)
	}
}

func (c contest) view(r *tool.Run, result Initiative, lines effect.Lines) *view.Node {
	headline := view.Headline(view.El("strong", view.Signed(result.Modifier)), " Initiative for ", c[0].name)
	if result.Automatic != nil {
		headline = view.Headline(view.El("strong", "Automatic ", *result.Automatic), " for ", c[0].name)
	}
	open := r.Open
	if result.Duel != nil {
		open = result.Open
	}
	whole := view.Group(headline, effect.OpenNotice(r.Book, slices.Concat(open, lines.Rare())))
	if result.Duel == nil {
		if len(c[0].steps) == 0 {
			whole.Add(view.El("p.muted", "None of its rules bears on the Initiative."))
		}
		return whole.Add(tool.Breakdown(r.Book, r.Steps()))
	}
	whole.Add(c.sides(r.Book))
	winner := slices.Index(outcomes, result.Outcome)
	verdict := view.El("p.verdict", view.El("strong", c[winner].name, " wins"))
	if result.Automatic == nil {
		verdict.Add(" by ", result.Margin)
	} else {
		verdict.Add(" without a roll")
	}
	whole.Add(verdict, tool.Breakdown(r.Book, r.Steps()[len(c[0].steps):]))
	if result.Automatic == nil {
		whole.Add(view.Controls(view.Button("Roll again", tool.Query("seed", "", "rolled", "")).Class("primary")))
	}
	return whole
}

// sides shows the two modifiers next to each other, each with its reasons and its odds.
func (c contest) sides(b *book.Book) *view.Node {
	both := view.El("div.sides")
	for side, each := range c {
		both.Add(sideCard(b, each.Force(), each.name).Add(sideFigure(view.Signed(each.modifier), "Initiative"),
			view.El("p.side-status", c.odds(side)), tool.Breakdown(b, each.steps)))
	}
	return both
}

func sideFigure(figure any, caption ...any) *view.Node {
	return view.El("p.side-figure", view.El("strong", figure), " ", view.El("span", caption...))
}

// odds words a side's chance of the Initiative.
func (c contest) odds(side int) string {
	winner, _ := c.automatic()
	switch {
	case winner == side:
		return "Wins without a roll"
	case winner != nobody:
		return "Loses without a roll"
	case side == 0:
		return dice.Percent(c.chance()) + " to win"
	}
	return dice.Percent(1-c.chance()) + " to win"
}
