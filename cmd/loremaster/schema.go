package main

import (
	"os"
	"path/filepath"

	"loremaster/generator/output"
	"loremaster/generator/schema"
	"loremaster/rules/book"
)

type schemaCommand struct {
	Of   string `arg:"" optional:"" enum:"data,site" default:"data" help:"data for the files of records, or site for site.toml."`
	Out  string `placeholder:"DIR" help:"Write both schemas to this folder."`
	Site string `placeholder:"SITE" help:"Include this site's kinds. The default is the site that holds DIR, or this folder."`
}

// kinds describes the kinds of the games on offer, and those of the site if there is one. Its mistakes are left to check.
func (c *schemaCommand) kinds() (book.Descriptions, error) {
	kinds, site := offered.Kinds(), c.Site
	if above := filepath.Dir(filepath.Clean(c.Out)); site == "" && isSite(above) {
		site = above
	}
	if site == "" && !isSite(".") {
		return kinds, nil
	}
	builder, _, err := newBuilder(site, "")
	if err != nil {
		return nil, err
	}
	model, _ := builder.Resolve()
	return kinds.With(model.Book.Kinds()...), nil
}

func (c *schemaCommand) Run() error {
	kinds, err := c.kinds()
	if err != nil {
		return err
	}
	files := schema.FilesFor(kinds)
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
