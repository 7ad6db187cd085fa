package module

import (
	"bytes"
	"fmt"
	"go/parser"
	"go/token"
	"path"
	"regexp"
	"strings"
)

const (
	mainFolder   = "cmd/widget"
	importPrefix = "loremaster/"
)

// holding returns the sources of a module that holds a recipe's kits and no others.
// It leaves out the packages that they do not import, so that a change to one is no reason to compile again.
func (s sources) holding(recipe Recipe) (sources, error) {
	packages, err := s.addKits(recipe)
	if err != nil {
		return nil, err
	}
	s[mainFolder+"/kits.go"] = kitsFile(packages)
	byFolder := map[string][]string{}
	for name := range s {
		byFolder[path.Dir(name)] = append(byFolder[path.Dir(name)], name)
	}
	kept := sources{"go.mod": s["go.mod"], "go.sum": s["go.sum"]}
	for pending := []string{mainFolder}; len(pending) > 0; pending = pending[1:] {
		names := byFolder[pending[0]]
		delete(byFolder, pending[0])
		for _, name := range names {
			// What is kept only for other programs would bring in what it refers to, games included.
			if path.Base(name) == "deprecated.go" {
				continue
			}
			imported, err := importedFolders(name, s[name])
			if err != nil {
				return nil, err
			}
			pending = append(pending, imported...)
			kept[name] = withoutGeneratorsTags(s[name])
		}
	}
	return kept, nil
}

// addKits adds the files of the kits that bring their own, and returns the import path of every kit.
func (s sources) addKits(recipe Recipe) (packages []string, err error) {
	for i, kit := range recipe.Kits {
		own := recipe.Sources[kit]
		if own == nil {
			packages = append(packages, kit.Package)
			continue
		}
		folder := fmt.Sprint("kits/kit", i)
		if err := s.add(own, folder); err != nil {
			return nil, err
		}
		packages = append(packages, importPrefix+folder)
	}
	return packages, nil
}

// kitsFile is cmd/widget/kits.go for the kits of these packages.
func kitsFile(packages []string) []byte {
	var imports, values strings.Builder
	for i, importPath := range packages {
		fmt.Fprintf(&imports, "import kit%d %q\n", i, importPath)
		fmt.Fprintf(&values, "kit%d.Kit, ", i)
	}
	return fmt.Appendf(nil, "package main\nimport %q\n%svar kits = tool.Kits{%s}\n", importPrefix+"rules/tool", &imports, &values)
}

// importedFolders lists the folders of the project's own packages that a file imports.
func importedFolders(name string, source []byte) (folders []string, err error) {
	file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
	if err != nil {
		return nil, err
	}
	for _, spec := range file.Imports {
		if folder, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), importPrefix); ours {
			folders = append(folders, folder)
		}
	}
	return folders, nil
}

var (
	docTag  = regexp.MustCompile(` doc:"[^\n]*"` + "`")
	enumTag = regexp.MustCompile(`( is:"[^"\n]*)enum=[^,"]*`)
)

// withoutGeneratorsTags drops the help and the lists of allowed values from struct tags.
// Only the generator reads those, but Go would carry them into the module.
func withoutGeneratorsTags(source []byte) []byte {
	if !bytes.Contains(source, []byte(` doc:"`)) {
		return source
	}
	return enumTag.ReplaceAll(docTag.ReplaceAll(source, []byte("`")), []byte("$1"))
}
