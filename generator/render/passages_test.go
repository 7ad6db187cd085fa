package render_test

import (
	"slices"
	"strings"
	"testing"

	"loremaster/generator/site"
	"loremaster/internal/booktest"
	"loremaster/rules/book"
	"loremaster/rules/cite"
)

// nightAndRain is a site's files, with one ruling that has these further keys.
func nightAndRain(keys string) map[string]string {
	return map[string]string{"data/a.toml": `
[[rule]]
id = "night-ops"
name = "Night operations"
numbers = { penalty = 2 }

[[ruling]]
id = "night-and-rain"
name = "Does night stack with rain?"
about = ["night-ops"]
status = "house"
text = "Yes."
` + keys}
}

const explained = `source_says = "[[night-ops]] adds {{night-ops.numbers.penalty}}."
why = """
Night *hides* the target.

Rain spoils the aim.
"""
`

func TestARulingShowsWhatTheSourceSaysAndWhy(t *testing.T) {
	model := booktest.Own(t, nightAndRain(explained))
	for _, address := range []string{"r/night-and-rain/", "r/night-ops/"} {
		showsInOrder(t, model, address, "Yes.", "What the source says", "Night operations</a> adds 2.",
			"Why", "<p>Night <em>hides</em> the target.</p>", "<p>Rain spoils the aim.</p>")
	}
	if page := mainOf(t, booktest.Own(t, nightAndRain("")), "r/night-and-rain/"); strings.Contains(page, "What the source says") {
		t.Errorf("a ruling with only an answer has an empty heading:\n%s", page)
	}
}

func TestARulingsReasonsAreQuotedSearchedAndLocked(t *testing.T) {
	model := booktest.Own(t, nightAndRain(explained))
	ruling := model.Record("night-and-rain")
	want := []string{"Yes.", "What the source says: Night operations adds 2.",
		"Why: Night hides the target.", "Rain spoils the aim."}
	if got := cite.Words(model.Book, ruling.Record); !slices.Equal(got, want) {
		t.Errorf("it is quoted as %q", got)
	}
	if got := ruling.Wording().Text; got != strings.Join(want, "\n") {
		t.Errorf("it is locked as %q", got)
	}
	if got := ruling.Described.Find(model.Book, ruling.Record).Details; !strings.Contains(strings.Join(got, " "), "spoils the aim") {
		t.Errorf("it is found by %q", got)
	}
}

func TestARulingsReasonsChangeItsRevisionButNoToolsLink(t *testing.T) {
	revisions := func(model *site.Site) (ofValues uint32, ofWording string) {
		ruling := book.Get[*book.Ruling](model.Book, "night-and-rain")
		return ruling.Rev, cite.Revision(model.Book, ruling)
	}
	valuesBefore, wordingBefore := revisions(booktest.Own(t, nightAndRain("")))
	valuesAfter, wordingAfter := revisions(booktest.Own(t, nightAndRain(explained)))
	if valuesBefore != valuesAfter || wordingBefore == wordingAfter {
		t.Errorf("the values go from %x to %x, and the wording from %s to %s", valuesBefore, valuesAfter, wordingBefore, wordingAfter)
	}
}

func TestADeadLinkInARulingsReasonIsAnError(t *testing.T) {
	_, problems := booktest.Resolve(booktest.Write(t, nightAndRain(`why = "See [[fog]]."`)))
	if len(problems) != 1 || !strings.Contains(problems[0].Message, "dead link") {
		t.Errorf("got %v", problems)
	}
}
