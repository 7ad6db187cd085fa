package site_test

import (
	"fmt"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/book"
)

func rule(id, more string) string {
	return fmt.Sprintf("[[rule]]\nid = %q\nname = %q\n%s\n", id, strings.ToUpper(id), more)
}

func TestTheBundledBooksHaveNoProblems(t *testing.T) {
	if _, problems := booktest.Resolve(""); len(problems) > 0 {
		t.Error(problems)
	}
}

// A posted link is safe only once its id, and the revision that it carries, are locked.
func TestTheBundledBooksAreLocked(t *testing.T) {
	model, _ := booktest.Resolve("../..")
	if _, changed := model.Lock.With(model.Published(), "today"); changed > 0 {
		t.Errorf("%d records are new or changed; before a release, run: go run ./cmd/loremaster lock", changed)
	}
}

func TestEachMistakeGivesOneMessageAtItsPlace(t *testing.T) {
	const ruling = "[[ruling]]\nid = \"q\"\nname = \"Q?\"\nstatus = \"house\"\n"
	for want, files := range map[string]map[string]string{
		`data/b.toml:2:7: duplicate id "a"`:                     {"data/a.toml": rule("a", ""), "data/b.toml": rule("a", "")},
		`content/a.md:1:5: dead link: no record or page`:        {"content/a.md": "See [[nothing]]."},
		`content/a.md:1:5: dead link: there is no page`:         {"content/a.md": "[x](b.md)"},
		`content/a.md:1:5: dead link: "../../etc/passwd" leads`: {"content/a.md": "[x](../../etc/passwd)"},
		`content/a.md:1:5: dead link: "B" has no heading`:       {"content/a.md": "[x](b.md#cold)", "content/b.md": "## Heat"},
		`content/a.md:1:1: "a" has no value at numbers.bonis`: {
			"content/a.md": "{{a.numbers.bonis}}", "data/a.toml": rule("a", "numbers = { bonus = 1 }"),
		},
		`differ only in case`:   {"content/Heat.md": "a", "content/heat.md": "b"},
		`have the same address`: {"content/a.md": "a", "content/a/_index.md": "b"},
		`content/search.md:1:1: the address search/ is reserved`: {"content/search.md": "a"},
		`makes a loop: it embeds`: {
			"data/a.toml": rule("a", `text = "![[b]]"`) + rule("b", `text = "![[a]]"`),
		},
		`aliases of each other`: {
			"data/a.toml": rule("a", `aliases = ["b"]`) + rule("b", `aliases = ["a"]`),
		},
		`data/a.toml:4:13: the alias "b" collides`:            {"data/a.toml": rule("a", `aliases = ["b"]`) + rule("b", "")},
		`data/a.toml:4:13: there is no record "c" to replace`: {"data/a.toml": rule("a", `replaces = "c"`)},
		`"a" is already replaced`: {
			"data/a.toml": rule("a", "") + rule("b", `replaces = "a"`) + rule("c", `replaces = "a"`),
		},
		`replacing "a" makes a loop`: {
			"data/a.toml": rule("a", `replaces = "b"`) + rule("b", `replaces = "a"`),
		},
		`data/a.toml:5:11: about names "gone"`: {"data/a.toml": ruling + `about = ["gone"]`},
		`data/a.toml:5:9: `:                    {"data/a.toml": ruling + `about = []`},
		`a loop of parents`: {
			"data/a.toml": "[[formation]]\nid = \"a\"\nname = \"A\"\nparent = \"a\"",
		},
		`data/a.toml:1:3: unknown kind`: {
			"data/a.toml": "[[rules]]\nid = \"a\"\nname = \"Night ops\"", "content/a.md": "[[a]] [[Night Ops]] [x](/r/a/)",
		},
		`duplicate id "a": "A" in`: {
			"data/a.toml": rule("a", "") + "[[term]]\nid = \"a\"\nname = \"Dusk\"\ntext = \"x\"", "content/a.md": "[[Dusk]]",
		},
		`the address tools/ is reserved`: {"content/tools.md": "", "content/a.md": "[x](tools.md)"},
		`did you mean "Night Operations"`: {
			"content/b.md": "# Night Operations", "content/a.md": "[[Night Operatons]]",
		},
		`did you mean "maps/the%20hill.png"`: {
			"content/maps/the hill.png": "", "content/a.md": "![](the%20hill.png)",
		},
		`did you mean "https://www.example.org"`:       {"content/a.md": "[x](www.example.org)"},
		`did you mean "a"`:                             {"data/a.toml": rule("a", "") + ruling + `about = ["A"]`},
		`there is no file "map.png"`:                   {"content/a.md": "![[map.png]]"},
		`"b" is a draft`:                               {"content/a.md": "[[b]]", "content/b.md": "---\ndraft: true\n---"},
		`warning: this is a file on your own computer`: {"content/a.md": `![](C:\Users\me\map.png)`},
		`warning: this is shown as a link`: {
			"content/a.md": "![[b#Heat]] \n\n![[b#Cold]]", "content/b.md": "## Heat\n## Cold {.cite}\nBrr.",
		},
		`warning: no record has the id "Dusk"; did you`: {"data/a.toml": rule("dusk", ""), "content/a.md": "{{Dusk.name}}"},
		`content/a.md:1:1: rolling on this table never`: {"content/a.md": "| d6 | A |\n|-|-|\n| 1-6 | Roll again |"},
		`never ends`: {
			"data/a.toml": "[[table]]\nid = \"a\"\nname = \"A\"\ndice = \"d6\"\nrows = [{ roll = \"1-6\", text = \"x\", next = [\"a\"] }]",
		},
		`roll.total comes out as 6, not 5`: {
			"data/a.toml": "[[example]]\nid = \"e\"\nname = \"E\"\ntool = \"table\"\n" +
				"params = { dice = \"d6\", rows = \"1-6:x\", rolled = 6 }\nexpect = { \"roll.total\" = 5 }",
		},
	} {
		_, problems := booktest.Resolve(booktest.Write(t, files))
		if len(problems) != 1 || !strings.Contains(problems.String(), want) {
			t.Errorf("got %s\nwant %s", problems, want)
		}
	}
}

func TestEmbedsPastTheLimitAreRefusedQuickly(t *testing.T) {
	data := rule("n0", `text = "end"`)
	for i := 1; i < 7; i++ {
		data += rule(fmt.Sprint("n", i), `text = "`+strings.Repeat(fmt.Sprintf(`![[n%d]]\n`, i-1), 50)+`"`)
	}
	if _, problems := booktest.Resolve(
		booktest.Write(t, map[string]string{"data/a.toml": data}),
	); !strings.Contains(
		problems.String(),
		"passes the limit",
	) {
		t.Errorf("got %s", problems)
	}
}

func TestASmallSiteCannotSwellWithoutLimit(t *testing.T) {
	long, line := rule("a", `text = "`+strings.Repeat("a", 200_000)+`"`), ""
	for i := range 40 {
		line += fmt.Sprintf("[[formation]]\nid = \"f%d\"\nname = \"F\"\nparent = \"f%d\"\n", i+1, i)
	}
	for name, files := range map[string]map[string]string{
		"values":    {"data/a.toml": long, "content/a.md": strings.Repeat("{{a.text}}\n\n", 20_000)},
		"embeds":    {"data/a.toml": long, "content/a.md": strings.Repeat("![[a]]\n\n", 1500)},
		"addresses": {"content/a.md": "[a]: https://example.org/" + strings.Repeat("a", 500_000) + strings.Repeat("\n\n[a]", 20_000)},
		"parents":   {"data/a.toml": line + "[[formation]]\nid = \"f0\"\nname = \"F\""},
	} {
		if _, problems := booktest.Resolve(
			booktest.Write(t, files),
		); len(problems) != 1 ||
			!strings.Contains(problems[0].Message, "the limit is") {
			t.Errorf("%s: got %s", name, problems)
		}
	}
}

func TestLinksAsAuthorsWriteThem(t *testing.T) {
	model := booktest.Own(t, map[string]string{
		"data/a.toml": "[[rule]]\nid = \"night-ops\"\nname = \"Night Operations\"\naliases = [\"dark\"]\n" +
			"numbers = { bonus = 2 }",
		"content/rules/line of sight.md": "## Woods & Hills",
		"content/rules/scale.png":        "png",
		"content/rules/a.md": "[[night operations]] [[dark]] {{+night-ops.numbers.bonus}} [a](line%20of%20sight.md#woods--hills) " +
			"[b](</Rules/line of sight/>) [[line of sight#Woods & Hills]] ![](./scale.png) [c](javascript:alert(1))",
	})
	var got []string
	for _, target := range model.At("rules/a/").Text.Targets {
		got = append(got, strings.TrimSpace(target.URL+" "+target.Words))
	}
	want := "r/night-ops/ Night Operations, r/night-ops/ Night Operations, +2, rules/line%20of%20sight/#woods-hills, " +
		"rules/line%20of%20sight/, rules/line%20of%20sight/#woods-hills Line of sight, rules/scale.png, "
	if strings.Join(got, ", ") != want {
		t.Errorf("got  %s\nwant %s", strings.Join(got, ", "), want)
	}
	if users := model.Named("night-ops").UsedBy; len(users) != 1 || users[0].Address != "rules/a/" {
		t.Errorf("night-ops is used by %v", users)
	}
}

const allLight = "\nname = \"Ours\"\ndice = \"2D6\"\nrows = [{ roll = \"2-12\", text = \"Light\" }]\n"

func TestAReplacementTakesItsOriginalsPlace(t *testing.T) {
	model := booktest.Own(t, map[string]string{
		"site.toml": booktest.Extend,
		"data/a.toml": "[[table]]\nid = \"ours\"\nreplaces = \"star-type\"" + allLight + rule(
			"our-bids",
			"replaces = \"bidding\"\nnumbers = { half = 3 }",
		),
	})
	for _, id := range []string{"star-type", "ours"} {
		answer, err := model.Engine.AskLink("table?id=" + id)
		if err != nil || answer.Steps[0].Rule != "ours" || !strings.HasSuffix(answer.Steps[0].Text, "Light") {
			t.Errorf("rolling on %s gave %+v, %v", id, answer.Steps, err)
		}
	}
	if numbers := book.Peek[*book.Rule](model.Book, "bidding").Numbers; numbers["half"] != 3 || numbers["some"] != 1 {
		t.Errorf("the numbers are %v, want half from the club and some from the book", numbers)
	}
	labelled := 0
	for _, entry := range model.Records {
		if entry.Worked() != nil && entry.Worked().Changed != "" {
			labelled++
		}
	}
	if labelled == 0 {
		t.Error("no example is labelled as changed by the house rules")
	}
}

func TestASitesOwnIDWinsAndTheBooksKeepTheirTarget(t *testing.T) {
	model, problems := booktest.Resolve(booktest.Write(t, map[string]string{
		"site.toml": booktest.Extend, "data/a.toml": "[[table]]\nid = \"star-type\"" + allLight, "content/a.md": "[[star-type]]",
	}))
	if len(problems) != 1 || problems.Failed() {
		t.Fatalf("want one warning, got %s", problems)
	}
	if model.At("r/star-type/").Title != "Ours" || model.At("a/").Text.Targets[0].Words != "Ours" {
		t.Error("the site's record does not have the page and the site's links")
	}
	if len(model.At("r/bundled-star-type/").UsedBy) == 0 {
		t.Error("the books no longer lead to their own table")
	}
	for link, want := range map[string]string{
		"table?id=star-type&rolled=11": "Light", "table?id=bundled-star-type&rolled=11": "Assault",
		"force?force=wolf&line=front&rolled=11": "Assault",
	} {
		for range 2 { // the question, and then its link
			answer, err := model.Engine.AskLink(link)
			if err != nil || !strings.Contains(fmt.Sprint(answer.Steps), "11 (your dice) → "+want) {
				t.Fatalf("%s gave %+v, %v; want %s", link, answer.Steps, err, want)
			}
			link = answer.Link
		}
	}
}

func TestACitableHeadingIsARecord(t *testing.T) {
	model := booktest.Own(
		t,
		map[string]string{"content/a.md": "## Night fighting {.cite}\nAdd **2**.\n### Flares\nThey help.\n## Rain\nWet."},
	)
	if got := model.Named("night-fighting").Record.Head().Text; got != "Add 2.\nFlares\nThey help." {
		t.Errorf("its text is %q", got)
	}
}

func TestAReplacementThatTheBooksCannotUseIsReportedInTheClubsFile(t *testing.T) {
	_, problems := booktest.Resolve(booktest.Write(t, map[string]string{
		"site.toml": booktest.Extend, "data/a.toml": "[[table]]\nid = \"ours\"\nreplaces = \"heat-modifiers\"" + allLight,
	}))
	if problems = problems.Sorted(); len(problems) != 1 || problems[0].Place.String() != "data/a.toml:6:34" {
		t.Errorf("got %s", problems)
	}
}

func TestAPostedLinkOutlivesTheRulesThatAskedForItsFacts(t *testing.T) {
	const club = `fact = [{ id = "wet", name = "Wet", key = "wet", type = "flag" }]
calculator = [{ id = "leap", name = "Leap", subject = "leap" }]
rule = [{ id = "mud", name = "Mud", effect = [{ subject = "leap", value = -1, when = "wet" }] }]`
	posted, err := booktest.Own(t, map[string]string{"data/a.toml": club}).Engine.AskLink("leap?wet=yes")
	if err != nil {
		t.Fatal(err)
	}
	later := booktest.Own(t, map[string]string{"data/a.toml": club, "data/b.toml": rule("no-mud", `replaces = "mud"`)})
	if answer, err := later.Engine.AskLink(
		posted.Link,
	); err != nil ||
		!strings.Contains(fmt.Sprint(answer.Notices), "depends on “Wet”") {
		t.Errorf("%s gave %+v, %v", posted.Link, answer, err)
	}
}
