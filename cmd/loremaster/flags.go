package main

import (
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// flagsLast moves a command's flags after its arguments, since the parser ends a list of arguments at the first flag.
func flagsLast(parser *kong.Kong, args []string) []string {
	at := slices.IndexFunc(parser.Model.Children, func(command *kong.Node) bool { return command.Name == args[0] })
	if at < 0 || slices.Contains(args, "--") {
		return args
	}
	takesValue := flagsWithValues(parser.Model.Children[at])
	var arguments, flags []string
	for i, arg := range args {
		isFlag := strings.HasPrefix(arg, "-") && arg != "-"
		isValue := i > 0 && slices.Contains(takesValue, args[i-1])
		if isFlag || isValue {
			flags = append(flags, arg)
		} else {
			arguments = append(arguments, arg)
		}
	}
	return append(arguments, flags...)
}

// flagsWithValues lists each spelling of the flags that take a value, for a command and the commands under it.
func flagsWithValues(command *kong.Node) []string {
	var spellings []string
	for _, flag := range command.Flags {
		if flag.IsBool() {
			continue
		}
		spellings = append(spellings, "--"+flag.Name)
		if flag.Short != 0 {
			spellings = append(spellings, "-"+string(flag.Short))
		}
	}
	for _, child := range command.Children {
		spellings = append(spellings, flagsWithValues(child)...)
	}
	return spellings
}
