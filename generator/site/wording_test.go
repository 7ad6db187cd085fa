package site_test

import (
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/book"
)

// A reader who does not have the source must be able to tell its words from our reading of them.
func TestEveryBundledEditorialRulingHasAllItsParts(t *testing.T) {
	rulings := book.All[*book.Ruling](booktest.Site(t).Book)
	if len(rulings) == 0 {
		t.Fatal("the bundled books have no rulings")
	}
	for _, ruling := range rulings {
		if ruling.Status != "editorial" {
			continue
		}
		if !strings.HasSuffix(ruling.Name, "?") {
			t.Errorf("%s: its name should be the question that a player would ask", ruling.ID)
		}
		for key, prose := range map[string]string{"text": ruling.Text, "source_says": ruling.SourceSays, "why": ruling.Why} {
			if prose == "" {
				t.Errorf("%s has no %s", ruling.ID, key)
			}
		}
	}
}

// The opening line is also the description that a posted link shows.
func TestEveryBundledFormationAndItemOpensBySayingWhatItIs(t *testing.T) {
	b := booktest.Site(t).Book
	for _, kind := range []book.Kind{"formation", "equipment"} {
		if len(b.Records(kind)) == 0 {
			t.Errorf("the bundled books have no %s", kind)
		}
		for _, record := range b.Records(kind) {
			firstWord, _, _ := strings.Cut(record.Head().Text, " ")
			switch firstWord {
			case "", "It", "Its", "These":
				t.Errorf("%s does not open by saying what it is: %q", record.Head().ID, record.Head().Text)
			}
		}
	}
}
