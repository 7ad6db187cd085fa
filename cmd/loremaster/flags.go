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
	takesValue := map[string]bool{}
	for _, flag := range parser.Model.Children[at].Flags {
		takesValue["--"+flag.Name] = !flag.IsBool()
	}
	var arguments, flags []string
	for i, arg := range args {
		isFlag := strings.HasPrefix(arg, "-") && arg != "-"
		if isValue := i > 0 && takesValue[args[i-1]]; isFlag || isValue {
			flags = append(flags, arg)
		} else {
			arguments = append(arguments, arg)
		}
	}
	return append(arguments, flags...)
}
