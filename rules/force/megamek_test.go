package force_test

import (
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/force"
	"loremaster/rules/tool"
)

func TestTypedDesignsHaveAChassisAndAModel(t *testing.T) {
	for typed, want := range map[string]string{
		"Timber Wolf E 75t":     "Mad Cat (Timber Wolf)|E",
		"mad cat h 75t":         "Mad Cat (Timber Wolf)|H",
		"Timber Wolf Pryde 75t": "Mad Cat (Timber Wolf)|Pryde",
		"Viper H 40t":           "Dragonfly (Viper)|H",
		"Jenner IIC 4 35t":      "Jenner IIC|4",
		"Mad Cat III 55t":       "Mad Cat III|",
		"Mad Cat Mk II 2 90t":   "Mad Cat Mk II|2",
		"Fafnir FNR-5 100t":     "Fafnir|FNR-5",
		"FNR-5 Fafnir 100t":     "Fafnir|FNR-5",
		"Blood Asp Prime 90t":   "Blood Asp|Prime",
		"Blood Asp 90t":         "Blood Asp|",
	} {
		got := readMUL(t, export(t, "force?force=wolf&seed=a&"+tool.Query("mechs", typed), "mul"))[0]
		if got.Chassis+"|"+got.Model != want {
			t.Errorf("%s is written as %q, %q; want %s", typed, got.Chassis, got.Model, want)
		}
	}
}

const oddTables = `
[[table]]
id = "rat-club"
name = "Club"
dice = "1D6"
columns = ["Light", "Medium", "Heavy", "Assault"]
rows = [{ roll = "1-6", cells = ["Adder Prime", "Nova Prime", "Timber Wolf E", "Bane"] }]

[[table]]
id = "rat-odd"
name = "# Two\nlines"
dice = "1D6"
columns = ["'Mech", "Tons"]
rows = [{ roll = "1-2", cells = ["@Club", 20] }, { roll = "3-6", cells = ["#Hash, the second", 30] }]
`

func TestATableOfSeveralColumnsForMegaMek(t *testing.T) {
	engine := club(t, oddTables)
	for link, want := range map[string]string{
		"rat?id=rat-club&column=heavy": "Club: Heavy\nMad Cat (Timber Wolf) E,6\n",
		"rat?id=rat-odd":               "Two lines\nClub,2\nHash the second,4\n",
	} {
		answer, _ := booktest.Ask[any](t, engine, link)
		if got, err := answer.Export("megamek"); got != want {
			t.Errorf("%s: got %q, %v; want %q", link, got, err, want)
		}
	}
	answer, result := booktest.Ask[map[string]any](t, engine, "rat?id=rat-club")
	entries, _ := result["entries"].([]force.Entry)
	if got := joined(entries, func(e force.Entry) any { return e.Column }); got != "Light Medium Heavy Assault" {
		t.Errorf("the entries are of %s", got)
	}
	if _, err := answer.Export("megamek"); err == nil || !strings.Contains(err.Error(), "choose one of Light, Medium") {
		t.Errorf("with no column chosen, the export gave %v", err)
	}
	booktest.Refuses(t, engine, "rat?id=rat-club&column=huge", "not one of Light")
	if fielded := force.Fielded(engine.Book, "mech-bane"); !strings.Contains(joined(fielded, columnOf), "Assault") {
		t.Error("the Bane is not listed under the club's Assault column")
	}
}

func columnOf(f *force.Fielding) any { return f.Column }

func TestAForceReadsTheColumnOfItsWeightClass(t *testing.T) {
	const head = "replaces = \"rat-wolf-front-medium\"\ncolumns = [\"Light\", \"Medium\"]"
	engine := club(t, tableOf("club-mechs", head, `cells = ["Adder Prime", "Nova Prime"]`))
	_, f := booktest.Ask[*force.Force](t, engine, "force?force=wolf&line=front&weight=medium&fix.s1.mix=2&seed=a")
	if got := f.Mechs()[0].Name; got != "Nova Prime" {
		t.Errorf("a medium place has %s", got)
	}
}
