package main

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"loremaster/generator/load"
	"loremaster/generator/output"
	"loremaster/generator/starter"
)

type replaceCommand struct {
	ID string `arg:"" help:"The id or the name of a record, or the path of a file of the theme."`
	siteFlag
	Print bool `help:"Print the copy, and write nothing."`
}

func (c *replaceCommand) Run() error {
	dir, err := ownSiteDir(c.Site)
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
	err = starter.Create(dir, name, []byte(text))
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already; rename it, or use --print", filepath.Join(dir, name))
	}
	if err != nil {
		return output.Explain(err)
	}
	fmt.Printf("Wrote %s. Edit it, and the whole site follows.\n", filepath.Join(dir, name))
	return nil
}
