package main

import (
	"slices"
	"strings"
	"testing"

	"loremaster/generator/load"
	"loremaster/generator/site"
	"loremaster/generator/starter"
	"loremaster/internal/booktest"
	"loremaster/internal/samples"
)

// startSite starts a site on some of the bundled books, as init does.
func startSite(t *testing.T, books []string) (dir string) {
	t.Helper()
	dir = t.TempDir()
	choices := starter.Choices{Title: `The "Club"`, Books: books}
	choices.BookSamples = samplesOfBooks(choices)
	if _, _, err := starter.Init(dir, choices); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestTheSamplesShowEveryKindAndAreKnownAsSamples(t *testing.T) {
	model, problems := booktest.Resolve(startSite(t, load.Books()))
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	own := slices.DeleteFunc(slices.Clone(model.Records), func(record *site.Entry) bool { return record.Source.Bundled })
	shown := map[string]bool{}
	for _, record := range own {
		shown[string(record.Kind())] = true
		if !samples.Is(record.ID, record.Title) {
			t.Errorf("package samples does not list %s, %q", record.ID, record.Title)
		}
	}
	for _, kind := range offered.Kinds().Names() {
		if !shown[kind] {
			t.Errorf("there is no sample [[%s]]", kind)
		}
	}
}

// choicesOf lists every choice of one or more of the books.
func choicesOf(books []string) (choices [][]string) {
	for _, book := range books {
		for _, earlier := range choices {
			choices = append(choices, append(slices.Clone(earlier), book))
		}
		choices = append(choices, []string{book})
	}
	return choices
}

func TestEveryChoiceOfBooksChecksClean(t *testing.T) {
	books := load.Books()
	for _, chosen := range choicesOf(books) {
		sampled := len(chosen) == len(books) || len(chosen) == 1 && chosen[0] == "crusade"
		if !sampled && !booktest.Thorough() {
			continue
		}
		t.Run(strings.Join(chosen, ","), func(t *testing.T) {
			t.Parallel()
			checkClean(t, chosen)
		})
	}
}

func checkClean(t *testing.T, chosen []string) {
	builder, _, err := newBuilder(startSite(t, chosen), "")
	if err != nil {
		t.Fatal(err)
	}
	built, problems := builder.Load()
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	if len(built.Site.Books) != len(chosen) {
		t.Errorf("the site has %d books", len(built.Site.Books))
	}
	// Rendering is slow, so only each book alone.
	if len(chosen) > 1 {
		return
	}
	if err := built.Check(); err != nil {
		t.Error(err)
	}
}
