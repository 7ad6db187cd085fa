// Command loremaster builds a rules reference and runs its tools.
package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/alecthomas/kong"

	"loremaster/generator/load"
	"loremaster/internal/hosts"
)

// commands is the command line. Each field's Run method does the command.
type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Init    initCommand    `cmd:"" help:"Start a site, on top of the bundled books or for another game."`
	Serve   serveCommand   `cmd:"" help:"Preview the site, and reload it on each save."`
	Replace replaceCommand `cmd:"" help:"Write a copy of a record, or of a file of the theme, that takes its place."`
	Publish publishCommand `cmd:"" help:"Lock and build the site for its address, and zip it if asked."`
	Build   buildCommand   `cmd:"" help:"Write the site to a folder."`
	Check   checkCommand   `cmd:"" help:"Report every problem that build would, and write nothing."`
	Lock    lockCommand    `cmd:"" help:"Record the published ids and their wording in site.lock, so that no link dies."`
	Run     runCommand     `cmd:"" help:"Run a tool, replay a link, or list the tools."`
	Import  importCommand  `cmd:"" help:"Turn MegaMek unit files into records."`
	PDF     pdfCommand     `cmd:"" name:"pdf" help:"Print sheets, or a whole book, to PDF with a local Chromium."`

	Add    addCommand    `cmd:"" help:"Copy another site's records and pages into yours, as a book."`
	Update updateCommand `cmd:"" help:"Take each added book afresh from its source, and list what changed."`
	Remove removeCommand `cmd:"" help:"Delete an added book, unless something depends on it."`

	Schema     schemaCommand     `cmd:"" help:"Print a JSON Schema, for completion in editors."`
	Completion completionCommand `cmd:"" help:"Print a script that completes commands in a shell."`
	Complete   completeCommand   `cmd:"" hidden:""`
}

// The exit statuses besides 0.
const (
	badInput = 1
	badUsage = 2
)

// errReported ends a command whose problems are already printed.
var errReported = errors.New("problems were reported")

// usageError is a command line that makes no sense.
type usageError struct{ error }

func misuse(format string, args ...any) error {
	return usageError{error: fmt.Errorf(format, args...)}
}

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	parser := newParser()
	if len(args) == 0 {
		// Someone who types the name alone needs the help, though it is wrong usage.
		parser.Stdout = os.Stderr
		parser.Exit = func(int) { os.Exit(badUsage) }
	}
	args = respellHelp(args)
	err := parseAndRun(parser, args)
	_, misused := errors.AsType[usageError](err)
	switch {
	case err == nil:
		return 0
	case misused:
		fmt.Fprintf(os.Stderr, "loremaster: %s\n%s\n", err, whereHelpIs(parser, args))
		return badUsage
	case !errors.Is(err, errReported):
		fmt.Fprintf(os.Stderr, "loremaster: %s\n", err)
	}
	return badInput
}

func newParser() *kong.Kong {
	return kong.Must(&commands{},
		kong.Name("loremaster"),
		kong.Description("Loremaster builds a rules reference in which the rules also run."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Help(printHelp),
		kong.Vars{
			"version":  versionText(),
			"books":    strings.Join(load.Books(), ", "),
			"hosts":    strings.Join(hosts.Keys(), ", "),
			"siteHelp": siteHelp,
		},
	)
}

func parseAndRun(parser *kong.Kong, args []string) error {
	command, err := parser.Parse(flagsLast(parser, args))
	if err != nil {
		return usageError{error: err}
	}
	return command.Run()
}
