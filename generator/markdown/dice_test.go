package markdown

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// tableOf writes a table whose lines are given with commas between cells and semicolons between lines.
func tableOf(lines string) string {
	rows := strings.Split("|"+strings.NewReplacer(",", "|", ";", "|\n|").Replace(lines)+"|", "\n")
	dashes := strings.Repeat("|-", strings.Count(rows[0], "|")-1) + "|"
	return strings.Join(slices.Insert(rows, 1, dashes), "\n")
}

// rollsIn describes each roll of a document by its dice and its rows.
func rollsIn(doc *Doc) (rolls []string) {
	for _, hole := range doc.Holes {
		if hole.Kind != DiceOpen {
			continue
		}
		for _, roll := range doc.Rolls(hole.Table, func(int) string { return "link" }) {
			text := roll.Table.Dice
			for i, row := range roll.Table.Rows {
				text += fmt.Sprintf(" %d-%d:%s", row.From, row.To, roll.Table.RowText(&roll.Table.Rows[i]))
			}
			rolls = append(rolls, text)
		}
	}
	return rolls
}

func TestDiceTablesRollInEachLayout(t *testing.T) {
	const d4 = "1D4 1-1:a 2-4:b"
	for source, want := range map[string]string{
		tableOf("W4,X;1,a;2～4,b"):                               d4,
		tableOf("dice: 1d4,X;1.,a;2 bis 4,b") + "\n^beast":      d4,
		tableOf("Wurf (W4),X;1,a;2+,b"):                         d4,
		tableOf("Roll,X;1,a;2-4,b"):                             d4,
		tableOf(",;**d4**,X;1,a;2-4,b"):                         d4,
		tableOf("X,d4;a,1;b,2-4"):                               d4,
		tableOf("d4,1,2-4;X,a,b"):                               d4,
		tableOf("d4,X,d4,X;1,a,2-4,b"):                          d4,
		"Roll 1d4 at dawn.\n\n" + tableOf("#,X;1,a;2-4,b"):      d4,
		"## Sky (d4)\n### Day\n" + tableOf(",,,;1,a,2-4,b"):     d4,
		"Roll a d4:\n" + tableOf("1,a;2-4,b"):                   d4,
		"Roll a d4:\n- **1**: a\n- 2–4. b":                      d4,
		"Roll a d2:\n1. a\n1. b":                                "1D2 1-1:a 2-2:b",
		tableOf("Roll 2dF,X;-2 to -1,a;0,b;+1 – +2,c"):          "2DF -2--1:a 0-0:b 1-2:c",
		tableOf("Roll 4dF,X;-4 - 0,a;1-4,b"):                    "4DF -4-0:a 1-4:b",
		tableOf("d100,X;01-96,a;97-0,b"):                        "1D100 1-96:a 97-100:b",
		tableOf("d4,X;Natural 1 (fumble),a;2--4*,b"):            d4,
		tableOf("🎲,X;⚀,a;⚁-⚃,b"):                                d4,
		tableOf("Roll<br>d4,X;Less than 2,a;2 and above,b"):     d4,
		tableOf("Level 1 (d4),X;1,a;2-4,b"):                     d4,
		tableOf("Modified roll,X;1,a;2-4,b"):                    d4,
		"Roll a four-sided die.\n\n" + tableOf("#,X;1,a;2-4,b"): d4,
		"## Sky (d4)\n" + tableOf(",;1. a,2-4. b"):              d4,
		"## Sky (d4)\nOne.\n\nTwo.\n- On a 1, a\n- On a 2-4, b": d4,
		"## Sky (d4)\n" + tableOf("1,2,3-4;a,b,c"):              "1D4 1-1:a 2-2:b 3-4:c",
		tableOf("Omens (d2);a;b"):                               "1D2 1-1:a 2-2:b",
		tableOf("2D,X;7-,a;8+,b"):                               "2D6 2-7:a 8-12:b",
		tableOf("Die roll,X;2 or less,a;3-11,b;12 or more,c"):   "2D6 2-2:a 3-11:b 12-12:c",
		tableOf("d44,X;11-24,a;31-44,b"):                        "1D4*10+1D4 11-24:a 31-44:b",
		tableOf("d2,d3,X;1,1-2,a;,3,b;2,1-3,c"):                 "1D2*10+1D3 11-12:a 13-13:b 21-23:c",
		tableOf("d2/d4,1-3,4;1,a,b;2,c,d"):                      "1D2*10+1D4 11-13:a 14-14:b 21-23:c 24-24:d",
		tableOf("d10,X;1-9,a;0,b"):                              "1D10 1-9:a 10-10:b",
		tableOf("Roll,X;2-7,a;8-12,b"):                          "2D6 2-7:a 8-12:b",
		tableOf("d4,X,d2,Y;1,a,1-2,c;2-4,b,,"):                  d4 + " / 1D2 1-2:c",
		tableOf("Hill d4,Fen d2,X;1,-,a;2-4,1-2,b"):             d4 + " / 1D2 1-2:b",
		tableOf("Name (d2),Trade (d3);a,c;b,d;,e"):              "1D2 1-1:a 2-2:b / 1D3 1-1:c 2-2:d 3-3:e",
		"Roll for each column.\n\n" + tableOf("d2,X,Y;1-2,a,b"): "1D2 1-2:X: a; Y: b / 1D2 1-2:a / 1D2 1-2:b",
	} {
		for _, options := range []Options{{}, foreign} {
			doc := Compile(source, options)
			if got := strings.Join(rollsIn(doc), " / "); got != want || len(doc.Faults)+len(doc.Warnings) > 0 {
				t.Errorf("%q gave %q and %v %v", source, got, doc.Faults, doc.Warnings)
			}
		}
	}
}

func TestALenientSiteRollsUntidyTables(t *testing.T) {
	for source, want := range map[string]string{
		tableOf("d2,X;Day,;1,a;,more;2,b"):                "1D2 1-1:a more 2-2:b",
		tableOf("d2,X;1-2,a;d4,Y;1-4,b"):                  "1D2 1-2:a / 1D4 1-4:b",
		tableOf("d2,X;Critical,z;2,a;1,b"):                "1D2 2-2:a 1-1:b",
		tableOf("d4,X;1 or 4,a;2-3,b"):                    "1D4 1-1:a 4-4:a 2-3:b",
		tableOf("Mood,X;01-40,a;41-00,b"):                 "1D100 1-40:a 41-100:b",
		tableOf("Low,High,X;01-40,01-10,a;41-00,11-00,b"): "1D100 1-40:a 41-100:b / 1D100 1-10:a 11-100:b",
		"+--+--+\n|d2|X|\n+==+==+\n|1-2|a|\n+--+--+":      "1D2 1-2:a",
		"<div>\n<TABLE><caption>Sky (d2)</caption>\n<tr><td>1</td><td><p>a</p></td></tr>\n\n" +
			"<tr><td>2</td><td>b</td></tr></TABLE>\n</div>": "1D2 1-1:a 2-2:b",
		tableOf(",;1-3,a;4-6,b"):                                   "1D6 1-3:a 4-6:b",
		tableOf("d100,X;00-49,a;50-99,b"):                          "1D100-1 0-49:a 50-99:b",
		"<table><tr><th>d2</th><th>X</th><tr><td>1-2<td>a</table>": "1D2 1-2:a",
	} {
		if got := strings.Join(rollsIn(Compile(source, foreign)), " / "); got != want {
			t.Errorf("%q gave %q", source, got)
		}
	}
}

func TestOtherTablesAndListsNeverRoll(t *testing.T) {
	for _, source := range []string{
		"Roll a d4 for hit points.\n\n" + tableOf("Level,Title;1,a;2,b;3,c;4,d"),
		tableOf("Level,d2;1,1;2,2"),
		"Roll 3d6 for each ability.\n\n" + tableOf("Score,Bonus;3-8,-1;9-12,0;13-18,+1"),
		"## Fighter (d4)\n" + tableOf(",XP;1,0;2,10;3,20;4,40"),
		"## Chapters\n" + tableOf("#,X;1,a;2,b;3,c;4,d;5,e;6,f"),
		"## Shop\nRoll d2 for the keeper.\n### Goods\n" + tableOf(",Item,Price;1,a,3;2,b,4"),
		"## Levels\n" + tableOf(",;1-3,a;4-6,b"),
		tableOf(",;1-3,+1;4-6,+2"),
		tableOf("D20,Year;Modern,2002;Future,2004"),
		tableOf("Weapon,Damage;Club,d4;Axe,d6"),
		"A club deals d2 damage to anyone who stands within its reach.\n\n1. Swing\n2. Duck",
		"Roll 3d6, then:\n\n1. Add\n2. Write it down",
	} {
		if doc := Compile(source, foreign); rollsIn(doc) != nil || len(doc.Faults)+len(doc.Warnings) > 0 {
			t.Errorf("%q gave %q and %v %v", source, rollsIn(doc), doc.Faults, doc.Warnings)
		}
	}
}

func TestATableThatCannotRollSaysWhy(t *testing.T) {
	for source, why := range map[string]string{
		"Roll a d6.\n\n" + tableOf(",X;1-2,a;4-6,b"): "no row for a roll of 3",
		tableOf("Roll,X;6-,a;7-9,b;10+,c"):           "nothing says which dice",
		tableOf("Omens (d6),X;1-4,a;4-6,b"):          "two rows for a roll of 4",
		"Roll a d4:\n\n1. a\n2. b\n3. c":             "no row for a roll of 4",
	} {
		doc := Compile(source, Options{})
		if rollsIn(doc) != nil || len(doc.Faults) > 0 || len(doc.Warnings) != 1 || !strings.Contains(doc.Warnings[0].Message, why) {
			t.Errorf("%q gave %v %v", source, doc.Faults, doc.Warnings)
		}
	}
	if doc := Compile(tableOf("d6,X;1-2,a;4-6,b"), foreign); len(doc.Faults) > 0 || len(doc.Warnings) != 1 {
		t.Errorf("a lenient site got %v %v", doc.Faults, doc.Warnings)
	}
}

func TestAListFrom11To66KeepsItsNumbers(t *testing.T) {
	source := "Roll d66:\n\n"
	for i := range 36 {
		source += fmt.Sprintf("%d%d. a\n", i/6+1, i%6+1)
	}
	doc := Compile(source, foreign)
	if rolls := rollsIn(doc); len(rolls) != 1 || !strings.Contains(rolls[0], "16-16:a 21-21:a") {
		t.Errorf("its rolls are %q", rolls)
	}
	if !strings.Contains(doc.HTML, `<li value="66">`) {
		t.Errorf("it is shown as %s", doc.HTML)
	}
}

func linkedDice(source string, options Options) (linked []string) {
	var out bytes.Buffer
	Compile(source, options).WriteWithDice(&out, "", "../", func(int, *Hole) {})
	link := regexp.MustCompile(`<a href="\.\./tools/roll/\?dice=([^"]*)">([^<]*)</a>`)
	for _, match := range link.FindAllStringSubmatch(out.String(), -1) {
		linked = append(linked, match[1]+" "+match[2])
	}
	return linked
}

func TestDiceInTextAreLinked(t *testing.T) {
	for source, want := range map[string][]string{
		"Take *2d6 + 1*, or `W20`.":                {"2d6%2B1 2d6 + 1", "W20 W20"},
		"a < b & 5d10>=8, d4":                      {"5d10%3E%3D8 5d10&gt;=8", "d4 d4"},
		tableOf("d2,X;1-2,1d4 bats"):               {"1d4 1d4"},
		"`dice: min(d4, d6)|nodice` [[/r 2d8]]":    {"min%28d4,d6%29 min(d4, d6)", "2d8 2d8"},
		"## d6\n[d8](a) <a href=b>d4</a> ![d6](c)": nil,
		"D20 System, AS7-D\n\n```\n2d6\n```":       nil,
	} {
		if got := linkedDice(source, foreign); !slices.Equal(got, want) {
			t.Errorf("%q gave %q", source, got)
		}
	}
	if got := linkedDice("1D6 hexes", Options{Inline: true}); len(got) != 1 {
		t.Errorf("a record's cell gave %q", got)
	}
	if got := linkedDice(strings.Repeat("d6\n", mostDiceLinks+1), Options{}); len(got) != mostDiceLinks {
		t.Errorf("%d dice were linked", len(got))
	}
}
