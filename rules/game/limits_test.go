package game_test

import (
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/view"
)

func TestALinkOf2000CharactersHasOneCodeAndALongerOneHasSeveral(t *testing.T) {
	booktest.Long(t)
	engine := booktest.Engine(t)
	started, _ := booktest.Ask[any](t, engine, "game?a.force=wolf&b.force=falcon&seed=a&do=start")
	for length, wantSeveral := range map[int]bool{2000: false, 2001: true} {
		// Each note in the log is a T and its text.
		room := length - len(started.Link)
		notes := strings.Repeat("Tnote", room/len("Tnote")) + strings.Repeat("s", room%len("Tnote"))
		link := strings.Replace(started.Link, "Z&rev=", notes+"Z&rev=", 1)
		answer, _ := booktest.Ask[any](t, engine, link+"&panel=report")
		var codes []string
		noteCode := func(link string) *view.Node {
			codes = append(codes, link)
			return nil
		}
		page := view.HTML{DrawQR: noteCode}.Write(answer.View())
		if several := strings.Contains(page, "Code 2 of 2"); several != wantSeveral || len(codes) != 1 {
			t.Errorf("a link of %d characters shows %d codes, and several is %t", len(link), len(codes), several)
		}
	}
}
