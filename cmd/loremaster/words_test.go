package main

import (
	"strings"
	"testing"

	"loremaster/rules/tool"
)

func TestAQuestionIsALinkOrTheCommandLinesWords(t *testing.T) {
	for line, want := range map[string]string{
		"roll":                                             "roll",
		"roll dice=2d6":                                    "roll|dice=2d6",
		"\ufeff roll\tdice=2d6+1  seed=%41\r\n":            "roll|dice=2d6+1|seed=%41",
		`roll dice="2d6 + 1" 'seed=a "b"'`:                 `roll|dice=2d6 + 1|seed=a "b"`,
		`roll seed="it's \"so\" \d" dice=""`:               `roll|seed=it's "so" \d|dice=`,
		`roll seed=it\'s\ so dice='\'`:                     `roll|seed=it's so|dice=\`,
		"roll seed=“it’s so”":                              "roll|seed=it’s so",
		"roll seed=why?&#/ dice=$X":                        "roll|seed=why?&#/|dice=$X",
		"roll seed=@site.toml":                             "roll|seed=@site.toml",
		"loremaster run roll dice=d6 --json":               "roll|dice=d6",
		`"roll?dice=d6" seed=a`:                            "roll|dice=d6|seed=a",
		"roll?seed=it's so&dice=d6":                        "roll|seed=it's so|dice=d6",
		"https://example.org/our club/tools/roll/?dice=d6": "roll|dice=d6",
	} {
		got, args, err := parseQuestion(line)
		for _, arg := range args {
			got += "|" + arg.Name + "=" + arg.Value
		}
		if got != want || err != nil {
			t.Errorf("%s gave %s (%v), want %s", line, got, err, want)
		}
	}
}

func TestABadQuestionSaysWhy(t *testing.T) {
	for line, want := range map[string]string{
		"roll seed=it's":    "never closed",
		`"`:                 "never closed",
		"roll dice=2d6 + 1": `"+" is not a parameter`,
		"roll seed=" + strings.Repeat("a", tool.MaxQuery): "limit",
	} {
		if _, _, err := parseQuestion(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s gave %v, want %s", line, err, want)
		}
	}
}
