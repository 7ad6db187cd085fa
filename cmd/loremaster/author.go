package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"loremaster/generator/load"
	"loremaster/generator/output"
	"loremaster/generator/schema"
	"loremaster/generator/starter"
)

type initCommand struct {
	Dir     string   `arg:"" help:"The folder for the site. No file in it is overwritten."`
	Empty   bool     `xor:"books" help:"Leave out the bundled books, for another game."`
	Books   []string `xor:"books" placeholder:"BOOK" help:"Take only these of the bundled books: ${books}."`
	Title   string   `placeholder:"TEXT" default:"Our club's rules" help:"The site's name."`
	BaseURL string   `name:"base-url" placeholder:"URL" help:"The address at which the site will be published."`
	GitHub  bool     `name:"github" aliases:"github-pages" help:"Add a workflow that publishes to GitHub Pages. This works on an existing site too."`
}

func (c *initCommand) Run() error {
	wrote, kept, err := starter.Init(c.Dir, starter.Choices{Title: c.Title, BaseURL: c.BaseURL, Empty: c.Empty, Books: c.Books, GitHub: c.GitHub})
	for _, name := range wrote {
		fmt.Println("Wrote", filepath.Join(c.Dir, name))
	}
	for _, name := range kept {
		fmt.Println("Kept your", filepath.Join(c.Dir, name))
	}
	if err == nil {
		fmt.Printf("\nTo see the site: loremaster serve %s\n", shellWord(c.Dir))
	}
	return output.Explain(err)
}

// shellWord quotes a path for a command that is to be copied.
func shellWord(path string) string {
	if strings.ContainsAny(path, " '&()") {
		return `"` + path + `"`
	}
	return path
}

type replaceCommand struct {
	ID string `arg:"" help:"The id or the name of a record, or the path of a file of the theme."`
	siteFlag
	Print bool `help:"Print the copy, and write nothing."`
}

func (c *replaceCommand) Run() error {
	dir, err := siteDir(c.Site)
	if err != nil {
		return err
	}
	if dir == "" && !c.Print {
		return errors.New("there is no site here to put the copy in; name yours with --site, or start one with: loremaster init club")
	}
	files, problems := load.New(dir, offered).Load()
	if problems.Failed() {
		return report(problems)
	}
	name, text, err := starter.Copy(files, c.ID)
	if err != nil {
		return err
	}
	if c.Print {
		_, err = fmt.Print(text)
		return err
	}
	if err := starter.Create(dir, name, []byte(text)); errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already; rename it, or use --print", filepath.Join(dir, name))
	} else if err != nil {
		return output.Explain(err)
	}
	fmt.Printf("Wrote %s. Edit it, and the whole site follows.\n", filepath.Join(dir, name))
	return nil
}

type schemaCommand struct {
	Of  string `arg:"" optional:"" enum:"data,site" default:"data" help:"data for the files of records, or site for site.toml."`
	Out string `placeholder:"DIR" help:"Write both schemas to this folder."`
}

func (c *schemaCommand) Run() error {
	files := schema.Files()
	if c.Out == "" {
		_, err := os.Stdout.Write(files[c.Of+".schema.json"])
		return err
	}
	err := os.MkdirAll(c.Out, 0o777)
	for name, content := range files {
		err = cmp.Or(err, output.Replace(filepath.Join(c.Out, name), content))
	}
	return output.Explain(err)
}
