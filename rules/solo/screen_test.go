package solo_test

import (
	"fmt"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/view"
)

func TestTwoDiceTypedForOneRollAreAdded(t *testing.T) {
	g := setUp(t, booktest.Engine(t), "do.blips=1&do.contact=9&do.aggression=9")
	g.do("move", scan+"&do.distance=5&do.cards=K,2&rolled=4,5")
	if said := fmt.Sprint(g.answer.Steps); !strings.Contains(said, "Contact roll 9 ") || len(g.answer.Notices) > 0 {
		t.Errorf("%s, with the notices %q", said, g.answer.Notices)
	}
	if stance := g.do("orders&do.enemy=1&rolled=4,5").last().Stance; stance != "aggressive" {
		t.Errorf("9 against level 9 is %s", stance)
	}
}

func TestAScanUsesTheRangeInTheBox(t *testing.T) {
	g := setUp(t, booktest.Engine(t), "do.blips=1&do.map=no").do("move", "next&aim=1&range=3")
	if page := (view.HTML{}).Write(g.answer.View()); strings.Contains(page, "do.distance") {
		t.Error("a button carries the range that was last shown")
	}
	g.do(scan + "&range=13")
	if said := fmt.Sprint(g.answer.Steps); !strings.Contains(said, "13 hexes") || strings.Contains(g.answer.Link, "range=") {
		t.Errorf("%s, at %s", said, g.answer.Link)
	}
}

func TestTheBriefingFollowsTheEnemy(t *testing.T) {
	g := setUp(t, booktest.Engine(t), "do.blips=1").do("move&force=wolf")
	report, _ := g.answer.Export("text")
	if g.game().EnemyNow != "Clan Wolf" || !strings.Contains(report, "Enemy: Clan Wolf") {
		t.Errorf("the enemy is %s in\n%s", g.game().EnemyNow, report)
	}
}
