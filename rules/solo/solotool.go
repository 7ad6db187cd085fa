package solo

import (
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/eventlog"
	"loremaster/rules/force"
	"loremaster/rules/tool"
)

func gameLog(b *book.Book) eventlog.Tracker[Game] {
	return book.Index(b, "actions of solo", func() eventlog.Tracker[Game] {
		return eventlog.Tracker[Game]{
			startGame(b), moveBlips, placePiece, scanBlip, giveOrders, nextPhase, addUnit, removePiece, addNote, endGame,
		}.Opening("set the game up first")
	})
}

// enemyParams are the force generator's own parameters, which say what contacts are drawn from.
func enemyParams(b *book.Book) []tool.Param {
	params := slices.Concat([]tool.Param{force.FormationParam(b, "force", "Enemy", "Any Clan")}, force.StepParams("", "Enemy", true), force.OwnParams("", "Enemy"))
	params = slices.DeleteFunc(params, func(param tool.Param) bool {
		return !slices.Contains([]string{"force", "line", "weight", "experience", "mechs"}, param.Name)
	})
	for i := range params {
		params[i].Hidden = true
	}
	return params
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
		return slices.Concat(enemyParams(b), eventlog.Settings(b, returnContact), []tool.Param{
			{Name: "pick", Label: "Picked piece", Hidden: true, ViewOnly: true,
				Help: "The letter or number of the piece that is selected."},
			{Name: "aim", Label: "Blip to scan", Hidden: true, ViewOnly: true,
				Help: "The number of the blip whose odds are shown."},
			{Name: "range", Label: "Range in hexes", Type: tool.Number, Max: maxDistance, Hidden: true, ViewOnly: true,
				Help: "Without a map: the distance to that blip."},
			{Name: "zoom", Label: "Zoom", Type: tool.Flag, Hidden: true, ViewOnly: true,
				Help: "Draws the map larger than the screen."},
			eventlog.Shown,
		}, gameLog(b).Params())
	},
	Run: func(r *tool.Run) error {
		g, events, err := gameLog(r.Book).Play(r, newGame)
		if err != nil {
			return err
		}
		g.CardsLeft, r.Result = g.deck.left.size(), g
		if g.Turn > 0 && (r.Has("force") || r.Has(tool.Seed.Name)) && force.Title(r) != g.Enemy {
			g.EnemyNow = force.Title(r)
		}
		page := page{g, r, events, newScanner(r, g.Contact)}
		g.History.AddSteps(r)
		r.Show(page.screen)
		eventlog.ExportReport(r, page.report)
		return nil
	},
}
