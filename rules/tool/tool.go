// Package tool runs tools. A tool is a pure function from the book and some
// parameters to a result and the steps that led to it. Its form, its help and
// its link all come from its declaration.
package tool

import (
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/view"
	"loremaster/rules/words"
)

// Tool declares a tool.
type Tool struct {
	Name    string // in commands and addresses
	Title   string
	Summary string // one sentence
	Verb    string // the label of its form's button; none if the answer follows the fields
	More    string // what its form folds away, if that is worth saying
	// Needs lists the records without which a site does not offer the tool.
	Needs []string
	// NeedsKind, if set, is a kind of which a site must have a record to offer the tool.
	NeedsKind book.Kind
	// Reads lists the kinds of record to fetch beside the module. Others are
	// fetched when they are first used.
	Reads  []book.Kind
	Params func(*book.Book) []Param
	// Excerpt, if set, has the tool's page fetch less of each kind in Reads.
	Excerpt *Excerpt
	// Formats lists its exports besides text, markdown, discord and bbcode, which every tool has.
	Formats []string
	// Saved keeps its state in the browser after every action.
	Saved bool
	// Offline stores the rules that its answer links to, as a Saved tool does, for use at the table.
	Offline bool
	// Earlier, if set, keeps the links of an earlier release from being flagged as changed when they are not.
	Earlier *EarlierLinks
	// Prints is set on a tool that lays things out for paper. It names the parameter that says which.
	Prints string
	// GivesWay lets a site's own calculator of the same name keep its address. Every new tool sets it.
	GivesWay bool
	Run      func(*Run) error
}

// Offered reports whether the book has the records that the tool needs.
func (t *Tool) Offered(b *book.Book) bool {
	if t.NeedsKind != "" && len(b.Records(t.NeedsKind)) == 0 {
		return false
	}
	return !slices.ContainsFunc(t.Needs, func(id string) bool { return b.Any(id) == nil })
}

// Parameters returns the tool's parameters for this book.
func (t *Tool) Parameters(b *book.Book) []Param {
	return book.Index(b, "parameters of "+t.Name, func() []Param {
		params := slices.Clone(t.Params(b))
		if t.Saved {
			params = append(params, SaveFile)
		}
		for i := range params {
			params[i].sayIn(b.Language())
		}
		return params
	})
}

// sayIn puts those of the parameter's words that are phrases into a language.
func (p *Param) sayIn(language *words.Language) {
	if language == nil {
		return
	}
	p.Label = language.Say(p.Label)
	p.Help = language.Say(p.Help)
	p.Unset = language.Say(p.Unset)
}

// AllFormats lists everything that an answer of this tool can be exported as.
func (t *Tool) AllFormats() []string {
	formats := append([]string{"text", "markdown", "discord", "bbcode"}, t.Formats...)
	if t.Saved {
		return append(formats, SaveFile.Name)
	}
	return formats
}

// Type is the sort of value that a parameter takes.
type Type int

// The types of parameter.
const (
	Text   Type = iota
	Number      // whole, from Min to Max
	Flag        // yes or no
	Choice      // one of Choices
	Record      // a record of the kind Of, by id or by name
	File        // the text of a file, chosen in the form or dropped on it
	Lines       // text that may run over several lines, such as a pasted list
)

// Param declares a parameter. A name that ends in a dot declares a family:
// "fix." takes fix.first, fix.second and so on.
type Param struct {
	Name, Label, Help string
	Type              Type
	Many              bool // a comma-separated list
	Choices           []view.Choice
	Of                book.Kind
	Accepts           func(book.Record) bool // narrows Of
	Min, Max          int
	Default           string
	Unset             string // the form's label for no value, such as "Roll for it"
	// Parse checks a value and returns it as links spell it, in place of the
	// check that Type gives.
	Parse func(b *book.Book, value string) (string, error)
	// Suggest makes the control a text box that offers these as one types. With
	// Of, the box shows the name of the record whose id it holds.
	Suggest func(*book.Book) []string
	// Owns makes the parameter a subject. It names the parameters and families that
	// describe one value of it, and are dropped when the reader chooses another.
	Owns []string
	// Brings returns what else is set when the reader chooses a value in the form. given returns a parameter as it then stands.
	Brings func(b *book.Book, value string, given func(name string) string) []Arg

	Required  bool
	Rare      bool // folded away in the form
	Hidden    bool // not in the form
	Transient bool // acted on once, and never in the link
	Secret    bool // kept on its owner's device, and never in the link
	// Changeable keeps a record in the form of a page that gives it, as where the form starts.
	Changeable bool
	// ViewOnly chooses only what is on show, such as an open card. Each tab on a saved game has its own.
	ViewOnly bool
}

// The parameters of every tool that rolls.
var (
	Seed = Param{
		Name: "seed", Label: words.Phrase("Seed"), Rare: true,
		Help: words.Phrase("Any text. The same seed gives the same rolls."),
	}
	Rolled = Param{
		Name: "rolled", Label: words.Phrase("Your own dice"), Rare: true, Parse: parseRolled,
		Help: words.Phrase(
			"The totals that you rolled, in order, such as 7,3; or a roll's dice, such as 4+5. The seed rolls the rest."),
	}
)
