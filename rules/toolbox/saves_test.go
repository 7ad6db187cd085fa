package toolbox_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/tool"
)

// saved says what each tool's files in testdata/saves hold. A released file is
// never edited: a new format gets a new file of the same game.
var saved = map[string]string{
	"roster": "title=Sœurs of the Ash_Gate, ~1~; round=2; rp=3; supply_used=595; supply_limit=2200; planets=[Preclassa Bullenau]; " +
		"record.won=1; record.lost=1; units.5=none; units.1.rank=Battle-hardened; " +
		"units.1.crusade_points=4; units.1.enhancements=[Litany]; " +
		"units.1.honours.1.results=[Attacker]; units.1.honours.2.results=[Brutal Heirloom]; units.1.honours.2.weapon=Blade; " +
		"units.2.xp=7; units.2.honours=[]; units.2.scars=[]; units.2.notes=Held the gate; units.3.crusade_points=2; " +
		"units.3.scars.1.results=[Disgraced]; units.4.datasheet=Living Saint; units.4.crusade_points=0; " +
		"relics.1.bearer=1; relics.2=none",
	"campaign": "title=The long war; round=2; teams.1.name=Coalition; teams.1.planets=1; " +
		"players.1.name=Ann; players.1.crusade_points=6; " +
		"players.2.team=Coalition; players.3=none; " +
		"flags.1.rule=crusade-relics; flags.3.rule=crusade-epic-heroes; flags.4.rule=crusade-planets",
	"solo": "title=Raid the depot; rewards=Salvage; aggression=8; contact=6; turn=2; ending=drawn; " +
		"cards_left=50; pieces.1.hex=817; " +
		"pieces.2.name=Stormcrow Prime; pieces.2.hex=812; pieces.2.heat=6; " +
		"pieces.2.stance=passive; pieces.2.target=Atlas (A), at 5 hexes; " +
		"pieces.3.hex=1206; pieces.4.id=C; pieces.5=none",
	"game": "stage=battle; battle.turn=2; battle.units.1.1.duels=b1; battle.units.2.2.status=crippled; " +
		"bidding.units=2; sides.1.units=2; sides.1.player=Ann",
	"battle": "turn=2; outcome=loss; units=[5 3]",
	"record-sheet": "title=Timber Wolf Prime; turn=2; locations.6.at=RA; locations.6.armor=0; locations.6.structure=6; " +
		"locations.6.hit=[1]; heat=0; destroyed=false",
}

// firstFormat is for the tools that came after the first format.
var firstFormat = map[string]int{"record-sheet": 2, "game": 2}

func opening(t *testing.T, name string, version int) string {
	t.Helper()
	file, err := os.ReadFile(fmt.Sprintf("testdata/saves/format-%d.%s.txt", version, name))
	if err != nil {
		t.Fatal(err)
	}
	return name + "?" + tool.Query(tool.SaveFile.Name, string(file))
}

func TestEveryFormatOfEverySaveStillOpens(t *testing.T) {
	for _, each := range booktest.Engine(t).Tools {
		for version := max(1, firstFormat[each.Name]); each.Saved && version <= tool.SaveFormat(); version++ {
			if answer := booktest.Expect(t, opening(t, each.Name, version), saved[each.Name]); len(answer.Notices) > 0 {
				t.Errorf("%s, format %d: %s", each.Name, version, answer.Notices)
			}
		}
	}
}

func TestASavedBattleKeepsItsSecrets(t *testing.T) {
	if secrets := booktest.Expect(t, opening(t, "battle", 1), saved["battle"]).Secrets(); !strings.Contains(secrets, "Far_corner") {
		t.Errorf("the secrets are %q", secrets)
	}
}

func TestASaveOutlivesItsFormation(t *testing.T) {
	save, _ := os.ReadFile("testdata/saves/format-1.solo.txt")
	game, err := tool.ReadSave(string(save), "solo")
	if err != nil {
		t.Fatal(err)
	}
	game.State = strings.Replace(game.State, "force=horses", "force=disbanded", 1)
	link := "solo?" + tool.Query(tool.SaveFile.Name, game.String())
	if notices := booktest.Expect(t, link, saved["solo"]).Notices; len(notices) != 1 {
		t.Errorf("the notices are %q", notices)
	}
	booktest.Refuses(t, booktest.Engine(t), link+"&force=disbanded", "no formation")
}
