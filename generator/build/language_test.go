package build_test

import (
	"html"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	// plainPhrase finds the English of each phrase that has three words or more, and no value.
	plainPhrase = regexp.MustCompile(`(?m)^"([^"{ ]+ [^"{ ]+ [^"{]+)" = `)
	siteTitle   = regexp.MustCompile(`(?m)^title = `)
)

// gooseRaidIn returns the pages of the sample game in a language, and the text of its own files.
func gooseRaidIn(t *testing.T, code string) (site map[string][]byte, own string) {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../docs/examples/goose-raid")); err != nil {
		t.Fatal(err)
	}
	settings := siteTitle.ReplaceAllString(textAt(t, dir, "site.toml"), "language = \""+code+"\"\ntitle = ")
	if err := os.WriteFile(filepath.Join(dir, "site.toml"), []byte(settings), 0o600); err != nil {
		t.Fatal(err)
	}
	site, err := rendered(dir)
	if err != nil {
		t.Fatal(err)
	}
	return site, textAt(t, dir, "data/samples.toml") + textAt(t, dir, "content/sample-page.md")
}

func textAt(t *testing.T, dir, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestAGermanSiteHasNoEnglishOfOurs(t *testing.T) {
	site, own := gooseRaidIn(t, "de")
	phrases := plainPhrase.FindAllStringSubmatch(textAt(t, "../../themes/default/languages", "en.toml"), -1)
	if len(phrases) < 100 {
		t.Fatalf("found only %d phrases to look for", len(phrases))
	}
	for path, content := range site {
		if !strings.HasSuffix(path, ".html") {
			continue
		}
		page := html.UnescapeString(string(content))
		for _, phrase := range phrases {
			if strings.Contains(page, phrase[1]) && !strings.Contains(own, phrase[1]) {
				t.Errorf("%s says %q", path, phrase[1])
			}
		}
	}
	for path, want := range map[string]string{"sample-page/": "33,3\u00a0%", "r/goose-moods/": "-2 bis -1", "tools/": "Werkzeuge"} {
		if !strings.Contains(string(site[path+"index.html"]), want) {
			t.Errorf("%s lacks %q", path, want)
		}
	}
}
