package cite

import "loremaster/rules/tool"

// Kit quotes records.
var Kit = &tool.Kit{
	Package: "loremaster/rules/cite",
	Tools:   []*tool.Tool{Tool},
}
