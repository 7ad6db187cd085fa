package crusade

import (
	"loremaster/rules/book"
	"loremaster/rules/tool"
)

// Kit is the half of the Crusade game that runs in the browser.
var Kit = &tool.Kit{
	Package: "loremaster/rules/crusade",
	Tools:   []*tool.Tool{RequisitionTool, RosterTool, CampaignTool},
	Checks:  []func(*book.Book) []book.Fault{Check},
}
