package assets_test

import (
	"bytes"
	"errors"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"loremaster"
	"loremaster/generator/assets"
	"loremaster/generator/module"
)

// themeWith is the default theme with some files replaced.
func themeWith(t testing.TB, files map[string]string) fs.FS {
	t.Helper()
	theme := fstest.MapFS{}
	err := fs.WalkDir(loremaster.Bundled, "themes/default", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			file := &fstest.MapFile{}
			file.Data, err = fs.ReadFile(loremaster.Bundled, name)
			theme[strings.TrimPrefix(name, "themes/default/")] = file
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range files {
		theme[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return theme
}

func build(t *testing.T, theme fs.FS) map[string]string {
	t.Helper()
	files, err := assets.Build(
		theme,
		&module.Module{Name: "rules-0.wasm.gz", Gzip: []byte("module"), Runtime: []byte("console.log('runtime')")},
	)
	if err != nil {
		t.Fatal(err)
	}
	built := map[string]string{}
	for _, file := range files {
		var out bytes.Buffer
		if err := file.Render(&out); err != nil {
			t.Fatal(err)
		}
		built[file.Path] = out.String()
	}
	return built
}

func TestPublishesTheTheme(t *testing.T) {
	built := build(t, themeWith(t, nil))
	for path, want := range map[string]string{
		"loremaster/main.css": "--paper", "loremaster/main.js": "import(", "loremaster/worker.js": `"runtime"`,
		"loremaster/icon.svg": "<svg", "loremaster/rules-0.wasm.gz": "module",
	} {
		if !strings.Contains(built[path], want) {
			t.Errorf("%s lacks %q", path, want)
		}
	}
}

func TestASitesStylesComeLast(t *testing.T) {
	css := build(t, themeWith(t, map[string]string{"styles/site.css": "\ufeff:root {\r\n" +
		" --brand: teal; background: url(../static/club.png) }"}))["loremaster/main.css"]
	if want := ":root{--brand: teal;background:url(club.png)}\n"; !strings.HasSuffix(css, want) {
		t.Errorf("the styles end in %q, want %q", css[len(css)-len(want):], want)
	}
}

func TestMistakesNameTheirLine(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"styles/site.css", "a { color: red }\n\nb { color red }", "themes/default/styles/site.css:3: "},
		{"styles/site.css", "\n@import \"gone.css\";", `themes/default/styles/site.css:2: the theme has no file "styles/gone.css"`},
		{"scripts/main.ts", "let a = 1;\nlet = ;", "themes/default/scripts/main.ts:2: "},
	} {
		_, err := assets.Build(themeWith(t, map[string]string{c.file: c.text}), nil)
		if _, ok := errors.AsType[*assets.Error](err); !ok || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%q gave %v, want %s", c.text, err, c.want)
		}
	}
}

func BenchmarkBuild(b *testing.B) {
	theme := themeWith(b, nil)
	for b.Loop() {
		if _, err := assets.Build(theme, nil); err != nil {
			b.Fatal(err)
		}
	}
}

func TestKeptBundlesAreThoseOfTheThemeAsItIsNow(t *testing.T) {
	for _, colour := range []string{"teal", "teal", "navy", "teal"} {
		built := build(t, themeWith(t, map[string]string{"styles/site.css": ":root{--brand:" + colour + "}"}))
		if want := ":root{--brand:" + colour + "}\n"; !strings.HasSuffix(built["loremaster/main.css"], want) {
			t.Errorf("the styles do not end in %q", want)
		}
	}
	for _, name := range []string{"rules-1.wasm.gz", "rules-2.wasm.gz"} {
		files, err := assets.Build(themeWith(t, nil), &module.Module{Name: name})
		if err != nil {
			t.Fatal(err)
		}
		var scripts bytes.Buffer
		for _, file := range files {
			if err := file.Render(&scripts); err != nil {
				t.Fatal(err)
			}
		}
		if !strings.Contains(scripts.String(), name) {
			t.Errorf("no script names the module %s", name)
		}
	}
}
