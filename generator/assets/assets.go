// Package assets bundles a theme's styles and scripts with esbuild, so that
// nobody needs Node.js to build a site.
package assets

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"loremaster/generator/internal/language"
	"loremaster/generator/internal/styles"
	"loremaster/generator/module"
	"loremaster/generator/output"
	"loremaster/generator/problem"
)

// Folder is where the assets are published, from the site's root.
const Folder = "loremaster/"

// Error is the mistakes in a theme's files.
type Error struct{ Problems problem.List }

func (e *Error) Error() string {
	lines := make([]string, len(e.Problems))
	for i, p := range e.Problems {
		lines[i] = p.Message
		if p.Source != nil {
			line := 1 + strings.Count(p.Source.Text[:p.Offset], "\n")
			lines[i] = p.Source.Path + ":" + strconv.Itoa(line) + ": " + p.Message
		}
	}
	return strings.Join(lines, "\n")
}

// bundle is one run of esbuild.
type bundle struct {
	format  api.Format
	entries []api.EntryPoint
}

func bundlesOf(theme fs.FS) []bundle {
	var extras []api.EntryPoint
	for _, name := range styles.Extras(theme) {
		extras = append(extras, api.EntryPoint{InputPath: styles.Source(name), OutputPath: Folder + styles.Stem(name)})
	}
	return []bundle{
		// What a page loads. These share chunks, which are fetched when they are needed.
		{format: api.FormatESModule, entries: append([]api.EntryPoint{
			{InputPath: "styles/main.css", OutputPath: Folder + "main"},
			{InputPath: "scripts/main.ts", OutputPath: Folder + "main"},
			{InputPath: "scripts/engine.ts", OutputPath: Folder + "engine"},
		}, extras...)},
		// Workers and classic scripts are one file each.
		{format: api.FormatIIFE, entries: []api.EntryPoint{
			{InputPath: "scripts/host.ts", OutputPath: Folder + "host"},
			{InputPath: "scripts/worker.ts", OutputPath: Folder + "worker"},
			// A service worker looks after only the folder that it is in.
			{InputPath: "scripts/service/worker.ts", OutputPath: "service-worker"},
		}},
	}
}

// Modules is a site's WebAssembly modules. Either may be nil, as when the files are only checked.
type Modules struct {
	// Whole holds every tool of the site.
	Whole *module.Module
	// Small holds only the tools named in Rollers.
	Small   *module.Module
	Rollers []string
}

// smallName is the file name of the module that rolls. Its prefix tells the service worker which of the two it is.
func (m Modules) smallName() string {
	if m.Small == nil {
		return ""
	}
	return "dice-" + strings.TrimPrefix(m.Small.Name, "rules-")
}

// Build is Modules.Bundle for a site with one module, which may be nil.
func Build(theme fs.FS, wasm *module.Module) ([]output.File, error) {
	return Modules{Whole: wasm}.Bundle(theme)
}

// Bundle returns the theme's styles, scripts and static files, and the modules.
// Mistakes in the theme come back as an *Error.
func (m Modules) Bundle(theme fs.FS) ([]output.File, error) {
	files, err := static(theme)
	if err != nil {
		return nil, err
	}
	if m.Whole != nil {
		files = append(files, output.Bytes(Folder+m.Whole.Name, m.Whole.Gzip))
	}
	if m.Small != nil {
		files = append(files, output.Bytes(Folder+m.smallName(), m.Small.Gzip))
	}
	bundled, err := m.bundleUnlessKept(theme)
	if err != nil {
		return nil, err
	}
	for _, file := range bundled {
		files = append(files, output.Bytes(file.Path, file.Content))
	}
	return files, nil
}

// bundledFile is one that esbuild wrote.
type bundledFile struct {
	Path    string
	Content []byte
}

func (m Modules) bundle(theme fs.FS) (files []bundledFile, err error) {
	var problems problem.List
	for _, bundle := range bundlesOf(theme) {
		result := api.Build(bundle.options(theme, m))
		problems = append(problems, report(theme, result)...)
		for _, file := range result.OutputFiles {
			files = append(files, bundledFile{Path: publishedPath(file.Path), Content: file.Contents})
		}
	}
	if len(problems) > 0 {
		return nil, &Error{Problems: problems}
	}
	return files, nil
}

func (b bundle) options(theme fs.FS, modules Modules) api.BuildOptions {
	whole := cmp.Or(modules.Whole, &module.Module{})
	options := api.BuildOptions{
		EntryPointsAdvanced: b.entries,
		AbsWorkingDir:       nowhere,
		Outdir:              nowhere,
		ChunkNames:          Folder + "[name]-[hash]",
		Bundle:              true,
		Format:              b.format,
		Splitting:           b.format == api.FormatESModule,
		MinifyWhitespace:    true,
		MinifyIdentifiers:   true,
		MinifySyntax:        true,
		Charset:             api.CharsetUTF8,
		Engines:             oldestBrowsers,
		Define: map[string]string{
			"MODULE_NAME":        strconv.Quote(whole.Name),
			"SMALL_MODULE_NAME":  strconv.Quote(modules.smallName()),
			"SMALL_MODULE_TOOLS": strconv.Quote(strings.Join(modules.Rollers, " ")),
			"EXTRA_STYLES":       strconv.Quote(strings.Join(styles.Extras(theme), " ")),
		},
		// A browser would skip what it cannot read, and the author would never learn why.
		LogOverride: map[string]api.LogLevel{"css-syntax-error": api.LogLevelError},
		Plugins:     []api.Plugin{themePlugin(theme, whole.Runtime)},
	}
	defineLanguage(options.Define, language.Of(theme))
	return options
}

func static(theme fs.FS) (files []output.File, err error) {
	err = fs.WalkDir(theme, "static", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(entry.Name(), ".") {
			return err
		}
		files = append(files, output.File{Path: Folder + strings.TrimPrefix(name, "static/"), Render: func(out *bytes.Buffer) error {
			content, err := fs.ReadFile(theme, name)
			out.Write(content)
			return err
		}})
		return nil
	})
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return files, err
}
