package site_test

import (
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"loremaster/internal/booktest"
)

// FuzzGuest checks that a folder without a site.toml always resolves, to files that can all be written side by side.
func FuzzGuest(f *testing.F) {
	f.Add("permalink: /a.html/b\ntags: [x/y, ..]\nredirect_from: [/b, /b/c.html, /map.png/x]",
		"![[b#^x]]\n\n![[#H]]\n# H\n![](no)", "")
	f.Add("url: /tools/\naliases: [/r/, b]\nredirect_to: b", "[x](#/b?id=h) ![[a]] {{page.url}} ^x", "_config.yml")
	f.Add("slug: ../..\nparent: B\nlicense: '![[a]]'", "# B {#b .cite}\n![[b#B]]\n[x](//)", "hugo.toml")
	f.Add("permalink: /sitemap.xml\ntags: [map.png]\ncategories: r", "[x](../b/c.md#top)", "mkdocs.yml")
	f.Fuzz(func(t *testing.T, front, body, settings string) {
		page := "---\n" + front + "\n---\n" + body
		files := map[string]string{"a.md": page, "b.md": body, "b/c.md": page, "map.png": ""}
		if settings == "_config.yml" || settings == "hugo.toml" || settings == "mkdocs.yml" {
			files[settings] = ""
		}
		dir := booktest.Write(t, files)
		if err := os.Remove(filepath.Join(dir, "site.toml")); err != nil {
			t.Fatal(err)
		}
		model, problems := booktest.Resolve(dir)
		if problems.Failed() {
			t.Fatal(problems)
		}
		var written []string
		for _, entry := range append(model.Entries, model.Redirects...) {
			written = append(written, entry.File())
		}
		for _, asset := range model.Assets {
			written = append(written, asset.Path)
		}
		checkSideBySide(t, written)
	})
}

func checkSideBySide(t *testing.T, written []string) {
	files := map[string]bool{}
	for _, file := range written {
		if files[strings.ToLower(file)] || !filepath.IsLocal(file) || strings.Contains("/"+file, "/.") {
			t.Fatalf("%q cannot be written", file)
		}
		files[strings.ToLower(file)] = true
	}
	for file := range files {
		for folder := path.Dir(file); folder != "."; folder = path.Dir(folder) {
			if files[folder] {
				t.Fatalf("%q is both a file and a folder", folder)
			}
		}
	}
}
