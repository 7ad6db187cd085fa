package table

import (
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/tool"
	"loremaster/rules/words"
)

// filling is what fills one gap of a generator.
type filling struct {
	Label string `json:"label"`
	Text  string `json:"text"`
	// Record is the id of the record that was picked, or that the row links to.
	Record string `json:"record,omitempty"`

	// field gives another column of the same row, or another field of the same record.
	field func(name string) string
}

// generated is one text that a generator made.
type generated struct {
	Text string `json:"text"`
	// Parts has what filled each gap, in order.
	Parts []filling `json:"parts"`
}

// making is one text being made.
type making struct {
	run *tool.Run
	// path starts the path of each of its rolls.
	path string
	// rerolls says how often each part, by its number from 1, has been rolled again.
	rerolls func(part int) int
}

const (
	// longestText limits a text's bytes, since a few gaps that repeat one another can multiply it without end.
	longestText = 64 << 10
	// mostSteps limits the rolls of all the texts together, since one gap may lead to hundreds.
	mostSteps = 20_000
)

func (m making) fill(generator *book.Generator) generated {
	m.run.Book.Read(generator)
	made := generated{Parts: []filling{}}
	add := func(text string) {
		if len(made.Text)+len(text) > longestText {
			tool.Stop(words.Error("{generator} made a text that is longer than the limit of {most} KB", generator.Name, longestText>>10))
		}
		made.Text += text
	}
	for i := range generator.Parts {
		part := &generator.Parts[i]
		add(part.Words)
		var gap filling
		switch {
		case part.Rolls():
			gap = m.roll(part, m.pathOf(i+1))
		case part.Same > 0:
			gap = made.Parts[part.Same-1]
			if part.Field != "" {
				gap.Text, gap.Record = gap.field(part.Field), ""
			}
		default:
			continue
		}
		if len(m.run.Steps()) > mostSteps {
			tool.Stop(words.Error("{table} led to more than {most} rolls, which is the limit", generator.Name, mostSteps))
		}
		gap.Label = part.Label
		add(gap.Text)
		made.Parts = append(made.Parts, gap)
	}
	return made
}

// pathOf names a part's rolls by its number, so that rerolling one part leaves the others alone.
func (m making) pathOf(part int) string {
	path := m.path + ":" + strconv.Itoa(part)
	if m.rerolls != nil && m.rerolls(part) > 0 {
		path += "~" + strconv.Itoa(m.rerolls(part))
	}
	return path
}

func (m making) roll(part *book.Part, path string) filling {
	r := m.run
	switch {
	case part.Table != "":
		return m.rollTable(tool.Need[*book.Table](r, part.Table), nil, part.Field, path)
	case len(part.Written) > 0:
		carried := map[string]*book.Table{}
		for i := range part.Written[1:] {
			carried[CarriedID(i)] = &part.Written[i+1]
		}
		return m.rollTable(&part.Written[0], carried, part.Field, path)
	case part.Generator != "":
		inner := making{run: r, path: path}
		return filling{Text: inner.fill(tool.Need[*book.Generator](r, part.Generator)).Text}
	case part.Of != "":
		return m.pick(part, path)
	}
	d, _ := dice.Parse(part.Dice) // the build has checked it
	roll := r.Roll(path, d)
	r.Add(tool.Step{Text: r.Describe(d, roll), Value: roll.Total, Applied: true, Kind: tool.RollStep})
	return filling{Text: strconv.Itoa(roll.Total)}
}

// rollTable rolls on a table and wherever its row leads. carried holds the tables with no id that it may lead to.
func (m making) rollTable(t *book.Table, carried map[string]*book.Table, column, path string) filling {
	rolls := chain{run: m.run, first: t, throw: Throw{Path: path, Column: column}, carried: carried}
	rolls.roll(t, nil)
	var texts []string
	var gap filling
	for i, outcome := range rolls.outcomes {
		if outcome.Row.Again {
			continue
		}
		texts = append(texts, m.withNumbers(outcome.Text, path+"#"+strconv.Itoa(i+1)))
		if gap.field == nil {
			gap.field = func(name string) string {
				return m.withNumbers(Text(outcome.Table, outcome.Row, outcome.Table.Column(name)), path+"#"+name)
			}
		}
		if len(outcome.Row.Links) == 1 && len(outcome.Row.Cells) <= 1 {
			gap.Record = outcome.Row.Links[0]
		}
	}
	if len(texts) > 1 {
		gap.Record = ""
	}
	gap.Text = strings.Join(texts, ", ")
	return gap
}

// withNumbers puts a roll in place of each of the dice in a row: "2d6 goblins" becomes "7 goblins".
// Dice in brackets, as in "Sword (d8)", describe the thing, and stay.
func (m making) withNumbers(text, path string) (filled string) {
	done := 0
	for _, each := range rollEach(m.run, text, path, outsideBrackets) {
		filled += text[done:each.Start] + strconv.Itoa(each.total)
		done = each.End
	}
	return filled + text[done:]
}

func outsideBrackets(before string) bool {
	return strings.Count(before, "(") <= strings.Count(before, ")")
}

// pick takes one record of a kind, each as likely as the rest.
func (m making) pick(part *book.Part, path string) filling {
	r := m.run
	records := r.Book.Records(part.Of)
	if len(records) == 0 {
		tool.Stop(words.Error("there is no {kind} to pick from", part.Of))
	}
	record := records[r.Stream(path).Below(len(records))]
	r.Book.Read(record)
	meta := record.Head()
	r.Note(meta.ID, "%s", r.Say("Picked {name}, one of {count}", meta.Name, len(records)))
	gap := filling{Text: meta.Name, Record: meta.OwnID()}
	gap.field = func(key string) string { return fieldText(r.Book, record, key) }
	if part.Field != "" {
		gap.Text, gap.Record = gap.field(part.Field), ""
	}
	return gap
}

// fieldText is one field of a record in words, or "" if the record leaves it out.
func fieldText(b *book.Book, record book.Record, key string) string {
	switch key {
	case "name":
		return record.Head().Name
	case "text":
		return record.Head().Text
	}
	item, isItem := record.(*book.Item)
	declaration := book.Peek[*book.Declaration](b, string(record.Kind()))
	if !isItem || declaration == nil {
		return ""
	}
	return item.Words(b, declaration.Field(key))
}
