package force_test

import (
	"encoding/csv"
	"encoding/xml"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/book"
	"loremaster/rules/force"
	"loremaster/rules/table"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

type entity struct {
	Chassis string `xml:"chassis,attr"`
	Model   string `xml:"model,attr"`
	Pilot   struct {
		Name     string `xml:"name,attr"`
		Gunnery  int    `xml:"gunnery,attr"`
		Piloting int    `xml:"piloting,attr"`
	} `xml:"pilot"`
}

func readMUL(t *testing.T, text string) []entity {
	t.Helper()
	var file struct {
		XMLName  xml.Name `xml:"unit"`
		Version  string   `xml:"version,attr"`
		Entities []entity `xml:"entity"`
	}
	if err := xml.Unmarshal([]byte(text), &file); err != nil || file.Version == "" {
		t.Fatalf("%v in\n%s", err, text)
	}
	return file.Entities
}

func export(t *testing.T, link, format string) string {
	t.Helper()
	answer, _ := booktest.Ask[any](t, booktest.Engine(t), link)
	text, err := answer.Export(format)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestMULHasMegaMeksNamesAndTheSkills(t *testing.T) {
	got := readMUL(t, export(t, "force?force=wolf&seed=a&mechs=Mad Cat 2/6", "mul"))[0]
	if got.Chassis != "Mad Cat (Timber Wolf)" || got.Model != "Prime" || got.Pilot.Gunnery != 2 || got.Pilot.Piloting != 6 {
		t.Errorf("got %+v", got)
	}
}

func TestEveryNameIsThatOfARealUnitFile(t *testing.T) {
	files := map[string]bool{}
	for _, file := range booktest.SharedCSV(t, "mtf/expected-2025.csv") {
		files[file["chassis"]+"|"+file["model"]] = true
	}
	for _, unit := range booktest.SharedCSV(t, "facts/mechs.csv") {
		got := readMUL(t, export(t, "force?force=wolf&seed=a&"+tool.Query("mechs", unit["mech"]), "mul"))[0]
		bare, _, _ := strings.Cut(got.Chassis, " (") // the files keep the Clan name apart
		if got.Chassis != unit["megamek_chassis"] || got.Model != unit["megamek_model"] || !files[bare+"|"+got.Model] {
			t.Errorf("%s is written as %q, %q", unit["mech"], got.Chassis, got.Model)
		}
	}
}

func TestAssignmentTablesHoldTheReferenceCells(t *testing.T) {
	b := booktest.Engine(t).Book
	for _, cell := range booktest.SharedCSV(t, "facts/assignment-tables.csv") {
		total, _ := strconv.Atoi(cell["roll"])
		got := table.At(book.Peek[*book.Table](b, fmt.Sprintf("rat-%s-%s-%s", cell["clan"], cell["line"], cell["weight"])), total, "")
		marked := cell["origin"] == "recovered" || cell["origin"] == "missing"
		if cell["mech"] != "" && got.Text != cell["mech"] || got.Row.Origin.Marked() != marked {
			t.Errorf("%v is %q, marked %q", cell, got.Text, got.Row.Origin)
		}
	}
}

func TestTableForMegaMek(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(export(t, "rat?id=rat-wolf-front-heavy", "megamek")), "\n")
	if lines[0] != "Wolf front-line heavy 'Mechs" || lines[1] != "Mad Cat (Timber Wolf) D,1" {
		t.Errorf("the file starts with %q", lines[:2])
	}
	weights := joined(lines[1:], func(line string) any { return line[strings.LastIndexByte(line, ',')+1:] })
	if weights != "1 2 3 4 5 6 5 4 3 2 1" {
		t.Errorf("the weights are %s", weights)
	}
	text := export(t, "rat?id=rat-horses-front-assault", "megamek")
	if !strings.HasSuffix(text, ",2\n# No 'Mech is known for a roll of 12.\n") {
		t.Errorf("the missing cell is not a comment:\n%s", text)
	}
}

func TestFieldedOdds(t *testing.T) {
	// The Incubus is Blood Spirit's on 2 and 4: 1 + 3 ways of 36.
	for _, f := range force.Fielded(booktest.Engine(t).Book, "mech-incubus") {
		if f.Table.ID == "rat-spirit-front-light" {
			if got := fmt.Sprintf("%v %.3f", f.Rolls, 36*f.Chance); got != "[2 4] 4.000" {
				t.Errorf("got %s", got)
			}
			return
		}
	}
	t.Error("Blood Spirit does not field the Incubus")
}

func TestTypedNamesStayText(t *testing.T) {
	const name = `=1+1 <b x="y">&[url]*a*--></b>`
	link := "force?force=wolf&seed=a&" + tool.Query("name", name+"\x01", "mechs", name+" 55t")
	mech := readMUL(t, export(t, link, "mul"))[0]
	if mech.Chassis != name || !strings.HasSuffix(mech.Pilot.Name, name) {
		t.Errorf("the MUL has %+v", mech)
	}
	rows, err := csv.NewReader(strings.NewReader(export(t, link, "csv"))).ReadAll()
	if err != nil || rows[1][0] != "'"+name || rows[1][2] != "'"+name {
		t.Errorf("the CSV has %q, %v", rows, err)
	}
	answer, _ := booktest.Ask[any](t, booktest.Engine(t), link)
	for markup, text := range map[string]string{
		"[url]": export(t, link, "bbcode"),
		"*a*":   export(t, link, "markdown"),
		"<b x":  view.HTML{}.Write(answer.View()),
	} {
		if strings.Contains(text, markup) {
			t.Errorf("%s got through:\n%s", markup, text)
		}
	}
}

func TestListsAsPeopleTypeThem(t *testing.T) {
	for _, list := range []string{
		"2x Timber Wolf Prime, Adder B", "mad cat x2; puma b", "\ufeff1. Mad Cat Prime\r\n2. Mad Cat Prime\r\n3. Adder B\r\n\r\n",
		"- 2 × Timber Wolf\n* Adder\u00a0B (35t),", "2 TIMBER WOLF PRIME,Adder B",
	} {
		got := joined(roll(t, tool.Query("mechs", list)).Mechs(), func(u *force.Unit) any { return u.ID })
		if got != "mech-adder-b mech-timber-wolf-prime mech-timber-wolf-prime" {
			t.Errorf("%q gave %s", list, got)
		}
	}
}
