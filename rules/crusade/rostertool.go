package crusade

import (
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/eventlog"
	"loremaster/rules/tool"
)

var rosterLog = eventlog.Tracker[Roster]{
	startRoster, renameRoster, correctRoster, addUnit, editUnit, holdPlanets, endRound, claimRP, fightBattle, debrief,
	takeHonour, rerollHonour, keepHonour, takeScar, passUp, buyRequisition, gainRelic, giveRelic, loseRelic,
}.Opening("start the roster first")

// RosterTool keeps a player's Order of Battle through a campaign.
var RosterTool = &tool.Tool{
	Name:    "roster",
	Title:   "Crusade roster",
	Summary: "Keeps your Order of Battle for a whole campaign.",
	Needs:   []string{orderRule, rpRule},
	Reads:   []book.Kind{"rule", "table", "fact"},
	Saved:   true,
	Params: func(b *book.Book) []tool.Param {
		return slices.Concat(eventlog.Settings(b, roundUp, highRanks), []tool.Param{
			{Name: "card", Label: "Open card", Hidden: true, ViewOnly: true,
				Help: "The number of the unit whose card is open, or all to print every card."},
			{Name: "table", Label: "Table of honours", Hidden: true, ViewOnly: true,
				Help: "The id of the table on show for the next honour, or other."},
			eventlog.Shown,
		}, rosterLog.Params())
	},
	Run: func(r *tool.Run) error {
		o, events, err := rosterLog.Play(r, newRoster)
		if err != nil {
			return err
		}
		r.Switched(roundUp)
		r.Switched(highRanks)
		r.Result = o
		page := rosterPage{o, r, events}
		o.History.AddSteps(r)
		r.Show(page.screen)
		eventlog.ExportReport(r, page.report)
		return nil
	},
}
