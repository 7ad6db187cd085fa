package battletech_test

import (
	"os"
	"strings"
	"testing"

	"loremaster/internal/booktest"
)

// The first release made these links, and each still has the result that it had then.
func TestAReleasedLinkWithTheSameAnswerIsNotFlagged(t *testing.T) {
	links, err := os.ReadFile("testdata/released-links.txt")
	if err != nil {
		t.Fatal(err)
	}
	engine := booktest.Engine(t)
	for link := range strings.FieldsSeq(string(links)) {
		if answer, err := engine.AskLink(link); err != nil || answer.Changed {
			t.Errorf("%s is refused or flagged as changed (%v)", link, err)
		}
	}
}

func TestAReleasedLinkWithACorrectedAnswerIsFlagged(t *testing.T) {
	for _, link := range []string{
		"tools/to-hit/?weapon=heavy-machine-gun&range=3&rev=7f7666",
		"tools/attack/?weapon=heavy-machine-gun&range=2&seed=a&rev=dd1419",
		"tools/battle-armor/?suit=gnome&range=1&move=jump&unit.type=elemental&seed=a&rev=709827",
		"tools/force/?force=adder-command-sakhan&size=binary&seed=s22&rev=eb25fd",
	} {
		if answer, err := booktest.Engine(t).AskLink(link); err != nil || !answer.Changed {
			t.Errorf("%s is refused or not flagged as changed (%v)", link, err)
		}
	}
}
