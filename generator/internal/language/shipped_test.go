package language

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"loremaster/generator/problem"
)

var update = flag.Bool("update", false, "rewrite the language files to list the phrases that the source has")

var shipped = []string{"en", "de", "fr", "es"}

func shippedPath(code string) string {
	return filepath.Join(repository, "themes/default", Folder, code+".toml")
}

func readShipped(t *testing.T, code string) *file {
	t.Helper()
	text, err := os.ReadFile(shippedPath(code))
	if err != nil {
		t.Fatal(err)
	}
	var problems problem.List
	f := readFile(&problem.Source{Path: code + ".toml", Text: string(text)}, &problems)
	if len(problems) > 0 {
		t.Fatalf("%s.toml: %s", code, problems[0].Message)
	}
	return f
}

var tomlEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

// wordingsIn reads a file line by line, so that a merge's markers and repeated lines do no harm.
func wordingsIn(text string) map[string]string {
	wordings := map[string]string{}
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, `"`) {
			maps.Copy(wordings, readFile(&problem.Source{Text: line}, new(problem.List)).phrases)
		}
	}
	return wordings
}

// rewrite keeps a file's opening and its wordings, and leaves a new phrase's wording empty.
func rewrite(t *testing.T, code string, groups []group) {
	t.Helper()
	text, err := os.ReadFile(shippedPath(code))
	if err != nil {
		t.Fatal(err)
	}
	wordings := wordingsIn(string(text))
	opening, _, _ := strings.Cut(string(text), "\n# "+groups[0].heading+"\n")
	var out strings.Builder
	out.WriteString(opening)
	for _, each := range groups {
		fmt.Fprintf(&out, "\n# %s\n", each.heading)
		for _, english := range each.phrases {
			said := wordings[english]
			if code == English {
				said, _, _ = strings.Cut(english, "{#")
			}
			fmt.Fprintf(&out, "\"%s\" = \"%s\"\n", tomlEscaper.Replace(english), tomlEscaper.Replace(said))
		}
	}
	if err := os.WriteFile(shippedPath(code), []byte(out.String()), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestShippedLanguagesHaveEveryPhrase(t *testing.T) {
	groups := phrasesInSource(t)
	var all []string
	for _, each := range groups {
		all = append(all, each.phrases...)
	}
	for _, code := range shipped {
		if *update {
			rewrite(t, code, groups)
		}
		checkShipped(t, readShipped(t, code), all)
	}
	if t.Failed() {
		t.Log("go test ./generator/internal/language -update lists the new phrases in each file, to be translated")
	}
}

func checkShipped(t *testing.T, f *file, all []string) {
	t.Helper()
	_, forms := pluralsOf(f.code)
	for _, english := range all {
		if f.phrases[english] == "" {
			t.Errorf("%s.toml lacks %q", f.code, english)
			continue
		}
		var problems problem.List
		f.checkSlots(english, forms, &problems)
		for _, mistake := range problems {
			t.Errorf("%s.toml, %q: %s", f.code, english, mistake.Message)
		}
	}
	for english := range f.phrases {
		if !slices.Contains(all, english) {
			t.Errorf("%s.toml has %q, which nothing says", f.code, english)
		}
	}
	if len(f.questionWords) == 0 {
		t.Errorf("%s.toml has no question words", f.code)
	}
	if f.code != English && !strings.Contains(f.document.Text(), "Model-translated") {
		t.Errorf("%s.toml does not say who translated it", f.code)
	}
}
