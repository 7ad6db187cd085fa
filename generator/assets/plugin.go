package assets

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"loremaster/generator/internal/language"
	"loremaster/generator/problem"
)

const (
	namespace = "theme"
	// goRuntime is what a script imports to get wasm_exec.js.
	goRuntime = "go:runtime"
)

// nowhere is esbuild's working and output folder. It reads and writes nothing there.
var nowhere, _ = filepath.Abs(string(filepath.Separator))

func publishedPath(outputPath string) string {
	return filepath.ToSlash(strings.TrimPrefix(outputPath, nowhere))
}

var loaders = map[string]api.Loader{".ts": api.LoaderTS, ".js": api.LoaderJS, ".css": api.LoaderCSS, ".json": api.LoaderJSON}

// themePlugin has esbuild read from the theme in place of the disk.
func themePlugin(theme fs.FS, runtime []byte) api.Plugin {
	return api.Plugin{Name: namespace, Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: ".*"}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
			return resolve(theme, args)
		})
		build.OnLoad(api.OnLoadOptions{Filter: ".*", Namespace: namespace}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
			if args.Path == goRuntime {
				return api.OnLoadResult{Contents: new(string(runtime)), Loader: api.LoaderJS}, nil
			}
			text, err := read(theme, args.Path)
			text = translate(args.Path, text, language.Of(theme).Language)
			return api.OnLoadResult{Contents: &text, Loader: loaders[path.Ext(args.Path)]}, err
		})
	}}
}

func read(theme fs.FS, name string) (string, error) {
	content, err := fs.ReadFile(theme, name)
	if err != nil {
		return "", err
	}
	return strings.ReplaceAll(strings.TrimPrefix(string(content), "\ufeff"), "\r\n", "\n"), nil
}

func resolve(theme fs.FS, args api.OnResolveArgs) (api.OnResolveResult, error) {
	switch {
	case args.Path == goRuntime:
		return api.OnResolveResult{Path: goRuntime, Namespace: namespace}, nil
	case args.Kind == api.ResolveCSSURLToken:
		// The static files are published beside the style sheet.
		return api.OnResolveResult{Path: strings.TrimPrefix(args.Path, "../static/"), External: true}, nil
	}
	name := path.Join(path.Dir(args.Importer), args.Path)
	for _, candidate := range []string{name, name + ".ts"} {
		if info, err := fs.Stat(theme, candidate); err == nil && !info.IsDir() {
			return api.OnResolveResult{Path: candidate, Namespace: namespace}, nil
		}
	}
	return api.OnResolveResult{}, fmt.Errorf("the theme has no file %q", name)
}

// report turns esbuild's errors into problems at their place in the theme.
func report(theme fs.FS, result api.BuildResult) (problems problem.List) {
	for _, message := range result.Errors {
		problems.Add(place(theme, message.Location), "%s", message.Text)
	}
	return problems
}

func place(theme fs.FS, at *api.Location) problem.Place {
	if at == nil {
		return problem.Place{}
	}
	name := strings.TrimPrefix(at.File, namespace+":")
	text, _ := read(theme, name)
	offset := at.Column
	for i, line := range strings.SplitAfter(text, "\n") {
		if i+1 < at.Line {
			offset += len(line)
		}
	}
	source := &problem.Source{Path: "themes/default/" + name, Text: text}
	return problem.Place{Source: source, Offset: min(offset, len(text)), Length: at.Length}
}
