package toolbox_test

import (
	"regexp"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/tool"
)

// commandLine matches what only the command line's user would know: key=value, a dotted key, or an id.
var commandLine = regexp.MustCompile(`parameter|\b[a-z]+=|\b[a-z]{2,}\.[a-z]{2,}|--[a-z]|"[a-z]+(-[a-z0-9]+)+"`)

// told returns all that a page says about a question besides its answer.
func told(engine *tool.Engine, name string, args ...tool.Arg) []string {
	answer, err := engine.Ask(name, args)
	said := answer.Notices
	if err != nil {
		said = append(said, answer.Explain(err))
	}
	return said
}

func TestAPageNamesNoKeyWhenALinkIsWrong(t *testing.T) {
	engine := *booktest.Engine(t)
	engine.Forgiving = true
	for _, each := range engine.Offered() {
		wrong := []tool.Arg{{Name: "bogus.key", Value: "1"}, {Name: "do", Value: "bogus"}, {Name: "do.bogus", Value: "1"}}
		for _, param := range each.Parameters(engine.Book) {
			wrong = append(wrong, tool.Arg{Name: param.Name, Value: "wolff"})
		}
		if len(told(&engine, each.Name, wrong[0])) == 0 {
			t.Errorf("%s says nothing of a part that it cannot use", each.Name)
		}
		for _, arg := range wrong {
			for _, said := range told(&engine, each.Name, arg) {
				if commandLine.MatchString(said) || strings.Contains(said, ". "+arg.Name+": ") {
					t.Errorf("%s?%s=%s: %s", each.Name, arg.Name, arg.Value, said)
				}
			}
		}
	}
}

func TestTheCommandLineStillNamesKeysAndIDs(t *testing.T) {
	for link, want := range map[string]string{
		"game?enemy=wolf":              `game has no parameter "enemy"`,
		"initiative?role=spy":          `role: "spy" is not one of attacker, defender`,
		"initiative?force=wolf-betaaa": `did you mean "wolf-beta"`,
	} {
		if _, err := booktest.Engine(t).AskLink(link); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", link, err, want)
		}
	}
}
