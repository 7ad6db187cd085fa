package booktest

import (
	"fmt"
	"slices"
	"testing"

	"loremaster/rules/game"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// LongGame is two Trinaries after so many turns, in each of which every 'Mech that can runs and fires three weapons.
func LongGame(t testing.TB, turns int) *tool.Answer {
	const setUp = "game?a.force=wolf&b.force=falcon&type=stand-up-fight&size=trinary&weight=assault&experience=green&seed=long"
	engine := Engine(t)
	answer, _ := Ask[any](t, engine, setUp+"&do=start")
	// The rules refuse some of these, as when a 'Mech has been destroyed.
	try := func(format string, args ...any) {
		if next, err := engine.AskLink(answer.Link + "&" + fmt.Sprintf(format, args...)); err == nil {
			answer = next
		}
	}
	forEachUnit := func(do func(unit, foe string)) {
		for number := 1; number <= 15; number++ {
			do(fmt.Sprint("a", number), fmt.Sprint("b", number))
			do(fmt.Sprint("b", number), fmt.Sprint("a", number))
		}
	}
	rollWhatIsDue := func(unit, _ string) { try("do=sheet-roll&do.all=yes&do.unit=%s", unit) }
	for range turns {
		try("do=initiative")
		forEachUnit(func(unit, foe string) {
			try("do=sheet-move&do.mode=run&do.unit=%s", unit)
			try("range=6&target.hexes=5&do=sheet-fire&do.weapons=1,2,3&do.unit=%s&do.target=%s", unit, foe)
		})
		forEachUnit(rollWhatIsDue)
		try("do=next")
	}
	if turn := answer.Result.(*game.Game).Battle.Turn; turn != turns+1 {
		t.Fatalf("after %d turns the battle is in turn %d", turns, turn)
	}
	return answer
}

// Codes lists the link in each QR code of a game in battle, in order.
func Codes(t testing.TB, link string) (codes []string) {
	for number := 1; ; number++ {
		answer, _ := Ask[any](t, Engine(t), fmt.Sprint(link, "&panel=report&code=", number))
		code := ""
		view.HTML{DrawQR: func(held string) *view.Node { code = held; return nil }}.Write(answer.View())
		if slices.Contains(codes, code) {
			return codes
		}
		codes = append(codes, code)
	}
}
