// Package starter writes files for an author to edit: a new site, and a house
// version of a record. It never overwrites one.
package starter

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"loremaster"
	"loremaster/generator/load"
	"loremaster/generator/schema"
	"loremaster/internal/samples"
	"loremaster/rules/book"
	"loremaster/rules/names"
)

//go:embed all:site
var templates embed.FS

const (
	configFile   = "site.toml"
	workflowFile = ".github/workflows/pages.yml"
	// SchemaFolder is where a site keeps its JSON Schemas.
	SchemaFolder = "schemas"
)

// Choices is what sort of site to start.
type Choices struct {
	Title, BaseURL string
	Empty          bool     // without the bundled books
	Books          []string // nil for all
	GitHub         bool     // add a workflow for GitHub Pages
	// BookSamples is a template that defines any of the blocks in site/data/samples.toml.tmpl,
	// for samples that make sense only with one of the books.
	BookSamples string
	// Kinds is what the site's JSON Schema describes. The default is the kinds of the bundled games.
	Kinds book.Descriptions
}

// AllBooks lists the bundled books.
func (Choices) AllBooks() []string { return load.Books() }

// Has reports whether the site takes a bundled book.
func (c Choices) Has(name string) bool {
	return !c.Empty && (c.Books == nil || slices.Contains(c.Books, name))
}

// Init starts a site in a folder, which may have other files in it already.
// It returns the files that it wrote, and those that it found there and kept.
func Init(dir string, choices Choices) (wrote, kept []string, err error) {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, nil, fmt.Errorf("%s is a file; name a folder for the site", dir)
	}
	files, err := choices.files()
	if err != nil {
		return nil, nil, err
	}
	order := configLast(slices.Sorted(maps.Keys(files)))
	config := filepath.Join(dir, configFile)
	if _, err := os.Lstat(config); err == nil {
		if !choices.GitHub {
			return nil, nil, fmt.Errorf("%s exists already, and init never overwrites a file; name a new folder", config)
		}
		order = []string{workflowFile}
	}
	for _, name := range order {
		err := Create(dir, name, files[name])
		switch {
		case errors.Is(err, fs.ErrExist):
			kept = append(kept, name)
		case err != nil:
			return wrote, kept, err
		default:
			wrote = append(wrote, name)
		}
	}
	return wrote, kept, nil
}

// configLast moves site.toml to the end, so that an init that was cut short can be run again.
func configLast(names []string) []string {
	others := slices.DeleteFunc(names, func(name string) bool { return name == configFile })
	return append(others, configFile)
}

// files returns the new site's files by path.
func (c Choices) files() (map[string][]byte, error) {
	all := load.Books()
	for _, name := range c.Books {
		if !slices.Contains(all, name) {
			hint := names.Hint(name, all)
			return nil, fmt.Errorf("there is no bundled book %q (the books are %s)%s", name, strings.Join(all, ", "), hint)
		}
	}
	baseURL, err := load.BaseURL(c.BaseURL)
	if err != nil {
		return nil, err
	}
	c.BaseURL = baseURL
	files := map[string][]byte{}
	for name, content := range c.schemas() {
		files[path.Join(SchemaFolder, name)] = content
	}
	err = fs.WalkDir(templates, "site", func(source string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		name := strings.TrimSuffix(strings.TrimPrefix(source, "site/"), ".tmpl")
		if name == workflowFile && !c.GitHub {
			return nil
		}
		files[name], err = c.fill(source)
		return err
	})
	if err != nil || !c.Empty {
		return files, err
	}
	return files, useExample(files)
}

// useExample puts Goose Raid in place of the samples, which are written for a club that has the bundled books.
func useExample(files map[string][]byte) error {
	for _, name := range []string{samples.RecordsFile, samples.PageFile} {
		content, err := loremaster.Example.ReadFile("docs/examples/goose-raid/" + name)
		if err != nil {
			return err
		}
		files[name] = content
	}
	const schemaLine = "#:schema ../" + SchemaFolder + "/data.schema.json\n"
	files[samples.RecordsFile] = append([]byte(schemaLine), files[samples.RecordsFile]...)
	return nil
}

func (c Choices) schemas() map[string][]byte {
	if c.Kinds == nil {
		return bundledSchemas()
	}
	return schema.FilesFor(c.Kinds)
}

var templateFuncs = template.FuncMap{
	"quote": quoteOnOneLine,
	"list":  func(words []string) string { return `["` + strings.Join(words, `", "`) + `"]` },
}

func (c Choices) fill(source string) ([]byte, error) {
	// Double braces have a meaning of their own in a site, and in a workflow.
	file, err := template.New(path.Base(source)).Delims("<%", "%>").Funcs(templateFuncs).ParseFS(templates, source)
	if err != nil {
		return nil, err
	}
	if _, err := file.New("book samples").Parse(c.BookSamples); err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = file.Execute(&text, c)
	return text.Bytes(), err
}

// Create writes a new file inside a folder, and fails with fs.ErrExist if there
// is one of that name. It follows no link out of the folder.
func Create(dir, name string, content []byte) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	if err := root.MkdirAll(path.Dir(name), 0o777); err != nil {
		// The error is not wrapped, since its fs.ErrExist would be taken for that of the file.
		return fmt.Errorf("cannot make the folder for %s: %s", filepath.Join(dir, name), err.Error())
	}
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	err = errors.Join(err, file.Close())
	if err != nil {
		_ = root.Remove(name)
	}
	return err
}
