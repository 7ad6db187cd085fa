package book

// Rule is a passage of a rulebook, with the numbers and effects that it states.
type Rule struct {
	Meta
	Type      string             `json:"type,omitempty" is:"prose,kept" doc:"What readers call it, such as ability, scenario or requisition. The default is rule."`
	Formation string             `json:"formation,omitempty" is:"ref=formation,kept" doc:"The formation that has this rule. The formations under it inherit the rule."`
	Numbers   map[string]float64 `json:"numbers,omitempty" is:"kept" doc:"The rule's figures by name. Prose shows one with {{.numbers.name}}, and tools read them."`
	Effects   []Effect           `json:"effect,omitempty" doc:"What the rule does to a roll or a force."`
}

// Kind implements Record.
func (*Rule) Kind() Kind { return "rule" }

// Ruling answers a question that the rules leave open. Its name is the question, and its text is the answer.
type Ruling struct {
	Meta
	SourceSays string   `json:"source_says,omitempty" is:"markdown,blocks,prose" doc:"What the rules say on the question, or that they are silent, in Markdown."`
	Why        string   `json:"why,omitempty" is:"markdown,blocks,prose" doc:"The reason for the answer, in Markdown."`
	About      []string `json:"about" is:"required,ref" doc:"The ids of the records that it is about."`
	Status     string   `json:"status" is:"required,enum=official|editorial|house|withdrawn" doc:"Whose ruling it is, or withdrawn."`
	Date       Date     `json:"date,omitempty" is:"prose" doc:"The day that it was decided."`
	URL        string   `json:"url,omitempty" is:"prose" doc:"Where it was decided."`
	Supersedes string   `json:"supersedes,omitempty" is:"ref=ruling" doc:"The earlier ruling that this one overrides."`
}

// Kind implements Record.
func (*Ruling) Kind() Kind { return "ruling" }

// Term is a glossary entry. The first mention of its name or of a nickname on
// a page of its game links to it.
type Term struct {
	Meta
	See         []string `json:"see,omitempty" is:"ref,prose" doc:"The records that give the full rule, best first."`
	Capitalised bool     `json:"capitalised,omitempty" is:"prose" doc:"Link it only where it has its capitals, as Guard is not guard."`
}

// Kind implements Record.
func (*Term) Kind() Kind { return "term" }

// Source is a work that records credit.
type Source struct {
	Meta
	By      string `json:"by,omitempty" is:"prose" doc:"Its author or publisher."`
	Year    int    `json:"year,omitempty" is:"prose" doc:"The year that it appeared."`
	URL     string `json:"url,omitempty" is:"prose" doc:"Where to read the original."`
	Licence string `json:"licence,omitempty" is:"prose" doc:"Its licence, if it has one."`
}

// Kind implements Record.
func (*Source) Kind() Kind { return "source" }

// Example is a worked case that the build runs, so that it cannot go stale.
type Example struct {
	Meta
	About  []string         `json:"about,omitempty" is:"ref" doc:"The records whose pages show it."`
	Tool   string           `json:"tool" is:"required" doc:"The tool that answers it."`
	Params map[string]Value `json:"params,omitempty" doc:"The tool's parameters."`
	Expect map[string]Value `json:"expect" is:"required" doc:"What the result must hold, by key. A key may be a path, as in parts.1.text; null is written none."`
}

// Kind implements Record.
func (*Example) Kind() Kind { return "example" }
