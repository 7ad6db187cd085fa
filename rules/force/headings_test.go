package force_test

import (
	"slices"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/force"
)

var heronsMechs = []string{"Wasp WSP-1A", "Griffin GRF-1N", "Archer ARC-2R", "Atlas AS7-D"}

func heronsHeaded(headings string) map[string]string {
	return map[string]string{
		"site.toml":       booktest.Extend,
		"data/herons.csv": "Roll," + headings + "\n1-6," + strings.Join(heronsMechs, ","),
		"data/herons.toml": `formation = [{ id = "herons", name = "Herons", parent = "mercenary" }]
table = [{ id = "rat-herons", name = "Herons", dice = "1D6", rows = "herons.csv" }]`,
	}
}

func TestAWholeTablesHeadingsMayBePlural(t *testing.T) {
	engine := booktest.Own(t, heronsHeaded("Lights,Medium 'Mechs,Heavies,ASSAULTS")).Engine
	_, raised := booktest.Ask[*force.Force](t, engine, "force?force=herons&size=company&weight=heavy&seed=a")
	if got := names(raised); !strings.Contains(got, "Archer") {
		t.Errorf("it fields %s", got)
	}
	for _, unit := range raised.Mechs() {
		if !slices.Contains(heronsMechs, unit.Name) {
			t.Errorf("%s is not on the table", unit.Name)
		}
	}
}

func TestAMisspeltWeightClassGetsAWarning(t *testing.T) {
	_, problems := booktest.Resolve(booktest.Write(t, heronsHeaded("Ligth,Medium,Heavy,Assault")))
	if said := problems.String(); problems.Failed() || !strings.Contains(said, `"ligth" is not a weight class`) {
		t.Errorf("it said:\n%s", said)
	}
}
