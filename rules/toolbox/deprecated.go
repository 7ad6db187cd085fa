// Package toolbox lists the tools and the checks of the bundled games. Its tests
// hold every tool to the links and the saves that were released.
package toolbox

import (
	"loremaster/rules/battletech"
	"loremaster/rules/book"
	"loremaster/rules/cite"
	"loremaster/rules/crusade"
	"loremaster/rules/effect"
	"loremaster/rules/table"
	"loremaster/rules/tool"
)

var kits = tool.Kits{battletech.Kit, crusade.Kit, table.Kit, effect.Kit, cite.Kit}

// Tools lists every tool, in the order that the site shows them.
//
// Deprecated: use the Tools of a site's tool.Kits.
func Tools(b *book.Book) []*tool.Tool { return kits.Tools(b) }

// Check returns the faults that only the procedures can find in a book.
//
// Deprecated: use the Check of a site's tool.Kits.
func Check(b *book.Book) (faults []book.Fault) { return kits.Check(b) }
