package main

import (
	_ "embed"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"loremaster/generator/games"
	"loremaster/generator/output"
	"loremaster/generator/starter"
)

type initCommand struct {
	Dir     string   `arg:"" help:"The folder for the site. No file in it is overwritten."`
	Empty   bool     `xor:"books" help:"Leave out the bundled books, for another game."`
	Books   []string `xor:"books" placeholder:"BOOK" help:"Take only these of the bundled books: ${books}."`
	Title   string   `placeholder:"TEXT" default:"Our club's rules" help:"The site's name."`
	BaseURL string   `name:"base-url" placeholder:"URL" help:"The address at which the site will be published."`
	GitHub  bool     `name:"github" aliases:"github-pages" help:"Add a workflow for GitHub Pages, to a new site or an old one."`
}

func (c *initCommand) Run() error {
	choices := starter.Choices{Title: c.Title, BaseURL: c.BaseURL, Empty: c.Empty, Books: c.Books, GitHub: c.GitHub}
	choices.BookSamples = samplesOfBooks(choices)
	choices.Kinds = offered.Kinds()
	if c.Empty {
		choices.Kinds = games.Set{}.Kinds()
	}
	wrote, kept, err := starter.Init(c.Dir, choices)
	for _, name := range wrote {
		fmt.Println("Wrote", filepath.Join(c.Dir, name))
	}
	for _, name := range kept {
		fmt.Println("Kept your", filepath.Join(c.Dir, name))
	}
	if err != nil {
		return output.Explain(err)
	}
	fmt.Printf("\nTo see the site: loremaster serve %s\n", shellWord(c.Dir))
	return nil
}

//go:embed samples/battletech.tmpl
var battleTechSamples string

// samplesOfBooks returns what the chosen books add to the samples.
func samplesOfBooks(choices starter.Choices) string {
	// Any one of these brings the records that the samples build on.
	if slices.ContainsFunc([]string{"clans", "force-rules", "movement", "solo"}, choices.Has) {
		return battleTechSamples
	}
	return ""
}

// shellWord quotes a path for a command that is to be copied.
func shellWord(path string) string {
	if strings.ContainsAny(path, " '&()") {
		return `"` + path + `"`
	}
	return path
}
