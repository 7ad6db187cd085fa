package main

import (
	"fmt"
	"os"

	"loremaster/generator/build"
	"loremaster/generator/problem"
	"loremaster/rules/names"
)

type checkCommand struct {
	siteArg
	JSON bool `name:"json" help:"Print the problems to standard output as JSON."`
}

func (c *checkCommand) Run() error {
	builder, dir, err := newBuilder(c.Site, "")
	if err != nil {
		return c.fail(nil, err)
	}
	built, problems, err := loadAndRender(builder)
	if err != nil {
		return c.fail(problems, err)
	}
	if c.JSON {
		return reportJSON(problems)
	}
	if built != nil && built.Site.Config.Lenient() && !problems.Failed() {
		problems.PrintAll(os.Stderr)
	} else if err := report(problems); err != nil {
		return err
	}
	whose := ""
	if dir == "" {
		whose = " of the bundled books"
	}
	pages, records := names.Count(len(built.Site.Pages), "page"), names.Count(len(built.Site.Records), "record")
	fmt.Printf("No errors in %s and %s%s.\n", pages, records, whose)
	return nil
}

// loadAndRender finds all of a site's problems. The error is a failure that has no place in its files.
func loadAndRender(builder *build.Builder) (*build.Build, problem.List, error) {
	built, problems := builder.Load()
	if built == nil {
		return nil, problems, nil
	}
	err := built.Check()
	if placed := built.Explain(err); len(placed) > 0 {
		return built, append(problems, placed...), nil
	}
	return built, problems, err
}

// fail ends the command with an error, which --json gives as one more problem.
func (c *checkCommand) fail(problems problem.List, err error) error {
	if !c.JSON {
		return err
	}
	problems.Add(problem.Place{}, "%s", err)
	return reportJSON(problems)
}

// reportJSON is report for --json.
func reportJSON(problems problem.List) error {
	if err := problems.PrintJSON(os.Stdout); err != nil {
		return err
	}
	if problems.Failed() {
		return errReported
	}
	return nil
}
