package tool_test

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"loremaster/internal/booktest"
	"loremaster/rules/tool"
)

// What Discord would draw wrongly or act on.
var notForDiscord = map[string]*regexp.Regexp{
	"a pipe table":           regexp.MustCompile(`(?m)^\|`),
	"a backslash in a label": regexp.MustCompile(`(^|[^\\])\[[^\]]*\\[^\]]*\]\(http`),
	"a live mention":         regexp.MustCompile(`@[\w&!]`),
}

func discordPost(t *testing.T, answer *tool.Answer) string {
	t.Helper()
	post, err := answer.Export("discord")
	if err != nil {
		t.Fatal(err)
	}
	if length := len(utf16.Encode([]rune(post))); length > 2000 {
		t.Errorf("%s is posted in %d characters", answer.Link, length)
	}
	for fault, pattern := range notForDiscord {
		if pattern.MatchString(post) {
			t.Errorf("%s is posted with %s:\n%s", answer.Link, fault, post)
		}
	}
	return post
}

func TestEveryToolPostsWhatDiscordDraws(t *testing.T) {
	engine := booktest.Engine(t)
	for _, each := range engine.Offered() {
		for _, query := range booktest.Questions(t, *engine, each, booktest.Sample(3, 40)) {
			if answer, err := engine.AskLink(each.Name + "?" + query); err == nil {
				discordPost(t, answer)
			}
		}
	}
}

func TestDiscordPosts(t *testing.T) {
	for link, want := range map[string]string{
		"table?id=mapsheets-flatlands&rolled=1":                         "Open Terrain #1 (MS5)](",
		"table?id=star-type&rolled=7":                                   "\n- 7–8 · Medium · 30.6%",
		"force?force=wolf&seed=a&name=@everyone <@123>":                 "everyone",
		"solo?seed=a&do=start&do.mission=@here":                         "Open this game",
		"table?id=star-type&rolled=7&seed=" + strings.Repeat("x", 1850): "the whole answer](",
		"table?id=star-type&rolled=7&seed=" + strings.Repeat("x", 3000): "too long for a post",
		"table?dice=d6&rows=1-6:" + strings.Repeat("🎲", 1500):           "🎲…",
	} {
		answer, _ := booktest.Ask[any](t, booktest.Engine(t), link)
		if post := discordPost(t, answer); !strings.Contains(post, want) {
			t.Errorf("%.60s lacks %q:\n%s", link, want, post)
		}
	}
}
