package tool

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestLinksAsPeoplePasteThem(t *testing.T) {
	want := []Arg{{Name: "id", Value: "weather"}, {Name: "seed", Value: "a b"}}
	for _, link := range []string{
		"table?id=weather&seed=a+b",
		"https://example.org/club/tools/rules/tools/table/?id=weather&seed=a%20b#result",
		"<https://example.org/tools/table/index.html?id=weather&amp;seed=a%20b>\r\n",
		"/tools/table?id=weather&seed=a b",
	} {
		if name, args, err := ParseLink(link); err != nil || name != "table" || !slices.Equal(args, want) {
			t.Errorf("%q gave %q, %v, %v", link, name, args, err)
		}
	}
	if _, _, err := ParseLink("https://example.org/rules/movement/"); err == nil {
		t.Error("a chapter's address was read as a tool's")
	}
}

func FuzzLink(f *testing.F) {
	for _, seed := range []string{"a&b=c", "100%", "%zz%4", "[url]('x')", "移動 +#"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, value string) {
		_, _, _ = ParseLink(value)
		query := Query("seed", value)
		if strings.ContainsAny(query, " ()[]<>'\"*#") {
			t.Errorf("%q holds a character that a forum would take for markup", query)
		}
		_, args, err := ParseLink(Address("table", query))
		if err == nil && utf8.ValidString(value) && args[0].Value != value {
			t.Errorf("%q came back as %q", value, args[0].Value)
		}
	})
}
