package crusade

import (
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/eventlog"
	"loremaster/rules/tool"
)

var rosterLog = eventlog.Tracker[Roster]{
	startRoster, renameRoster, correctTotals, addUnit, editUnit, holdPlanets, endRound, claimRP, fightBattle, debrief,
	takeHonour, rerollHonour, keepHonour, takeScar, passUp, buyRequisition, gainRelic, giveRelic, loseRelic,
	mendHonour, removeHonour, reopenHonour, mendScar, addScar, removeScar, mendEnhancement, removeUnit, restoreUnit,
	mendBattle, removeBattle, mendRelic, takeBack,
}.Opening("start the roster first")

// RosterTool keeps a player's Order of Battle through a campaign.
var RosterTool = &tool.Tool{
	Name:    "roster",
	Title:   "Crusade roster",
	Summary: "Keeps your Order of Battle for a whole campaign.",
	Needs:   []string{orderRule, rpRule},
	Reads:   []book.Kind{"rule", "table", "fact"},
	Saved:   true,
	Params:  rosterParams,
	Run:     runRoster,
}

// cardParam says what is on show: a unit's number, or one of the screens below.
var cardParam = tool.Param{
	Name: "card", Label: "Open card", Hidden: true, ViewOnly: true,
	Help: "The number of the unit whose card is open, all to print every card, slips for corrections, or battle-N to correct one.",
}

const (
	allCards     = "all"
	slipsScreen  = "slips"
	battleScreen = "battle-" // followed by its number
)

func rosterParams(b *book.Book) []tool.Param {
	shown := []tool.Param{
		cardParam,
		{
			Name: "table", Label: "Table of honours", Hidden: true, ViewOnly: true,
			Help: "The id of the table on show for the next honour, or other.",
		},
		eventlog.Shown,
	}
	return slices.Concat(eventlog.Settings(b, roundUp, highRanks), shown, rosterLog.Params())
}

func runRoster(r *tool.Run) error {
	o, events, err := rosterLog.Play(r, newRoster)
	if err != nil {
		return err
	}
	// Reading the options names them in the answer as in force.
	r.Switched(roundUp)
	r.Switched(highRanks)
	o.review()
	r.Result = o
	o.History.AddSteps(r)
	page := rosterPage{Roster: o, r: r, events: events}
	r.Show(page.screen)
	eventlog.ExportReport(r, page.report)
	return nil
}
