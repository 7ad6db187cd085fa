package site_test

import (
	"strings"
	"testing"

	"loremaster/generator/load"
	"loremaster/generator/problem"
	"loremaster/generator/starter"
	"loremaster/internal/booktest"
)

// edit is a change to a club's copy of a bundled record. Its last line of new text is the one at fault.
type edit struct{ id, from, to, want string }

// copies makes a site with each record copied as `loremaster replace` does, and then edited.
func copies(t *testing.T, edits []edit) problem.List {
	t.Helper()
	bundled, _ := load.Open("").Load()
	files := map[string]string{"site.toml": booktest.Extend}
	for _, each := range edits {
		name, text, err := starter.Copy(bundled, each.id)
		if err != nil || !strings.Contains(text, each.from) {
			t.Fatalf("the copy of %s lacks %q (%v):\n%s", each.id, each.from, err, text)
		}
		files[name] = strings.Replace(text, each.from, each.to, 1)
	}
	_, problems := booktest.Resolve(booktest.Write(t, files))
	return problems
}

func lineAt(found *problem.Problem) string {
	start := strings.LastIndexByte(found.Source.Text[:found.Offset], '\n') + 1
	line, _, _ := strings.Cut(found.Source.Text[start:], "\n")
	return line
}

func TestASlipInAClubsCopyIsAnErrorAtItsLine(t *testing.T) {
	// A site holds one copy of a record, so its other slips are in other sites.
	for _, edits := range [][]edit{{
		{"movement-table", "60-75", "60 to 75", "written like 60-75"},
		{"cluster-hits", "5, 6]", `5, "6o"]`, `cannot read "6o"`},
		{"hit-location", `"Front"`, `"Frnt"`, `does not know the heading "Frnt"`},
		{"sprinting", "to_hit = 3", "tohit = 1", "reads numbers.tohit"},
		{"scenario-type", "[[chase]]", "[[chase]", "lacks a bracket"},
		{"target-movement", `"+3"`, `"+e"`, "a whole number"},
		{"binary-trinary-type", "1 Light, 1 Medium\"", "1 Light, 1 Medum\"", "weight classes"},
		{"chase", "defender_turn = 2", "defender_turn = 2.5", "a whole number"},
		{"crusade-ranks", "6-15", "9-15", "must start at 6"},
		{"solo-blip-distance", "3 hexes", "1D3 hexes", "starts with a whole number"},
		{"trial-ranks", `"None", "None"`, `"Non", "None"`, `does not know "Non"`},
	}, {
		{"movement-table", "6, 9]", `6, "9x"]`, `cannot read "9x"`},
		{"cluster-hits", `"20"`, `"2o"`, "no column headed 20"},
		{"hit-location", "Left Torso (critical)", "Left Torso (critcal)", "does not know"},
		{"force-size", "star = 5", "star = 4", "for 4 'Mechs"},
		{"battle-armor", "troopers = 5", "troopers = 6", "needs that many columns"},
		{"heat-modifiers", "13-16", "11-16", "must start at 13"},
	}, {
		{"movement-table", "60-75", "60-57", "run backwards"},
	}, {
		{"movement-table", `m", 3, 5, 7, 9]`, `m", 3, 55, 7, 9]`, "less than the 55 of Run"},
	}} {
		problems := copies(t, edits)
		for _, each := range edits {
			var found []*problem.Problem
			for _, p := range problems {
				if p.Source.Path == "data/house-"+each.id+".toml" {
					found = append(found, p)
				}
			}
			if len(found) != 1 || found[0].Warning || !strings.Contains(found[0].Message, each.want) ||
				!strings.Contains(lineAt(found[0]), each.to) {
				t.Errorf("%s with %s: want one error with %q at that line, got:\n%s", each.id, each.to, each.want, problem.List(found))
			}
		}
	}
}

func TestAnUneditedCopyOfAnyTableOrNumbersIsSound(t *testing.T) {
	var edits []edit
	for _, entry := range booktest.Site(t).Records {
		if entry.Kind() == "table" || strings.Contains(entry.Listing, "numbers") {
			edits = append(edits, edit{id: entry.ID})
		}
	}
	if problems := copies(t, edits); len(problems) > 0 || len(edits) == 0 {
		t.Errorf("%d copies give:\n%s", len(edits), problems)
	}
}

func TestWhatIsOnlyAWarningAndWhatIsNoFault(t *testing.T) {
	_, problems := booktest.Resolve(booktest.Write(t, map[string]string{"site.toml": booktest.Extend, "data/club.toml": `
[[formation]]
id = "coyote"
name = "Clan Coyote"

[[formation]]
id = "coyote-alpha"
name = "Alpha Galaxy"
parent = "coyote"

[[rule]]
id = "our-chase"
name = "Our chase"
replaces = "chase"
numbers = { hidden_one_in = 3, laps = 2 }
text = "Run {{.numbers.laps}} laps [see [[extraction]]], or [[one](https://example.org/), two]. Write ` + "`[[chase]`" + `."

[[table]]
id = "our-locations"
name = "Our locations"
replaces = "hit-location"
dice = "1D6"
rows = [{ roll = "1-5", text = "Left Front Leg" }, { roll = 6, text = "Head (critical)" }]
`, "content/page.md": "# Page\n\nSee [[chase] today.\n"}))
	text := problems.String()
	if problems.Failed() || len(problems) != 2 ||
		!strings.Contains(text, "Clan Coyote has no assignment tables") || !strings.Contains(text, "page.md:3:5") {
		t.Errorf("want two warnings, got:\n%s", text)
	}
}

func TestAnotherGameMayUseTheIdsOfOurTables(t *testing.T) {
	_, problems := booktest.Resolve(booktest.Write(t, map[string]string{"data/a.toml": `
[[table]]
id = "hit-location"
name = "Where it lands"
columns = ["Beast", "Bird"]
rows = [{ cells = ["Snout", "Wing"] }]
`}))
	if len(problems) > 0 {
		t.Error(problems)
	}
}

func TestASignNeedsANumber(t *testing.T) {
	_, problems := booktest.Resolve(booktest.Write(t, map[string]string{"data/a.toml": `[[rule]]
id = "duel"
name = "Duel"
type = "strict"
text = "{{+.type}} to Initiative."
`}))
	want := `a.toml:5:9: {{+.type}} puts a sign on a number, but the value there is "strict"`
	if !problems.Failed() || !strings.Contains(problems.String(), want) {
		t.Errorf("got:\n%s", problems)
	}
	// The manual gives the Ninth Armored Cavalry Squadron +2.
	if text := booktest.Site(t).
		Record("adder-gamma-9th-tradition").
		Record.Head().Text; !strings.HasPrefix(
		text,
		"+2 to Initiative",
	) {
		t.Errorf("the rule reads %q", text)
	}
}

func TestAFaultInRowsFromASpreadsheetIsInThatFile(t *testing.T) {
	_, problems := booktest.Resolve(booktest.Write(t, map[string]string{
		"site.toml":       booktest.Extend,
		"data/a.toml":     "[[table]]\nid = 'ours'\nname = 'Ours'\nreplaces = 'skills-green'\nrows = 'skills.csv'\n",
		"data/skills.csv": "1D6,Piloting,Gunnery\n1-3,6,5\n4-6,5,4x\n",
		"data/b.toml":     "[[table]]\nid = 'mine'\nname = 'Mine'\nreplaces = 'skills-elite'\nrows = 'elite.csv'\n",
		"data/elite.csv":  "1D6,Piloting,Gunery\n1-6,3,2\n",
	}))
	for _, want := range []string{"skills.csv:3:7: ", "elite.csv:1:14: "} {
		if !strings.Contains(problems.String(), want) {
			t.Errorf("want %q in:\n%s", want, problems)
		}
	}
}
