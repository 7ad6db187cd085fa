package tool

import (
	"cmp"
	"fmt"
	"strings"
)

// Describe is the parameter's line in the command's help and on the tool's page.
func (p Param) Describe() string {
	help, _, _ := strings.Cut(cmp.Or(p.Help, p.Label), "\n")
	text := strings.TrimSuffix(help, ".") + "."
	values := valuesOf(p.Choices)
	switch {
	case p.Type == Number:
		text += fmt.Sprintf(" From %d to %d.", p.Min, p.Max)
	case p.Type == Flag:
		text += " Yes or no."
	case p.Type == Choice && p.Many:
		text += " Any of: " + strings.Join(values, ", ") + "."
	case p.Type == Choice:
		text += " One of: " + strings.Join(values, ", ") + "."
	}
	if p.Default != "" {
		text += " Default: " + p.Default + "."
	}
	return text
}
