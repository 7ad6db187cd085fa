package force_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/force"
	"loremaster/rules/tool"
)

func roll(t testing.TB, query string) *force.Force {
	t.Helper()
	_, f := booktest.Ask[*force.Force](t, booktest.Engine(t), "force?seed=test&"+query)
	return f
}

func joined[T any](items []T, show func(T) any) string {
	var words []string
	for _, item := range items {
		words = append(words, fmt.Sprint(show(item)))
	}
	return strings.Join(words, " ")
}

func types(f *force.Force) string { return joined(f.Stars, func(s *force.Star) any { return s.Type }) }

func mix(f *force.Force) string {
	return joined(f.Mechs(), func(u *force.Unit) any { return u.Weight[:1] })
}

func level(f *force.Force) string { return f.Experience }

func last(f *force.Force) string { return f.Line + " " + f.Mechs()[len(f.Mechs())-1].Name }

func skills(f *force.Force) string {
	return fmt.Sprintf("P%d G%d", f.Mechs()[0].Piloting, f.Mechs()[0].Gunnery)
}

// Each case is worked from the manual's tables with the dice given.
func TestTypedDice(t *testing.T) {
	const wolf, listed = "force=wolf&line=front&", "line=front&mechs=Adder Prime&"
	for _, c := range []struct {
		query string
		show  func(*force.Force) string
		want  string
	}{
		{wolf + "rolled=2", types, "elemental"},
		{wolf + "rolled=6", types, "light"},
		{wolf + "rolled=7", types, "medium"},
		{wolf + "rolled=10", types, "heavy"},
		{wolf + "rolled=11", types, "assault"},
		{wolf + "rolled=12,2,12,9", types, "heavy-nova"},
		{"force=wolf&line=second&rolled=12,7", types, "medium"},
		{wolf + "size=binary&rolled=8", types, "medium heavy"},
		{wolf + "size=trinary&rolled=8", types, "light heavy assault"},
		{wolf + "size=binary&rolled=12,12,3", types, "light-nova light-nova"},
		{wolf + "weight=light&rolled=6", mix, "l l m m h"},
		{wolf + "weight=medium&rolled=3", mix, "m m m m m"},
		{wolf + "weight=heavy&rolled=6", mix, "m h h h a"},
		{wolf + "weight=assault&rolled=1", mix, "m h h a a"},
		{"force=wolf&weight=heavy&rolled=3,4,7,7,7,7,2", last, "front Timber Wolf D"},
		{"force=adder&weight=assault&rolled=4,6,7,7,7,7,3", last, "second Bane"},
		{wolf + "weight=elemental&rolled=5", level, "green"},
		{wolf + "weight=elemental&rolled=6", level, "regular"},
		{wolf + "weight=elemental&rolled=9", level, "regular"},
		{wolf + "weight=elemental&rolled=10", level, "veteran"},
		{wolf + "weight=elemental&rolled=12", level, "elite"},
		{wolf + "weight=elemental&bid=half&rolled=8", level, "veteran"},
		{wolf + "weight=elemental&bid=half&rolled=11", level, "elite"},
		{listed + "force=inner-sphere&experience=green&rolled=1,4", skills, "P7 G4"},
		{listed + "force=wolf&experience=green&rolled=4,1", skills, "P5 G5"},
		{listed + "force=wolf&experience=regular&rolled=1,2", skills, "P5 G4"},
		{listed + "force=wolf&experience=elite&skills=standard", skills, "P5 G4"},

		{"force=horses&line=front&rolled=6,6", types, "light-nova"},
		{"force=horses&line=second&rolled=6", types, "light"},
		{"force=horses&line=front&size=binary&rolled=6,7", types, "light-nova medium-nova"},
		{"force=horses-beta-666th&line=front&rolled=4,9", types, "assault-nova"},
		{"force=horses-beta-666th&line=second&rolled=12,10,9", types, "assault"},
		{"force=horses-alpha-11th&line=front&rolled=2", types, "elemental"},
		{"force=horses-delta-65th&line=second&weight=light&rolled=5", mix, "l l m m h"},
		{"force=horses-delta-65th&line=second&weight=light&rolled=6", mix, "l l m m h"},
		{"force=adder-alpha-85th&line=front&size=binary&rolled=7", types, "light-nova medium-nova"},
		{"force=adder-alpha-85th&line=second&rolled=7", types, "medium"},
		{"force=horses&line=front&weight=assault&rolled=6,7,7,7,7,12,2", last, "front Dire Wolf Prime"},
		{wolf + "size=trinary&weight=light,heavy,heavy", types, "light heavy heavy"},
		{wolf + "weight=nova&rolled=2,7", types, "medium-nova"},
	} {
		if got := c.show(roll(t, c.query)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.query, got, c.want)
		}
	}
}

func TestOtherTables(t *testing.T) {
	const five = "weight=medium&fix.s1.mix=2&"
	for query, want := range map[string]string{
		"force=horses-alpha-12th&line=front":                      "hf hf hf hf wf",
		"force=horses-alpha-12th&line=second&use.s1.wolf=2":       "hs ws hs hs hs",
		"force=horses-alpha-12th&line=front&use.s1.wolf=none":     "hf hf hf hf hf",
		"force=horses-delta&line=second":                          "hs hs hs hf hf",
		"force=mandrill-kline&line=front":                         "ms ms ms ms ms",
		"force=mandrill-payne&line=second":                        "mf mf mf mf mf",
		"force=adder-xi&line=second&pick.s1.1=Vapor Eagle":        "as as as as af",
		"force=adder-xi-235th&line=second":                        "af af af af af",
		"force=horses-theta&line=second":                          "hs hs hs hs hs",
		"force=horses-theta&line=second&size=binary&fix.s2.mix=2": "hs hs hs hs hs hs hs hs hs hf",
	} {
		got := joined(roll(t, five+query).Mechs(), func(u *force.Unit) any {
			parts := strings.Split(u.Table, "-")
			return parts[1][:1] + parts[2][:1]
		})
		if got != want {
			t.Errorf("%s: got %s, want %s", query, got, want)
		}
	}
	got := roll(t, five+"force=adder-command&line=front&pick.s1.1=Dire Wolf Prime").Mechs()[0]
	if got.Name != "Dire Wolf Prime" || got.Weight != "assault" {
		t.Errorf("the free pick gave %+v", got)
	}
}

func TestSeniorOfficersAreOneLevelBetter(t *testing.T) {
	// A die of 4 reads as 6: Piloting 5 for Green and 4 for Regular.
	f := roll(t, "force=horses-theta&line=second&experience=green&mechs=6x Adder Prime&rolled="+strings.Repeat("4,", 12))
	if got := joined(f.Mechs(), func(u *force.Unit) any { return u.Piloting }); got != "5 5 5 5 5 4" {
		t.Errorf("Piloting is %s; only the Star Captain, who is last, should have 4", got)
	}
}

func TestStartingDamage(t *testing.T) {
	f := roll(t, "force=adder-omicron-271st&line=second&experience=green&skills=standard&mechs=4x Bane&rolled=5,6,1,6,4,6,5")
	if got := joined(f.Mechs(), func(u *force.Unit) any { return u.Criticals }); got != "0 1 2 3" {
		t.Errorf("critical hits are %s, want 0 1 2 3", got)
	}
}

func TestRerollForMissiles(t *testing.T) {
	// Neither the Supernova (2) nor the Stone Rhino (3) has missiles; the Highlander (4) has.
	const star = "force=horses-zeta-229th&line=second&weight=assault&fix.s1.mix=2"
	const fourFixed = "&fix.s1.m1=Grizzly&fix.s1.m2=Grizzly&fix.s1.m3=Grizzly&fix.s1.m4=Grizzly"
	for dice, want := range map[string]string{
		"4":                    "HGN-732 Highlander",
		"2,4":                  "HGN-732 Highlander",
		"2,3":                  "Stone Rhino",
		"2,3&keep.s1.m5=first": "Supernova",
	} {
		if got := last(roll(t, star+fourFixed+"&rolled="+dice)); got != "second "+want {
			t.Errorf("%s: got %s, want %s", dice, got, want)
		}
	}
}

func TestTheMissingCellSaysSo(t *testing.T) {
	const link = "force?force=horses&line=front&weight=assault&rolled=6,7,7,7,7,12,2&seed=a"
	answer, _ := booktest.Ask[*force.Force](t, booktest.Engine(t), link)
	if !slices.ContainsFunc(answer.Steps, func(step tool.Step) bool { return step.Rule == "ruling-missing-cell" }) {
		t.Error("no step cites the ruling on the missing cell")
	}
}

func TestRefusals(t *testing.T) {
	for query, words := range map[string]string{
		"force=wolf&line=second&nova=yes":                      "rule nova-stars",
		"force=wolf&line=second&weight=nova":                   "rule nova-stars",
		"force=wolf&line=second&fix.s1=heavy-nova":             "rule nova-stars",
		"force=wolf&weight=elemental&nova=yes":                 "rule nova-stars",
		"force=pirate&weight=elemental":                        "only the Clans",
		"force=wolf&size=binary&weight=light,light,heavy":      "2 Stars",
		"force=wolf&weight=hevy":                               `did you mean "heavy"`,
		"force=wolf&weight=heavy&fix.s1.m1=Timber Wolff A":     "Timber Wolf A",
		"force=wolf&weight=heavy&fix.s1.m1.skills=9/1":         "0 to 8",
		"force=wolf&line=front&rolled=13":                      "2D6 cannot roll 13",
		"force=horses-alpha-12th&weight=light&use.s1.wolf=1,2": "only 1 'Mech",
		"mechs=61x Adder Prime":                                "limit of 60",
		"mechs=99999999999999999999x Adder Prime":              "limit of 60",
		"mechs=Nonesuch":                                       "add its tons",
		"name=" + strings.Repeat("x", 61):                      "limit of 60",
	} {
		booktest.Refuses(t, booktest.Engine(t), "force?seed=a&"+query, words)
	}
}

func TestCommands(t *testing.T) {
	engine := booktest.Engine(t)
	for query, want := range map[string]string{
		"force=horses&rolled=2":                         "[Ambush] of 5",
		"force=horses-beta&stray-commands=yes&rolled=7": "[Jam Transmission] of 10",
		"force=spirit&stray-commands=yes&rolled=7":      "[Alpha Strike!] of 10",
	} {
		_, result := booktest.Ask[map[string]any](t, engine, "command?"+query)
		if got := fmt.Sprint(result["commands"], " of ", result["of"]); got != want {
			t.Errorf("%s: got %s, want %s", query, got, want)
		}
	}
	booktest.Refuses(t, engine, "command?force=wolf", "BattleForce 2 rulebook")
}

func TestTheHeaviestMechLeads(t *testing.T) {
	// The two Stormcrows are the heaviest, and the second has the better warrior.
	const star = "force?force=wolf&seed=a&line=front&weight=medium&fix.s1.mix=2" +
		"&fix.s1.m1=Viper A&fix.s1.m2=Stormcrow A&fix.s1.m3=Stormcrow B&fix.s1.m4=Nova A&fix.s1.m5=Viper B" +
		"&fix.s1.m2.skills=4/5&fix.s1.m3.skills=3/4"
	booktest.Expect(t, star, "stars.1.units.3.rank=star-commander")
	booktest.Expect(t, star+"&lead.s1=1", "stars.1.units.1.rank=star-commander")
}
