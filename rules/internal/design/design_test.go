package design_test

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/book"
	"loremaster/rules/internal/design"
)

func designOf(t *testing.T, b *book.Book, id string) *design.Design {
	t.Helper()
	unit := book.Peek[*book.Unit](b, id)
	if unit == nil {
		t.Fatalf("there is no unit %s", id)
	}
	whole, err := design.Of(b, unit)
	if err != nil {
		t.Fatal(err)
	}
	return whole
}

func TestEveryBundledMechHasItsPublishedValue(t *testing.T) {
	b, checked := booktest.Site(t).Book, 0
	for _, row := range booktest.SharedCSV(t, "record-sheets/oracle-bv.csv") {
		if row["bundled_id"] == "" {
			continue
		}
		checked++
		if value := designOf(t, b, row["bundled_id"]).BattleValue(b); value == nil || strconv.Itoa(value.BV) != row["bv"] {
			t.Errorf("%s is valued at %+v, want %s", row["bundled_id"], value, row["bv"])
		}
	}
	if units := len(b.Records("unit")); checked != units {
		t.Errorf("%d of %d units have a published value", checked, units)
	}
}

func TestBothRatingsMatchTheWorkedFigures(t *testing.T) {
	b := booktest.Site(t).Book
	for _, row := range booktest.SharedCSV(t, "record-sheets/bv-worked.csv") {
		value := designOf(t, b, row["bundled_id"]).BattleValue(b)
		for name, got := range map[string]float64{"defensive": value.Defensive, "offensive": value.Offensive} {
			if want, _ := strconv.ParseFloat(row[name], 64); math.Abs(got-want) > 0.01 {
				t.Errorf("%s: the %s rating is %g, want %g", row["bundled_id"], name, got, want)
			}
		}
	}
}

func TestSkillsMultiplyAsPublished(t *testing.T) {
	b := booktest.Site(t).Book
	for _, row := range booktest.SharedCSV(t, "record-sheets/bv-skill-multipliers.csv") {
		gunnery, _ := strconv.Atoi(row["gunnery"])
		for piloting := range 9 {
			want, err := strconv.ParseFloat(row["piloting_"+strconv.Itoa(piloting)], 64)
			if got := design.SkillFactor(b, gunnery, piloting); err != nil || got != want {
				t.Errorf("Gunnery %d, Piloting %d multiplies by %g, want %g (%v)", gunnery, piloting, got, want, err)
			}
		}
	}
	// 1,125 × 1.1 is exactly 1,237.5.
	if got := design.ForSkills(b, 1125, 8, 0); got != 1238 {
		t.Errorf("a half rounds to %d, want 1238", got)
	}
}

func TestEveryItemOfABundledMechHasItsOwnPage(t *testing.T) {
	b := booktest.Site(t).Book
	for _, unit := range book.All[*book.Unit](b) {
		whole := designOf(t, b, unit.ID)
		if len(whole.Weapons()) == 0 || whole.HeatSinks < 10 || whole.Unarmored || whole.Arranged {
			t.Errorf("%s lacks weapons, heat sinks, armor or slots", unit.ID)
		}
		for _, item := range whole.Items {
			if !item.IsPart() && b.Lookup("equipment", item.Page) == nil {
				t.Errorf("%s carries %s, whose page is %q", unit.ID, item.Label, item.Page)
			}
		}
	}
}

func TestEveryWeaponHasItsRecoveredFigures(t *testing.T) {
	bySpelling := map[string]*book.Equipment{}
	for _, item := range design.EveryItem(booktest.Site(t).Book) {
		for _, spelling := range item.SlotNames {
			bySpelling[spelling] = item
		}
	}
	for _, row := range booktest.SharedCSV(t, "record-sheets/weapons.csv") {
		weapon := bySpelling[row["id"]]
		if weapon == nil {
			t.Errorf("no item is spelt %s", row["id"])
			continue
		}
		figures := map[string]int{"heat": weapon.Heat, "minimum": weapon.Minimum, "short": weapon.Short, "long": weapon.Long}
		switch {
		case slices.Contains(weapon.Tags, design.AntiMissile), slices.Contains(weapon.Tags, design.Artillery):
			figures = map[string]int{"heat": weapon.Heat} // neither is aimed by range bands
		case weapon.ID == "heavy-machine-gun":
			delete(figures, "long") // the two editions differ, and the record keeps the earlier range
		}
		for name, got := range figures {
			if want, err := strconv.Atoi(row[name]); err == nil && got != want {
				t.Errorf("%s has the %s %d, want %d", weapon.ID, name, got, want)
			}
		}
	}
}

// The manual's loadouts were typed from the manual, and their slots come from MegaMek.
func TestTheManualsLoadoutsAgreeWithTheirSlots(t *testing.T) {
	b := booktest.Site(t).Book
	for _, unit := range book.All[*book.Unit](b) {
		listed, slotted := map[string]int{}, map[string]int{}
		for _, mount := range unit.Loadout {
			if book.Peek[*book.Equipment](b, mount.Item).Type == "weapon" && !mount.Ammo {
				listed[mount.At+" "+mount.Item] += max(1, mount.Count)
			}
		}
		for _, weapon := range designOf(t, b, unit.ID).Weapons() {
			slotted[weapon.At+" "+weapon.ID]++
		}
		if len(listed) > 0 && !reflect.DeepEqual(listed, slotted) {
			t.Errorf("%s lists %v, but its slots hold %v", unit.ID, listed, slotted)
		}
	}
}

const heron = `[[unit]]
id = "heron"
name = "Heron"
chassis = "Heron"
tons = 40
walk = 6

[unit.design]
sinks = 10
armor = "HD 9, CT 16/6, LT 14/5, RT 14/5, LA 10, RA 10, LL 16, RL 16"
slots.LA = "lower-arm, hand, 2 medium-laser"
`

func TestMistakesInADesignAreNamed(t *testing.T) {
	for _, each := range []struct{ old, with, want string }{
		{old: "2 medium-laser", with: "2 medum-laser", want: `no item is called "medum-laser"`},
		{old: "2 medium-laser", with: "ac-20", want: "this takes 12 slots, but the left arm has 10"},
		{old: "2 medium-laser", with: "medium-laser (back)", want: "has a mark that is not one of"},
		{old: "slots.LA", with: "slots.XA", want: "is not one of its locations"},
		{old: "LA 10, ", with: "", want: "the armor of LA is not given"},
		{old: "LA 10", with: "LA 10/2", want: "only a torso has"},
		{old: "HD 9", with: "HD nine", want: "should give a whole number"},
	} {
		files := map[string]string{"site.toml": booktest.Extend, "data/heron.toml": strings.Replace(heron, each.old, each.with, 1)}
		_, problems := booktest.Resolve(booktest.Write(t, files))
		if len(problems) != 1 || !strings.Contains(problems[0].Message, each.want) {
			t.Errorf("with %q, the problems are %v, want one with %q", each.with, problems, each.want)
		}
	}
}

func TestAnUnknownItemIsNamedAndLeavesTheValueBlank(t *testing.T) {
	caped := strings.Replace(heron, "2 medium-laser", "Chain Cape (unknown)", 1)
	b := booktest.Own(t, map[string]string{"site.toml": booktest.Extend, "data/heron.toml": caped}).Book
	whole := designOf(t, b, "heron")
	if whole.BattleValue(b) != nil || !strings.Contains(whole.WhyNoValue(), "Chain Cape") {
		t.Errorf("the value is %v: %s", whole.BattleValue(b), whole.WhyNoValue())
	}
}

// A design in a link is anyone's text.
func FuzzAPackedDesign(f *testing.F) {
	b := booktest.Site(f).Book
	for _, id := range []string{"mech-timber-wolf-prime", "mech-gol-1h-goliath", "mech-kgc-000-king-crab"} {
		f.Add(design.Pack(book.Peek[*book.Unit](b, id)))
	}
	f.Fuzz(func(t *testing.T, packed string) {
		unit, err := design.Unpack(packed)
		if err != nil {
			return
		}
		if whole, err := design.Of(b, unit); err == nil {
			if value := whole.BattleValue(b); value != nil && value.BV < 0 {
				t.Errorf("the value is %d", value.BV)
			}
		}
	})
}
