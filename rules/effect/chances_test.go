package effect_test

import (
	"strings"
	"testing"

	"loremaster/internal/booktest"
)

const skillFacts = `
fact = [
  { id = "skill", name = "Skill", key = "skill", type = "number" },
  { id = "edge", name = "Edge", key = "edge", type = "flag", default = false },
]
[[calculator]]
id = "test"
name = "Test"
subject = "test"
`

// Each case is a worked example, which the build runs. The fractions are counted by hand.
func TestACalculatorsDiceMayDependBeOpposedAndHaveOutcomes(t *testing.T) {
	const threeWays = `outcomes = [{ name = "Miss", roll = "<7" }, { name = "Mixed", roll = "7-9" }, { name = "Hit", roll = "10+" }]`
	for name, c := range map[string]struct{ keys, params, expect string }{
		"outcomes": {
			"base = 'skill'\ndice = '2d6'\n" + threeWays, "skill = 1",
			`dice = "2D6+1", "outcomes.1.chance" = "10/36", "outcomes.2.chance" = "16/36", "outcomes.3.chance" = "10/36"`,
		},
		"a pool": {
			"base = 'skill'\ndice = '{total}d6kh1'\noutcomes = [{ name = 'Six', roll = 6 }]", "skill = 2",
			`dice = "2D6kh1", "outcomes.1.chance" = "11/36", "outcomes.2.name" = "Anything else"`,
		},
		"advantage": {
			"base = 11\ndice = '1d20'\ncase = [{ when = 'edge', dice = '2d20kh1' }]", "edge = true", `chance = "3/4"`,
		},
		"opposed": {
			"dice = '1d6'\nagainst = '1d{skill}'", "skill = 4", `chance = "14/24", "outcomes.2.chance" = "4/24", against = "1D4"`,
		},
		"rolling under": {
			"base = 'skill'\ndice = 'd%'\noutcomes = [{ name = 'Hard', roll = '<={skill / 2}' }, { name = 'Pass', roll = '<={total}' }]",
			"skill = 45", `"outcomes.1.chance" = "22/100", "outcomes.2.chance" = "23/100"`,
		},
		"a fact not given": {"dice = '{skill}d6'\n" + threeWays, "", `outcomes = "none"`},
		"no dice left":     {"dice = '{skill}d6'\n" + threeWays, "skill = 0", `error = "no dice to roll"`},
	} {
		t.Run(name, func(t *testing.T) {
			example := "\n[[example]]\nid = 'e'\nname = 'E'\ntool = 'test'\nparams = {" + c.params + "}\nexpect = {" + c.expect + "}"
			booktest.Own(t, map[string]string{"data/t.toml": skillFacts + c.keys + example})
		})
	}
}

func TestACalculatorsDiceAreChecked(t *testing.T) {
	for keys, want := range map[string]string{
		"dice = '{skil}d6'":    `"skill"`,
		"dice = '{skill}d6kq'": "not a dice expression",
		"against = '1d6'":      "has no dice of its own",
		"dice = 'd6'\noutcomes = [{ name = 'A', roll = 'x' }]": "is not a roll",
	} {
		_, problems := booktest.Resolve(booktest.Write(t, map[string]string{"data/t.toml": skillFacts + keys}))
		if !problems.Failed() || !strings.Contains(problems.String(), want) {
			t.Errorf("%s: got %s, want %q", keys, problems, want)
		}
	}
}
