package render_test

import (
	"bytes"
	"html"
	"slices"
	"strings"
	"testing"

	"loremaster/generator/render"
	"loremaster/generator/site"
	"loremaster/internal/booktest"
)

// mainOf renders the page at an address, and returns its main content with entities decoded.
func mainOf(t *testing.T, model *site.Site, address string) string {
	t.Helper()
	theme, err := render.ParseTheme(model.Theme)
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	if err := render.New(model, theme).Page(&out, model.At(address)); err != nil {
		t.Fatal(err)
	}
	if strings.Contains(out.String(), "<b>Iron") {
		t.Errorf("%s lets a name through as markup", address)
	}
	_, main, _ := strings.Cut(out.String(), "<main")
	return html.UnescapeString(main)
}

func showsInOrder(t *testing.T, model *site.Site, address string, parts ...string) {
	t.Helper()
	rest := mainOf(t, model, address)
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%s lacks %q, or has it out of its place", address, part)
		}
	}
}

func TestAGalaxyPageGathersItsRules(t *testing.T) {
	showsInOrder(
		t,
		booktest.Site(t),
		"r/horses-gamma/",
		"Its rules",
		"Low morale",
		"-2 to",
		"Inherited rules",
		"Infantry support",
		"Do Elementals count for",
		"Elementals count as infantry.",
		"Its units",
		"201st Mechanized Assault",
		"Bear hunt",
		"Abilities used",
		"Dropping Elementals",
		`data-tool="initiative"`,
		`data-query="force=horses-gamma"`,
		`data-tool="to-hit"`,
		`data-tool="piloting"`,
		`data-tool="off-map"`,
		`data-tool="force"`,
		"Odds of each Star type",
		"Worked examples",
		">With Elementals<",
		"Infantry with another arm +1 · Low morale ",
		"Try it",
	)
	showsInOrder(
		t,
		booktest.Site(t),
		"r/horses-gamma-201st/",
		"Inherited rules",
		"Low morale",
		"But see",
		"Bear hunt",
		"Ground-attack pilots",
	)
}

func TestAClanPageDrawsItsOrderOfBattle(t *testing.T) {
	showsInOrder(
		t,
		booktest.Site(t),
		"r/adder/",
		"<svg",
		">Command</text>",
		">saKhan</text>",
		">Alpha</text>",
		"r/adder-alpha-85th/",
		">85th</text>",
		">1114th</text>",
		"</svg>",
		"Eighty-fifth Adder Cavaliers",
		"Its tables",
		"id=rat-adder-front-light",
		"id=rat-adder-second-assault",
		"id=commands-adder",
	)
}

// linked lists, sorted, the formations that part of a page links to.
func linked(model *site.Site, part string) (ids []string) {
	for _, link := range strings.Split(part, `data-record="`)[1:] {
		if id, _, _ := strings.Cut(link, `"`); model.Record(id).Kind() == "formation" {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func TestLookUpsListWhoTheManualNames(t *testing.T) {
	model := booktest.Site(t)
	const terrain = "clans/who-can/terrain/"
	for _, each := range []struct{ address, heading, want string }{
		{"clans/who-can/force-initiative/", "who-has-it", "adder-alpha-191st adder-command adder-epsilon-13th adder-mu " +
			"falcon-rho-124th falcon-sigma-1st falcon-sigma-2nd horses-alpha-keshik horses-zeta"},
		{"r/hidden-units/", "who-has-it", "adder-kappa hellion-beta-200th horses-epsilon horses-eta horses-iota " +
			"wolf-delta-3rd wolf-theta-12th"},
		{"r/hidden-units/", "who-denies-it", "adder-mu-178th wolf-alpha-5th"},
		{terrain, "terrain-flatlands", "falcon-delta-7th hellion-delta"},
		{terrain, "terrain-wooded", "adder-gamma-73rd hellion-delta horses-epsilon mandrill-sainze-14th-command"},
		{terrain, "terrain-urban", "adder-gamma-73rd adder-kappa adder-sigma-1143rd falcon-delta-7th falcon-epsilon-5th " +
			"falcon-iota-5th hellion-delta horses-epsilon mandrill-sainze-14th-command"},
		{terrain, "features-hostile", "hellion-delta"},
		{terrain, "features-night", ""},
	} {
		_, part, _ := strings.Cut(mainOf(t, model, each.address), `id="`+each.heading+`"`)
		part, _, _ = strings.Cut(part, "<h2")
		if got := strings.Join(linked(model, part), " "); got != each.want {
			t.Errorf("%s#%s lists %q, want %q", each.address, each.heading, got, each.want)
		}
	}
}

const clubFormations = `
[[formation]]
id = "iron-riders"
name = "<b>Iron</b> Riders"
parent = "horses-beta"

[[rule]]
id = "iron-charge"
name = "Iron charge"
formation = "iron-riders"
effect = [
  { subject = "ability", op = "grant", value = "overrun" },
  { subject = "initiative", value = 3, when = "terrain = badlands" },
]

[[formation]]
id = "our-beta"
name = "Our Beta"
replaces = "horses-beta"
parent = "horses"

[[rule]]
id = "our-assault"
name = "Our assault"
replaces = "horses-beta-assault"
formation = "horses-beta"
text = "Nothing at all."
`

func TestAClubsFormationsJoinThePages(t *testing.T) {
	model := booktest.Own(t, map[string]string{"site.toml": booktest.Extend, "data/club.toml": clubFormations})
	showsInOrder(
		t,
		model,
		"r/iron-riders/",
		"Iron charge",
		"Inherited rules",
		"Our Beta",
		"Nothing at all.",
		"Infantry support",
		"Overrun combat",
		`data-query="force=iron-riders"`,
	)
	showsInOrder(t, model, "r/our-beta/", "Our assault", "Its units", "666th", "Iron charge")
	showsInOrder(t, model, "r/horses-beta/", "Our Beta", "The original")
	showsInOrder(t, model, "r/horses/", "<svg", "r/our-beta/", "r/iron-riders/", "</svg>")
	showsInOrder(t, model, "r/overrun/", "Who has it", "r/iron-riders/")
	showsInOrder(t, model, "clans/who-can/terrain/", "terrain-badlands", "+3", "r/iron-riders/", "terrain-wetlands")
}

func TestAFormationsPageRanksRulingsAsTheRulesOwnDoes(t *testing.T) {
	model := booktest.Own(t, map[string]string{"site.toml": "", "data/club.toml": `
formation = [{ id = "riders", name = "Riders" }]
rule = [{ id = "charge", name = "Charge", formation = "riders", text = "They charge." }]
ruling = [
  { id = "a", name = "Old?", status = "official", about = ["charge"], text = "No." },
  { id = "b", name = "Read?", status = "editorial", about = ["charge"], text = "Perhaps." },
  { id = "c", name = "Ours?", status = "house", about = ["charge"], supersedes = "a", text = "Yes." },
]`})
	for _, address := range []string{"r/riders/", "r/charge/"} {
		showsInOrder(t, model, address, "mark-house", "Ours?", "mark-editorial", "Read?", "mark-superseded", "Old?")
	}
}

func TestFormationPagesNeedNoBundledBook(t *testing.T) {
	model := booktest.Own(t, map[string]string{
		"content/_index.md": "![[part:clans]]\n\n![[part:modifiers?subject=initiative&fact=terrain]]\n",
		"data/legion.toml": `formation = [
{ id = "legion", name = "The Legion" },
{ id = "first", name = "First Cohort", parent = "legion" },
]
rule = [{ id = "drill", name = "Drill", formation = "legion", text = "March in step." }]`,
	})
	showsInOrder(t, model, "", "The Legion", "First Cohort")
	showsInOrder(t, model, "r/legion/", "March in step.", "Order of battle", "First Cohort")
	showsInOrder(t, model, "r/first/", "Inherited rules", "March in step.")
}
