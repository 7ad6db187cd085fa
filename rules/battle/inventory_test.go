package battle_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/book"
	"loremaster/rules/effect"
)

// inventory reads one of the model-labelled lists that were drawn up from the
// manual apart from this data. They are kept beside the project, not in it.
func inventory(t *testing.T, name string) (rows []map[string]string) {
	t.Helper()
	text, err := os.ReadFile(booktest.Shared(t, "notes/"+name))
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimRight(string(text), "\n"), "\n")
	headings := strings.Split(lines[0], "\t")
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, cell := range strings.Split(line, "\t") {
			row[headings[i]] = cell
		}
		rows = append(rows, row)
	}
	return rows
}

func TestFormationsMatchTheInventory(t *testing.T) {
	rows, b := inventory(t, "formations.tsv"), booktest.Engine(t).Book
	for _, row := range rows {
		formation := book.Peek[*book.Formation](b, row["id"])
		if formation == nil || formation.Name != row["name"] || formation.Parent != row["parent"] {
			t.Errorf("%s is %+v, want %q under %q", row["id"], formation, row["name"], row["parent"])
			continue
		}
		for nickname := range strings.SplitSeq(row["nicknames"], ";") {
			if nickname != "" && !slices.Contains(formation.Nicknames, nickname) {
				t.Errorf("%s lacks the nickname %q", formation.ID, nickname)
			}
		}
	}
	if all := book.All[*book.Formation](b); len(all) != len(rows) {
		t.Errorf("there are %d formations, want %d", len(all), len(rows))
	}
}

var sizes = strings.NewReplacer("number(force-size, binary)", "2", "number(force-size, trinary)", "3")

// figured gives an effect's keys as text, with its rule's numbers filled in.
func figured(t *testing.T, rule *book.Rule, each book.Effect) map[string]string {
	t.Helper()
	var values map[string]any
	if encoded, err := json.Marshal(each); err != nil || json.Unmarshal(encoded, &values) != nil {
		t.Fatalf("%s: its effect does not encode: %v", rule.ID, err)
	}
	keys := map[string]string{"op": effect.Modify, "target": "self", "when": "always"}
	for key, value := range values {
		keys[key] = sizes.Replace(fmt.Sprint(value))
		for name, number := range rule.Numbers {
			keys[key] = strings.ReplaceAll(keys[key], "numbers."+name, strconv.Itoa(int(number)))
		}
		keys[key] = strings.ReplaceAll(keys[key], "1 * ", "")
	}
	return keys
}

// respelt turns the inventory's spellings into ours, where the meaning is the same.
var respelt = strings.NewReplacer(
	"unit.move", "move", "range =", "bracket =", "range in", "bracket in", "hexes =", "range =",
	"types.left has (infantry, elemental) and types",
	"types has (infantry, elemental) and types.left has (infantry, elemental) and types",
	// The inventory leaves the distance to a tag. The range is known, so we test it.
	"vehicle and not target.tags has exposed", "vehicle and range > 3 and not target.tags has exposed",
	// A modifier for weather shows that there is some, so players need not say so twice.
	"terrain has (weather, night)", "weather.modifier > 0 or terrain has (weather, night)",
	"3/2", "1.5", "=yes", "=true", "per-star", "per_star", "elemental-stars", "elemental_stars",
	"attacker and turn >= 3", "attacker and turn > 2", "turn - 6", "min(0, -4 + (turn - 2))",
	"history.streak + 1", "(history.streak + 1)",
	"mandrill-payne:482", "mandrill-payne-grudge", "horses-gamma:516", "horses-gamma-morale",
	"hellion-alpha:542", "hellion-alpha-quick", "horses-alpha-keshik:504", "horses-alpha-keshik-confidence",
)

// defaultReading is a condition with every option left off. The inventory has only those readings.
func defaultReading(when string) string {
	when = strings.NewReplacer(
		"(terrain has urban or kappa-anywhere)", "terrain has urban",
		" or kappa-anywhere", "",
		" and not blooding-lapses", "",
	).Replace(when)
	if rest, ok := strings.CutSuffix(when, " and not printed-signs"); ok {
		return strings.Trim(rest, "()")
	}
	return when
}

// printedTotal has the manual's own figure, in place of its Galaxy's penalty.
// The inventory has the difference. Its worked example checks the total.
const printedTotal = "horses-eta-39th"

// isOptional reports an effect that only a second reading of its rule has.
func isOptional(each book.Effect) bool {
	return slices.ContainsFunc([]string{"printed-signs", "blooding-lapses", "strict-duels"}, func(choice string) bool {
		return strings.HasSuffix(each.When, "and "+choice)
	})
}

// ourEffects lists each formation's effects by their keys, as the inventory would have them.
func ourEffects(t *testing.T) map[string][]map[string]string {
	t.Helper()
	ours := map[string][]map[string]string{}
	for _, rule := range book.All[*book.Rule](booktest.Engine(t).Book) {
		for _, each := range rule.Effects {
			if rule.Formation == "" || isOptional(each) {
				continue
			}
			keys := figured(t, rule, each)
			keys["when"] = defaultReading(keys["when"])
			delete(keys, "text")
			delete(keys, "phase")
			ours[rule.Formation] = append(ours[rule.Formation], keys)
		}
	}
	return ours
}

// listedEffect is a row of the inventory, by our keys.
func listedEffect(row map[string]string) map[string]string {
	keys := map[string]string{
		"subject": row["subject"],
		"op":      row["operation"],
		"target":  row["target"],
		"when":    respelt.Replace(row["condition"]),
	}
	for option := range strings.SplitSeq("value="+respelt.Replace(strings.TrimPrefix(row["value"], "+")), "; ") {
		key, value, _ := strings.Cut(option, "=")
		keys[key] = value
	}
	return keys
}

func TestEffectsMatchTheInventory(t *testing.T) {
	rows := inventory(t, "effects.tsv")
	ours := ourEffects(t)
	delete(ours, printedTotal)
	for _, row := range rows {
		if row["formation"] == printedTotal {
			continue
		}
		want := listedEffect(row)
		own := ours[row["formation"]]
		if at := slices.IndexFunc(own, func(keys map[string]string) bool { return maps.Equal(keys, want) }); at >= 0 {
			ours[row["formation"]] = slices.Delete(own, at, at+1)
		} else {
			t.Errorf("%s lacks the effect %v", row["formation"], want)
		}
	}
	for formation, left := range ours {
		if len(left) > 0 {
			t.Errorf("%s has effects that the inventory lacks: %v", formation, left)
		}
	}
}
