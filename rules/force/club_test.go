package force_test

import (
	"fmt"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/force"
	"loremaster/rules/tool"
)

func club(t *testing.T, records ...string) *tool.Engine {
	t.Helper()
	return booktest.Own(t, map[string]string{"site.toml": booktest.Extend, "data/club.toml": strings.Join(records, "\n")}).Engine
}

func tableOf(id, extra, row string) string {
	return fmt.Sprintf("[[table]]\nid = %q\nname = %q\n%s\ndice = \"1D6\"\nrows = [{ roll = \"1-6\", %s }]\n", id, id, extra, row)
}

func names(f *force.Force) string {
	return joined(f.Mechs(), func(u *force.Unit) any { return u.Name })
}

func TestAClubsOwnFormations(t *testing.T) {
	engine := club(t, `
[[formation]]
id = "coyote"
name = "Clan Coyote"
tables = ["rat-wolf-front-heavy"]

[[formation]]
id = "wolf-omega"
name = "Omega Galaxy"
parent = "wolf"

[[rule]]
id = "wolf-omega-giants"
name = "Giants"
formation = "wolf-omega"
effect = [{ subject = "weight", value = 40 }]
`,
		tableOf("rat-coyote-front-medium", "", `text = "Homebrew / Nova Prime"`),
		tableOf("rat-wolf-omega-second-assault", "", `text = "Bane"`),
	)

	// The split cell takes a second die: 3 is the first name and 4 the second.
	_, f := booktest.Ask[*force.Force](t, engine, "force?force=coyote&line=front&weight=heavy&rolled=1,1,3,1,4,2,2,2&seed=a")
	if got := names(f); got != "Homebrew Nova Prime Timber Wolf D Timber Wolf D Timber Wolf D" {
		t.Errorf("got %s", got)
	}
	booktest.Refuses(t, engine, "force?force=coyote&line=second&weight=light&seed=a", "add the table rat-coyote-second-light")

	// Every roll at +40 would be a Nova, which a second-line force cannot be.
	_, f = booktest.Ask[*force.Force](t, engine, "force?force=wolf-omega&line=second&fix.s1.mix=6&seed=a")
	if mechs := f.Mechs(); types(f) != "assault" || mechs[0].Table != "rat-wolf-second-heavy" || mechs[4].Name != "Bane" {
		t.Errorf("got %s: %s", types(f), names(f))
	}
}

func TestEachSkillComesFromItsOwnColumn(t *testing.T) {
	const head = "replaces = \"skills-regular\"\ncolumns = [\"Gunnery\", \"Piloting\"]"
	engine := club(t, tableOf("club-skills", head, "cells = [2, 6]"))
	answer, f := booktest.Ask[*force.Force](t, engine, "force?force=wolf&weight=light&experience=regular&seed=a")
	text, _ := answer.Export("text")
	if skills(f) != "P6 G2" || !strings.Contains(text, "Gunnery 2 · Piloting 6") {
		t.Errorf("got %s in\n%s", skills(f), text)
	}
}

func TestTheOrderOfTablesInAFileChangesNothing(t *testing.T) {
	fighters := tableOf("fighters-front-medium", "", `text = "Batu"`)
	mechs := tableOf("club-mediums", `replaces = "rat-wolf-front-medium"`, `text = "Nova Prime"`)
	for _, records := range [][]string{{fighters, mechs}, {mechs, fighters}} {
		_, f := booktest.Ask[*force.Force](t, club(t, records...), "force?force=wolf&line=front&weight=medium&fix.s1.mix=2&seed=a")
		if got := names(f); got != strings.TrimSpace(strings.Repeat("Nova Prime ", 5)) {
			t.Errorf("got %s", got)
		}
	}
}

func TestReplacedTablesAreReadFromTheirWords(t *testing.T) {
	engine := club(t, tableOf("club-type", `replaces = "star-type"`, `text = "Assault Star"`),
		tableOf("club-level", `replaces = "experience-level"`, `text = "Elite warriors"`))
	if _, f := booktest.Ask[*force.Force](t, engine, "force?seed=a"); types(f) != "assault" || f.Experience != "elite" {
		t.Errorf("got %s, %s", types(f), f.Experience)
	}
	odd := tableOf("club-larger", `replaces = "binary-trinary-type"`, `text = "Something odd"`)
	model, problems := booktest.Resolve(booktest.Write(t, map[string]string{"site.toml": booktest.Extend, "data/club.toml": odd}))
	if !problems.Failed() {
		t.Error("a row that names no weight class passes the site's check")
	}
	booktest.Refuses(t, model.Engine, "force?size=binary&seed=a", "cannot read")
}
