package language

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"loremaster/rules/book"
	"loremaster/rules/names"
	"loremaster/rules/tool"
)

const repository = "../../.."

// group is the phrases under one heading of a language file.
type group struct {
	heading string
	phrases []string
}

// composed lists the phrases that no call spells out, since they are made from a key or a constant.
func composed() []string {
	phrases := []string{
		"Page", "Book", "Tool", "Sheet", "Data", "History", "Ability", "Weapon",
		"recovered", "inferred", "missing", "house rule",
		"added", "changed", "renamed", "retired",
		"choice", "set", "number", "text", "formation", "formations", "yes", "no",
		"rule", "table", "generator",
	}
	for _, description := range book.CoreKinds {
		phrases = append(phrases, names.Label(string(description.Kind)))
	}
	for _, standing := range []string{"official", "editorial", "house", "withdrawn", "superseded"} {
		phrases = append(phrases, standing, standing+" ruling")
	}
	return phrases
}

// phrasesInSource finds every phrase of the engine. Each is listed once, in the first group that says it.
func phrasesInSource(t *testing.T) []group {
	t.Helper()
	groups := []group{
		{heading: "Kinds, marks and statuses", phrases: composed()},
		{heading: "Pages", phrases: phrasesUnder(t, "themes/default/templates", "themes/default/styles", "generator")},
		{heading: "Scripts: search, saves, sheets and offline", phrases: phrasesUnder(t, "themes/default/scripts")},
		{heading: "Tools", phrases: append(phrasesUnder(t, "rules", "cmd/widget"), tool.LocalWarning)},
	}
	listed := map[string]bool{"": true}
	for i := range groups {
		groups[i].phrases = slices.DeleteFunc(groups[i].phrases, func(phrase string) bool {
			repeated := listed[phrase]
			listed[phrase] = true
			return repeated
		})
		slices.SortFunc(groups[i].phrases, func(a, b string) int {
			return cmp.Or(strings.Compare(strings.ToLower(a), strings.ToLower(b)), strings.Compare(a, b))
		})
	}
	return groups
}

var inTemplates = regexp.MustCompile(`([{(]-? ?say\s+)("(?:[^"\\\n]|\\.)*")`)

func phrasesUnder(t *testing.T, folders ...string) (phrases []string) {
	t.Helper()
	patterns := map[string]*regexp.Regexp{".html": inTemplates, ".css": InStyles, ".ts": InScripts}
	files := os.DirFS(repository)
	visit := func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(name, "_test.go") || strings.Contains(name, "/testdata/") {
			return err
		}
		text, err := fs.ReadFile(files, name)
		if path.Ext(name) == ".go" {
			phrases = append(phrases, phrasesInGo(t, name, text)...)
		}
		if pattern := patterns[path.Ext(name)]; pattern != nil {
			for _, match := range pattern.FindAllSubmatch(text, -1) {
				phrases = append(phrases, unquote(t, string(match[2])))
			}
		}
		return err
	}
	for _, folder := range folders {
		if err := fs.WalkDir(files, folder, visit); err != nil {
			t.Fatal(err)
		}
	}
	return phrases
}

func phrasesInGo(t *testing.T, name string, text []byte) (phrases []string) {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		call, isCall := node.(*ast.CallExpr)
		if !isCall || len(call.Args) == 0 || !takesPhrase(call.Fun) {
			continue
		}
		if literal, ok := call.Args[0].(*ast.BasicLit); ok {
			phrases = append(phrases, unquote(t, literal.Value))
		}
	}
	return phrases
}

func takesPhrase(function ast.Expr) bool {
	selector, ok := function.(*ast.SelectorExpr)
	if !ok {
		return false
	}
	if owner, ok := selector.X.(*ast.Ident); ok && owner.Name == "words" {
		return slices.Contains([]string{"Phrase", "Later", "Error"}, selector.Sel.Name)
	}
	return slices.Contains([]string{"Say", "SayParts", "Tell"}, selector.Sel.Name)
}

func unquote(t *testing.T, literal string) string {
	t.Helper()
	phrase, err := strconv.Unquote(literal)
	if err != nil {
		t.Fatalf("%s: %v", literal, err)
	}
	return phrase
}
