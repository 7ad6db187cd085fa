package paper_test

import (
	"slices"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/book"
	"loremaster/rules/internal/paper"
	"loremaster/rules/internal/printlist"
	"loremaster/rules/view"
)

// wordsOf gives a tree's text, with one space between the parts.
func wordsOf(node *view.Node) string {
	if node == nil {
		return ""
	}
	parts := []string{node.Text}
	for _, kid := range node.Kids {
		parts = append(parts, wordsOf(kid))
	}
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}

func expect(t *testing.T, query string, wanted ...string) *paper.Result {
	t.Helper()
	answer, result := booktest.Ask[*paper.Result](t, booktest.Engine(t), "print-sheets?"+query)
	text := wordsOf(answer.Body())
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%s: the sheet lacks %q in:\n%s", query, want, text)
		}
	}
	return result
}

// The Timber Wolf Prime's published value is 2,737, and Gunnery 3 with Piloting 4 multiplies that by 1.32.
func TestASheetHasAllThatAPlayerNeeds(t *testing.T) {
	expect(t, "mech=Timber Wolf Prime&gunnery=3&piloting=4",
		"Battle Value 3613", "Walk Run MP 5 8 Heat 1 2", "Gunnery 3 Piloting 4", "To stay conscious 3+ 5+ 7+ 10+ 11+ Dead",
		"ER Large Laser LA 12 10 – 8 15 25 –", "LRM 20 LT 6 20 × 1 – 7 14 21 –", "Medium Pulse Laser LT 4 7 – 4 8 12 -2",
		"Kick damage: 15.", "LRM 20 LT 6", "17, shedding 34", "Head Life Support Sensors Cockpit",
		"Walking MP -1 -2 -3 -4 -5", "To hit +1 +2 +3 +4", "Avoid shutdown 4+ 6+ 8+ 10+ Off", "Avoid explosion 4+ 6+ 8+",
	)
	expect(t, "mech=GOL-1H Goliath", "Front left leg Hip", "Front CT* FRL FRL RL")
}

func TestASheetCarriesRealisticMovement(t *testing.T) {
	expect(t, "mech=CDA-2A Cicada&realistic-movement=yes", "Long Legs and Weak Legs 3", "Walk Run Sprint Overdrive MP 3 5 8 11")
	expect(t, "mech=CDA-2A Cicada", "Walk Run MP 8 12")
}

func TestAPointHasASheet(t *testing.T) {
	expect(t, "units=elemental", "Battle Value 447", "Jumping MP 3", "Small Laser 3 – 1 2 3", "SRM 2 2 – 3 6 9", "Armor: 10")
	expect(t, "units=Gnome", "Armor: 14", "no leg or swarm attack", "rises by one")
}

const regiment = `
[[formation]]
id = "guards"
name = "Guards"
parent = "inner-sphere"

[[rule]]
id = "guards-light"
name = "Nimble"
formation = "guards"
effect = [{ subject = "piloting", value = -1, when = "unit.type = mech and unit.weight = light" }]

[[rule]]
id = "guards-suits"
name = "Hard to see"
formation = "guards"
effect = [{ subject = "to-hit", target = "enemy", value = 1, when = "target.type = elemental" }]

[[rule]]
id = "guards-all"
name = "Quick"
formation = "guards"
effect = [{ subject = "initiative", value = 1, when = "role = attacker" }]

[[rule]]
id = "guards-heavy"
name = "Well supplied"
formation = "guards"
effect = [{ subject = "weight", value = 1 }]
`

func TestASheetHasOnlyTheRulesThatBearOnItsUnit(t *testing.T) {
	engine := booktest.Own(t, map[string]string{"site.toml": booktest.Extend, "data/guards.toml": regiment}).Engine
	for query, want := range map[string][]string{
		"units=LCT-1V Locust":                {"guards-light", "guards-all"},
		"units=LCT-1V Locust&off=guards-all": {"guards-light"},
		"units=AS7-D Atlas":                  {"guards-all"},
		"units=elemental":                    {"guards-suits", "guards-all"},
	} {
		_, result := booktest.Ask[*paper.Result](t, engine, "print-sheets?force=guards&"+query)
		if got := result.Sheets[0].Rules; !slices.Equal(got, want) {
			t.Errorf("%s has the rules %q, want %q", query, got, want)
		}
	}
}

func TestEveryCodeOpensItsLiveSheet(t *testing.T) {
	engine := booktest.Engine(t)
	entries := []printlist.Entry{{Unit: "elemental", Gunnery: 2, Piloting: 3, Force: "wolf", Label: "Point 1; the best: all five"}}
	for i, unit := range book.All[*book.Unit](engine.Book) {
		if i%booktest.Sample(10, 2) == 0 {
			entries = append(entries, printlist.Entry{Unit: unit.ID, Gunnery: i % 9, Piloting: 5, Force: "horses-beta"})
		}
	}
	_, result := booktest.Ask[*paper.Result](t, engine, printlist.Address(entries, true))
	if len(result.Sheets) != len(entries) || result.Sheets[0].Label != "Point 1, the best: all five" {
		t.Fatalf("%d entries gave %d sheets, and the first is %+v", len(entries), len(result.Sheets), result.Sheets[0])
	}
	for i, sheet := range result.Sheets {
		live, err := engine.AskLink(sheet.Live)
		if err != nil || !strings.Contains(live.Link, entries[i].Unit) || !strings.Contains(live.Link, "force="+entries[i].Force) {
			t.Errorf("the code %s opens %+v (%v)", sheet.Live, live, err)
		}
	}
}

func TestABadListIsRefused(t *testing.T) {
	for units, want := range map[string]string{
		"Timbr Wolf Prime":                "did you mean",
		"elemental:good":                  "should be a unit and its skills",
		"elemental:9":                     "from 0 to 8",
		"elemental:4:5:nobody":            "nobody",
		strings.Repeat("elemental;", 201): "the limit is 200",
	} {
		booktest.Refuses(t, booktest.Engine(t), "print-sheets?units="+units, want)
	}
}
