package main

import (
	"strings"
	"testing"

	"loremaster/rules/book"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

var bridge = &tool.Tool{
	Name: "bridge",
	Params: func(*book.Book) []tool.Param {
		return []tool.Param{
			{Name: "tons", Label: "Weight", Type: tool.Number, Min: 1, Max: 100, Required: true},
			{Name: "mine", Secret: true},
		}
	},
	Run: func(r *tool.Run) error {
		switch limit := r.Whole("load", "limit"); {
		case r.Int("tons") == 13:
			panic("unlucky")
		case r.Int("tons") == 14:
			return &tool.Refusal{Message: "name a cart or a wagon", Missing: true}
		case r.Int("tons") > limit:
			return tool.Forbid("load", "the bridge takes %d tons", limit)
		}
		r.Show(func() *view.Node { return view.Headline("It holds") })
		return nil
	},
}

func ask(rules, query string, set ...tool.Arg) reply {
	records := func(kind string) string {
		if kind == "rule" {
			return rules
		}
		return "[]"
	}
	s := newResponder(records, nil)
	s.tools = func(*book.Book) []*tool.Tool { return []*tool.Tool{bridge} }
	return s.reply(question{Tool: "bridge", Query: query, Set: set, Root: "/club/", Base: "https://example.org/"})
}

const load = `[{"id": "load", "name": "Bridge load", "numbers": {"limit": 40}}]`

func TestReplies(t *testing.T) {
	answered := ask(load, "tons=20&mine=hex-4&colour=red")
	heavy := ask(load, "tons=20", tool.Arg{Name: "tons", Value: "500"})
	for _, c := range []struct{ what, got, want string }{
		{"an answer", answered.View, `<p class="headline">It holds</p>`},
		{"a damaged link", answered.View, "Part of this link was left out"},
		{"its link", answered.Cite, "https://example.org/tools/bridge/?tons=20&amp;rev="},
		{"its secrets", answered.Secrets, "mine=hex-4"},
		{"a missing field", ask(load, "").Refusal, "Fill in <strong>Weight</strong>"},
		{"a missing choice of fields", ask(load, "tons=14").Refusal, `<p class="prompt">Name a cart or a wagon.</p>`},
		{"a typed mistake", heavy.Refusal, "<strong>Weight: </strong>"},
		{"its field", heavy.Param, "tons"},
		{"a rule's refusal", ask(load, "tons=50").Refusal,
			`The bridge takes 40 tons. See <a href="/club/r/load/" data-record="load">Bridge load</a>.`},
		{"a panic", ask(load, "tons=13").Failure, "a fault in Loremaster: unlucky"},
		{"damaged records", ask("<html>", "tons=20").Failure, "rule records arrived damaged"},
	} {
		if !strings.Contains(c.got, c.want) {
			t.Errorf("%s gave %q, want %q in it", c.what, c.got, c.want)
		}
	}
	if heavy.View != "" || strings.Contains(answered.Query+answered.Cite, "hex-4") {
		t.Errorf("a refusal has the view %q, or a secret is in the link %q", heavy.View, answered.Query)
	}
}

func TestAReplyIsInTheSitesLanguageOrElseInEnglish(t *testing.T) {
	for language, want := range map[string]string{
		`{"phrases": {"Fill in {field} to get an answer.": "Es fehlt: {field}."}}`: "Es fehlt: <strong>Weight</strong>.",
		"<html>": "Fill in <strong>Weight</strong>",
	} {
		s := newResponder(func(string) string { return "[]" }, nil)
		s.tools = func(*book.Book) []*tool.Tool { return []*tool.Tool{bridge} }
		s.speak(language)
		if got := s.reply(question{Tool: "bridge"}).Refusal; !strings.Contains(got, want) {
			t.Errorf("with %s it says %q", language, got)
		}
	}
}
