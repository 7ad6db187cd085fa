package force_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/book"
	"loremaster/rules/force"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

func TestEveryFormationFieldsLegalForces(t *testing.T) {
	engine := booktest.Engine(t)
	for _, formation := range book.All[*book.Formation](engine.Book) {
		for seed := range booktest.Sample(3, 12) {
			stars := 1 + seed%3
			link := fmt.Sprintf("force?force=%s&size=%s&line=%s&seed=%s%d", formation.ID,
				[]string{"star", "binary", "trinary"}[stars-1], []string{"front", "second"}[seed%2], formation.ID, seed)
			answer, f := booktest.Ask[*force.Force](t, engine, link)
			if len(f.Stars) != stars {
				t.Fatalf("%s: %d Stars", link, len(f.Stars))
			}
			for _, fault := range faults(engine.Book, answer, f) {
				t.Errorf("%s: %s", link, fault)
			}
			if again, _ := booktest.Ask[*force.Force](t, engine, answer.Link); again.Link != answer.Link || !reflect.DeepEqual(again.Steps, answer.Steps) {
				t.Errorf("%s does not replay", answer.Link)
			}
		}
	}
}

func faults(b *book.Book, answer *tool.Answer, f *force.Force) (found []string) {
	for _, star := range f.Stars {
		mechs, points := 5, 0
		if star.Weight == "elemental" {
			mechs, points = 0, 5
		} else if star.Nova {
			points = 5
		}
		if len(star.Units) != mechs || star.Elementals != points || star.Nova && f.Line != "front" {
			found = append(found, fmt.Sprintf("the Star %+v is not whole", star))
		}
	}
	for _, unit := range f.Mechs() {
		if !slices.ContainsFunc(book.Peek[*book.Table](b, unit.Table).Rows, func(row book.Row) bool { return row.Text == unit.Name }) {
			found = append(found, unit.Name+" is not on "+unit.Table)
		}
		if !slices.ContainsFunc(answer.Steps, func(s tool.Step) bool {
			return s.Applied && s.Rule == unit.Table && strings.HasSuffix(s.Text, unit.Name)
		}) {
			found = append(found, "no step rolls "+unit.Name)
		}
		if !strings.HasSuffix(unit.Table, unit.Weight) || unit.Piloting < 1 || unit.Piloting > 6 || unit.Gunnery < 0 || unit.Gunnery > 5 {
			found = append(found, fmt.Sprintf("%+v is out of range", unit))
		}
	}
	for _, step := range answer.Steps {
		if b.Any(step.Rule) == nil {
			found = append(found, fmt.Sprintf("the step %+v cites no record", step))
		}
	}
	return found
}

func TestLimitsOnDesigns(t *testing.T) {
	b := booktest.Engine(t).Book
	for seed := range 60 {
		count := func(query string, counts func(*book.Unit) bool) (n int) {
			for _, unit := range roll(t, fmt.Sprint(query, "&size=trinary&seed=", seed)).Mechs() {
				if counts(book.Peek[*book.Unit](b, unit.ID)) {
					n++
				}
			}
			return n
		}
		standard := func(u *book.Unit) bool { return !u.Omni }
		for _, query := range []string{"force=mandrill-payne", "force=adder-xi-235th", "force=spirit&nova=yes"} {
			if n := count(query, standard); n > 0 {
				t.Errorf("%s, seed %d: %d standard 'Mechs", query, seed, n)
			}
		}
		if n := count("force=falcon-delta-1st", func(u *book.Unit) bool { return u.Omni }); n > 6 {
			t.Errorf("seed %d: the First Falcon Strikers have %d OmniMechs", seed, n)
		}
		if count("force=mandrill-kline", func(u *book.Unit) bool {
			return u.Omni && !slices.Contains([]string{"Adder", "Summoner", "Warhawk"}, u.Chassis)
		}) > 0 {
			t.Errorf("seed %d: Kindraa Kline has an OmniMech that it may not", seed)
		}
	}
}

func TestFrequenciesMatchTheExactOdds(t *testing.T) {
	const rolls = 3000
	engine := booktest.Engine(t)
	for query, want := range map[string]map[string]float64{
		"force=wolf&line=front":  {"elemental": 1, "light": 14, "medium": 11, "heavy": 7, "assault": 2, "nova": 1},
		"force=wolf&line=second": {"elemental": 1, "light": 14, "medium": 11, "heavy": 7, "assault": 2, "nova": 0},
		// With +2, dice of 4 make the Horses' 6, and 10 or more make 12.
		"force=horses-beta-666th&line=front": {"elemental": 0, "light": 3, "medium": 9, "heavy": 11, "assault": 4, "nova": 9},
	} {
		_, odds := booktest.Ask[force.OddsResult](t, engine, "star-odds?"+query)
		if !reflect.DeepEqual(odds.Ways, want) {
			t.Errorf("%s: the ways are %v, want %v", query, odds.Ways, want)
		}
		seen := map[string]float64{}
		for seed := range rolls {
			star := roll(t, fmt.Sprint(query, "&seed=", seed)).Stars[0]
			seen[map[bool]string{true: "nova", false: star.Weight}[star.Nova]]++
		}
		for kind, ways := range want {
			chance := ways / odds.Of
			if spread := math.Sqrt(rolls * chance * (1 - chance)); math.Abs(seen[kind]-rolls*chance) > 4*spread {
				t.Errorf("%s: %s came up %v times, and should about %.0f", query, kind, seen[kind], rolls*chance)
			}
		}
	}
}

// press returns the query of the button whose label starts with these words.
func press(node *view.Node, label string) string {
	if said, _ := node.Attr("aria-label"); node.Tag == "button" && strings.HasPrefix(said, label) {
		query, _ := node.Attr("data-set")
		return query
	}
	for _, kid := range node.Kids {
		if query := press(kid, label); query != "" {
			return query
		}
	}
	return ""
}

func warriors(f *force.Force) (all []string) {
	for _, u := range f.Mechs() {
		all = append(all, fmt.Sprint(u.Name, u.Table, u.Gunnery, u.Piloting))
	}
	return all
}

func TestRerollingAndLockingLeaveTheRestAlone(t *testing.T) {
	engine := booktest.Engine(t)
	for _, formation := range []string{"", "horses-alpha-12th", "horses-theta", "adder-xi", "horses-zeta-229th", "falcon-delta-1st&line=front"} {
		changed := false
		for seed := range 10 {
			answer, before := booktest.Ask[*force.Force](t, engine, fmt.Sprint("force?size=trinary&force=", formation, "&seed=", seed))
			after := func(query string) []string {
				_, f := booktest.Ask[*force.Force](t, engine, answer.Link+"&"+query)
				return warriors(f)
			}
			was := warriors(before)
			if now := after("again.s1.m3=1"); !slices.Equal(now[:2], was[:2]) || !slices.Equal(now[3:], was[3:]) {
				t.Errorf("%s: rerolling one 'Mech changed others", answer.Link)
			} else if now[2] != was[2] {
				changed = true
			}
			if now := after("again.s2=1"); !slices.Equal(now[:5], was[:5]) || !slices.Equal(now[10:], was[10:]) {
				t.Errorf("%s: rerolling one Star changed others", answer.Link)
			}
			lock := press(answer.View(), "Lock Star 2")
			if now := after(lock); !slices.Equal(now, was) {
				t.Errorf("%s: locking changed\n%v to\n%v", answer.Link, was, now)
			}
			if now := after(lock + "&seed=other"); !slices.Equal(now[5:10], was[5:10]) {
				t.Errorf("%s: a new seed changed the locked Star", answer.Link)
			}
		}
		if !changed {
			t.Errorf("%s: rerolling never changed the 'Mech", formation)
		}
	}
}

func FuzzParseList(f *testing.F) {
	for _, seed := range []string{"2x Mad Cat Prime, Adder B 3/4", "1. Homebrew 55t\r\n- Bane x2;", "0x", "3/4", "99999999999999999999 a"} {
		f.Add(seed)
	}
	engine := booktest.Engine(f)
	f.Fuzz(func(t *testing.T, text string) {
		answer, err := engine.Ask("force", []tool.Arg{{Name: "mechs", Value: text}, {Name: "seed", Value: "a"}})
		if err != nil && strings.Contains(err.Error(), "fault in Loremaster") {
			t.Fatal(err)
		} else if err == nil {
			mul, _ := answer.Export("mul")
			if listed := readMUL(t, mul); len(listed) > force.MaxListed {
				t.Errorf("%d 'Mechs", len(listed))
			}
		}
	})
}
