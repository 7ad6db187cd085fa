package tool

import (
	"testing"

	"loremaster/rules/book"
)

var voyage = &Tool{
	Name: "voyage",
	Params: func(*book.Book) []Param {
		return []Param{
			{Name: "ship", Type: Choice, Choices: Choices("cog", "junk"), Default: "cog", Owns: []string{"captain", "cargo."}},
			{Name: "captain", Owns: []string{"flag"}},
			{Name: "flag"},
			{Name: "cargo."},
			{Name: "wind"},
		}
	},
	Run: func(*Run) error { return nil },
}

func TestAnotherSubjectDropsWhatTheLastOneOwned(t *testing.T) {
	const laden = "ship=junk&captain=Ann&flag=red&cargo.fore=tea&wind=west"
	engine := &Engine{Book: book.Open(func(book.Kind) []book.Record { return nil }), Tools: []*Tool{voyage}, Forgiving: true}
	for _, c := range []struct{ what, question, edits, want string }{
		{"another subject", laden, "ship=cog", "ship=cog&wind=west"},
		{"no subject", laden, "ship=", "wind=west"},
		{"the same one, spelt otherwise", laden, "ship=Junk", laden},
		{"one that cannot be read", laden, "ship=raft", laden},
		{"the default, chosen by name", "captain=Ann", "ship=cog", "ship=cog&captain=Ann"},
		{"an owned subject with no value", "flag=red", "ship=junk", "ship=junk&flag=red"},
		{"edits before and after", "", "cargo.aft=rum&ship=junk&captain=Bo", "ship=junk&captain=Bo"},
		{"an edit of something else", "ship=junk&captain=Ann", "wind=east", "ship=junk&captain=Ann&wind=east"},
	} {
		question, _ := ParseQuery(c.question)
		edits, _ := ParseQuery(c.edits)
		answer, err := engine.Ask(voyage.Name, voyage.Amend(engine.Book, question, edits))
		if err != nil {
			t.Fatal(err)
		}
		if got := answer.run.save().State; got != c.want {
			t.Errorf("%s gave %s, want %s", c.what, got, c.want)
		}
	}
}
