package battle_test

import (
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/view"
)

// beginOn starts a battle on a site that adds these records to the bundled books.
func beginOn(t *testing.T, records, setUp string) *game {
	t.Helper()
	site := booktest.Own(t, map[string]string{"site.toml": booktest.Extend, "data/house.toml": records})
	answer, err := site.Engine.AskLink("battle?seed=a&do=start&" + setUp)
	if err != nil {
		t.Fatal(err)
	}
	return &game{TB: t, engine: site.Engine, answer: answer}
}

const omen = `
[[fact]]
id = "fact-omen"
name = "Omen"
key = "omen"
type = "number"
sided = true
rare = true
roll = { dice = "1D20", label = "omen", subject = "initiative", when = "before-initiative" }

[[rule]]
id = "omens"
name = "Omens"
formation = "wolf"
text = "A good omen helps."
effect = [{ subject = "initiative", value = 2, when = "omen >= 15" }]
`

func TestASiteDeclaresItsOwnDie(t *testing.T) {
	beginOn(t, omen, "force=wolf&enemy=falcon").shows("Roll the omen").
		refuses("initiative", "roll the omen die").
		refuses("die side=1 for=omen dice=21", "1D20 cannot roll 21").
		refuses("die side=1 for=luck", "is not one of").
		play("die side=1 for=omen dice=17").shows("rolls 17 for its omen, which takes effect").
		play("initiative first=6 second=7").shows("6 + 2 = 8 against 7")
}

func TestADieThatFailsToTakeEffectDoesNotHoldUpTheTurn(t *testing.T) {
	beginOn(t, omen, "force=wolf&enemy=falcon").
		play("die side=1 for=omen dice=3", win, "next").
		refuses("initiative", "roll the omen die")
}

func TestADieThatCannotBeRolledIsReported(t *testing.T) {
	files := map[string]string{"site.toml": booktest.Extend, "data/house.toml": strings.Replace(omen, "1D20", "1D1000", 1)}
	_, problems := booktest.Resolve(booktest.Write(t, files))
	if text := problems.String(); !strings.Contains(text, "house.toml:9") || !strings.Contains(text, "from 1 to 100") {
		t.Errorf("the problems are:\n%s", text)
	}
}

// Sites replaced these facts before they had the keys roll and per_roll.
func TestAReplacedFactKeepsItsPlaceInTheTracker(t *testing.T) {
	const replacements = `
[[fact]]
id = "our-penalty"
replaces = "fact-dice-penalty"
name = "Our penalty die"
key = "dice.penalty"
type = "number"
rare = true
sided = true

[[fact]]
id = "our-caricatures"
replaces = "fact-caricatures"
name = "Taunters"
key = "caricatures"
type = "number"
default = 0
rare = true
sided = true
`
	g := beginOn(t, replacements, "force=adder-rho&enemy=wolf-delta-2nd").
		refuses("initiative", "opening penalty").
		play("die side=1 for=penalty dice=3").shows("rolls 3 for its opening penalty")
	if form := (view.HTML{}).Write(g.answer.Form()); strings.Contains(form, "caricatures") {
		t.Errorf("the set-up asks for a fact of one roll:\n%s", form)
	}
}
