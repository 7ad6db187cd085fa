package tool_test

import (
	"slices"
	"testing"

	"loremaster/internal/booktest"
)

func TestANameThatIsTakenForAnotherIsShown(t *testing.T) {
	for link, want := range map[string][]string{
		"to-hit?weapon=gauss":                              {`"gauss" is taken to mean Gauss Rifle.`},
		"to-hit?weapon=Clan ER PPC":                        {`"Clan ER PPC" is taken to mean ER PPC.`},
		"initiative?force=wolf&with=wolf-beta,the Falcons": {`"the Falcons" is taken to mean Clan Jade Falcon.`},
		"table?id=crits&seed=a":                            {`"crits" is taken to mean Determining critical hits.`},
		"to-hit?weapon=gauss-rifle":                        nil,
		"to-hit?weapon=GAUSS RIFLE":                        nil,
		"initiative?force=pirates":                         nil,
	} {
		answer, err := booktest.Engine(t).AskLink(link)
		if err != nil {
			t.Errorf("%s: %v", link, err)
		} else if !slices.Equal(answer.Notices, want) {
			t.Errorf("%s: the notices are %q, want %q", link, answer.Notices, want)
		}
	}
}
