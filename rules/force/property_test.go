package force_test

import (
	"errors"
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
	sizes := []string{"star", "binary", "trinary"}
	lines := []string{"front", "second"}
	for _, formation := range book.All[*book.Formation](engine.Book) {
		for seed := range booktest.Sample(3, 12) {
			stars := 1 + seed%len(sizes)
			link := fmt.Sprintf("force?force=%s&size=%s&line=%s&seed=%s%d",
				formation.ID, sizes[stars-1], lines[seed%len(lines)], formation.ID, seed)
			answer, f := booktest.Ask[*force.Force](t, engine, link)
			if len(f.Stars) != stars {
				t.Fatalf("%s: %d Stars", link, len(f.Stars))
			}
			for _, fault := range slices.Concat(starFaults(f), unitFaults(engine.Book, answer, f), stepFaults(engine.Book, answer)) {
				t.Errorf("%s: %s", link, fault)
			}
			again, _ := booktest.Ask[*force.Force](t, engine, answer.Link)
			if again.Link != answer.Link || !reflect.DeepEqual(again.Steps, answer.Steps) {
				t.Errorf("%s does not replay", answer.Link)
			}
		}
	}
}

func starFaults(f *force.Force) (found []string) {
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
	return found
}

func unitFaults(b *book.Book, answer *tool.Answer, f *force.Force) (found []string) {
	for _, unit := range f.Mechs() {
		namesIt := func(row book.Row) bool { return row.Text == unit.Name }
		if !slices.ContainsFunc(book.Peek[*book.Table](b, unit.Table).Rows, namesIt) {
			found = append(found, unit.Name+" is not on "+unit.Table)
		}
		rollsIt := func(s tool.Step) bool {
			return s.Applied && s.Rule == unit.Table && strings.HasSuffix(s.Text, unit.Name)
		}
		if !slices.ContainsFunc(answer.Steps, rollsIt) {
			found = append(found, "no step rolls "+unit.Name)
		}
		clanSkills := unit.Piloting >= 1 && unit.Piloting <= 6 && unit.Gunnery >= 0 && unit.Gunnery <= 5
		if !strings.HasSuffix(unit.Table, unit.Weight) || !clanSkills {
			found = append(found, fmt.Sprintf("%+v is out of range", unit))
		}
	}
	return found
}

func stepFaults(b *book.Book, answer *tool.Answer) (found []string) {
	for _, step := range answer.Steps {
		if b.Any(step.Rule) == nil {
			found = append(found, fmt.Sprintf("the step %+v cites no record", step))
		}
	}
	return found
}

func TestLimitsOnDesigns(t *testing.T) {
	standard := func(u *book.Unit) bool { return !u.Omni }
	omni := func(u *book.Unit) bool { return u.Omni }
	notKlines := func(u *book.Unit) bool {
		return u.Omni && !slices.Contains([]string{"Adder", "Summoner", "Warhawk"}, u.Chassis)
	}
	for _, limit := range []struct {
		query  string
		counts func(*book.Unit) bool
		most   int
	}{
		{"force=mandrill-payne", standard, 0},
		{"force=adder-xi-235th", standard, 0},
		{"force=spirit&nova=yes", standard, 0},
		{"force=falcon-delta-1st", omni, 6},
		{"force=mandrill-kline", notKlines, 0},
	} {
		for seed := range 60 {
			f := roll(t, fmt.Sprint(limit.query, "&size=trinary&seed=", seed))
			if got := countDesigns(booktest.Engine(t).Book, f, limit.counts); got > limit.most {
				t.Errorf("%s, seed %d: %d 'Mechs of a kind limited to %d", limit.query, seed, got, limit.most)
			}
		}
	}
}

func countDesigns(b *book.Book, f *force.Force, counts func(*book.Unit) bool) int {
	count := 0
	for _, unit := range f.Mechs() {
		if counts(book.Peek[*book.Unit](b, unit.ID)) {
			count++
		}
	}
	return count
}

func TestFrequenciesMatchTheExactOdds(t *testing.T) {
	booktest.Long(t)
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
			if star.Nova {
				seen["nova"]++
			} else {
				seen[star.Weight]++
			}
		}
		for kind, ways := range want {
			chance := ways / odds.Of
			expected := rolls * chance
			deviation := math.Sqrt(expected * (1 - chance))
			if math.Abs(seen[kind]-expected) > 4*deviation {
				t.Errorf("%s: %s came up %v times, and should about %.0f", query, kind, seen[kind], expected)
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
	for _, formation := range []string{
		"", "horses-alpha-12th", "horses-theta", "adder-xi", "horses-zeta-229th", "falcon-delta-1st&line=front",
	} {
		changed := false
		for seed := range 10 {
			if rerollAndLock(t, fmt.Sprint("force?size=trinary&force=", formation, "&seed=", seed)) {
				changed = true
			}
		}
		if !changed {
			t.Errorf("%s: rerolling never changed the 'Mech", formation)
		}
	}
}

// rerollAndLock tries each control on a Trinary, and reports whether rerolling its third 'Mech changed that one.
func rerollAndLock(t *testing.T, link string) bool {
	t.Helper()
	engine := booktest.Engine(t)
	answer, before := booktest.Ask[*force.Force](t, engine, link)
	after := func(query string) []string {
		_, f := booktest.Ask[*force.Force](t, engine, answer.Link+"&"+query)
		return warriors(f)
	}
	was := warriors(before)
	oneRerolled := after("again.s1.m3=1")
	if !slices.Equal(oneRerolled[:2], was[:2]) || !slices.Equal(oneRerolled[3:], was[3:]) {
		t.Errorf("%s: rerolling one 'Mech changed others", answer.Link)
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
	return oneRerolled[2] != was[2]
}

func FuzzParseList(f *testing.F) {
	for _, seed := range []string{
		"2x Mad Cat Prime, Adder B 3/4", "1. Homebrew 55t\r\n- Bane x2;", "0x", "3/4", "99999999999999999999 a",
	} {
		f.Add(seed)
	}
	engine := booktest.Engine(f)
	f.Fuzz(func(t *testing.T, text string) {
		answer, err := engine.Ask("force", []tool.Arg{{Name: "mechs", Value: text}, {Name: "seed", Value: "a"}})
		if errors.Is(err, tool.ErrFault) {
			t.Fatal(err)
		}
		if err != nil {
			return
		}
		mul, _ := answer.Export("mul")
		if listed := readMUL(t, mul); len(listed) > force.MaxListed {
			t.Errorf("%d 'Mechs", len(listed))
		}
	})
}
