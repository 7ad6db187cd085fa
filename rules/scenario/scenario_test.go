package scenario_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/scenario"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

func setUp(t *testing.T, query string) *scenario.Result {
	t.Helper()
	_, result := booktest.Ask[*scenario.Result](t, booktest.Engine(t), "scenario?seed=test&"+query)
	return result
}

func TestSizesAndMapsheets(t *testing.T) {
	for query, want := range map[string]string{
		"type=hold-the-line&experience=regular": "{10 regular} {5 veteran} {3 1}",
		"type=hold-the-line&experience=elite":   "{10 veteran} {5 elite} {3 1}",
		"type=chase":                            "{5 } {10 } {4 1}",
		"type=stand-up-fight":                   "{5 } {5 } {2 1}",
		"type=stand-up-fight&units=30":          "{15 } {15 } {3 2}",
		"type=extraction&units=16":              "{8 } {8 } {2 2}",
		"type=breakthrough&units=8":             "{4 } {4 } {3 1}",
		"type=breakthrough&units=25":            "{13 } {12 } {6 1}",
		"type=trial-of-position":                "{2 regular} {6 veteran} {2 1}",
		"type=trial-of-position&units=4":        "{1 regular} {3 veteran} {1 1}",
	} {
		s := setUp(t, query)
		if got := fmt.Sprint(s.Attacker, s.Defender, s.Layout); got != want || len(s.Mapsheets) != s.Layout.Across*s.Layout.Down {
			t.Errorf("%s: got %s and %d sheets, want %s", query, got, len(s.Mapsheets), want)
		}
	}
}

func TestMapsheetDice(t *testing.T) {
	for query, want := range map[string]string{
		"units=10&rolled=1,3,4":                                 "Desert Hills; City Ruins",
		"units=5&rolled=2,6":                                    "BattleForce Map",
		"units=5&terrain=mixed&rolled=3,6,1,4":                  "Mountain Lake",
		"units=10&terrain=urban&rolled=3,3,2":                   "City (Hills/Residential) #1; CityTech Map",
		"units=5&terrain=wooded&own=bt&rolled=1,2":              "BattleTech Map",
		"units=10&own=bf2&rolled=1,2,6,6":                       "BattleForce Map; BattleForce Map",
		"units=10&terrain=hill&sheet.2=desert hills&rolled=1,2": "Rolling Hills #1; Desert Hills",
	} {
		if got := strings.Join(setUp(t, "type=stand-up-fight&"+query).Mapsheets, "; "); got != want {
			t.Errorf("%s: got %s, want %s", query, got, want)
		}
	}
}

func TestNoMapsheetRepeatsUntilTheTableIsUsedUp(t *testing.T) {
	for terrain, held := range map[string]int{"mixed": 34, "wetlands": 6} {
		for seed := range 5 {
			sheets := setUp(t, fmt.Sprint("type=stand-up-fight&units=300&terrain=", terrain, "&seed=", seed)).Mapsheets
			if distinct := slices.Compact(slices.Sorted(slices.Values(sheets[:held]))); len(distinct) != held || len(sheets) != 60 {
				t.Errorf("%s: %d distinct among the first %d of %d", terrain, len(distinct), held, len(sheets))
			}
		}
	}
}

func TestSetUp(t *testing.T) {
	// After the map's dice come the roll-offs, attacker first: a tie and then the layout, and the edges.
	fight := setUp(t, "type=stand-up-fight&units=5&rolled=1,1,7,7,9,4,3,8").Setup
	if fight.LaysFirst != "attacker" || fight.PicksEdge != "defender" {
		t.Errorf("got %+v", fight)
	}
	if got := *setUp(t, "type=breakthrough").Setup; got.Hidden != 2 || got.DefenderTurn != 0 || got.PicksEdge != "attacker" {
		t.Errorf("a Breakthrough has %+v", got)
	}
	if got := *setUp(t, "type=chase").Setup; got.Hidden != 0 || got.DefenderTurn != 2 {
		t.Errorf("a Chase has %+v", got)
	}
}

func TestTrialOpponents(t *testing.T) {
	duels := setUp(t, "type=trial-of-position&force=wolf&candidate.1=heavy&candidate.2=Nova Prime").Duels
	for i, want := range []string{"heavy 4/3: medium 3/2 heavy 3/2 assault 3/2", "medium 4/3: light 3/2 medium 3/2 heavy 3/2"} {
		got := fmt.Sprintf("%s %d/%d:", duels[i].Candidate.Weight, duels[i].Candidate.Piloting, duels[i].Candidate.Gunnery)
		for _, foe := range duels[i].Opponents {
			got += fmt.Sprintf(" %s %d/%d", strings.TrimPrefix(foe.Table, "rat-wolf-front-"), foe.Piloting, foe.Gunnery)
		}
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestATrialIsScoredForAllItsCandidates(t *testing.T) {
	for units, want := range map[string]string{"4": `defeated=0"`, "8": `defeated=0,0"`} {
		answer, _ := booktest.Ask[any](t, booktest.Engine(t), "scenario?type=trial-of-position&force=wolf&units="+units)
		if shown := (view.HTML{}).Write(answer.Body()); !strings.Contains(shown, want) {
			t.Errorf("with %s units, no link ends in %s", units, want)
		}
	}
}

func TestBidding(t *testing.T) {
	for query, want := range map[string]string{
		"bids=pass,pass&rolled=4,9":        "player 2, 5 units, +0, over true",
		"bids=3,pass":                      "player 1, 3 units, +1, over true",
		"bids=4,2":                         "player 2, 2 units, +2, over false",
		"bids=pass,4":                      "player 2, 4 units, +1, over true",
		"bids=1,pass":                      "player 1, 1 units, +2, over true",
		"units=10&bids=5,pass":             "player 1, 5 units, +2, over true",
		"type=hold-the-line&bids=8,6,pass": "player 2, 6 units, +1, over true",
	} {
		_, b := booktest.Ask[*scenario.Batchall](t, booktest.Engine(t), "bid?"+query)
		if got := fmt.Sprintf("player %d, %d units, %+d, over %v", b.Attacker, b.Units, b.Bonus, b.Over); got != want {
			t.Errorf("%s: got %s, want %s", query, got, want)
		}
	}
}

func TestVictory(t *testing.T) {
	const hold, run = "type=hold-the-line&defenders.destroyed=5&", "type=breakthrough&"
	for query, want := range map[string]string{
		hold + "attackers.destroyed=5":                                                          "defender",
		hold + "attackers.destroyed=4":                                                          "attacker",
		hold + "attackers.destroyed=4&attackers.forced=1":                                       "defender",
		hold + "attackers.destroyed=4&attackers.left=6":                                         "draw",
		"attackers.destroyed=3&attackers.left=2":                                                "defender",
		"attackers.destroyed=5&defenders.destroyed=5":                                           "draw",
		"attackers.destroyed=4":                                                                 "undecided",
		"type=extraction&extracted=yes":                                                         "attacker",
		"type=extraction&defenders.destroyed=5":                                                 "undecided",
		"type=extraction&attackers.destroyed=5&defenders.left=5":                                "defender",
		run + "attackers.left=5":                                                                "attacker complete 10-0",
		run + "attackers.destroyed=3&attackers.crippled=2&defenders.destroyed=4":                "defender complete 4-15",
		run + "attackers.left=3&attackers.destroyed=1&attackers.forced=1&defenders.destroyed=2": "attacker marginal 8-5",
		run + "attackers.left=3&attackers.destroyed=1&attackers.crippled=1":                     "draw 6-6",
		run + "attackers.destroyed=2&defenders.destroyed=5":                                     "defender marginal 5-6",
		run + "attackers.destroyed=2&defenders.destroyed=5&survivors-exit=yes":                  "attacker marginal 11-6",
		"type=chase&attackers.left=1&attackers.destroyed=4&defenders.destroyed=10":              "draw 12-12",

		"type=trial-of-position&defeated=0":   "defender none None",
		"type=trial-of-position&defeated=1":   "attacker marginal MechWarrior",
		"type=trial-of-position&defeated=2,3": "attacker complete Star Commander Star Captain",
		"type=trial-of-position&defeated=4,0": "split Star Colonel None",
		"type=trial-of-position&defeated=6":   "attacker complete Star Colonel",
	} {
		_, v := booktest.Ask[scenario.Verdict](t, booktest.Engine(t), "victory?"+query)
		got := strings.TrimSpace(v.Winner + " " + v.Victory)
		if v.Points != nil {
			got += fmt.Sprintf(" %d-%d", v.Points.Attacker, v.Points.Defender)
		}
		for _, candidate := range v.Candidates {
			got += " " + candidate.Rank
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", query, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for link, words := range map[string]string{
		"bid?type=trial-of-position":                          "rule bidding",
		"scenario?type=trial-of-position&bid=some":            "rule bidding",
		"bid?bids=4,4":                                        "lower than 4",
		"bid?bids=0":                                          "at least one",
		"bid?bids=4,pass,3":                                   "was over",
		"bid?bids=four":                                       "not a bid",
		"scenario?type=chase&terrain=badlands&own=ms2":        "rule selecting-mapsheets",
		"scenario?type=chase&own=none":                        "rule selecting-mapsheets",
		"scenario?units=301":                                  "1 to 300",
		"scenario?type=trial-of-position&candidate.1=Adder A": "medium or heavy OmniMech",
		"scenario?type=trial-of-position&candidate.1=Grizzly": "medium or heavy OmniMech",
		"scenario?type=trial-of-position&candidates=3":        "at most 2",
		"victory?attackers.destroyed=4&attackers.left=2":      "only 5 began",
		"victory?type=trial-of-position&defeated=4,3":         "at most 6",
	} {
		booktest.Refuses(t, booktest.Engine(t), link, words)
	}
}

func TestAClubsScenarios(t *testing.T) {
	engine := booktest.Own(t, map[string]string{"site.toml": booktest.Extend, "data/club.toml": `
[[rule]]
id = "last-stand"
name = "Last Stand"
type = "scenario"
numbers = { attacker_ratio = 3 }

[[table]]
id = "club-scenarios"
name = "Our scenarios"
replaces = "scenario-type"
dice = "1D6"
rows = [{ roll = "1-2", text = "Last stand" }, { roll = "3-4", text = "The Chase" }, { roll = "5-6", text = "Grand melee" }]
`}).Engine
	for die, want := range map[int]string{1: "last-stand 15", 3: "chase 5", 5: "grand-melee 5"} {
		_, s := booktest.Ask[*scenario.Result](t, engine, fmt.Sprint("scenario?seed=a&rolled=", die))
		if fmt.Sprint(s.Type, " ", s.Attacker.Units) != want {
			t.Errorf("a %d gave %s with %d attackers, want %s", die, s.Type, s.Attacker.Units, want)
		}
	}
}

func FuzzBids(f *testing.F) {
	for _, seed := range []string{"4,3,pass", "pass,pass", "1,pass,pass", "-1", ",,"} {
		f.Add(seed)
	}
	engine := booktest.Engine(f)
	f.Fuzz(func(t *testing.T, bids string) {
		answer, err := engine.Ask("bid", []tool.Arg{{Name: "bids", Value: bids}})
		if err != nil {
			if strings.Contains(err.Error(), "fault in Loremaster") {
				t.Fatal(err)
			}
		} else if b, _ := answer.Result.(*scenario.Batchall); b.Units < 1 || b.Units > b.Start || b.Standing() == "" {
			t.Errorf("%q gave %+v", bids, b)
		}
	})
}

func TestNobodyIsAskedToBidUnderOneUnit(t *testing.T) {
	_, b := booktest.Ask[*scenario.Batchall](t, booktest.Engine(t), "bid?units=1")
	if got, want := b.Standing(), "Player 1 can only pass, as no bid is lower than 1 unit"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
