package cite_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"loremaster/internal/booktest"
	"loremaster/rules/cite"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

func quote(t *testing.T, engine *tool.Engine, id, format string) string {
	t.Helper()
	answer, err := engine.AskLink("cite?id=" + id)
	if err != nil {
		t.Fatal(err)
	}
	text, err := answer.Export(format)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestTheToolsPageShowsTheWordsThatItQuotes(t *testing.T) {
	const rule = "[[rule]]\nid = 'fog'\nname = 'Fog'\ntext = 'Halve every range.'"
	engine := booktest.Own(t, map[string]string{"data/a.toml": rule}).Engine
	answer, _ := booktest.Ask[cite.Result](t, engine, "cite?id=fog")
	shown := view.HTML{}.Write(answer.Body())
	if !strings.Contains(shown, "Halve every range.") || strings.Contains(shown, "Cut short") {
		t.Errorf("the page shows %s", shown)
	}
}

func TestAQuoteSaysWhoseWordsTheyAre(t *testing.T) {
	engine := booktest.Own(t, map[string]string{"site.toml": booktest.Extend, "data/a.toml": `
[[rule]]
id = "night-ops"
name = "Night [b]ops"
text = 'A \[url=x\] is "text" \*here\*.'

[[ruling]]
id = "night-and-rain"
name = "Does night stack with rain?"
about = ["night-ops", "overrun", "horses-beta-assault"]
url = "https://example.org/forum/1"
status = "house"
date = 2026-05-01
text = "Yes."
`}).Engine
	for _, c := range []struct{ id, format, want string }{
		{"overrun", "text", "Paraphrase. Source: BattleTech Field Manual: Crusader Clans, “Overrun Combat”"},
		{"overrun", "markdown", "](https://example.org/club/r/overrun/?rev="},
		{"discharged", "bbcode", "[url=https://sites.google.com/view/odcampaign"},
		{"ruling-overrun-margin", "text", "Editorial reading (unofficial)"},
		{"star-type", "bbcode", "7–8: Medium"},
		{"star-type", "text", "\nRoll 2D6.\n2: Elemental\n"},
		{"crusade-ranks", "text", "\nXP | Rank\n0-5 | Battle-ready\n"},
		{"solo-tactics", "text", "House rule, not stated in the source"},
		{"overrun", "text", "“Overrun Combat”.\nSee the house ruling: Does night stack with rain? " +
			"<https://example.org/club/r/night-and-rain/> Yes.\n"},
		{"horses-beta", "text", "See the house ruling"},
		{"night-and-rain", "bbcode", "[url=https://example.org/forum/1]Where it was decided[/url]"},
		{"night-ops", "text", "House rule. Source: Club."},
		{"night-ops", "text", "See the house ruling: Does night stack with rain?"},
		{"night-ops", "bbcode", "[quote][b]Night ［b］ops[/b]\nA ［url=x］ is"},
		{"night-ops", "markdown", `A \[url=x\] is "text" \*here\*.`},
		{"night-and-rain", "text", "House ruling of 2026-05-01"},
	} {
		if got := quote(t, engine, c.id, c.format); !strings.Contains(got, c.want) {
			t.Errorf("%s as %s lacks %q:\n%s", c.id, c.format, c.want, got)
		}
	}
}

func TestALongQuoteIsShortenedAtASentence(t *testing.T) {
	engine := booktest.Own(t, map[string]string{
		"data/a.toml": "[[rule]]\nid = \"long\"\nname = \"Long\"\ntext = \"" + strings.Repeat("Every unit rolls again. ", 200) + "\"",
	}).Engine
	got := quote(t, engine, "long", "markdown")
	length := utf8.RuneCountInString(got)
	if length > 2000 || length < 1900 || !strings.Contains(got, "again. …") || !strings.Contains(got, "r/long/?rev=") {
		t.Errorf("the quote has %d characters:\n%s", length, got)
	}
}

func TestEveryBundledQuoteAndAWholeForceFitInAPost(t *testing.T) {
	model := booktest.Site(t)
	for _, record := range model.Records {
		if length := utf8.RuneCountInString(quote(t, model.Engine, record.ID, "markdown")); length > 2000 {
			t.Errorf("%s is quoted in %d characters", record.ID, length)
		}
	}
	answer, err := model.Engine.AskLink("force?force=wolf&size=trinary&seed=a")
	if err != nil {
		t.Fatal(err)
	}
	if post, _ := answer.Export("discord"); utf8.RuneCountInString(post) > 2000 || !strings.Contains(post, answer.Link) {
		t.Errorf("the post is too long or lacks its link:\n%s", post)
	}
}

func TestACitedAnswerNamesItsBook(t *testing.T) {
	answer, err := booktest.Site(t).Engine.AskLink("table?id=star-type&seed=a")
	if err != nil {
		t.Fatal(err)
	}
	for _, format := range []string{"text", "discord", "bbcode"} {
		post, _ := answer.Export(format)
		if !strings.Contains(post, "Field Manual: Crusader Clans, “Random Weight-Class Table”") {
			t.Errorf("as %s:\n%s", format, post)
		}
	}
}

func TestAHugeTableIsQuotedFromItsFirstRows(t *testing.T) {
	rows := strings.Repeat("Sword"+strings.Repeat(",12", 19)+"\n", 2000)
	engine := booktest.Own(t, map[string]string{
		"data/a.toml":   "[[table]]\nid = 'arms'\nname = 'Arms'\nrows = 'arms.csv'",
		"data/arms.csv": "Name,A,B,C,D,E,F,G,H,I,J,K,L,M,N,O,P,Q,R,S\n" + rows,
	}).Engine
	for format, longest := range map[string]int{"markdown": 2000, "discord": 2000, "bbcode": 10_000, "text": 10_000} {
		got := quote(t, engine, "arms", format)
		length := utf8.RuneCountInString(got)
		if length > longest || length < longest*9/10 || !strings.Contains(got, cutShort) {
			t.Errorf("as %s the quote has %d characters:\n%.500s", format, length, got)
		}
	}
}
