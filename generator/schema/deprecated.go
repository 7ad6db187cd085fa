package schema

import (
	"loremaster/rules/battletech"
	"loremaster/rules/book"
)

// bundledKinds describes the kinds of the bundled games.
var bundledKinds = book.CoreKinds.With(battletech.Kit.Kinds...)

// Data is the JSON Schema of a file under data/.
//
// Deprecated: use DataFor.
func Data() []byte { return DataFor(bundledKinds) }

// Files gives both schemas by the names of their files.
//
// Deprecated: use FilesFor.
func Files() map[string][]byte { return FilesFor(bundledKinds) }

// Reference is docs/authors/keys.md.
//
// Deprecated: use ReferenceFor.
func Reference() string { return ReferenceFor(bundledKinds) }
