package solo

import (
	"slices"

	"loremaster/rules/battle"
	"loremaster/rules/book"
	"loremaster/rules/eventlog"
	"loremaster/rules/force"
	"loremaster/rules/internal/livesheet"
	"loremaster/rules/tool"
)

func gameLog(b *book.Book) eventlog.Tracker[Game] {
	return book.Index(b, "actions of solo", func() eventlog.Tracker[Game] {
		own := eventlog.Tracker[Game]{
			startGame(b), moveBlips, placePiece, scanBlip, giveOrders, nextPhase, addUnit, removePiece, addNote, endGame,
		}
		return append(own, sheetActions()...).Opening("set the game up first")
	})
}

// enemyParams are the force generator's own parameters, which say what contacts are drawn from.
func enemyParams(b *book.Book) []tool.Param {
	all := slices.Concat(
		[]tool.Param{force.FormationParam(b, "force", "Enemy", "Any Clan")},
		force.StepParams("", "Enemy", true),
		force.OwnParams("", "Enemy"),
	)
	var params []tool.Param
	for _, param := range all {
		if slices.Contains([]string{"force", "line", "weight", "experience", "mechs"}, param.Name) {
			param.Hidden = true
			params = append(params, param)
		}
	}
	return params
}

// screenParams hold what the player has chosen on the page, but not yet done.
var screenParams = []tool.Param{
	{
		Name: "pick", Label: "Picked piece", Hidden: true, ViewOnly: true,
		Help: "The letter or number of the piece that is selected.",
	},
	{
		Name: "aim", Label: "Blip to scan", Hidden: true, ViewOnly: true,
		Help: "The number of the blip whose odds are shown.",
	},
	{
		Name: "range", Label: "Range in hexes", Type: tool.Number, Max: maxDistance, Hidden: true, ViewOnly: true,
		Help: "Without a map: the distance to that blip.",
	},
	{
		Name: "zoom", Label: "Zoom", Type: tool.Flag, Hidden: true, ViewOnly: true,
		Help: "Draws the map larger than the screen.",
	},
	openParam,
	eventlog.Shown,
}

// Tool plays a solo game.
var Tool = &tool.Tool{
	Name:    "solo",
	Title:   "Solo game",
	Summary: "Moves the blips, draws the scans and gives each enemy its orders.",
	Needs:   append([]string{scanRule, turnRule}, force.Needs...),
	Reads:   force.Reads,
	Saved:   true,
	Params: func(b *book.Book) []tool.Param {
		sheets := livesheet.HostParams(b, battle.SheetParams(b), "range")
		return slices.Concat(enemyParams(b), eventlog.Settings(b, returnContact), screenParams, sheets, gameLog(b).Params())
	},
	Run: run,
}

func run(r *tool.Run) error {
	g, events, err := gameLog(r.Book).Play(r, func() *Game { return newGame(r) })
	if err != nil {
		return err
	}
	g.CardsLeft = g.deck.left.size()
	g.EnemyNow = g.changedEnemy(r)
	r.Result = g
	g.History.AddSteps(r)
	p := page{Game: g, r: r, events: events, scanner: newScanner(r, g.Contact)}
	r.Show(p.screen)
	eventlog.ExportReport(r, p.report)
	return nil
}
