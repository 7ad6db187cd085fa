package battle_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"loremaster/internal/booktest"
	"loremaster/rules/battle"
	"loremaster/rules/book"
	"loremaster/rules/tool"
)

type question map[string]string

// formations picks among those that have an effect on a subject, since most have none.
func formations(b *book.Book, subjects ...string) []string {
	onSubject := func(e book.Effect) bool { return slices.Contains(subjects, e.Subject) }
	var ids []string
	for _, rule := range book.All[*book.Rule](b) {
		if rule.Formation != "" && slices.ContainsFunc(rule.Effects, onSubject) {
			ids = append(ids, rule.Formation)
		}
	}
	return ids
}

func numbers(from, to int) *rapid.Generator[string] {
	return rapid.Map(rapid.IntRange(from, to), func(n int) string { return fmt.Sprint(n) })
}

func words(list string) *rapid.Generator[string] { return rapid.SampledFrom(strings.Fields(list)) }

// unknowns are the facts that have no default, each with values to give it.
func unknowns(name string, turn int) map[string]*rapid.Generator[string] {
	types := words("mech mech,elemental infantry mech,aerospace mech,aerospace,elemental vehicle,infantry")
	all := map[string]*rapid.Generator[string]{
		"role": words("attacker defender"), "terrain": words("flatlands hill mountain badlands wetlands wooded urban"),
		"stars": numbers(1, 5), "units": numbers(1, 12), "enemy.units": numbers(1, 12), "types": types, "enemy.types": types,
	}
	if turn > 1 {
		all["history"] = rapid.StringMatching(fmt.Sprintf("[wla]{%d}", turn-1))
		all["kills"] = rapid.StringMatching(fmt.Sprintf("[0-3]-[0-3](,[0-3]-[0-3]){%d}", turn-2))
	}
	if name == "initiative" {
		all["enemy.stars"] = all["stars"]
	} else {
		all["weapon"] = words("heavy-large-laser gauss-rifle er-small-laser")
		all["range"] = numbers(1, 20)
		all["move"] = words("still walk run jump sprint")
		all["target.hexes"] = numbers(0, 12)
		all["target.type"] = words("mech vehicle elemental infantry aerospace")
	}
	return all
}

// draw makes a question with some of its facts left out, and returns those too.
func draw(t *rapid.T, b *book.Book, name string) (q, rest question) {
	subjects := []string{name}
	if name == "initiative" {
		subjects = append(subjects, "ability")
	}
	forces := rapid.SampledFrom(formations(b, subjects...))
	turn := rapid.IntRange(1, 6).Draw(t, "turn")
	q, rest = question{"force": forces.Draw(t, "force"), "turn": fmt.Sprint(turn)}, question{}
	for _, key := range []string{"with", "enemy"} {
		if rapid.Bool().Draw(t, "has "+key) {
			q[key] = forces.Draw(t, key)
		}
	}
	if name == "initiative" {
		q["seed"] = "a"
	}
	all := unknowns(name, turn)
	for _, key := range slices.Sorted(maps.Keys(all)) {
		if rapid.Bool().Draw(t, "has "+key) {
			q[key] = all[key].Draw(t, key)
		} else {
			rest[key] = all[key].Draw(t, key)
		}
	}
	return q, rest
}

func (q question) ask(t *rapid.T, engine *tool.Engine, name string) *tool.Answer {
	var args []tool.Arg
	for _, key := range slices.Sorted(maps.Keys(q)) {
		args = append(args, tool.Arg{Name: key, Value: q[key]})
	}
	answer, err := engine.Ask(name, args)
	if err != nil {
		t.Fatalf("%v: %v", q, err)
	}
	return answer
}

func forBothTools(t *testing.T, property func(t *rapid.T, engine *tool.Engine, name string)) {
	for _, name := range []string{"initiative", "to-hit"} {
		t.Run(name, func(t *testing.T) {
			engine := booktest.Engine(t)
			rapid.Check(t, func(t *rapid.T) { property(t, engine, name) })
		})
	}
}

func TestAppliedStepsAddUp(t *testing.T) {
	forBothTools(t, func(t *rapid.T, engine *tool.Engine, name string) {
		q, _ := draw(t, engine.Book, name)
		answer, total := q.ask(t, engine, name), 0
		for _, step := range answer.Steps {
			if step.Applied {
				total += step.Value
			}
			if engine.Book.Any(step.Rule) == nil {
				t.Fatalf("%s: a step cites no record: %+v", answer.Link, step)
			}
		}
		initiative, _ := answer.Result.(battle.Initiative)
		want := initiative.Modifier
		if roll, _ := answer.Result.(battle.Roll); roll.Target != nil {
			want = *roll.Target
		}
		if total != want {
			t.Fatalf("%s: the steps add up to %d, not %d", answer.Link, total, want)
		}
	})
}

// figures is a result without the enemy's breakdown, which names facts whether or not they matter.
func figures(answer *tool.Answer) string {
	if result, ok := answer.Result.(battle.Initiative); ok && result.Duel != nil {
		duel := *result.Duel
		duel.EnemySteps, duel.Open = nil, nil
		answer = &tool.Answer{Result: battle.Initiative{Modifier: result.Modifier, Automatic: result.Automatic, Duel: &duel}}
	}
	encoded, _ := json.Marshal(answer.Result)
	return string(encoded)
}

func TestFactsThatAreNotOpenChangeNothing(t *testing.T) {
	forBothTools(t, func(t *rapid.T, engine *tool.Engine, name string) {
		q, rest := draw(t, engine.Book, name)
		before := q.ask(t, engine, name)
		open := before.Open
		if result, ok := before.Result.(battle.Initiative); ok && result.Duel != nil {
			open = result.Open
		}
		for key, value := range rest {
			if !slices.Contains(open, key) {
				q[key] = value
			}
		}
		if after := q.ask(t, engine, name); figures(before) != figures(after) {
			t.Fatalf("%s, with %v open, gives %s\n%s gives %s", before.Link, open, figures(before), after.Link, figures(after))
		}
	})
}

func TestTheOrderOfRecordsChangesNothing(t *testing.T) {
	forBothTools(t, func(t *rapid.T, engine *tool.Engine, name string) {
		q, _ := draw(t, engine.Book, name)
		shuffled := *engine
		shuffled.Book = book.Open(func(kind book.Kind) []book.Record {
			return rapid.Permutation(engine.Book.Records(kind)).Draw(t, string(kind))
		})
		for _, kind := range []book.Kind{"rule", "formation", "fact", "subject", "table", "equipment"} {
			shuffled.Book.Records(kind)
		}
		a, b := q.ask(t, engine, name), q.ask(t, &shuffled, name)
		if !reflect.DeepEqual(a.Steps, b.Steps) || !slices.Equal(a.Open, b.Open) || figures(a) != figures(b) || a.Link != b.Link {
			t.Fatalf("%s gives %+v\n%s gives %+v", a.Link, a.Steps, b.Link, b.Steps)
		}
	})
}
