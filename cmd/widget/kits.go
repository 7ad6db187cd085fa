package main

import (
	"loremaster/rules/battletech"
	"loremaster/rules/cite"
	"loremaster/rules/crusade"
	"loremaster/rules/effect"
	"loremaster/rules/table"
	"loremaster/rules/tool"
)

// kits is what the module holds. For a site's modules, generator/module writes
// this file afresh, with only the kits that each needs.
var kits = tool.Kits{battletech.Kit, crusade.Kit, table.Kit, effect.Kit, cite.Kit}
