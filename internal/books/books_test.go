package books

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"loremaster/internal/shelf"
)

func TestAnUpdateThatWasKilledLeavesTheOldBook(t *testing.T) {
	c := newClub(t, nil)
	source := c.mustAdd(t, edition("First."))
	home := c.list()[0].Dir
	must(t, os.Rename(home, shelf.Aside(home)))
	files{lockName: "", stagingPrefix + "lancers/data/rules.toml": "[[ru"}.writeTo(t, c.shelfDir())
	if got := c.built(t).Named("charge").Text.Plain(); got != "First." {
		t.Errorf("the rule says %q", got)
	}
	edition("Second.").writeTo(t, source)
	must(t, c.updateAll(t))
	left, err := os.ReadDir(c.shelfDir())
	must(t, err)
	if got := c.built(t).Named("charge").Text.Plain(); got != "Second." || len(left) != 1 {
		t.Errorf("the rule says %q, and the folder holds %v", got, left)
	}
}

func TestOneCommandAtATime(t *testing.T) {
	c := newClub(t, nil)
	c.mustAdd(t, edition("First."))
	release, err := c.claim()
	must(t, err)
	defer release()
	c.refuses(t, "another command", func() error { return c.updateAll(t) })
}

func TestLineEndsAreNoEdit(t *testing.T) {
	c := newClub(t, nil)
	source := c.mustAdd(t, edition("First."))
	asGitHasIt := files{"books/lancers/.DS_Store": ""}
	for name, text := range c.contents(t) {
		if strings.HasSuffix(name, ".toml") {
			asGitHasIt[name] = strings.ReplaceAll(text, "\n", "\r\n")
		}
	}
	asGitHasIt.writeTo(t, c.Dir)
	edition("Second.").writeTo(t, source)
	must(t, c.updateAll(t))
	files{"books/lancers/data/rules.toml": rule("charge", "text = 'Ours.'")}.writeTo(t, c.Dir)
	c.refuses(t, "books/lancers/data/rules.toml was edited", func() error { return c.updateAll(t) })
	c.refuses(t, "was edited", func() error { return c.Remove(t.Context(), "lancers", Allow{}) })
}

func book(title, records string) files {
	return files{configName: "title = '" + title + "'", "data/rules.toml": records}
}

func TestBooksThatNeedEachOther(t *testing.T) {
	core := book("Core", rule("charge", "")).writeTo(t, t.TempDir())
	author := newClub(t, book("Annex", rule("lances", "text = 'See [[charge]].'")))
	must(t, author.Add(t.Context(), core, "", Allow{}))

	c := newClub(t, nil)
	c.refuses(t, `core ("Core"): add it first`, func() error { return c.Add(t.Context(), author.Dir, "", Allow{}) })
	must(t, c.Add(t.Context(), core, "renamed", Allow{}))
	must(t, c.Add(t.Context(), author.Dir, "", Allow{}))
	c.refuses(t, "the book annex", func() error { return c.Remove(t.Context(), "renamed", Allow{}) })

	// Neither change would do without the other.
	book("Core", rule("assault", "")).writeTo(t, core)
	book("Annex", rule("lances", "text = 'See [[assault]].'")).writeTo(t, author.Dir)
	must(t, author.updateAll(t))
	must(t, c.updateAll(t))
	must(t, c.Remove(t.Context(), "Annex", Allow{}))
	must(t, c.Remove(t.Context(), "books/renamed/", Allow{}))
}

func TestABookThatNeedsTheBundledOnes(t *testing.T) {
	dependent := files{configName: "extends = 'bundled'", "data/a.toml": rule("ours", "text = '[[scenario-type]]'")}
	source := dependent.writeTo(t, t.TempDir())
	c := newClub(t, nil)
	c.refuses(t, `extends = "bundled"`, func() error { return c.Add(t.Context(), source, "", Allow{}) })
}

func TestReplacementsStack(t *testing.T) {
	c := newClub(t, nil)
	core := c.mustAdd(t, book("Core", rule("charge", "")))
	files{"data/ours.toml": rule("our-charge", "replaces = 'charge'")}.writeTo(t, c.Dir)
	variant := func(id string) string {
		author := newClub(t, book(id, rule(id, "replaces = 'charge'")))
		must(t, author.Add(t.Context(), core, "", Allow{}))
		return author.Dir
	}
	must(t, c.Add(t.Context(), variant("fast"), "", Allow{}))
	now := c.built(t)
	if got := now.Record("charge"); got.ID != "our-charge" || !got.IsHouseRule() || now.Named("fast").IsHouseRule() {
		t.Errorf("%s is in force", got.ID)
	}
	c.refuses(t, `"charge" is replaced both by "The fast"`, func() error { return c.Add(t.Context(), variant("slow"), "", Allow{}) })
}

func TestTheEarlierBookKeepsAnID(t *testing.T) {
	const kind = "[[kind]]\nid = 'beast'\nname = 'Beast'\nfields = [{ key = 'hp', name = 'HP', type = 'number' }]\n"
	c := newClub(t, nil)
	c.mustAdd(t, book("Zulu", kind+rule("charge", "")))
	second := book("Alpha", kind+rule("charge", "")+"[[beast]]\nid = 'toad'\nname = 'Toad'\nhp = 4\ntext = '[[charge]]'")
	dir := second.writeTo(t, t.TempDir())
	c.refuses(t, `the id "charge" is both`, func() error { return c.Add(t.Context(), dir, "", Allow{}) })
	must(t, c.Add(t.Context(), dir, "", Allow{Clashes: true}))
	now := c.built(t)
	if now.Named("charge").Source.Book != "zulu" || now.Named("toad").Text.Targets[0].Entry.ID != "alpha-charge" {
		t.Errorf("it said %s", c.said)
	}
}

func TestABookTakesNoAddressOfTheSite(t *testing.T) {
	c := newClub(t, files{"content/lancers/ours.md": "# Ours", "books/tools-list/notes.txt": ""})
	for title, want := range map[string]string{
		"Lancers": "lancers-book", "Tools": "tools-book", "Tools list": "tools-list-book", "Größte Übung!": "grosste-ubung",
	} {
		c.mustAdd(t, book(title, ""))
		if _, err := os.Stat(filepath.Join(c.shelfDir(), want, shelf.LabelName)); err != nil {
			t.Error(err)
		}
	}
}

func TestAFolderOfMarkdownIsABook(t *testing.T) {
	c := newClub(t, nil)
	c.mustAdd(t, files{
		"mkdocs.yml":           "site_name: Delve\nsite_author: A. Delver\n",
		"docs/index.md":        "---\nweight: heavy\n---\nSee [fights](rules/combat.html), [[nowhere]] and {{ nothing }}.",
		"docs/rules/combat.md": "# Combat",
	})
	now := c.built(t)
	if front := now.At("delve/"); len(now.problems) > 0 || front.Text.Targets[0].URL != "delve/rules/combat/" {
		t.Errorf("it has %d problems, and its link leads to %v", len(now.problems), front.Text.Targets[0])
	}
	if got := c.list()[0].Author; got != "A. Delver" {
		t.Errorf("its author is %q", got)
	}
}

func TestAnotherSitesCopyIsTheWholeBook(t *testing.T) {
	book := files{"data/rules.toml": rule("charge", "text = 'Lances first.'"), "content/drill.md": "See [[charge]]."}
	first := newClub(t, nil)
	first.mustAdd(t, builtWith(book.zipped()))
	theirCopy := files{}
	for name, text := range first.contents(t) {
		if inBook, found := strings.CutPrefix(name, "books/"); found && text != "" {
			theirCopy[inBook] = text
		}
	}
	dir := files{"copy.zip": theirCopy.zipped()}.writeTo(t, theirCopy.writeTo(t, t.TempDir()))
	for _, source := range []string{"lancers", "copy.zip"} {
		second := newClub(t, nil)
		must(t, second.Add(t.Context(), filepath.Join(dir, source), "", Allow{}))
		second.built(t)
		for name, want := range book {
			if got := second.contents(t)["books/lancers/"+name]; got != want {
				t.Errorf("from %s, %s holds %q", source, name, got)
			}
		}
	}
	damaged := files{"lancers/loremaster-book.toml": "name = "}.writeTo(t, dir)
	third := newClub(t, nil)
	third.refuses(t, "cannot read loremaster-book.toml", func() error {
		return third.Add(t.Context(), filepath.Join(damaged, "lancers"), "", Allow{})
	})
}

func TestRecordsThatAFolderOfMarkdownLeavesBehindAreNamed(t *testing.T) {
	c := newClub(t, nil)
	c.mustAdd(t, files{"data/rules.toml": rule("charge", "text = 'Lances first.'"), "content/drill.md": "Drill."})
	if !strings.Contains(c.said.String(), "data/rules.toml is left out") {
		t.Errorf("it said only %q", c.said)
	}
}
