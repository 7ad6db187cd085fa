package main

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// unitFile is a MegaMek file with a chassis and a model.
func unitFile(t *testing.T, chassis, model string) string {
	saved, err := os.ReadFile("../../rules/mtf/testdata/leveret.mtf")
	if err != nil {
		t.Fatal(err)
	}
	return strings.NewReplacer("Marsh Hare", chassis, "Prime", model).Replace(string(saved))
}

// unitFileOf is a MegaMek file that ends in a comment, to make up so many bytes.
func unitFileOf(t *testing.T, size int) string {
	return padded(unitFile(t, "Hare", "A")+"\n#", "\n", size)
}

func importing(name, content string) trial {
	return trial{files: files{name: content}, args: []string{"import", "mtf", name, "--json"}}
}

func designWith(armor, sinks int) files {
	const design = "engine = 120\n[unit.design]\nsinks = %d\narmor = 'HD 9, CT %d/4, LT 5/2, RT 5/2, LA 4, RA 4, LL 6, RL 6'\n"
	return clanRecords(numbered(hare, 1) + fmt.Sprintf(design, sinks, armor))
}

func organisationOf(units, groups int) files {
	const organisation = `[[force-organisation]]
id = "horde"
name = "Horde"
used_by = ["wolf"]
units = %d
sizes = [
  { name = "Band", leader = "Chief", weights = "lance-type" },
  { name = "Host", groups = %d, leader = "Khan" },
]
`
	return clanRecords(fmt.Sprintf(organisation, units, groups))
}

func onASheet(params ...string) trial {
	return running(nil, append([]string{"record-sheet", "mech=mech-timber-wolf-prime", "seed=a"}, params...)...)
}

func startingSolo(field string) trial {
	return running(nil, "solo", "seed=a", "do=start", "do.units=Ann", field)
}

func TestEdgesOfUnitFiles(t *testing.T) {
	tryEdges(t, []edge{
		{
			name: "bytes",
			most: 256 * kilobyte,
			try: func(t *testing.T, n int) trial {
				return importing("a.mtf", unitFileOf(t, n)).showing("Hare")
			},
			refusal: `a.mtf.*limit of 256 KB`,
		},
		{
			name: "chassis",
			most: 100,
			try: func(t *testing.T, n int) trial {
				return importing("a.mtf", unitFile(t, strings.Repeat("c", n), "A")).showing("c{100}")
			},
			refusal: `a.mtf.*chassis.*limit of 100`,
		},
		{
			name: "model",
			most: 100,
			try: func(t *testing.T, n int) trial {
				return importing("a.mtf", unitFile(t, "Hare", strings.Repeat("m", n))).showing("m{100}")
			},
			refusal: `a.mtf.*model.*limit of 100`,
		},
		{
			name: "files in an archive",
			most: 50_000,
			try: func(t *testing.T, n int) trial {
				archive := files{"z.mtf": unitFile(t, "Hare", "A")}
				for i := range n - 1 {
					archive[fmt.Sprint(i, ".txt")] = ""
				}
				return importing("a.zip", zipped(t, archive)).showing("Hare")
			},
			refusal: `a.zip.*limit of 50000 files`,
		},
		{
			name: "bytes of an archive",
			most: 256 * megabyte,
			try: func(t *testing.T, n int) trial {
				archive := files{}
				full := unitFileOf(t, 256*kilobyte)
				for i, size := range shares(n, len(full)) {
					archive[fmt.Sprint(i+1, ".mtf")] = full[:size]
				}
				return importing("a.zip", zipped(t, archive)).showing("1024.mtf")
			},
			refusal: `a.zip.*limit of 256 MB`,
		},
	})
}

func TestEdgesOfBattleTech(t *testing.T) {
	tryEdges(t, []edge{
		{
			name: "armor",
			most: 200,
			try: func(_ *testing.T, n int) trial {
				return running(designWith(n, 10), "record-sheet", "mech=hare-001").showing(`Center torso +200`)
			},
			refusal: `a.toml:\d+:.*from 0 to 200`,
		},
		{
			name: "heat sinks",
			most: 200,
			try: func(_ *testing.T, n int) trial {
				return running(designWith(8, n), "print-sheets", "mech=hare-001").showing(`\b200\b`)
			},
			refusal: `a.toml:\d+:.*from 0 to 200`,
		},
		{
			name: "items on one line of a loadout",
			most: 100,
			try: func(_ *testing.T, n int) trial {
				var locations string
				for at := range strings.FieldsSeq("HD CT RT LT RA LA RL LL") {
					locations += fmt.Sprintf("{ at = '%s', structure = 3, armor = 3 },", at)
				}
				const keys = "engine = 120\nlocations = [%s]\nloadout = [{ item = 'machine-gun', at = 'CT', count = %d }]\n"
				site := clanRecords(numbered(hare, 1) + fmt.Sprintf(keys, locations, n))
				return running(site, "record-sheet", "mech=hare-001").showing(`\n%d +Machine Gun`, n)
			},
			fallback: `\n100 +Machine Gun`,
		},
		{
			name: "the count of a loadout's line, when checked",
			most: 100,
			try: func(_ *testing.T, n int) trial {
				const loadout = "loadout = [\n{ item = 'machine-gun', at = 'RA' },\n{ item = 'machine-gun', at = 'CT', count = %d },\n]\n"
				return checking(clanRecords(numbered(hare, 1) + fmt.Sprintf(loadout, n))).showing(`^No errors`)
			},
			fallback: `a.toml:11:44: warning: .*limit is 100\b`,
		},
		{
			name: "hits in one attack",
			most: 200,
			try: func(_ *testing.T, n int) trial {
				const table = "[[table]]\nid = 'salvos'\nname = 'Salvos'\nreplaces = 'cluster-hits-rare'\ndice = '2d6'\n" +
					"columns = ['7', '30', '40']\nrows = [{ roll = '2-12', cells = [7, 30, %d] }]\n"
				return checking(clanRecords(fmt.Sprintf(table, n)))
			},
			refusal: `a.toml:7:.*from 0 to 200`,
		},
		{
			name: "a design in a link",
			most: 8000,
			try: func(_ *testing.T, n int) trial {
				const figures = "~sinks:10~tech:clan~tons:30~walk:4"
				design := padded("armor:HD 9,CT 8/4,LT 5/2,RT 5/2,LA 4,RA 4,LL 6,RL 6~engine:120~name:Hare", figures, n)
				return running(nil, "battle-value", "design="+design).showing("Battle Value")
			},
			refusal: `design: .*limit of 8000`,
		},
		{
			name: "units in a group",
			most: 50,
			try: func(_ *testing.T, n int) trial {
				return running(organisationOf(n, 2), "force", "force=wolf", "size=band", "seed=a").showing("50 'Mechs")
			},
			refusal: `a.toml:5:.*1 to 50`,
		},
		{
			name: "the bonus to skills",
			most: 100,
			try: func(_ *testing.T, n int) trial {
				site := organisationOf(4, 2)
				site["data/a.toml"] += fmt.Sprint("skill_bonus = ", n)
				return checking(site)
			},
			refusal: `a.toml:10:.*-100 to 100`,
		},
		{
			name: "a figure that a procedure reads",
			most: 1000,
			try: func(_ *testing.T, n int) trial {
				const sink = "[[equipment]]\nid = 'sink'\nname = 'Sink'\ntype = 'gadget'\ntons = 1\nslots = 1\n"
				return checking(clanRecords(fmt.Sprintf(sink+"numbers = { dissipation = %d }", n)))
			},
			refusal: `a.toml:7:.*0 to 1000`,
		},
		{
			name: "groups",
			most: 10,
			try: func(_ *testing.T, n int) trial {
				return running(organisationOf(50, n), "force", "force=wolf", "size=host", "seed=a").showing("500 'Mechs")
			},
			refusal: `a.toml:8:.*1 to 10`,
		},
		{
			name: "'Mechs that you own",
			most: 60,
			try: func(_ *testing.T, n int) trial {
				return running(nil, "force", "force=wolf", fmt.Sprintf("mechs=%dx Adder B", n)).showing("60 'Mechs")
			},
			refusal: `mechs: .*limit of 60`,
		},
		{
			name: "the name of one that you own",
			most: 60,
			try: func(_ *testing.T, n int) trial {
				return running(nil, "force", "force=wolf", "mechs="+strings.Repeat("q", n)+" 55t").showing(`1\. q{60}`)
			},
			refusal: `mechs: .*limit of 60 characters`,
		},
		{
			name: "units in a scenario",
			most: 300,
			try: func(_ *testing.T, n int) trial {
				return running(nil, "scenario", "type=stand-up-fight", fmt.Sprint("units=", n)).showing("150 units")
			},
			refusal: `units: .*from 1 to 300`,
		},
		{
			name: "turns",
			most: 999,
			try: func(_ *testing.T, n int) trial {
				const initiative = "I..12.2"
				log := "B" + strings.Repeat(initiative+"N", n-2) + initiative
				return following(battleLink + log + "Z&do=next").showing(`"turn":999\b`)
			},
			refusal: `limit is 999 turns`,
		},
		{
			name: "units on one side of a game",
			most: 300,
			try: func(_ *testing.T, n int) trial {
				return running(nil, "game", "a.force=wolf", "b.force=falcon", "type=stand-up-fight", "seed=a", fmt.Sprint("attackers=", n)).
					showing(`Units .*\b300\b`)
			},
			refusal: `attackers: .*from 1 to 300`,
		},
		{
			name: "units lost at once",
			most: 99,
			try: func(_ *testing.T, n int) trial {
				link := fmt.Sprint("battle?force=wolf&enemy=falcon&units=200&seed=a&log=BZ&do=loss&do.side=1&do.count=", n)
				return following(link).showing(`\b101\b`)
			},
			refusal: `do.count: .*from 1 to 99`,
		},
		{
			name: "damage",
			most: 999,
			try: func(_ *testing.T, n int) trial {
				const centerTorso = 36 + 23 // its armor and its structure
				return onASheet("do=damage", "do.at=CT", fmt.Sprint("do.amount=", n)).showing("The other %d damage", n-centerTorso)
			},
			refusal: `do.amount: .*from 1 to 999`,
		},
		{
			name: "groups of damage",
			most: 100,
			try: func(_ *testing.T, n int) trial {
				return onASheet("do=incoming", "do.group=1", fmt.Sprint("do.amount=", n)).showing("log=")
			},
			refusal: `at most 100 groups`,
		},
		{
			name: "levels of a fall",
			most: 30,
			try: func(_ *testing.T, n int) trial {
				return onASheet("do=fall", fmt.Sprint("do.levels=", n)).showing(`(?i)\b30 levels|fall.*\b248\b`)
			},
			refusal: `do.levels: .*from 0 to 30`,
		},
		{
			name: "sheets",
			most: 200,
			try: func(_ *testing.T, n int) trial {
				return running(nil, "print-sheets", "units="+strings.Repeat("mech-timber-wolf-prime;", n)).showing("200 record sheets")
			},
			refusal: `units: .*limit is 200`,
		},
		{
			name: "the label of a sheet",
			most: 80,
			try: func(_ *testing.T, n int) trial {
				return running(nil, "print-sheets", "units=mech-timber-wolf-prime:4:5::"+strings.Repeat("q", n)).showing("q{80}[^q…&]")
			},
			fallback: `q{80}…`,
		},
		{
			name: "units of a solo game",
			most: 26,
			try: func(_ *testing.T, n int) trial {
				return running(nil, "solo", "do=start", "do.units="+numbered("u%d,", n)).showing("u26")
			},
			refusal: `do.units: .*from 1 to 26`,
		},
		{
			name: "blips",
			most: 30,
			try: func(_ *testing.T, n int) trial {
				return startingSolo(fmt.Sprint("do.blips=", n)).showing("Blip 30|30 blips")
			},
			refusal: `do.blips: .*from 1 to 30`,
		},
		{
			name: "columns of a map",
			most: 48,
			try: func(_ *testing.T, n int) trial {
				return startingSolo(fmt.Sprint("do.columns=", n)).showing("48 by")
			},
			refusal: `do.columns: .*to 48`,
		},
		{
			name: "rows of a map",
			most: 51,
			try: func(_ *testing.T, n int) trial {
				return startingSolo(fmt.Sprint("do.rows=", n)).showing("by 51")
			},
			refusal: `do.rows: .*to 51`,
		},
	})
}
