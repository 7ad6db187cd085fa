package module

import (
	"loremaster/rules/battletech"
	"loremaster/rules/cite"
	"loremaster/rules/crusade"
	"loremaster/rules/effect"
	"loremaster/rules/table"
	"loremaster/rules/tool"
)

// Load returns the module that holds every tool of the bundled games.
//
// Deprecated: a site has the modules of the games that it uses. Use Recipe.Module.
func Load() (*Module, error) {
	return Recipe{Kits: tool.Kits{battletech.Kit, crusade.Kit, table.Kit, effect.Kit, cite.Kit}}.Module()
}
