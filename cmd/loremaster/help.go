package main

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/alecthomas/kong"
)

// version is set by the linker in a release.
var version string

func versionText() string {
	fromGit := ""
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" {
		fromGit = info.Main.Version
	}
	return "loremaster " + cmp.Or(version, fromGit, "0.0.0-dev")
}

// examples are shown under the help of the command that each starts with.
// The first of each command is also in the main help.
var examples = []string{
	"init club",
	`init club --books clans,force-rules --title "Tuesday Trials"`,
	"init lantern --empty --github",
	"serve club",
	"serve --port 3000",
	"replace scenario-type --site club",
	`replace "Banking initiative" --print`,
	"replace templates/parts/footer.html --site club",
	"check club",
	"check club --json",
	"publish club --zip club.zip",
	"publish club --host github",
	"build club --out public",
	"build --base-url https://example.org/club/rules/",
	"run table id=scenario-type",
	"run initiative force=horses-beta role=attacker --json",
	"run force force=wolf size=trinary --as mul",
	"run movement help",
	"lock club",
	"import mtf units/ --site club",
	"pdf --site club --paper letter",
	"pdf horses-beta honor --out handouts",
	"pdf --book clans",
	"schema --out club/schemas",
	"completion bash",
}

// respellHelp turns the other ways of asking for help into the ones that the commands take.
func respellHelp(args []string) []string {
	switch {
	case len(args) == 0:
		return []string{"--help"}
	case args[0] == "help":
		return append(args[1:], "--help")
	case len(args) == 3 && args[0] == "run" && args[2] == "--help":
		return []string{"run", args[1], "help"}
	}
	return args
}

func printHelp(options kong.HelpOptions, parsed *kong.Context) error {
	if err := kong.DefaultHelpPrinter(options, parsed); err != nil {
		return err
	}
	selected, _, _ := strings.Cut(parsed.Command(), " ")
	text := "\nExamples:\n"
	previous := ""
	for _, example := range examples {
		command, _, _ := strings.Cut(example, " ")
		firstOfItsCommand := command != previous
		if command == selected || (selected == "" && firstOfItsCommand) {
			text += "  loremaster " + example + "\n"
		}
		previous = command
	}
	_, err := fmt.Fprint(parsed.Stdout, text)
	return err
}

// whereHelpIs points to the help of the command that was misused, or else to the main one.
func whereHelpIs(parser *kong.Kong, args []string) string {
	for _, command := range parser.Model.Children {
		if command.Name == args[0] {
			return fmt.Sprintf(`Run "loremaster %s --help" to see how it is used.`, command.Name)
		}
	}
	return `Run "loremaster --help" to see the commands.`
}
