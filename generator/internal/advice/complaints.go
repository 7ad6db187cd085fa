package advice

import (
	"slices"
	"strings"
)

// A complaint is a sort of error from the TOML parser. Its errors have no codes, so each
// sort is known by the phrases in its messages. They stand only here, and a test pins them.
type complaint []string

var (
	badHeader     = complaint{"table name", "table array name"}
	keyGivenTwice = complaint{"already been defined"}
	badEscape     = complaint{"escape", "hexadecimal digits after"}
	noEquals      = complaint{"expected '.' or '='"}
	noComma       = complaint{"expected a comma", "array terminator", "inline table terminator"}
	lineRunsOn    = complaint{"expected a top-level item to end"}
	badValue      = complaint{"expected value", "nvalid integer", "nvalid float", "nvalid datetime"}
	hugeNumber    = complaint{"out of range for"}
	metLineEnd    = complaint{"newline", "EOF"}
	metFileEnd    = complaint{"EOF", "end of file"}
	metOther      = complaint{"instead"}
)

func (c complaint) matches(message string) bool {
	return slices.ContainsFunc(c, func(phrase string) bool { return strings.Contains(message, phrase) })
}
