package tool

import (
	"cmp"
	"strings"

	"loremaster/rules/words"
)

// Describe is the parameter's line in the command's help.
func (p Param) Describe() string { return p.DescribeIn(nil) }

// DescribeIn is that line in a language, for the tool's page.
func (p Param) DescribeIn(language *words.Language) string {
	help, _, _ := strings.Cut(cmp.Or(p.Help, p.Label), "\n")
	sentences := []string{strings.TrimSuffix(help, ".") + "."}
	values := strings.Join(valuesOf(p.Choices), ", ")
	switch {
	case p.Type == Number:
		sentences = append(sentences, language.Say("From {least} to {most}.", p.Min, p.Max))
	case p.Type == Flag:
		sentences = append(sentences, language.Say("Yes or no."))
	case p.Type == Choice && p.Many:
		sentences = append(sentences, language.Say("Any of: {values}.", values))
	case p.Type == Choice:
		sentences = append(sentences, language.Say("One of: {values}.", values))
	}
	if value := p.Default; value != "" {
		if p.Type == Flag { // a record may give it as true or false
			value, _ = p.readOne(nil, value)
		}
		sentences = append(sentences, language.Say("Default: {value}.", value))
	}
	return strings.Join(sentences, " ")
}
