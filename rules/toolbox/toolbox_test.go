package toolbox_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"loremaster/generator/site"
	"loremaster/internal/booktest"
	"loremaster/rules/book"
	"loremaster/rules/internal/design"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

var update = flag.Bool("update", false, "add links to testdata/links.jsonl for the tools that have none")

func plain(t *testing.T, value any) (decoded any) {
	t.Helper()
	encoded, err := json.Marshal(value)
	if err = errors.Join(err, json.Unmarshal(encoded, &decoded)); err != nil {
		t.Fatal(err)
	}
	return decoded
}

func TestEveryAnswerShowsItsRulesAndIsALink(t *testing.T) {
	model := booktest.Site(t)
	for _, each := range model.Engine.Offered() {
		t.Run(each.Name, func(t *testing.T) {
			for _, query := range booktest.Questions(t, *model.Engine, each, booktest.Sample(12, 200)) {
				checkAnswer(t, model, each.Name+"?"+query)
			}
		})
	}
}

// checkAnswer requires the answer to a link to have a link that gives it again, steps that lead to pages, and clean HTML.
func checkAnswer(t *testing.T, model *site.Site, link string) {
	t.Helper()
	answer, err := model.Engine.AskLink(link)
	if err != nil {
		t.Fatalf("%s: %v", link, err)
	}
	again, err := model.Engine.AskLink(answer.Link + "&" + answer.Secrets())
	if err != nil || again.Link != answer.Link || !cmp.Equal(plain(t, again.Result), plain(t, answer.Result)) {
		t.Fatalf("%s\ngave the link %s\nwhich gave %s, %v", link, answer.Link, again.Link, err)
	}
	for _, step := range answer.Steps {
		if step.Rule != "" && model.Named(step.Rule) == nil {
			t.Fatalf("%s: the step %q names %q, which has no page", link, step.Text, step.Rule)
		}
	}
	html := view.HTML{}.Write(answer.View())
	for _, leak := range []string{"Jäger <b>", "%!", "&lt;nil&gt;", "NaN", tool.ErrFault.Error()} {
		if strings.Contains(html, leak) {
			t.Fatalf("%s is shown with %q, as %s", link, leak, html)
		}
	}
}

// FuzzQuestion cuts and mangles links. A tool may refuse one, but never fails on it.
func FuzzQuestion(f *testing.F) {
	engine := booktest.Engine(f)
	for _, posted := range readPosted(f) {
		f.Add(posted.Link[:len(posted.Link)*2/3])
	}
	f.Fuzz(func(t *testing.T, link string) {
		for _, engine.Forgiving = range []bool{false, true} {
			answer, err := engine.AskLink(link)
			if err == nil {
				_, err = answer.Export("markdown")
			}
			if errors.Is(err, tool.ErrFault) {
				t.Error(err)
			}
		}
	})
}

// FuzzSheetsInALink reads any log of a record sheet or a game, any packed design and any list of sheets to print.
func FuzzSheetsInALink(f *testing.F) {
	engine := booktest.Engine(f)
	engine.Forgiving = true
	const game = "game?a.force=wolf&b.force=falcon&type=stand-up-fight&seed=a&foe=b2&range=3&sheet=fire&panel="
	links := []string{
		"record-sheet?mech=mech-timber-wolf-prime&sheet=fire&log=", "record-sheet?mech=mech-timber-wolf-prime&sheet=heat&log=",
		game + "attack&log=", game + "&log=", "record-sheet?design=", "print-sheets?design=", "print-sheets?units=",
	}
	const sheetLog = "Ma...lt..16Mc...lt.6.1Ma...lt..6..s...lt..9..q.cr..lt....q.pi.heavy-damage" +
		"Mj....21.1Mv..runMf....16.1..t.....4..m....17.1..d.at...16.7.9Z"
	const gameLog = "Bstand-up-fight.1.1.timber-wolf-prime..3.4.summoner-prime..4.5.summoner-prime..4.5I..12.4" +
		"Ma1.....1.h..hand...8..0.0Ma1.b2.y...4.f....19.1..t.....12..d.at...19.11.4.g...la..10.11.1.a...la..10..0Z"
	packed := design.Pack(book.Peek[*book.Unit](engine.Book, "mech-gol-1h-goliath"))
	for i, value := range []string{sheetLog, sheetLog, gameLog, gameLog, packed, packed, "Atlas AS7-D:3:4:wolf:One;elemental"} {
		f.Add(uint8(i), value)
	}
	f.Fuzz(func(t *testing.T, which uint8, value string) {
		answer, err := engine.AskLink(links[int(which)%len(links)] + url.QueryEscape(value))
		if errors.Is(err, tool.ErrFault) {
			t.Fatal(err)
		}
		if err == nil && strings.Contains(view.HTML{}.Write(answer.View()), tool.ErrFault.Error()) {
			t.Error("the answer cannot be shown")
		}
	})
}

const postedFile = "testdata/links.jsonl"

type posted struct {
	Link   string `json:"link"`
	Result any    `json:"result"`
	// Refused holds the refusal of a question whose posted result was wrong, and which has no right one.
	Refused string `json:"refused,omitempty"`
}

func readPosted(t testing.TB) (links []posted) {
	content, err := os.ReadFile(postedFile)
	for decoder := json.NewDecoder(bytes.NewReader(content)); err == nil && decoder.More(); {
		links = append(links, posted{})
		err = decoder.Decode(&links[len(links)-1])
	}
	if err != nil {
		t.Fatal(err)
	}
	return links
}

// A posted link gives the same result for ever. Change a line of the fixture
// only to correct a result that was wrong.
func TestPostedLinksGiveWhatTheyGave(t *testing.T) {
	engine, covered := booktest.Engine(t), map[string]bool{}
	for _, was := range readPosted(t) {
		if was.Refused != "" {
			booktest.Refuses(t, engine, was.Link, was.Refused)
			continue
		}
		answer, err := engine.AskLink(was.Link)
		if err != nil {
			t.Errorf("%s: %v", was.Link, err)
			continue
		}
		covered[answer.Tool] = true
		if difference := cmp.Diff(was.Result, onlyKeysOf(was.Result, plain(t, answer.Result))); difference != "" {
			t.Errorf("%s (-posted +now):\n%s", was.Link, difference)
		}
	}
	for _, each := range engine.Offered() {
		if !covered[each.Name] && *update {
			post(t, engine, each)
		} else if !covered[each.Name] {
			t.Errorf("%s has no link for %s; run this test with -update", postedFile, each.Name)
		}
	}
}

// onlyKeysOf drops the keys that a result has gained since it was posted.
func onlyKeysOf(was, now any) any {
	switch now := now.(type) {
	case map[string]any:
		keys, _ := was.(map[string]any)
		for key, value := range now {
			if now[key] = onlyKeysOf(keys[key], value); !hasKey(keys, key) {
				delete(now, key)
			}
		}
	case []any:
		items, _ := was.([]any)
		for i := range min(len(items), len(now)) {
			now[i] = onlyKeysOf(items[i], now[i])
		}
	}
	return now
}

func hasKey(keys map[string]any, key string) bool {
	_, has := keys[key]
	return has
}

// post adds the longest link of each run of made-up questions, which is the furthest into a game.
func post(t *testing.T, engine *tool.Engine, asked *tool.Tool) {
	file, err := os.OpenFile(postedFile, os.O_APPEND|os.O_WRONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	encoder, seen := json.NewEncoder(file), map[string]bool{}
	encoder.SetEscapeHTML(false)
	for queries := range slices.Chunk(booktest.Questions(t, *engine, asked, 160), 20) {
		answer, _ := engine.AskLink(asked.Name + "?" + slices.MaxFunc(queries, func(a, b string) int { return len(a) - len(b) }))
		link, _, _ := strings.Cut(strings.TrimPrefix(answer.Link, engine.BaseURL), "rev=")
		if answer, err = engine.AskLink(link); err == nil && !seen[link] {
			seen[link], err = true, encoder.Encode(posted{Link: strings.TrimRight(link, "&?"), Result: answer.Result})
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}
