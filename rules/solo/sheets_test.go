package solo_test

import (
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/solo"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// novaContact is a game in which blip 1 has become a Nova Prime: twelve ER medium lasers at 5 heat each, and sinks that shed 36.
func novaContact(t *testing.T) func(queries ...string) *solo.Piece {
	engine, link := booktest.Engine(t), "solo?seed=a&force=wolf&mechs=Nova Prime 4/5"
	play := func(queries ...string) (mech *solo.Piece) {
		t.Helper()
		for _, query := range queries {
			answer, g := booktest.Ask[*solo.Game](t, engine, link+"&"+query)
			if page := (view.HTML{}).Write(answer.View()); strings.Contains(page, tool.ErrFault.Error()) {
				t.Fatal(page)
			}
			link, mech = answer.Link, g.Pieces[len(g.Pieces)-1]
		}
		return mech
	}
	play("do=start&do.map=no&do.blips=1&do.aggression=7", "do=move",
		"do=scan&do.unit=A&do.blip=1&do.sight=yes&do.distance=3&do.cards=K,2&rolled=12")
	return play
}

const (
	aggressively = "do=orders&do.enemy=1&do.range.a=4&rolled=12"
	passively    = "do=orders&do.enemy=1&do.range.a=4&rolled=2"
)

func lasers(mech *solo.Piece) int { return strings.Count(mech.Weapons, "ER Medium Laser") }

func TestOrdersReadAnEnemysRealHeatAndWeapons(t *testing.T) {
	play := novaContact(t)
	if mech := play(passively); lasers(mech) != 7 {
		t.Errorf("to gain no heat it fires %s", mech.Weapons)
	}
	if mech := play("do=undo", aggressively); lasers(mech) != 12 {
		t.Errorf("told to fire every weapon, it fires %s", mech.Weapons)
	}
	// Nine lasers leave 9 heat. Without its left arm it has six left, which gain no heat.
	play("range=4&do=sheet-fire&do.enemy=1&do.weapons=1,2,3,4,5,6,7,8,9", "do=next")
	mech := play("do=sheet-correct&do.enemy=1&do.what=structure&do.at=LA&do.to=0", aggressively)
	if mech.Heat != 9 || !strings.HasPrefix(mech.Order, "Fire without gaining heat") || lasers(mech) != 6 {
		t.Errorf("at heat %d its order is %q, with %s", mech.Heat, mech.Order, mech.Weapons)
	}
}

func TestAnEnemyOutOfRangeFiresNothing(t *testing.T) {
	if mech := novaContact(t)("do=orders&do.enemy=1&do.range.a=16&rolled=12"); mech.Weapons != "nothing" {
		t.Errorf("it fires %s", mech.Weapons)
	}
}

func TestAnEnemyThatItsSheetDestroysLeavesPlay(t *testing.T) {
	play := novaContact(t)
	if mech := play("open=1&do=sheet-damage&do.enemy=1&do.at=CT&do.amount=99"); !mech.Destroyed {
		t.Errorf("it is %+v", mech)
	}
	if last := play("do=next", "do=next"); last.Kind != "unit" {
		t.Errorf("in the next turn there is still %+v", last)
	}
}
