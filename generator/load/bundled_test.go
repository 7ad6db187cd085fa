package load

import (
	"io/fs"
	"slices"
	"testing"
)

func TestBundledBooksLoadClean(t *testing.T) {
	files, problems := Open("").Load()
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	if len(files.Records) == 0 || len(files.Pages) == 0 || files.Config.Title != "Loremaster" {
		t.Errorf("got %d records, %d pages and the title %q", len(files.Records), len(files.Pages), files.Config.Title)
	}
}

func TestASiteIsLaidOverTheChosenBooks(t *testing.T) {
	files := loadClean(t, site(t, tree{
		"site.toml":                    "extends = \"bundled\"\nbooks = [\"crusade\"]\nbase_url = \"https://example.org/my club\"\n",
		"content/index.MD":             "Ours",
		"data/house/a.toml":            ruleHead,
		"themes/templates/layout.html": "\ufeffOur layout",
	}))
	if got := files.Config.BaseURL; got != "https://example.org/my%20club/" {
		t.Errorf("base_url is %s", got)
	}
	got := paths(files)
	if !slices.Contains(got, "crusade/_index.md") || slices.Contains(got, "clans/_index.md") || slices.Contains(got, "_index.md") {
		t.Errorf("got the pages %q", got)
	}
	first, last := files.Records[0], files.Records[len(files.Records)-1]
	if !first.Source.Bundled || last.Head().Book != "house" {
		t.Errorf("the records run from %s to %s", first.Source.Path, last.Source.Path)
	}
	if layout, _ := fs.ReadFile(files.Theme, "templates/layout.html"); string(layout) != "Our layout" {
		t.Errorf("the layout is %q", layout)
	}
}
