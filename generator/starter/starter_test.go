package starter

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"loremaster/generator/build"
	"loremaster/generator/load"
	"loremaster/generator/site"
	"loremaster/internal/booktest"
	"loremaster/internal/samples"
)

func start(t *testing.T, choices Choices) string {
	t.Helper()
	dir := t.TempDir()
	choices.Title = `The "Club"`
	if _, _, err := Init(dir, choices); err != nil {
		t.Fatal(err)
	}
	return dir
}

func resolveClean(t *testing.T, dir string) *site.Site {
	t.Helper()
	model, problems := build.New(dir, "").Resolve()
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return model
}

func TestAnEmptySiteChecksCleanAndItsSamplesNameNoGame(t *testing.T) {
	dir := start(t, Choices{Empty: true})
	for _, record := range resolveClean(t, dir).Records {
		if !samples.Is(record.ID, record.Title) {
			t.Errorf("package samples does not list %s, %q", record.ID, record.Title)
		}
	}
	gameWord := regexp.MustCompile(`(?i)\b(mech|megamek|battletech|clan|galaxy|cluster|heat|initiative|crusade)`)
	for _, name := range []string{configFile, samples.RecordsFile, samples.PageFile, samples.HomeFile} {
		text, err := os.ReadFile(filepath.Join(dir, name))
		if word := gameWord.Find(text); err != nil || word != nil {
			t.Errorf("%s says %q (%v)", name, word, err)
		}
	}
}

func TestInitOverwritesNothing(t *testing.T) {
	dir := t.TempDir()
	if err := Create(dir, "content/_index.md", []byte("Mine")); err != nil {
		t.Fatal(err)
	}
	_, kept, err := Init(dir, Choices{Title: "Club", Empty: true})
	if text, _ := os.ReadFile(filepath.Join(dir, "content/_index.md")); err != nil || string(text) != "Mine" || len(kept) != 1 {
		t.Errorf("kept %q, with the text %q: %v", kept, text, err)
	}
	if wrote, _, err := Init(dir, Choices{}); err == nil || wrote != nil {
		t.Errorf("a second init wrote %q", wrote)
	}
	if wrote, _, err := Init(dir, Choices{GitHub: true}); err != nil || !slices.Equal(wrote, []string{workflowFile}) {
		t.Errorf("adding the workflow wrote %q: %v", wrote, err)
	}
}

func TestWorkflowPassesActionlint(t *testing.T) {
	if _, err := exec.LookPath("actionlint"); err != nil {
		booktest.Lacking(t, "actionlint is not installed")
	}
	workflow := filepath.Join(start(t, Choices{GitHub: true}), workflowFile)
	if report, err := exec.Command("actionlint", workflow).CombinedOutput(); err != nil {
		t.Errorf("%s%v", report, err)
	}
}

// Were a copy to lose or bend a value, its Rev or a worked example would show it.
func TestACopyOfEveryBundledRecordChangesNothing(t *testing.T) {
	dir := t.TempDir()
	files, _ := load.Open("").Load()
	var copies strings.Builder
	for _, record := range files.Records {
		text, _, err := replacement([]*load.Record{record}, record.Head().ID)
		if err != nil {
			t.Fatal(err)
		}
		copies.WriteString(text)
	}
	for name, text := range map[string]string{"site.toml": `extends = "bundled"`, "data/copies.toml": copies.String()} {
		if err := Create(dir, name, []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	model := resolveClean(t, dir)
	for _, record := range resolveClean(t, "").Records {
		if record.Source == nil || !strings.HasPrefix(record.Source.Path, "data/") || record.Kind() == "ruling" {
			continue // a ruling's copy has the status house
		}
		want, got := record.Record.Head(), model.Record(record.ID).Record.Head()
		if got.House != "house-"+want.ID || got.Rev != want.Rev || got.Text != want.Text {
			t.Errorf("the copy of %s differs: %+v", want.ID, got)
		}
	}
}

func TestQuoteSurvivesTheLoader(t *testing.T) {
	for _, text := range []string{"a \"b\" \\ c", "\none\n\"\"\"two\"\"\"\n\ttab\x01\"", "ends\nwith \\"} {
		dir := start(t, Choices{Empty: true})
		if err := Create(dir, "data/a.toml", []byte("[[rule]]\nid = 'a'\nname = 'A'\ntext = "+quote(text))); err != nil {
			t.Fatal(err)
		}
		if files, problems := load.Open(dir).Load(); problems != nil || files.Records[0].Head().Text != text {
			t.Errorf("%q was written as %s\n%s", text, quote(text), problems)
		}
	}
}
