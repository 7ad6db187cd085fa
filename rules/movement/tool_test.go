package movement_test

import (
	"os"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/book"
	"loremaster/rules/movement"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// The expected values are the source's own examples, or worked by hand from its rules.
func TestAnswers(t *testing.T) {
	for _, test := range []struct{ link, want string }{
		{"movement?tons=30&speed=8&mp=0", "profile=2/4/5/8; spent.mode=Standing Still; spent.heat=0"},
		{"movement?tons=30&speed=8&mp=2", "spent.mode=Walking; spent.heat=1; spent.to_hit=1"},
		{"movement?tons=30&speed=8&mp=3", "spent.mode=Running; spent.heat=2; spent.to_hit=2; spent.with_leg_damage=true"},
		{"movement?tons=30&speed=8&mp=5", "spent.mode=Sprinting; spent.heat=3; spent.to_hit=3; spent.with_leg_damage=false"},
		{"movement?tons=30&speed=8&mp=5&engine_type=xxl", "spent.heat=9; spent.to_hit=3"},
		{"movement?tons=30&speed=8&mp=6", "spent.mode=Overdrive; spent.heat=none; spent.to_hit=none"},
		{"movement?tons=30&speed=8&mp=9", "spent.allowed=false"},
		{"movement?tons=30&speed=8&gear=tsm", "boosted=2/5/6/9"},
		{"movement?tons=30&speed=8&gear=tsm,supercharger", "boosted=2/5/6/13"},
		{"movement?tons=30&speed=4&gear=masc", "boosted=2/4/5/10"},
		{"movement?tons=30&speed=4&gear=supercharger,tsm", "boosted=2/5/6/13"},
		{"movement?tons=30&speed=4&gear=supercharger,masc", "boosted=2/4/5/12"},
		{"movement?tons=95&speed=6", "profile=3/5/6/-; boosted=3/5/6/-; boosts.masc=3/5/7/13; boosts.masc,supercharger=3/5/7/15"},
		{"movement?tons=30&speed=3",
			"profile=2/3/-/-; factor=2; engine=60; jump_limit=3; boosts.supercharger=2/4/5/8; " +
				"boosts.masc,supercharger=2/4/5/9; boosts.tsm=2/4/-/-; boosts.supercharger,tsm=2/4/5/10"},
		{"movement?tons=20&speed=10", "legs=3; row=Assault; profile=3/5/7/10; engine=130"},
		{"movement?tons=35&speed=9", "legs=1; row=Medium; profile=2/4/6/9; engine=210"},
		{"movement?tons=50&speed=10", "legs=2; weak_legs=2; profile=3/5/7/10; factor=6.5; engine=325"},
		{"movement?tons=65&speed=6", "legs=0; profile=3/5/6/-; engine=260"},
		{"movement?tons=45&speed=7", "legs=0; profile=2/4/6/7; factor=4.5; engine=205"},
		{"movement?tons=45&speed=7&legs=2", "legs=2; profile=3/5/7/-; engine=205"},
		{"movement?tons=25&speed=1", "profile=1/-/-/-; factor=0.5; engine=15; jump_limit=1"},
		{"movement?tons=100&speed=3", "profile=3/-/-/-; engine=200; jump_limit=3"},
		{"movement?tons=100&speed=11", "legs=1; engine=700; engine_tons=none"},
		{"movement?mech=Locust&tons=20&speed=8", "profile=2/4/5/8; legs=0"},
		{"movement?mech=Locust&tons=45&speed=7", "profile=3/5/7/10"},
		{"movement?mech=Cicada", "legs=3; profile=3/5/8/11; engine=280; freed_tons=7.5; jump=0"},
		{"movement?mech=Spider", "jump_limit=7; jump=7; engine=195; freed_tons=5"},
		{"movement?mech=UrbanMech", "jump_limit=3; jump=2; freed_tons=0"},
		{"movement?mech=Executioner", "profile=3/5/6/-; boosted=3/5/7/13"},
		{"movement?mech=Mad+Cat&versus=Locust", "profile=3/5/7/8; engine=375; versus.profile=3/5/7/10"},
		{"movement?mech=Ice+Ferret", "engine=315; freed_tons=5.5"},
		{"movement?tons=40&walk=8&jump=0", "profile=3/5/8/11; freed_tons=7.5"},
		{"movement?tons=40&walk=8&engine_type=xxl&gyro=xl", "freed.engine=2; freed.gyro=0.5"},
		{"movement?tons=60&walk=6&jump=9&jets=improved", "jump=7; freed_tons=4"},
		{"movement?tons=40&walk=12", "engine=280; freed_tons=none"},
		{"weak-legs?level=1&rolled=9,5", "modifier=0; criticals.1.text=1 critical hit; falls=false"},
		{"weak-legs?level=2&rolled=9,6", "modifier=2; criticals.1.read=9; falls=true"},
		{"weak-legs?level=3&event=death-from-above&rolled=12,7,11",
			"modifier=6; criticals.1.read=12; criticals.1.text=Blown off; criticals.2.text=1 critical hit; falls=true; " +
				"leg_lost=true; chance=0"},
		{"weak-legs?level=3&event=death-from-above&rolled=10,7,11", "modifier=6; criticals.1.read=11; falls=false"},
		{"weak-legs?level=1&rolled=12,12", "criticals.2=none; falls=true"},
		{"weak-legs?level=2&event=death-from-above&quad=yes&rolled=2,3,4,5,9", "modifier=4; criticals.4.total=5; falls=false"},
		{"weak-legs?level=1&quad=yes&rolled=2,3", "modifier=-2; criticals.2=none; falls=false"},
		{"movement?tons=30&speed=8&mp=2&engine_type=ice", "spent.heat=0; spent.to_hit=1"},
		{"movement?tons=30&speed=8&mp=5&engine_type=fuel-cell", "spent.heat=0; spent.to_hit=3"},
	} {
		booktest.Expect(t, test.link, test.want)
	}
}

func TestIllegalDesignsNameTheirRule(t *testing.T) {
	engine := booktest.Engine(t)
	for query, want := range map[string]string{
		"tons=30&speed=8&gear=tsm,masc":     "(rule tsm)",
		"mech=Executioner&gear=tsm":         "(rule tsm)",
		"tons=100&speed=3&gear=masc":        "(rule speed-boosts)",
		"tons=30&speed=2&gear=supercharger": "(rule speed-boosts)",
		"tons=20&speed=8&legs=4":            "at most 3 levels of Long Legs, not 4 (rule long-legs)",
		"tons=80&speed=6&legs=2":            "longer than 9 m",
		"tons=20&speed=11":                  "(rule long-legs)",
		"mech=Locust&speed=11":              "(rule long-legs)",
		"tons=20&speed=10&legs=1":           "need Long Legs 3",
		"tons=50&speed=12":                  "(rule maximum-speed)",
		"mech=Locust&speed=0":               "(rule maximum-speed)",
		"tons=37&speed=5":                   "(rule leg-length)",
		"tons=15&speed=5":                   "(rule movement-table)",
		"tons=105&speed=5":                  "(rule movement-table)",
		"tons=50":                           "speed: this is needed",
		"tons=fifty&speed=5":                "not a whole number",
		"mech=Lokust":                       `did you mean "mech-l`,
		"mech=Atl":                          `did you mean "Atlas"`,
		"file=Dear+all":                     "not a MegaMek unit file",
	} {
		if _, err := engine.AskLink("movement?" + query); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", query, err, want)
		}
	}
}

func TestARatingBeyondTheTableIsSaidToBeSo(t *testing.T) {
	answer, err := booktest.Engine(t).AskLink("movement?tons=100&speed=7")
	if err != nil || len(answer.Notices) != 1 || !strings.Contains(answer.Notices[0], "450 is beyond the engine table") {
		t.Errorf("got %v, %v", answer.Notices, err)
	}
}

func TestADroppedFileBecomesALinkOfFigures(t *testing.T) {
	text, err := os.ReadFile("../mtf/testdata/leveret.mtf")
	if err != nil {
		t.Fatal(err)
	}
	answer, err := booktest.Engine(t).AskLink("movement?mech=Atlas&speed=3&" + tool.Query("file", string(text)))
	if err != nil {
		t.Fatal(err)
	}
	if want := "?name=Leveret%20Prime&tons=30&walk=8&jump=8&gear=masc&engine_type=xl&rev="; !strings.Contains(answer.Link, want) {
		t.Errorf("the link is %s, want %s", answer.Link, want)
	}
	booktest.Expect(t, answer.Link, "mech=Leveret Prime; profile=3/5/7/10; boosted=3/5/7/13; jump=7; freed_tons=3.5")
}

func TestDeathFromAboveRollsForEachLegOfADroppedFile(t *testing.T) {
	text, err := os.ReadFile("../mtf/testdata/leveret.mtf")
	if err != nil {
		t.Fatal(err)
	}
	quad := strings.Replace(string(text), "Biped", "Quad", 1)
	for file, want := range map[string]string{string(text): `legs=2"`, quad: `legs=4&amp;quad=yes"`} {
		dropped := booktest.Expect(t, "movement?form=tripod&"+tool.Query("file", file), "legs=3")
		page := view.HTML{}.Write(booktest.Expect(t, dropped.Link, "legs=3").View())
		if !strings.Contains(page, "event=death-from-above&amp;"+want) {
			t.Errorf("%s has no check that ends in %s", dropped.Link, want)
		}
	}
}

func TestAFigureThatIsNotUsedIsSaidToBeSo(t *testing.T) {
	for link, want := range map[string]string{
		"movement?mech=LCT-1V&engine_type=xxl":    "keeps its own figures and parts",
		"movement?mech=LCT-1V&walk=6":             "keeps its own figures and parts",
		"movement?mech=LCT-1V&engine_type=fusion": "",
		"movement?tons=40&walk=8&rating=100":      "too small for its speed, which needs 320",
		"weak-legs?legs=4":                        "bonus to Piloting is not counted",
	} {
		answer, err := booktest.Engine(t).AskLink(link)
		if err != nil {
			t.Fatal(err)
		}
		said := strings.Join(answer.Notices, " ")
		if !strings.Contains(said, want) || (want == "" && said != "") {
			t.Errorf("%s says %q, want %q", link, said, want)
		}
	}
}

func TestNames(t *testing.T) {
	records := booktest.Engine(t).Book.Records("unit")
	records = append([]book.Record{}, records...)
	for _, extra := range []struct {
		chassis, model string
		walk           int
	}{
		{"Locust", "LCT-1E", 8}, {"Locust", "", 12}, {"Mad Cat", "Z", 4}, {"Viper", "VP-1", 4},
		{"Hare", "H-1", 8}, {"Hare", "H-2", 8}, {"Stoat", "A", 5}, {"Stoat", "Prime", 6}, {"Vole", "V-1", 5}, {"Vole", "V-2", 6},
	} {
		name := strings.TrimSpace(extra.chassis + " " + extra.model)
		records = append(records, &book.Unit{
			Meta:    book.Meta{ID: "id of " + name, Name: name},
			Chassis: extra.chassis, Model: extra.model, Tons: 20, Walk: extra.walk, Imported: "a.mtf",
		})
	}
	b := book.Of(records...)
	for typed, want := range map[string]string{
		"Locust": "LCT-1V Locust*", "lct-1v locust": "LCT-1V Locust", "Locust LCT1V": "LCT-1V Locust", "LCT-1V": "LCT-1V Locust",
		"Locust IIC": "Locust IIC", "Locust LCT-1E": "Locust LCT-1E", "Cicada": "CDA-2A Cicada", "urban mech": "UM-R60 UrbanMech",
		"Mad Cat": "Timber Wolf Prime*", "Timber Wolf Prime": "Timber Wolf Prime", "madcat a": "Timber Wolf A",
		"Mad Cat (Timber Wolf) B": "Timber Wolf B", "Ebon Jaguar": "Cauldron-Born Prime*", "Viper": "Viper Prime*",
		"Hermes": "HER-1S Hermes", "Battle Cobra": "Battle Cobra A*", "Hare": "Hare H-1*", "Stoat": "Stoat Prime*",
	} {
		unit, note, err := movement.Find(b, typed)
		// A star marks a name that fits several models, of which the answer must say which it took.
		want, saysSo := strings.CutSuffix(want, "*")
		if err != nil || unit.Name != want || saysSo != (note != "") {
			t.Errorf("%s: got %v, %q, %v; want %s", typed, unit, note, err, want)
		}
	}
	if _, _, err := movement.Find(b, "Vole"); err == nil || !strings.Contains(err.Error(), "Vole V-2") {
		t.Errorf("models that convert differently must be listed, but got %v", err)
	}
}

// The rules set out to keep a published engine wherever the speed is kept.
func TestEveryBundledMechConverts(t *testing.T) {
	b := booktest.Engine(t).Book
	rules, err := movement.Load(b)
	if err != nil {
		t.Fatal(err)
	}
	for _, unit := range book.All[*book.Unit](b) {
		c, err := rules.Convert(unit)
		if err != nil {
			t.Fatalf("%s: %v", unit.Name, err)
		}
		if kept := c.Speed == c.Standard.Top(); kept != (c.Rating == unit.Engine) || c.Freed.Total() < 0 {
			t.Errorf("%s: speed %d, rating %d, freed %v", unit.Name, c.Speed, c.Rating, c.Freed)
		}
		if found, _, err := movement.Find(b, unit.Name); found != unit {
			t.Errorf("%s is not found by its own name: %v", unit.Name, err)
		}
	}
}

func BenchmarkDesigner(b *testing.B) {
	engine := booktest.Engine(b)
	for b.Loop() {
		answer, err := engine.AskLink("movement?mech=Mad+Cat&mp=6")
		if err != nil || answer.View() == nil {
			b.Fatal(err)
		}
	}
}
