package book

// Synonym is a list of the words that players search for, under the words that
// the books use for the same things.
type Synonym struct {
	Meta
	Words map[string]Value `json:"words" is:"required,prose" doc:"For each word or phrase of the rules, a list of what players say for it, such as stamina = [\"HP\", \"health\"]."`
	// Tools stands in for the Questions of tools, which are not records.
	Tools map[string][]string `json:"tools,omitempty" is:"prose" doc:"For each tool, by its name, a list of the questions that it answers, such as roll = [\"What are my odds?\"]."`
}

// Kind implements Record.
func (*Synonym) Kind() Kind { return "synonym" }
