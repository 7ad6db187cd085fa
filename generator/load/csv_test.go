package load

import (
	"strconv"
	"strings"
	"testing"
)

const bareTable = "[[table]]\nid = \"t\"\nname = \"T\"\n"

// tableFrom is the summary of a table with these keys, and this CSV for its rows.
func tableFrom(t *testing.T, keys, csv string) string {
	t.Helper()
	return summary(t, loadClean(t, site(t, tree{"data/a.toml": bareTable + keys + "\nrows = \"t.csv\"", "data/t.csv": csv})))
}

func tableInTOML(t *testing.T, keys string) string {
	t.Helper()
	return summary(t, loadClean(t, site(t, tree{"data/a.toml": bareTable + keys})))
}

func TestCSVRollsOnWhicheverColumnHoldsTheDice(t *testing.T) {
	want := tableInTOML(t, `dice = "1D6"
columns = ["Day", "Night"]
rows = [{ roll = "1-3", cells = ["Clear", "Fog"] }, { roll = "4-6", cells = ["Rain", "Snow"] }]`)
	for _, csv := range []string{
		"1D6,Day,Night\n1-3,Clear,Fog\n4-6,Rain,Snow",
		"Day,1D6,Night\nClear,1-3,Fog\nRain,4-6,Snow",
		"Day;Night;1D6\nClear;Fog;1-3\nRain;Snow;4-6",
		"Day,Night,Roll (1D6)\nClear,Fog,1-3\nRain,Snow,4-6",
		"1D6 Roll,Day,Night\n1-3,Clear,Fog\n4-6,Rain,Snow",
		"Roll,Weather,\n1D6,Day,Night\n1-3,Clear,Fog\n4-6,Rain,Snow",
		"Dice,Weather,Weather\n1D6,Day,Night\n1-3,Clear,Fog\n4-6,Rain,Snow",
		"Spring\nWeather,,Roll\nDay,Night,1D6\nClear,Fog,1-3\nDay,Night,1D6\nRain,Snow,4-6",
	} {
		for _, keys := range []string{"", `dice = "1D6"`} {
			if got := tableFrom(t, keys, csv); got != want {
				t.Errorf("%q with %q gave %s", csv, keys, got)
			}
		}
	}
}

func TestAChartThatMentionsDiceStaysAChart(t *testing.T) {
	for csv, keys := range map[string]string{
		"Weapon,Damage\nBow,1D6\nAxe,1-3": `columns = ["Weapon", "Damage"]
rows = [{ cells = ["Bow", "1D6"] }, { cells = ["Axe", "1-3"] }]`,
		"Hero,D6\nAnn,2\nBo,3": `columns = ["Hero", "D6"]
rows = [{ cells = ["Ann", "2"] }, { cells = ["Bo", "3"] }]`,
		"Weapon,D6\nBow,1-3\nAxe,1-6": `columns = ["Weapon", "D6"]
rows = [{ cells = ["Bow", "1-3"] }, { cells = ["Axe", "1-6"] }]`,
	} {
		if got := tableFrom(t, "", csv); got != tableInTOML(t, keys) {
			t.Errorf("%q gave %s", csv, got)
		}
	}
}

func TestARangeMadeADateIsReportedInAnyColumn(t *testing.T) {
	files := tree{"data/a.toml": bareTable + `rows = "t.csv"`, "data/t.csv": "Weather,1D6\nClear,03-Jan\nRain,06-Apr"}
	_, problems := Open(site(t, files)).Load()
	if len(problems) != 1 || !strings.HasPrefix(brief(problems[0]), `data/t.csv:2:7: "03-Jan" is a date`) {
		t.Errorf("got %s", problems)
	}
}

// grid is CSV with headings and then so many rows.
func grid(columns, rows int, separator string) string {
	return strings.Repeat("A"+separator, columns-1) + "A\n" + strings.Repeat(strings.Repeat("b"+separator, columns-1)+"b\n", rows)
}

func TestEachLimitOfADataFileIsExact(t *testing.T) {
	csv := func(text string) tree { return tree{"data/a.toml": bareTable + `rows = "t.csv"`, "data/t.csv": text} }
	rules := func(count int) tree {
		var text strings.Builder
		for n := range count {
			text.WriteString("[[rule]]\nid = \"r" + strconv.Itoa(n) + "\"\nname = \"R\"\n")
		}
		return tree{"data/a.toml": "# Rules\n[defaults]\norigin = \"house\"\n" + text.String()}
	}
	inline := tree{"data/a.toml": "rule = [" + strings.Repeat(`{ id = "a", name = "A" },`, 12_001) + "]"}
	twoTables := csv(grid(100, 1001, ","))
	twoTables["data/a.toml"] += "\n" + twoTables["data/a.toml"]
	sevenTables := csv(grid(1, 10_000, ","))
	sevenTables["data/a.toml"] = strings.Repeat(sevenTables["data/a.toml"]+"\n", 7)
	weight := func(number string) tree { return tree{"content/a.md": "+++\nweight = " + number + "\n+++\n"} }
	const tooWide = "data/t.csv:1:1: this table has too many columns; the limit is 100"
	const tooLarge = "content/a.md:2:10: this number is too large; the limit for a whole number is ±2,147,483,647"

	for name, c := range map[string]struct {
		files tree
		want  string
	}{
		"100 columns":          {files: csv(grid(100, 2, ","))},
		"101 columns":          {files: csv(grid(101, 2, ",")), want: tooWide},
		"500 with semicolons":  {files: csv(grid(500, 2, ";")), want: tooWide},
		"10,000 rows, a title": {files: csv("Title\n" + grid(2, 10_000, ","))},
		"10,001 rows":          {files: csv(grid(2, 10_001, ",")), want: "data/t.csv:10002:1: this table has too many rows"},
		"cells of two tables":  {files: twoTables, want: "data/a.toml:8:1: the tables of this file have too many cells together"},
		"rows of seven tables": {files: sevenTables, want: "data/a.toml:28:1: the tables of this file have too many rows together"},
		"12,000 records":       {files: rules(12_000)},
		"12,001 records":       {files: rules(12_001), want: "data/a.toml:36004:1: this file has too many records; the limit is 12000"},
		"12,001 in one list":   {files: inline, want: "data/a.toml:1:1: this file has too many records"},
		"the largest number":   {files: weight("2147483647")},
		"one more":             {files: weight("2147483648"), want: tooLarge},
		"one less":             {files: weight("-2147483648"), want: tooLarge},
		"past 64 bits":         {files: weight("99999999999999999999"), want: tooLarge},
	} {
		_, problems := Open(site(t, c.files)).Load()
		if len(problems) != min(len(c.want), 1) || !strings.HasPrefix(problems.String(), c.want) {
			t.Errorf("%s: want %q, got %.300s", name, c.want, problems)
		}
	}
}
