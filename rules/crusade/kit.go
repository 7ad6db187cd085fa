package crusade

import "loremaster/rules/tool"

// Kit is the half of the Crusade game that runs in the browser.
var Kit = &tool.Kit{
	Package: "loremaster/rules/crusade",
	Tools:   []*tool.Tool{RequisitionTool, RosterTool, CampaignTool},
}
