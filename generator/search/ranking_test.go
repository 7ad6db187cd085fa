package search

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"loremaster/internal/booktest"
)

// wantFirst asks a site each query, and holds it to the address of its first result.
func wantFirst(t *testing.T, files map[string]string, cases map[string]string) {
	t.Helper()
	var queries []string
	for query := range cases {
		queries = append(queries, query)
	}
	for i, answer := range ask(t, Files(booktest.Own(t, files)), requestsFor(queries...)...) {
		if found := answer.addresses(); slices.Index(found, cases[queries[i]]) != 0 {
			t.Errorf("%q finds %v; want %s first", queries[i], found, cases[queries[i]])
		}
	}
}

func TestRankingWithNoTuning(t *testing.T) {
	files := map[string]string{
		"site.toml":           `title = "Club"`,
		"content/apart.md":    "# First\n\nHeavy packs slow every march, whatever the road, weather or season, and wet armor rusts.",
		"content/together.md": "# Second\n\nWet packs slow every march, whatever the road, weather or season, and heavy armor rusts.",
		"content/morale.md":   "# Morale\n\nA beaten foe may flee.",
		"content/cards.md":    "# Cards\n\nShuffle the deck.",
		"content/venom.md":    "# Hazards\n\nPoison deals harm each round, until it wears off or somebody treats the wound with herbs.",
		"content/meet.md":     "+++\nquestions = [\"Where is the venue?\"]\n+++\n# The inn\n\nUpstairs.",
		"content/b/wyvern.md": "# Wyvern\n\nIts poison burns.",
	}
	for i := range cataloguePages {
		files[fmt.Sprintf("content/b/%d.md", i)] = fmt.Sprintf("# Beast %d\n\nIts poison stings.", i)
	}
	wantFirst(t, files, map[string]string{
		"heavy armor":          "together/", // words that stand together
		"can they escape":      "morale/",   // a word of like meaning
		"when do I reshuffle":  "cards/",    // part of a word
		"how does poison work": "venom/",    // the general rule, and not one of many
		"wyvern poison":        "b/wyvern/", // unless that one is named
		"whats the venue":      "meet/",     // a listed question
	})
}

func TestAQuestionStaysInItsGame(t *testing.T) {
	wantFirst(t, map[string]string{"site.toml": booktest.Extend}, map[string]string{
		"how do I make my army bigger in crusade": "r/increase-supply-limit/",
		"how do I decide how good my pilots are":  "r/random-skills/",
		"which side of the map do I start on":     "r/home-edges/",
		"who is the attacker":                     "r/bidding/",
		"where does my shot hit":                  "r/hit-location/",
		"what happens on an initiative tie":       "r/initiative-roll/",
	})
}

func TestOtherLanguages(t *testing.T) {
	for code, c := range map[string]struct{ query, wanted, chatter string }{
		"de": {"wie kann ich meine Wunden heilen", "Heilung einer Wunde", "Wie kann ich meine"},
		"fr": {"comment est-ce que je soigne mes blessures", "Soigner une blessure", "Comment est-ce que je"},
		"es": {"cómo puedo curar mis heridas", "Curación de una herida", "Cómo puedo mis"},
		"ja": {"かーど", "カード", "射撃"},
	} {
		wantFirst(t, map[string]string{
			"site.toml":          fmt.Sprintf("title = \"Club\"\nlanguage = %q", code),
			"content/wanted.md":  "# A\n\n" + c.wanted,
			"content/chatter.md": "# B\n\n" + strings.Repeat(c.chatter+" ", 3),
		}, map[string]string{c.query: "wanted/"})
	}
}

func TestASiteChoosesItsQuestionWords(t *testing.T) {
	wantFirst(t, map[string]string{
		"site.toml":                `title = "Club"`,
		"themes/languages/en.toml": `question_words = "prithee"`,
		"content/will.md":          "# Saves\n\nRoll your will.",
		"content/talk.md":          "# Talk\n\nPrithee, prithee.",
	}, map[string]string{"prithee will": "will/"})
}

func TestTheAnsweringSentenceIsShown(t *testing.T) {
	const answering = "A duel is over once either warrior is destroyed, is disabled or leaves the field for good."
	const text = "A duel is a ritual (see p. 12). Name an opponent for the duel.\n" + answering + " Nobody else may join a duel."
	index := Index([]*Document{{Shelf: tactics, Title: "Duel", Text: text}}, nil)
	if got := ask(t, index, request{Text: "when is a duel over"})[0].Results[0].Excerpt.plain(); got != answering {
		t.Errorf("the result shows %q", got)
	}
}
