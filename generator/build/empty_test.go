package build_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"loremaster/generator/build"
	"loremaster/generator/output"
	"loremaster/generator/starter"
	"loremaster/internal/booktest"
)

var gameWords = regexp.MustCompile(`(?i)battletech|\bmechs?\b|mechwarrior|megamek|\bclans?\b|galax|touman|zellbrigen|` +
	`c-bill|inner.sphere|crusade|warhammer|gunnery|elemental\b`)

// unpacked returns a file as a browser reads it.
func unpacked(t *testing.T, file output.File) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := file.Render(&out); err != nil {
		t.Fatal(err)
	}
	if !strings.HasSuffix(file.Path, ".gz") {
		return out.Bytes()
	}
	reader, err := gzip.NewReader(&out)
	if err != nil {
		t.Fatal(err)
	}
	content, err := io.ReadAll(reader)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func checkNoGameWords(t *testing.T, dir string) {
	t.Helper()
	built, problems := build.New(dir, "https://example.org/").Load()
	if problems.Failed() {
		t.Fatal(problems)
	}
	if !booktest.Thorough() {
		built = built.WithoutModule()
	}
	files, err := built.Files()
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		content := unpacked(t, file)
		if at := gameWords.FindIndex(content); at != nil && filepath.Ext(file.Path) != ".png" {
			t.Errorf("%s has a game's word: %q", file.Path, content[max(at[0]-30, 0):min(at[1]+30, len(content))])
		}
	}
}

func TestAnEmptySiteHasNoGamesWord(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "site")
	if _, _, err := starter.Init(dir, starter.Choices{Title: "Rules", Empty: true}); err != nil {
		t.Fatal(err)
	}
	checkNoGameWords(t, dir)
}

func TestAnotherGameHasItsOwnEquipmentFormationsAndToolNames(t *testing.T) {
	dir := booktest.Write(t, map[string]string{"data/own.toml": `
equipment = [
  { id = "bow", name = "Bow", type = "weapon", damage = 2, short = 3, medium = 6, long = 9, cost = 20 },
  { id = "sling", name = "Sling", type = "weapon", stats = [{ name = "Stun", value = "1D4", rolls = true }] },
]
formation = [{ id = "north", name = "Army of the North" }, { id = "north-1st", name = "1st Foot", parent = "north" }]
calculator = [
  { id = "attack", name = "Attack", subject = "attack", base = 7 },
  { id = "initiative", name = "Initiative", subject = "initiative", base = 0 },
]`})
	checkNoGameWords(t, dir)

	built, _ := build.New(dir, "").Load()
	file, err := built.File("r/bow/index.html")
	if err != nil {
		t.Fatal(err)
	}
	page := string(unpacked(t, file))
	if !strings.Contains(page, "<dt>Cost</dt><dd>20</dd>") || strings.Contains(page, "Heat") {
		t.Errorf("the bow should have a cost and no heat:\n%s", page)
	}
}
