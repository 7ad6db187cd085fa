package language

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"loremaster/generator/problem"
)

// chooseWith lays one file of a site's own over the shipped ones.
func chooseWith(t *testing.T, code, name, text string) *Wording {
	t.Helper()
	var sources []*problem.Source
	for _, each := range shipped {
		bundled, err := os.ReadFile(shippedPath(each))
		if err != nil {
			t.Fatal(err)
		}
		path := "themes/default/languages/" + each + ".toml"
		sources = append(sources, &problem.Source{Path: path, Text: string(bundled), Bundled: true})
	}
	return Choose(code, append(sources, &problem.Source{Path: "themes/languages/" + name, Text: text}))
}

func TestPhrasesFallBackToTheWiderLanguage(t *testing.T) {
	cases := []struct{ code, file, text, tools, index string }{
		{code: "de", file: "de.toml", text: `"Tools" = "Helfer"`, tools: "Helfer", index: "Register"},
		{code: "de", file: "de.toml", text: `"Tools" = ""`, tools: "Werkzeuge", index: "Register"},
		{code: "de_AT", file: "de-at.toml", text: `"Tools" = "Helferlein"`, tools: "Helferlein", index: "Register"},
		{code: "de", file: "fr.toml", text: `"Tools" = "Aides"`, tools: "Werkzeuge", index: "Register"},
		{code: "it", file: "it.toml", text: `"Tools" = "Strumenti"`, tools: "Strumenti", index: "Index"},
		{code: "", file: "en.toml", text: `"Tools" = "Helpers"`, tools: "Helpers", index: "Index"},
	}
	for _, c := range cases {
		wording := chooseWith(t, c.code, c.file, c.text)
		tools, index := wording.Language.Say("Tools"), wording.Language.Say("Index")
		if tools != c.tools || index != c.index || len(wording.Problems) > 0 {
			t.Errorf("%+v: said %q and %q, with %d problems", c, tools, index, len(wording.Problems))
		}
	}
}

func TestCountedWordsFollowTheLanguage(t *testing.T) {
	const english = "{count} {count:ruling|rulings}"
	polish := chooseWith(t, "pl", "pl.toml", `"`+english+`" = "{count} {count:decyzja|decyzje|decyzji}"`).Language
	for count, want := range map[int]string{1: "1 decyzja", 3: "3 decyzje", 12: "12 decyzji", 1022: "1022 decyzje"} {
		if got := polish.Say(english, count); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := chooseWith(t, "fr", "fr.toml", "").Language.Say(english, 0); got != "0 décision" {
		t.Errorf("French counts none as %q", got)
	}
}

func TestMistakesInASitesFileAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		`"Roll {dice}" = "Würfle {würfel}"`:                    "leaves out {dice}",
		`"Roll {dice}" = "Würfle {dize}"`:                      "has no {dize}",
		`"{count} in the list" = "{count} {count:Ding|a|b|c}"`: "has 4 forms here, but de takes 2",
		`"Toolz" = "Helfer"`:                                   `never says "Toolz"`,
		"[menu]\nTools = \"Helfer\"":                           "under no [heading]",
	} {
		problems := chooseWith(t, "de", "de.toml", text).Problems
		if len(problems) != 1 || !strings.Contains(problems[0].Message, want) {
			t.Errorf("%s: got %v, want %q", text, problems, want)
		}
	}
}

// FuzzFile reads any language file. Whatever it words without an error still shows its number.
func FuzzFile(f *testing.F) {
	const english = "{count} {count:ruling|rulings}"
	const line = `"` + english + `" = "` + english + `"`
	bundled := &problem.Source{Path: "themes/default/languages/en.toml", Text: line, Bundled: true}
	f.Add("pl", "{count} {count:decyzja|decyzje|decyzji}", `question_words = "jak, co"`)
	f.Add("de-AT", "{#note}{count:a|b} {count}", `"{whole}.{fraction}" = "{whole},{fraction}"`)
	f.Fuzz(func(t *testing.T, code, said, more string) {
		own := &problem.Source{Path: "themes/languages/" + code + ".toml", Text: `"` + english + `" = "` + said + "\"\n" + more}
		wording := Choose(code, []*problem.Source{bundled, own})
		_ = wording.Problems.String()
		for _, count := range []int{0, 1, 2, 5, 111} {
			got := wording.Language.Say(english, count)
			if !wording.Problems.Failed() && !strings.Contains(got, strconv.Itoa(count)) {
				t.Errorf("%d is said as %q", count, got)
			}
		}
	})
}
