package booktest

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"loremaster/rules/tool"
)

// Expect asks the bundled books a question and checks its result, given as
// "path=value; path=value" with paths as in an example. It also checks that the
// answer's link gives the same answer again.
func Expect(t *testing.T, link, want string) *tool.Answer {
	t.Helper()
	answer, err := Engine(t).AskLink(link)
	if err != nil {
		t.Fatalf("%s: %v", link, err)
	}
	result := plain(t, answer.Result)
	for pair := range strings.SplitSeq(want, "; ") {
		path, value, _ := strings.Cut(pair, "=")
		if got := at(result, path); got != value {
			t.Errorf("%s: %s is %s, want %s", link, path, got, value)
		}
	}
	again, err := Engine(t).AskLink(answer.Link)
	if err != nil || again.Link != answer.Link || !reflect.DeepEqual(plain(t, again.Result), result) ||
		!reflect.DeepEqual(again.Steps, answer.Steps) {
		t.Errorf("%s: its link %s gives another answer (%v)", link, answer.Link, err)
	}
	if text, _ := answer.Export("text"); strings.Contains(text, "a fault in Loremaster") {
		t.Errorf("%s: its view fails: %s", link, text)
	}
	return answer
}

func plain(t *testing.T, value any) (decoded any) {
	t.Helper()
	encoded, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(encoded, &decoded)
	}
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}

// at writes the value at a path, with a fraction to four places.
func at(value any, path string) string {
	for key := range strings.SplitSeq(path, ".") {
		object, _ := value.(map[string]any)
		list, _ := value.([]any)
		value = object[key]
		if n, err := strconv.Atoi(key); err == nil && n >= 1 && n <= len(list) {
			value = list[n-1]
		}
	}
	switch value := value.(type) {
	case nil:
		return "none"
	case float64:
		return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(value, 'f', 4, 64), "0"), ".")
	}
	return fmt.Sprint(value)
}
