package main

import (
	"os"
	"path/filepath"

	"loremaster/generator/output"
	"loremaster/generator/schema"
)

type schemaCommand struct {
	Of  string `arg:"" optional:"" enum:"data,site" default:"data" help:"data for the files of records, or site for site.toml."`
	Out string `placeholder:"DIR" help:"Write both schemas to this folder."`
}

func (c *schemaCommand) Run() error {
	files := schema.FilesFor(offered.Kinds())
	if c.Out == "" {
		_, err := os.Stdout.Write(files[c.Of+".schema.json"])
		return err
	}
	if err := os.MkdirAll(c.Out, 0o777); err != nil {
		return output.Explain(err)
	}
	for name, content := range files {
		if err := output.Replace(filepath.Join(c.Out, name), content); err != nil {
			return output.Explain(err)
		}
	}
	return nil
}
