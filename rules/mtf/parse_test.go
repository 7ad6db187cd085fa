package mtf_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"loremaster/rules/mtf"
)

const keyedHeader = "chassis:Marsh Hare\nclanname:Leveret\nmodel:Prime\n"

func fixture(t testing.TB) string {
	t.Helper()
	text, err := os.ReadFile("testdata/leveret.mtf")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func leveret() *mtf.File {
	return &mtf.File{
		Chassis: "Marsh Hare", ClanName: "Leveret", Model: "Prime", Tons: 30, Walk: 8, Jump: 8, Engine: 240,
		EngineType: "xl", Tech: "clan", Omni: true, Missiles: true, Gear: []string{"masc"},
	}
}

func TestSpellings(t *testing.T) {
	same := func(*mtf.File) {}
	named := func(chassis, model string) func(*mtf.File) {
		return func(f *mtf.File) {
			f.Chassis = chassis
			f.ClanName = ""
			f.Model = model
		}
	}
	for _, test := range []struct {
		name, old, with string
		want            func(*mtf.File)
	}{
		{"as it is", "", "", same},
		{"CRLF", "\n", "\r\n", same},
		{"CR", "\n", "\r", same},
		{"trailing spaces", "\n", " \t\n", same},
		{"byte order mark", "chassis:", "\ufeffchassis:", same},
		{"licence block", "chassis:", "# Licence: CC\n# mass:5\n#\n\ngenerator:A lab 1.0\nchassis:", same},
		{"keys in any case", "Walk MP:8", "walk mp : 8", same},
		{"prose with a key in it", "history:", "history:It began thus.\nMass:95\nMASC\nnotes:", same},
		{"version before keyed names", "chassis:", "Version:1.3\nchassis:", same},
		{"positional header", keyedHeader, "Version:1.0\nMarsh Hare (Leveret)\n Prime\n", named("Marsh Hare (Leveret)", "Prime")},
		{"generator after the version", keyedHeader, "Version:1.1\nGenerator:SSW 0.7\nMarsh Hare\nPrime\n",
			named("Marsh Hare", "Prime")},
		{"version, id and keyed names", "chassis:", "Version:1.3\nuuid:019f\ngenerator:A lab\nchassis:", same},
		{"extra-light is not light", "XL (Clan)", "Extra-Light Fusion", same},
		{"extra-light gyro", "Myomer:", "Gyro:Extra-Light Gyro\nMyomer:", func(f *mtf.File) { f.Gyro = "xl" }},
		{"blank positional model", keyedHeader, "Version:1.0\nMarsh Hare\n\n", named("Marsh Hare", "")},
		{"positional name with a colon", keyedHeader, "Version:1.0\nHare\nMk: 2\n", named("Hare", "Mk: 2")},
		{"XXL holds XL", "XL (Clan) Engine(IS)", "Large XXL Engine", func(f *mtf.File) { f.EngineType = "xxl" }},
		{"fusion comes last", "XL (Clan) Engine(IS)", "Light Fusion Engine", func(f *mtf.File) { f.EngineType = "light" }},
		{"dotted ICE", "XL (Clan) Engine(IS)", "I.C.E. Engine", func(f *mtf.File) { f.EngineType = "ice" }},
		{"fuel cell", "XL (Clan) Engine(IS)", "Fuel-Cell Engine", func(f *mtf.File) { f.EngineType = "fuel-cell" }},
		{"MASC only in prose", "CLMASC", "-Empty-", func(f *mtf.File) { f.Gear = nil }},
		{"supercharger", "CLMASC", "CL Super Charger (omnipod)", func(f *mtf.File) { f.Gear = []string{"supercharger"} }},
		{"TSM", "CLMASC", "Triple Strength Myomer", func(f *mtf.File) { f.Gear = []string{"tsm"} }},
		{"industrial TSM", "CLMASC", "Industrial TSM", func(f *mtf.File) { f.Gear = nil }},
		{"improved jets", "Jump Jet", "ImprovedJump Jet", func(f *mtf.File) { f.Jets = "improved" }},
		{"gyro", "Myomer:", "Gyro:Heavy Duty Gyro\nMyomer:", func(f *mtf.File) { f.Gyro = "heavy-duty" }},
	} {
		t.Run(test.name, func(t *testing.T) {
			got, err := mtf.Parse(strings.ReplaceAll(fixture(t), test.old, test.with))
			if err != nil {
				t.Fatal(err)
			}
			want := leveret()
			test.want(want)
			if diff := cmp.Diff(want, got, cmpopts.IgnoreUnexported(mtf.File{})); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestBothFormsOfAClanNameGiveOneUnit(t *testing.T) {
	older := leveret()
	older.Chassis, older.ClanName = "Marsh Hare (Leveret)", ""
	unit := leveret().Unit()
	if diff := cmp.Diff(unit, older.Unit()); diff != "" {
		t.Error(diff)
	}
	if unit.Name != "Leveret Prime" || unit.InnerSphereName != "Marsh Hare" {
		t.Errorf("named %q, or %q to the Inner Sphere", unit.Name, unit.InnerSphereName)
	}
}

func TestBadFiles(t *testing.T) {
	good := fixture(t)
	with := func(old, text string) string { return strings.Replace(good, old, text, 1) }
	for want, text := range map[string]string{
		"the file is empty":                   " \n",
		"not a MegaMek unit file":             "Dear all,\nthe game is on: Friday.\n",
		"larger than the limit of 256 KB":     good + strings.Repeat("x", mtf.MaxSize),
		`line 8: Mass is "thirty"`:            with("Mass:30", "Mass:thirty"),
		`line 13: Jump MP is "-1"`:            with("Jump MP:8", "Jump MP:-1"),
		`no "Walk MP:" line`:                  with("Walk MP:8\n", ""),
		"line 9: the engine's rating":         with("240 XL", "XL"),
		"line 9: the type of the engine":      with("XL (Clan)", "Steam"),
		"line 1: the chassis has no name":     with("Marsh Hare", ""),
		"longer than the limit of 100 charac": with("Prime", strings.Repeat("P", 101)),
	} {
		if _, err := mtf.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAFileCutAnywhereBeforeItsLastSlotIsRefused(t *testing.T) {
	text := fixture(t)
	for end := len("chassis:"); end <= strings.LastIndex(text, "-Empty-"); end++ {
		if _, err := mtf.Parse(text[:end]); err == nil || !strings.Contains(err.Error(), "cut off") {
			t.Fatalf("cut at byte %d: got %v", end, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(fixture(f))
	f.Add(strings.Replace(fixture(f), keyedHeader, "Version:1.0\nHare (\n\n", 1))
	f.Add("Version:")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := mtf.Parse(text)
		if err != nil {
			var located *mtf.Error
			if !errors.As(err, &located) || located.Line > len(text) {
				t.Fatalf("the error %v has no place in the file", err)
			}
			return
		}
		unit := file.Unit()
		if unit.Chassis == "" || strings.ContainsAny(unit.Name, "\r\n\x00") || min(unit.Tons, unit.Walk, unit.Jump) < 0 {
			t.Fatalf("accepted %+v", unit)
		}
	})
}

func BenchmarkParse(b *testing.B) {
	text := fixture(b)
	for b.Loop() {
		if _, err := mtf.Parse(text); err != nil {
			b.Fatal(err)
		}
	}
}
