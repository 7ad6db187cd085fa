package lock

import (
	"slices"
	"strings"
	"testing"

	"loremaster/generator/problem"
	"loremaster/rules/view"
)

func sample() Lock {
	first, _ := Lock{}.With([]Current{
		{ID: "night", Rev: "aaa111", Wording: Wording{Text: "Dark.\nVery."}},
		{ID: "night-ops", Rev: "bbb222", Wording: Wording{Text: "<Old>"}},
	}, "2026-05-01")
	second, _ := first.With([]Current{
		{ID: "night", Rev: "aaa111"},
		{ID: "night-ops", Rev: "ccc333", Wording: Wording{Text: "New"}},
	}, "2026-06-01")
	return second
}

func parse(text string) (Lock, problem.List) {
	l, _, problems := Parse(&problem.Source{Path: Name, Text: text})
	return l, problems
}

func TestTheFileIsSortedAndSurvivesAUnionMerge(t *testing.T) {
	text := string(sample().Bytes())
	lines := strings.Split(strings.TrimSpace(text), "\n")
	if len(lines) != 4 || !slices.IsSorted(lines) {
		t.Fatalf("want a header and three sorted lines:\n%s", text)
	}
	slices.Reverse(lines)
	merged, problems := parse(text + strings.ReplaceAll(strings.Join(lines, "\n"), "\t", "    "))
	if len(problems) > 0 || string(merged.Bytes()) != text {
		t.Errorf("got %s\n%s", problems, merged.Bytes())
	}
}

// A lock in format 1, as the first release wrote it. It must always open.
const formatOne = "# Loremaster lock, format 1. Keep this file with the site; \"loremaster lock\" adds to it.\n" +
	"night-ops\t0001\t2026-05-01\tbbb222\t{\"kind\":\"rule\",\"name\":\"Night\",\"text\":\"Old\"}\n" +
	"night-ops\t0002\t2026-06-01\t-\t{\"retired\":\"Gone\"}\n"

func TestFormatOneOpens(t *testing.T) {
	l, problems := parse(formatOne)
	if len(problems) > 0 || l.LastWords("night-ops").Wording().Text != "Old" || l.Latest("night-ops").Wording().Retired != "Gone" {
		t.Errorf("got %s\n%s", problems, l.Bytes())
	}
}

func TestDamageIsReportedOnceWithItsLine(t *testing.T) {
	const damaged = "this line of site.lock is damaged"
	for text, want := range map[string]string{
		formatOne + "<<<<<<< HEAD\n=======\n>>>>>>> theirs\n": "site.lock:4:1: site.lock has merge markers",
		formatOne[:len(formatOne)-5]:                          "site.lock:3:1: " + damaged + ": its wording is cut off",
		formatOne + "rubbish\n":                               "site.lock:4:1: " + damaged,
		strings.Replace(formatOne, "format 1", "format 2", 1): "site.lock:1:1: site.lock is in format 2",
	} {
		if _, problems := parse(text); len(problems) != 1 || !strings.HasPrefix(problems.String(), want) {
			t.Errorf("got %s\nwant %s", problems, want)
		}
	}
}

func TestDifferenceGoesByWordsAndOdds(t *testing.T) {
	before := Wording{
		Text: "Add 1 to <every> roll.",
		Rows: []Row{{Roll: "1–4", Text: "Clear", Ways: 4}, {Roll: "5–6", Text: "Rain", Ways: 2}},
	}
	after := Wording{
		Text: "Add 2 to <every> roll.",
		Rows: []Row{{Roll: "1–3", Text: "Clear", Ways: 3}, {Roll: "4–6", Text: "Rain", Ways: 3}},
	}
	html := view.HTML{}.Write(Difference(before, after))
	wanted := []string{"Add <del>1</del> <ins>2</ins> to &lt;every&gt; roll.", "<del>33.3%, on 5–6</del>", "<ins>50%, on 4–6</ins>"}
	for _, want := range wanted {
		if !strings.Contains(html, want) {
			t.Errorf("%s lacks %s", html, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(formatOne)
	f.Add("a 1 2026-01-01 - {\"rows\":7}\n=======\n")
	f.Fuzz(func(t *testing.T, text string) {
		l, problems := parse(text)
		if problems.Failed() {
			return
		}
		if again, problems := parse(string(l.Bytes())); problems.Failed() || string(again.Bytes()) != string(l.Bytes()) {
			t.Errorf("a lock that was read does not read back: %s", problems)
		}
	})
}
