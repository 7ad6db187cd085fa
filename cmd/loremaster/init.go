package main

import (
	"cmp"
	_ "embed"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"loremaster/generator/games"
	"loremaster/generator/load"
	"loremaster/generator/output"
	"loremaster/generator/starter"
)

type initCommand struct {
	Dir     string   `arg:"" help:"The folder for the site. If it has Markdown, that becomes the site. No file is overwritten."`
	Empty   bool     `xor:"books" help:"Leave out the bundled books, for another game."`
	Books   []string `xor:"books" placeholder:"BOOK" help:"Take only these of the bundled books: ${books}."`
	Title   string   `placeholder:"TEXT" help:"The site's name."`
	BaseURL string   `name:"base-url" placeholder:"URL" help:"The address at which the site will be published."`
	GitHub  bool     `name:"github" aliases:"github-pages" help:"Add a workflow for GitHub Pages, to a new site or an old one."`
}

func (c *initCommand) Run() error {
	wrote, kept, err := c.write()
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

func (c *initCommand) write() (wrote, kept []string, err error) {
	choices := starter.Choices{Title: c.Title, BaseURL: c.BaseURL, Empty: c.Empty, Books: c.Books, GitHub: c.GitHub}
	if c.Books == nil && load.HasRules(c.Dir) {
		files, _ := load.New(c.Dir, offered).Load() // its warnings are for build to give
		choices.Title = cmp.Or(c.Title, files.Config.Title)
		return starter.Adopt(c.Dir, files.Config.WrittenFor, choices)
	}
	choices.Title = cmp.Or(c.Title, "Our club's rules")
	choices.BookSamples = samplesOfBooks(choices)
	choices.Kinds = offered.Kinds()
	if c.Empty {
		choices.Kinds = games.Set{}.Kinds()
	}
	return starter.Init(c.Dir, choices)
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
