package render_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"loremaster/generator/render"
	"loremaster/internal/booktest"
)

// pageAmong renders the middle page of a folder of so many, in a site with one other folder.
func pageAmong(t *testing.T, pages int) string {
	t.Helper()
	files := map[string]string{"content/arms/sword.md": "Sharp."}
	for i := range pages {
		files[fmt.Sprintf("content/spells/s%04d.md", i)] = "Magic."
	}
	model := booktest.Own(t, files)
	theme, err := render.ParseTheme(model.Theme)
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	if err := render.New(model, theme).Page(&out, model.At(fmt.Sprintf("spells/s%04d/", pages/2))); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTheContentsAreOpenAtTheReadersPlace(t *testing.T) {
	page := pageAmong(t, 1)
	for _, want := range []string{
		`<nav id="site-contents"`,
		`<a class="folder" href="../../arms/">Arms</a></li>`,
		`<ol><li><a aria-current="page" href="../../spells/s0000/">`,
		`<a rel="prev" href="../../spells/">`,
	} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %s:\n%s", want, page)
		}
	}
	if strings.Contains(page, "sword") || strings.Contains(page, `rel="next"`) {
		t.Error("the other folder should be closed, and the last page has no next")
	}
}

func TestAPageDoesNotGrowWithItsSite(t *testing.T) {
	small, large := pageAmong(t, 100), pageAmong(t, 400)
	if len(large) > len(small)+10 || !strings.Contains(large, `<a rel="next" href="../../spells/s0201/">`) {
		t.Errorf("the page grew from %d bytes to %d, or has no next:\n%s", len(small), len(large), large)
	}
}
