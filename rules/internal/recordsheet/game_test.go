package recordsheet_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/book"
	"loremaster/rules/internal/design"
	"loremaster/rules/internal/livesheet"
	"loremaster/rules/tool"
)

// A game is one record sheet, played through the tool as a page would.
type game struct {
	t      *testing.T
	design *design.Design
	link   string
	answer *tool.Answer
	livesheet.Result
}

// start opens the sheet of a 'Mech, with any more parameters after its name.
func start(t *testing.T, query string) *game {
	t.Helper()
	g := &game{t: t, link: "record-sheet?seed=a&mech=" + query}
	g.do("")
	args, _ := tool.ParseQuery(g.answer.Query())
	b := booktest.Engine(t).Book
	whole, err := design.Of(b, book.Peek[*book.Unit](b, args[0].Value))
	if err != nil {
		t.Fatal(err)
	}
	g.design = whole
	return g
}

func (g *game) try(query string) error {
	answer, err := booktest.Engine(g.t).AskLink(g.link + "&" + query)
	if err == nil {
		g.answer = answer
		g.link = answer.Link
		g.Result = answer.Result.(livesheet.Result)
	}
	return err
}

func (g *game) do(format string, args ...any) *game {
	g.t.Helper()
	if err := g.try(fmt.Sprintf(format, args...)); err != nil {
		g.t.Fatalf("%s: %v", fmt.Sprintf(format, args...), err)
	}
	return g
}

func (g *game) refuses(query, words string) {
	g.t.Helper()
	booktest.Refuses(g.t, booktest.Engine(g.t), g.link+"&"+query, words)
}

func (g *game) damage(at string, amount int) *game {
	g.t.Helper()
	return g.do("do=damage&do.at=%s&do.amount=%d", at, amount)
}

// hit gives a critical hit to the first slot of a location that is not hit yet and whose label has some words.
func (g *game) hit(at, words string) *game {
	g.t.Helper()
	for i, slot := range g.design.Location(at).Slots {
		if slot.Item != nil && strings.Contains(slot.Item.Label, words) && !slices.Contains(g.at(at).Hit, i+1) {
			return g.do("do=critical&do.at=%s&do.slot=%d", at, i+1)
		}
	}
	g.t.Fatalf("no %s is left in %s", words, at)
	return g
}

func (g *game) skipAll() *game {
	for len(g.Due) > 0 {
		g.do("do=skip")
	}
	return g
}

func (g *game) at(code string) livesheet.LocationResult {
	return g.Locations[slices.IndexFunc(g.Locations, func(each livesheet.LocationResult) bool { return each.At == code })]
}

// points writes what some locations have left, as armor/rear/structure.
func (g *game) points(codes ...string) string {
	var all []string
	for _, code := range codes {
		all = append(all, fmt.Sprintf("%d/%d/%d", g.at(code).Armor, g.at(code).Rear, g.at(code).Structure))
	}
	return strings.Join(all, " ")
}

// weapon is the number of the first weapon whose name has some words.
func (g *game) weapon(words string) int {
	g.t.Helper()
	at := slices.IndexFunc(g.Weapons, func(weapon livesheet.WeaponResult) bool { return strings.Contains(weapon.Name, words) })
	if at < 0 {
		g.t.Fatalf("no weapon is a %s", words)
	}
	return at + 1
}

// target is the number of such a weapon, or "none".
func (g *game) target(words string) string {
	g.t.Helper()
	if target := g.Weapons[g.weapon(words)-1].Target; target != nil {
		return strconv.Itoa(*target)
	}
	return "none"
}

// shots adds up the bins whose names have some words.
func (g *game) shots(words string) (shots int) {
	for _, bin := range g.Ammo {
		if strings.Contains(bin.Name, words) {
			shots += bin.Shots
		}
	}
	return shots
}

// due is the target of the first roll due whose text has some words: "" if none is due, and "table" if it has no target.
func (g *game) due(words string) string {
	for _, due := range g.Due {
		switch {
		case !strings.Contains(due.Text, words):
		case due.Target == nil:
			return "table"
		default:
			return strconv.Itoa(*due.Target)
		}
	}
	return ""
}

// told is all that the last action did, in words.
func (g *game) told() string {
	var lines []string
	for _, step := range g.answer.Steps {
		lines = append(lines, step.Text)
	}
	return strings.Join(lines, "\n")
}

// dealt adds up the damage that the last action did to the target.
func (g *game) dealt() (damage int) {
	for line := range strings.Lines(g.told()) {
		if amount, _, found := strings.Cut(line, " damage to the target"); found {
			damage += number(amount)
		}
	}
	return damage
}

func (g *game) want(what string, got, want any) {
	g.t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		g.t.Errorf("%s: %s is %v, want %v, after:\n%s", g.Title, what, got, want, g.told())
	}
}

func (g *game) tells(words string) {
	g.t.Helper()
	if !strings.Contains(strings.ToLower(g.told()), strings.ToLower(words)) {
		g.t.Errorf("%s: %q is not in:\n%s", g.Title, words, g.told())
	}
}

func number(text string) int {
	value, _ := strconv.Atoi(text)
	return value
}

// carrier is the id of the first 'Mech with a weapon that passes a test.
func carrier(t *testing.T, passes func(*design.Item) bool) string {
	t.Helper()
	b := booktest.Engine(t).Book
	for _, unit := range book.All[*book.Unit](b) {
		if whole, err := design.Of(b, unit); err == nil && slices.ContainsFunc(whole.Items, passes) {
			return unit.ID
		}
	}
	t.Fatal("no 'Mech has such an item")
	return ""
}
