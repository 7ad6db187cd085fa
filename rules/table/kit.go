package table

import (
	"loremaster/rules/book"
	"loremaster/rules/tool"
)

// Kit rolls tables, dice and generators. It is all that the smaller of a site's two modules holds.
var Kit = &tool.Kit{
	Package: "loremaster/rules/table",
	Tools:   []*tool.Tool{Tool, RollTool, generateTool},
	Checks:  []func(*book.Book) []book.Fault{Endless, checkGenerators},
}
