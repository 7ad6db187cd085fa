package book

// Generator is a text with gaps, each filled by a roll. Its text marks a gap with {{roll:…}}.
type Generator struct {
	Meta
	// Parts is its text, cut at the gaps.
	Parts []Part `json:"parts,omitempty" is:"derived"`
}

// Kind implements Record.
func (*Generator) Kind() Kind { return "generator" }

// Part is some fixed words of a generator and the gap after them. At most one thing fills the gap; the last part may have none.
type Part struct {
	Words string `json:"words,omitempty" is:"prose"`
	// Label is what the gap is called.
	Label string `json:"label,omitempty" is:"prose"`

	Dice      string `json:"dice,omitempty"`
	Table     string `json:"table,omitempty"`
	Generator string `json:"generator,omitempty"`
	// Written holds a dice table of a page, which has no id, and then any others that its rows lead to.
	Written []Table `json:"written,omitempty"`
	// Of is a kind, of which one record is picked.
	Of Kind `json:"of,omitempty"`
	// Same is the number, from 1, of an earlier part whose result is used again.
	Same int `json:"same,omitempty"`

	// Field is the column of the table's row, or the field of the record, to show.
	Field string `json:"field,omitempty"`
}

// Rolls reports whether the part has a gap that needs a roll of its own.
func (p *Part) Rolls() bool {
	return p.Dice != "" || p.Table != "" || p.Generator != "" || p.Of != "" || len(p.Written) > 0
}

var generatorKind = &Description{
	Kind:      "generator",
	New:       func() Record { return new(Generator) },
	Reference: true,
}
