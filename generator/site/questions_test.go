package site_test

import (
	"slices"
	"strings"
	"testing"

	"loremaster/generator/site"
	"loremaster/internal/booktest"
)

func questionsOn(page *site.Entry) (questions []string) {
	for _, entry := range page.Answering {
		questions = append(questions, entry.Questions...)
	}
	return questions
}

func TestEachBundledBookHasCommonQuestions(t *testing.T) {
	model := booktest.Site(t)
	for _, front := range model.Books {
		page := model.At(front.Address + "questions/")
		if page == nil || !slices.Contains(front.Children, page) || len(questionsOn(page)) < 20 {
			t.Errorf("%s lacks a Common questions page with 20 questions", front.Title)
		}
	}
}

func TestQuestionsOfRecordsPagesAndToolsAreListed(t *testing.T) {
	model := booktest.Own(t, map[string]string{
		"site.toml":       `title = "Club"`,
		"content/toml.md": "+++\nquestions = [\"Where do we meet?\"]\n+++\nAt the inn.",
		"content/yaml.md": "---\nquestions: When do we meet?\n---\nAt dusk.",
		"data/a.toml": rule("night", `questions = ["Can I see, at night?", "", "Can I  see, at night?"]`) +
			"[[synonym]]\nid = \"s\"\nname = \"S\"\nwords = { night = [\"dark\"] }\ntools = { roll = [\"No dice?\"] }\n",
	})
	want := []string{"Where do we meet?", "When do we meet?", "Can I see, at night?", "No dice?"}
	if got := questionsOn(model.At("questions/")); !slices.Equal(got, want) {
		t.Errorf("the page lists %q", got)
	}
}

func TestQuestionsChangeNoRevision(t *testing.T) {
	with := func(more string) *site.Entry {
		files := map[string]string{"site.toml": `title = "Club"`, "data/a.toml": rule("night", "text = \"Dark.\"\n"+more)}
		return booktest.Own(t, files).Record("night")
	}
	plain, asked := with(""), with(`questions = ["Can I see?"]`)
	if plain.Revision() != asked.Revision() || plain.Record.Head().Rev != asked.Record.Head().Rev {
		t.Error("a question changed the record's revision")
	}
}

func TestAHouseRuleKeepsItsOriginalsQuestions(t *testing.T) {
	model := booktest.Own(t, map[string]string{
		"site.toml":   booktest.Extend,
		"data/a.toml": rule("our-physicals", "replaces = \"physical-attacks\"\ntext = \"Anything goes.\""),
	})
	ours, listed := model.Named("our-physicals"), model.At("clans/questions/").Answering
	if !slices.Contains(listed, ours) || slices.Contains(listed, ours.Original) {
		t.Error("the house rule does not stand in its original's place among the book's questions")
	}
}

func TestQuestionsForAnUnknownTool(t *testing.T) {
	_, problems := booktest.Resolve(booktest.Write(t, map[string]string{
		"site.toml":   `title = "Club"`,
		"data/a.toml": "[[synonym]]\nid = \"s\"\nname = \"S\"\nwords = { night = [\"dark\"] }\ntools = { rol = [\"No dice?\"] }\n",
	}))
	if len(problems) != 1 || !strings.Contains(problems[0].Message, `no tool "rol"`) {
		t.Errorf("the problems are %v", problems)
	}
}
