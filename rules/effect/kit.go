package effect

import (
	"loremaster/rules/book"
	"loremaster/rules/tool"
)

// Kit checks a site's facts and effects, and runs its calculators.
var Kit = &tool.Kit{
	Package:     "loremaster/rules/effect",
	RecordTools: Calculators,
	Checks:      []func(*book.Book) []book.Fault{Check},
}
