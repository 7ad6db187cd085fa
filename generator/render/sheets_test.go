package render_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"strings"
	"testing"

	"loremaster/generator/render"
	"loremaster/generator/site"
	"loremaster/internal/booktest"
)

type ownEntry struct {
	Key, HTML string
	Whole     bool
}

// ownEntries returns all that a reader's own sheet can hold, by key.
func ownEntries(t *testing.T, model *site.Site) map[string]ownEntry {
	t.Helper()
	theme, err := render.ParseTheme(model.Theme)
	if err != nil {
		t.Fatal(err)
	}
	all := map[string]ownEntry{}
	for _, file := range render.New(model, theme).Parcels() {
		if !strings.HasPrefix(file.Path, render.ParcelFolder+"sheet-") {
			continue
		}
		var out bytes.Buffer
		var parcel map[string]ownEntry
		if err := file.Render(&out); err != nil {
			t.Fatal(err)
		}
		if err := json.Unmarshal(out.Bytes(), &parcel); err != nil {
			t.Fatal(err)
		}
		maps.Copy(all, parcel)
	}
	return all
}

func TestEveryBundledRecordAndChapterCanGoOnMySheet(t *testing.T) {
	model := booktest.Site(t)
	entries := ownEntries(t, model)
	for _, record := range model.Records {
		entry := entries[record.ID]
		if !strings.Contains(entry.HTML, "sheet-credits") || entry.Whole != (record.Kind() == "formation") {
			t.Errorf("%s goes on a sheet as %+v", record.ID, entry)
		}
	}
	for _, page := range model.Pages {
		if page.Text != nil && page != model.Home && entries[page.Address].HTML == "" {
			t.Errorf("/%s cannot go on a sheet", page.Address)
		}
	}
}

func TestMySheetHasHouseRulingsHouseVersionsAndCredit(t *testing.T) {
	entries := ownEntries(t, booktest.Own(t, map[string]string{
		"site.toml":             booktest.Extend,
		"content/Night, Fog.md": "# Night\n\n## Flares {.cite}\n\nThey burn.\n\n![[overrun]]\n",
		"data/a.toml": `
rule = [{ id = "our-banking", name = "Our banking", replaces = "banking", text = "Bank twice." }]
ruling = [{ id = "q", name = "At night?", about = ["overrun", "flares", "wolf-theta-2nd"], status = "house", text = "Never." }]
kind = [{ id = "monster", name = "Monster", fields = [{ key = "hp", name = "HP", type = "number" }] }]
monster = [{ id = "toad", name = "Toad", hp = 44 }]`,
	}))
	chapter := ""
	for key := range entries {
		if strings.HasPrefix(key, "night") {
			chapter = key
		}
	}
	if strings.ContainsAny(chapter, ", NF") || strings.Count(entries[chapter].HTML, "Never.") != 2 {
		t.Errorf("the chapter has the key %q, and prints as %s", chapter, entries[chapter].HTML)
	}
	for _, c := range []struct{ key, want string }{
		{key: "overrun", want: "Never."},
		{key: "overrun", want: "Field Manual: Crusader Clans"},
		{key: "overrun", want: "partly our reading"},
		{key: "wolf-theta", want: "Never."},
		{key: "wolf-theta-2nd", want: "Beneath notice"},
		{key: "banking", want: "Bank twice."},
		{key: "toad", want: "44"},
	} {
		if !strings.Contains(entries[c.key].HTML, c.want) {
			t.Errorf("%s lacks %q:\n%s", c.key, c.want, entries[c.key].HTML)
		}
	}
	if got := entries["our-banking"].Key; got != "banking" {
		t.Errorf("a house version is known as %q, and its original as banking", got)
	}
}

func TestAGalaxysSheetMarksOurReadingAndFillsItsSide(t *testing.T) {
	model := booktest.Site(t)
	showsInOrder(t, model, "sheets/horses-epsilon/", "Defensive ground", "partly our reading", "even if both hold",
		"means that the source is unclear", "Field Manual: Crusader Clans")
	showsInOrder(t, model, "sheets/hellion-beta/", "Pack attack", "Range modifiers", "Attacker modifiers", "Hit location")
}

func TestAFullSheetLeavesOutItsFill(t *testing.T) {
	model := booktest.Own(t, map[string]string{"data/a.toml": `
sheet = [{ id = "bands", name = "Bands", each = ["Band"], fill = ["cover"] }]
rule = [{ id = "cover", name = "Cover", text = "Duck." }]
formation = [
  { id = "few", name = "Few", level = "Band" },
  { id = "many", name = "Many", level = "Band", text = "` + strings.Repeat("They march. ", 700) + `" },
]`})
	if few, many := mainOf(t, model, "sheets/few/"), mainOf(t, model, "sheets/many/"); !strings.Contains(few, "Duck.") ||
		strings.Contains(many, "Duck.") || !strings.Contains(many, " crowded") {
		t.Errorf("the sheets are\n%s\nand\n%.300s", few, many)
	}
}
