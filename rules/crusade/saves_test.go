package crusade_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"loremaster/internal/booktest"
	"loremaster/rules/crusade"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// anyAction holds an action of each kind, with # for a small number.
var anyAction = []string{
	"add name=U# points=#00 keywords=character,infantry,biological", "edit unit=# xp=#", "edit unit=# keywords=character,titanic",
	"battle", "battle kind=skirmish result=lost units=#", "debrief", "debrief xp.#=#0 failed=#",
	"honour unit=# table=crusade-traits-character", "honour unit=# table=crusade-weapon-effects weapon=Axe",
	"reroll", "keep", "scar unit=#", "pass unit=#", "round", "claim", "undo", "planets held=bullenau",
	"buy name=fresh-recruits unit=# points=#50", "buy name=increase-supply-limit", "buy name=renowned-heroes unit=# detail=X",
	"buy name=repair-and-recuperate unit=#", "buy name=discharged unit=#", "take-back purchase=#",
	"gain-relic relic=R# bearer=#", "gain-relic relic=R# how=traded", "gain-relic relic=R# battle=# bearer=#",
	"give-relic relic=R# bearer=#", "lose-relic relic=R#", "lose-relic relic=R# how=correction", "mend-relic relic=R# value=#",
	"correct rp=-# reason=x", "correct round=# reason=x", "remove-unit unit=#", "restore-unit unit=#",
	"remove-honour unit=# number=1", "reopen-honour unit=#", "mend-honour unit=# trait=crusade-traits-character/defender",
	"add-scar unit=# choose=fatigued", "remove-scar unit=#", "mend-enhancement unit=# name=Y",
	"mend-battle battle=# round=#", "mend-battle battle=# kind=skirmish result=drawn",
	"mend-battle battle=# units=# xp.#=7 failed=#", "remove-battle battle=#",
}

// imbalance says which of a roster's totals disagrees with its parts, or returns "".
func imbalance(o *crusade.Roster) string {
	supply, spare := 0, 0
	for _, unit := range o.Units {
		perHonour := 1
		if slices.Contains(unit.Keywords, "titanic") {
			perHonour = 2
		}
		supply += unit.Points
		spare += unit.CrusadePoints - perHonour*len(unit.Honours)
		honoursByRank := slices.Index([]string{"Battle-ready", "Blooded", "Battle-hardened"}, unit.Rank)
		if unit.XP < 0 || unit.Battles < 0 || unit.Battles > len(o.Battles) || len(unit.Honours)+unit.OwedHonours > honoursByRank {
			return "the card of " + unit.Name
		}
	}
	for _, relic := range o.Relics {
		if relic.Bearer != 0 {
			spare -= relic.Value
		}
	}
	switch {
	case o.RP < 0:
		return "RP"
	case supply != o.SupplyUsed || supply > o.SupplyLimit:
		return "supply"
	case spare != 0:
		return "Crusade points"
	case o.Record.Won+o.Record.Drawn+o.Record.Lost != len(o.Battles):
		return "the record"
	}
	return ""
}

// try takes an action that the rules may refuse. It returns any other error.
func (p *player) try(action string) error {
	answer, err := p.engine.AskLink(p.link(action))
	switch {
	case err == nil:
		p.answer = answer
	case strings.Contains(err.Error(), tool.ErrFault.Error()) || strings.Contains(err.Error(), "cannot be read"):
		return err
	}
	return nil
}

func TestAnyPlayKeepsTheBooksStraight(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		p := newRoster(t, "character,infantry", "character")
		for _, action := range rapid.SliceOfN(rapid.SampledFrom(anyAction), 30, 80).Draw(rt, "actions") {
			action = strings.ReplaceAll(action, "#", fmt.Sprint(rapid.IntRange(1, 3).Draw(rt, "number")))
			if err := p.try(action); err != nil {
				rt.Fatal(action, err)
			}
			if wrong := imbalance(p.roster()); wrong != "" {
				rt.Fatalf("%s leaves %s wrong: %s", action, wrong, asJSON(p.roster()))
			}
		}
		file := p.export("save")
		for _, again := range []*player{begin(t, p.answer.Link), begin(t, "roster?"+tool.Query("save", file))} {
			alike := asJSON(again.answer) == asJSON(p.answer) && again.export("save") == file
			if !alike || strings.Contains(again.export("text"), "fault") {
				rt.Fatalf("opened as %s, want %s", asJSON(again.answer), asJSON(p.answer))
			}
		}
	})
}

// fixture returns a saved file, such as format-1.roster.txt.
func fixture(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile("../toolbox/testdata/saves/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestASaveOpensWholeAfterTheDataChanges(t *testing.T) {
	link := "roster?" + tool.Query("save", fixture(t, "format-1.roster.txt"))
	before := begin(t, link)
	after := &player{TB: t, engine: booktest.Own(t, map[string]string{"site.toml": booktest.Extend, "data/club.toml": `
[[rule]]
id = "small-start"
name = "Small start"
replaces = "crusade-order-of-battle"
numbers = { supply = 100, rp = 0 }

[[rule]]
id = "dear-supply"
name = "Dear supply"
replaces = "increase-supply-limit"
numbers = { cost = 9, supply = 1, planet_supply = 1 }

[[table]]
id = "our-traits"
name = "Our traits"
replaces = "crusade-traits-character"
dice = "1D6"
rows = [{ roll = "1-3", text = "Lucky" }, { roll = "4-6", text = "Grim - never flees" }]
`}).Engine}
	after.ask(link)
	after.expect("the roster", asJSON(after.roster()), asJSON(before.roster()))
	after.do("add name=New points=1 keywords=character", "edit unit=New xp=6")
	after.do("honour unit=New table=crusade-traits-character rolled=5")
	after.expect("new rolls use the club's table", after.roster().Units[4].Honours, "[Grim]")
}

func TestABadFileIsRefusedWithTheReason(t *testing.T) {
	file := fixture(t, "format-2.roster.txt")
	page := booktest.Engine(t)
	page.Forgiving = true
	for text, why := range map[string]string{
		strings.Replace(file, "format 2", "format 3", 1):    "newer version",
		strings.Replace(file, "Ann", "Bob", 1):              "damaged",
		strings.Split(file, "check:")[0]:                    "cut off",
		`{"roster": []}`:                                    "not a saved file",
		file + strings.Repeat(" ", tool.MaxQuery):           "limit",
		tool.Save{Tool: "solo"}.String():                    `saved by the "solo" tool`,
		tool.Save{Tool: "roster", State: "log=YZ"}.String(): "entry 1",
	} {
		_, err := page.Ask("roster", []tool.Arg{{Name: "save", Value: text}})
		if err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("got %v, want %q", err, why)
		}
	}
	resaved := []string{"\ufeff" + file, strings.ReplaceAll(file, "\n", " \r\n\r\n"), strings.ReplaceAll(file, "\n", "\r")}
	for _, text := range resaved {
		if p := begin(t, "roster?"+tool.Query("save", text)); p.export("save") != file {
			t.Errorf("%q opened as another roster", text)
		}
	}
}

func FuzzRosterFile(f *testing.F) {
	file := fixture(f, "format-2.roster.txt")
	save, _ := tool.ReadSave(file, "roster")
	f.Add(file)
	f.Add(save.State)
	f.Add("log=Ax...9.9Ux.1Bw.won.yX1.y.9.1H1.1.t.w.3R4S1Qdischarged.1.1VrWrLrZ")
	engine := booktest.Engine(f)
	engine.Forgiving = true
	f.Fuzz(func(t *testing.T, text string) {
		// As a file it tries the reader. With a good check line it tries every action's replay.
		sealed := tool.Save{Tool: "roster", State: text}.String()
		links := []string{
			"campaign?log=AxZ&" + tool.Query("roster", text),
			"campaign?log=AxZ&" + tool.Query("roster", sealed),
			"roster?" + text,
			"roster?card=1&" + text,
			"roster?card=battle-1&" + text,
			"campaign?" + text,
		}
		for _, link := range links {
			answer, err := engine.AskLink(link)
			said := fmt.Sprint(err)
			if err == nil {
				said = view.Plain.Write(answer.View(), "")
			}
			if strings.Contains(said, tool.ErrFault.Error()) {
				t.Fatal(link, said)
			}
		}
	})
}

// BenchmarkRosterAction takes one action on 50 units with 2,000 entries, and draws the page.
func BenchmarkRosterAction(b *testing.B) {
	engine := booktest.Engine(b)
	link := "roster?" + tool.Query("seed", "s", "card", "7", "log", booktest.LongRoster(), "do", "round")
	b.ReportAllocs()
	for b.Loop() {
		answer, err := engine.AskLink(link)
		if err != nil {
			b.Fatal(err)
		}
		view.HTML{}.Write(answer.View())
	}
}
