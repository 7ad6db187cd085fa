package advice

import (
	"errors"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
)

// If a release of the parser rewords a message, this says which phrase to change.
func TestTheParserStillUsesEachPhrase(t *testing.T) {
	var messages []string
	for _, faulty := range []string{
		"[a\n", "[[a]\n", "a = 1\na = 2", `a = "\q"`, `a = "\u12"`, "a: 1", "a = [1 2]", "a = {b = 1 c = 2}", "a = [1", `a = "b" c`,
		"a = b", "a = 1-6", "a = 01", "a = 1.e", "a = 2026-02-30", "a = 99999999999999999999", "a = \"b\n", `a = "b`,
	} {
		_, err := toml.Decode(faulty, new(map[string]any))
		failure, ok := errors.AsType[toml.ParseError](err)
		if !ok {
			t.Fatalf("%q gave %v", faulty, err)
		}
		messages = append(messages, failure.Message)
	}
	all := strings.Join(messages, "\n")
	for _, sort := range []complaint{
		badHeader, keyGivenTwice, badEscape, noEquals, noComma, lineRunsOn, badValue, hugeNumber, metLineEnd, metFileEnd, metOther,
	} {
		for _, phrase := range sort {
			if !strings.Contains(all, phrase) {
				t.Errorf("no message says %q:\n%s", phrase, all)
			}
		}
	}
}
