// Package build runs the generator's stages in order, and lists the files of the built site.
package build

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"runtime"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"loremaster/generator/assets"
	"loremaster/generator/games"
	"loremaster/generator/load"
	"loremaster/generator/offline"
	"loremaster/generator/output"
	"loremaster/generator/problem"
	"loremaster/generator/render"
	"loremaster/generator/site"
)

// Builder builds one site, again and again, doing over only what an edit changed.
type Builder struct {
	// Stage, if set, is called as each stage starts, and its result as it ends.
	Stage func(name string) (done func())
	// Watch, if set, is given the folders that were read. It returns true to have them read again.
	Watch func(folders []string) (again bool)
	// Warn, if set, is told of what is amiss that lies in none of the site's files.
	Warn func(message string)

	loader   *load.Loader
	resolver site.Resolver
	lock     *problem.Source // set by UseLock
	theme    *theme
}

// theme is what is made from the theme's files, kept until one of them changes.
type theme struct {
	files     fs.FS
	sources   map[string]*problem.Source
	templates *render.Theme
	assets    func() ([]output.File, error)
}

// From returns a builder for the site that a loader reads. baseURL, if set, takes the place of the site's own.
func From(loader *load.Loader, baseURL string) *Builder {
	return &Builder{loader: loader, resolver: site.Resolver{BaseURL: baseURL}}
}

// ServeAt gives the address to use if the site has no base_url.
func (b *Builder) ServeAt(address string) { b.resolver.ServedAt = address }

func (b *Builder) stage(name string) (done func()) {
	if b.Stage == nil {
		return func() {}
	}
	return b.Stage(name)
}

// Resolve reads the site and resolves it, which is all that a tool needs.
func (b *Builder) Resolve() (*site.Site, problem.List) {
	_, model, problems := b.resolve()
	return model, problems
}

func (b *Builder) resolve() (*load.Files, *site.Site, problem.List) {
	done := b.stage("load")
	files, problems := b.loader.Load()
	for b.Watch != nil && b.Watch(b.loader.Folders()) {
		files, problems = b.loader.Load()
	}
	done()
	defer b.stage("resolve")()
	model, more := b.resolver.Resolve(b.withLock(files))
	return files, model, append(problems, more...)
}

// Load reads and resolves the site. The Build is nil if any problem is an error.
func (b *Builder) Load() (*Build, problem.List) {
	files, model, problems := b.resolve()
	if b.theme == nil || b.theme.files != files.Theme {
		templates, err := render.ParseTheme(files.Theme)
		if err != nil {
			return nil, append(problems, explain(err, files.ThemeSources)...)
		}
		b.theme = &theme{
			files:     files.Theme,
			sources:   files.ThemeSources,
			templates: templates,
			assets:    lazyAssets(files.Theme, files.Games, b.Warn),
		}
	}
	if problems.Failed() {
		return nil, problems
	}
	built := &Build{Site: model, Renderer: render.New(model, b.theme.templates), theme: b.theme}
	built.parts, built.all = built.listParts(), sync.OnceValues(built.listAll)
	return built, problems
}

// lazyAssets holds neither the builder nor its files, whose Markdown can then be let go.
func lazyAssets(theme fs.FS, used games.Set, warn func(string)) func() ([]output.File, error) {
	return sync.OnceValues(func() ([]output.File, error) { return themeAssets(theme, used, warn) })
}

func themeAssets(theme fs.FS, used games.Set, warn func(string)) ([]output.File, error) {
	var modules assets.Modules
	for _, roller := range games.Rollers.Kits.BuiltIn() {
		modules.Rollers = append(modules.Rollers, roller.Name)
	}
	var compiling errgroup.Group
	compiling.Go(func() (err error) {
		modules.Small, err = games.Rollers.Module()
		return err
	})
	compiling.Go(func() (err error) {
		modules.Whole, err = used.Recipe().Module()
		return err
	})
	if err := compiling.Wait(); err != nil {
		return nil, err
	}
	if warning := cmp.Or(modules.Whole.Warning, modules.Small.Warning); warning != "" && warn != nil {
		warn(warning)
	}
	return modules.Bundle(theme)
}

// Build is a resolved site, ready to render.
type Build struct {
	Site     *site.Site
	Renderer *render.Renderer

	theme *theme
	parts []part
	all   func() ([]output.File, error)
}

// WithoutModule returns the same site with no WebAssembly module, which paper
// does not need and which takes a while to compile.
func (b *Build) WithoutModule() *Build {
	plain, theme := *b, *b.theme
	theme.assets = sync.OnceValues(func() ([]output.File, error) { return assets.Build(theme.files, nil) })
	plain.theme = &theme
	plain.parts = plain.listParts()
	plain.all = sync.OnceValues(plain.listAll)
	return &plain
}

// part is a group of files whose paths share a prefix. Listing them may be
// work, which serve does only when one of them is asked for.
type part struct {
	prefix string
	list   func() ([]output.File, error)
	// heavy is set on a part that check leaves out, since no author's mistake can show in it.
	heavy bool
}

// Files lists every file of the site.
func (b *Build) Files() ([]output.File, error) { return b.all() }

func (b *Build) listAll() ([]output.File, error) {
	files, err := b.list(func(part) bool { return true })
	return offline.Listed(files), err
}

func (b *Build) list(keep func(part) bool) (files []output.File, err error) {
	lists := make([][]output.File, len(b.parts))
	var group errgroup.Group
	for i, part := range b.parts {
		if keep(part) {
			group.Go(func() (err error) {
				lists[i], err = part.list()
				return err
			})
		}
	}
	err = group.Wait()
	for _, list := range lists {
		files = append(files, list...)
	}
	return files, err
}

// File finds one file by its path. It returns fs.ErrNotExist if the site has no such file.
func (b *Build) File(path string) (output.File, error) {
	parts := b.parts
	if offline.Lists(path) {
		parts = []part{{list: b.all}}
	}
	for _, part := range parts {
		if !strings.HasPrefix(path, part.prefix) {
			continue
		}
		files, err := part.list()
		if err != nil {
			return output.File{}, err
		}
		for _, file := range files {
			if file.Path == path {
				return file, nil
			}
		}
	}
	return output.File{}, fs.ErrNotExist
}

// Check renders the site and writes nothing, to find the mistakes in its theme.
func (b *Build) Check() error {
	files, err := b.list(func(part part) bool { return !part.heavy })
	if err != nil {
		return err
	}
	var group errgroup.Group
	workers := runtime.GOMAXPROCS(0)
	for worker := range workers {
		group.Go(func() error {
			var out bytes.Buffer
			for i := worker; i < len(files); i += workers {
				out.Reset()
				if err := files[i].Render(&out); err != nil {
					return err
				}
			}
			return nil
		})
	}
	_, err = assets.Build(b.theme.files, nil)
	return errors.Join(group.Wait(), err)
}
