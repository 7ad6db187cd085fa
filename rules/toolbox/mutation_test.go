package toolbox_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/battletech"
	"loremaster/rules/book"
	"loremaster/rules/crusade"
	"loremaster/rules/effect"
	"loremaster/rules/table"
	"loremaster/rules/tool"
)

// slip is a way to spoil a value.
type slip int

const (
	garbled  slip = iota // it is no longer what it was meant to be, so no figure of an answer may change
	renumber             // it is another number, so figures may change, but no tool may fail
	fraction             // as renumber, and no tool may drop the fraction in silence
)

// mutant is a club's copy of a record, with one value spoilt.
type mutant struct {
	record book.Record
	change string
	slip   slip
}

var firstNumber = regexp.MustCompile(`\d+`)

// spoil returns what a careless editor might make of a cell or a heading.
func spoil(text string) map[string]slip {
	letters := []rune(text)
	spoilt := map[string]slip{"": garbled, "what": garbled, text + "x": garbled}
	if middle := len(letters) / 2; middle > 0 && !firstNumber.MatchString(text) {
		spoilt[string(letters[:middle])+string(letters[middle+1:])] = garbled
	}
	if at := firstNumber.FindStringIndex(text); at != nil {
		before, number, after := text[:at[0]], text[at[0]:at[1]], text[at[1]:]
		spoilt[before+number+"o"+after] = garbled
		spoilt[before+number+number+after] = renumber
		spoilt[before+"0"+after] = renumber
	}
	delete(spoilt, text)
	return spoilt
}

func copyOfTable(original *book.Table) *book.Table {
	copied := *original
	copied.House = "house-" + original.ID
	copied.Columns, copied.Rows = slices.Clone(original.Columns), slices.Clone(original.Rows)
	for i := range copied.Rows {
		copied.Rows[i].Cells = slices.Clone(copied.Rows[i].Cells)
	}
	return &copied
}

// blankable lists the columns in which an empty cell means "none", and so rightly changes an answer.
var blankable = []string{"Sprint", "Overdrive", "Helps with"}

func tableMutants(b *book.Book, original *book.Table) (mutants []mutant) {
	add := func(where, text string, mayBeBlank bool, set func(*book.Table, string)) {
		slips := spoil(text)
		if mayBeBlank && text != "" {
			slips[""] = renumber
		}
		for _, spoilt := range slices.Sorted(maps.Keys(slips)) {
			copied := copyOfTable(original)
			set(copied, spoilt)
			change := fmt.Sprintf("%s: %q to %q", where, text, spoilt)
			mutants = append(mutants, mutant{record: copied, change: change, slip: slips[spoilt]})
		}
	}
	for column, heading := range original.Columns {
		add("heading", heading, false, func(t *book.Table, text string) { t.Columns[column] = text })
	}
	for i, row := range original.Rows {
		for column := range max(len(row.Cells), 1) {
			mayBeBlank := len(row.Cells) > 0 && slices.Contains(blankable, original.Columns[column])
			add(fmt.Sprint("row ", i+1), row.Cell(column), mayBeBlank, func(t *book.Table, text string) {
				setCell(b, &t.Rows[i], column, text)
			})
		}
	}
	if original.Rolls() {
		mutants = append(mutants, mutant{record: withoutDice(original), change: "no dice", slip: garbled})
	}
	return mutants
}

func withoutDice(original *book.Table) *book.Table {
	chart := copyOfTable(original)
	chart.Dice, chart.Draw = "", false
	for i := range chart.Rows {
		chart.Rows[i].Roll = ""
	}
	return chart
}

// setCell writes plain text in a cell, in place of any link that it held.
func setCell(b *book.Book, row *book.Row, column int, text string) {
	inCell := func(id string) bool { return b.Any(id).Head().Name == row.Cell(column) }
	if len(row.Cells) <= 1 || slices.ContainsFunc(row.Links, inCell) {
		row.Links = nil
	}
	if len(row.Cells) == 0 {
		row.Text = text
	} else {
		row.Cells[column] = book.Value(text)
	}
}

func withNumber(original book.Record, name string, number float64) book.Record {
	numbers := maps.Clone(book.NumbersOf(original))
	numbers[name] = number
	if rule, ok := original.(*book.Rule); ok {
		copied := *rule
		copied.Numbers = numbers
		return &copied
	}
	copied := *original.(*book.Equipment)
	copied.Numbers = numbers
	return &copied
}

func numberMutants(original book.Record, readByEffects []string) (mutants []mutant) {
	numbers := book.NumbersOf(original)
	for _, name := range slices.Sorted(maps.Keys(numbers)) {
		for _, number := range []float64{0, -1, 11 * numbers[name], 1e12, numbers[name] + 0.5} {
			spoilt := mutant{record: withNumber(original, name, number), change: fmt.Sprint(name, " to ", number), slip: renumber}
			// A sum rounds down by its own rules.
			if number == numbers[name]+0.5 && number != float64(int(number)) && !slices.Contains(readByEffects, name) {
				spoilt.slip, spoilt.change = fraction, name
			}
			mutants = append(mutants, spoilt)
		}
	}
	return mutants
}

// laboratory asks the bundled books' tools the same questions with one record changed.
type laboratory struct {
	engine  *tool.Engine
	records []book.Record
	// questions holds, by a record's id, links whose answers rest on it.
	questions map[string][]string
	sound     map[string]string // by link, its figures with nothing changed
}

func newLaboratory(t *testing.T) *laboratory {
	lab := &laboratory{engine: booktest.Engine(t), questions: map[string][]string{}, sound: map[string]string{}}
	var marked []book.Record
	for _, kind := range lab.engine.Book.Kinds() {
		for _, record := range lab.engine.Book.Records(kind.Kind) {
			lab.records = append(lab.records, record)
			marked = append(marked, markedAsReplaced(record))
		}
	}
	// A run can list the replacements that it read, so every record of interest is marked as one.
	watched := lab.engineOf(marked)
	for _, each := range lab.engine.Offered() {
		if each.Name == "table" || each.Name == "cite" {
			continue
		}
		for _, query := range booktest.Questions(t, *lab.engine, each, booktest.Sample(3, 40)) {
			link := each.Name + "?" + query
			lab.sound[link], _ = figures(lab.engine, link)
			for _, id := range recordsRead(*watched, each, link) {
				lab.questions[id] = append(lab.questions[id], link)
			}
		}
	}
	return lab
}

func markedAsReplaced(record book.Record) book.Record {
	if original, ok := record.(*book.Table); ok {
		return copyOfTable(original)
	}
	for name, number := range book.NumbersOf(record) {
		copied := withNumber(record, name, number)
		copied.Head().House = copied.Head().ID
		return copied
	}
	return record
}

func recordsRead(engine tool.Engine, asked *tool.Tool, link string) []string {
	var read map[string]string
	spy := *asked
	spy.Run = func(r *tool.Run) error {
		err := asked.Run(r)
		read = r.Book.Replacements()
		return err
	}
	engine.Tools = []*tool.Tool{&spy}
	if _, err := engine.AskLink(link); err != nil {
		return nil
	}
	return slices.Collect(maps.Keys(read))
}

func (lab *laboratory) engineOf(records []book.Record) *tool.Engine {
	engine := *lab.engine
	engine.Book = lab.engine.Book.Kinds().Book(records...)
	return &engine
}

func (lab *laboratory) with(changed book.Record) *tool.Engine {
	records := slices.Clone(lab.records)
	records[slices.IndexFunc(records, func(r book.Record) bool { return r.Head().ID == changed.Head().ID })] = changed
	return lab.engineOf(records)
}

// spread picks a few of the links that read a record, from all of their tools.
func (lab *laboratory) spread(id string) (links []string) {
	most := 24
	// There are scores of assignment tables, all read by the same code.
	if strings.HasPrefix(id, "rat-") {
		most = 2
	}
	all := lab.questions[id]
	for i := 0; i < len(all); i += 1 + len(all)/most {
		links = append(links, all[i])
	}
	return links
}

var jsonText = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// figures is an answer's result without its words.
func figures(engine *tool.Engine, link string) (string, error) {
	answer, err := engine.AskLink(link)
	if err != nil {
		return "", err
	}
	if text, _ := answer.Export("text"); strings.Contains(text, tool.ErrFault.Error()) {
		return "", tool.ErrFault
	}
	encoded, err := json.Marshal(answer.Result)
	return jsonText.ReplaceAllString(string(encoded), `""`), err
}

// judge reports whether the check stops a mutant, and otherwise what is wrong with the tools' answers.
func (lab *laboratory) judge(original book.Record, m mutant) (stopped bool, wrong error) {
	var faults []book.Fault
	if spoilt, ok := m.record.(*book.Table); ok {
		faults = table.Prepare(spoilt)
	}
	engine := lab.with(m.record)
	// The check of effects is by far the slowest, so it comes last.
	for _, kit := range []*tool.Kit{battletech.Kit, crusade.Kit, table.Kit, effect.Kit} {
		faults = append(faults, tool.Kits{kit}.Check(engine.Book)...)
		if slices.ContainsFunc(faults, func(f book.Fault) bool { return !f.Warning && (f.Record == m.record || f.Cause == m.record) }) {
			return true, nil
		}
	}
	if at := slices.IndexFunc(faults, func(f book.Fault) bool { return !f.Warning }); at >= 0 {
		return true, fmt.Errorf("the error is put in the bundled %s: %s", faults[at].Record.Head().ID, faults[at].Message)
	}
	for _, link := range lab.spread(original.Head().ID) {
		if err := lab.compare(original, m, engine, link, len(faults) > 0); err != nil {
			return false, fmt.Errorf("%.200s: %w", link, err)
		}
	}
	return false, nil
}

func (lab *laboratory) compare(original book.Record, m mutant, engine *tool.Engine, link string, warned bool) error {
	before := lab.sound[link]
	after, err := figures(engine, link)
	refusal, refused := errors.AsType[*tool.Refusal](err)
	switch {
	case refused && m.slip != garbled: // other figures may well rule the question out
		return nil
	case refused && refusal.Param != "": // the question names a choice by its old name
		return nil
	case err != nil:
		return err
	case m.slip == garbled && after != before && !warned:
		return errors.New("the answer's figures change without a word")
	case m.slip == fraction && after == before:
		next := withNumber(original, m.change, book.NumbersOf(original)[m.change]+1)
		if above, _ := figures(lab.with(next), link); above != before {
			return errors.New("a fraction is dropped without a word")
		}
	}
	return nil
}

// try judges each mutant of a record, and counts those that the check stops.
func (lab *laboratory) try(t *testing.T, original book.Record, mutants []mutant) (stopped int) {
	for _, m := range mutants {
		caught, err := lab.judge(original, m)
		if err != nil {
			t.Errorf("%s: %v", m.change, err)
		}
		if caught {
			stopped++
		}
	}
	return stopped
}

func TestASpoiltValueIsAnErrorOrDoesNoHarm(t *testing.T) {
	lab := newLaboratory(t)
	effects := lab.engine.Book.Reader()
	effect.Check(effects)
	seen, tried, stopped := 0, 0, 0
	for _, original := range lab.records {
		mutants := numberMutants(original, effects.NumbersRead(original))
		if rows, ok := original.(*book.Table); ok {
			mutants = tableMutants(lab.engine.Book, rows)
		}
		mutants = slices.DeleteFunc(mutants, func(mutant) bool {
			seen++
			return seen%booktest.Sample(421, 1) != 0
		})
		if len(mutants) > 0 {
			t.Run(original.Head().ID, func(t *testing.T) {
				tried += len(mutants)
				stopped += lab.try(t, original, mutants)
			})
		}
	}
	t.Logf("%d of %d spoilt values are errors", stopped, tried)
	if stopped == 0 || stopped == tried || len(lab.questions) == 0 {
		t.Errorf("%d of %d are errors, and the questions read %d records: the test tells nothing", stopped, tried, len(lab.questions))
	}
}

// misspeltLine is the line on which misspeltCopy puts the key at fault.
const misspeltLine = 6

// misspeltCopy writes a replacement for a record, with one key of its numbers misspelt.
func misspeltCopy(original book.Record, key string) (text, misspelt string) {
	id := original.Head().ID
	misspelt = "numbers." + strings.Replace(key+"_", "_", "z", 1)
	text = fmt.Sprintf("[[%s]]\nid = 'house-%s'\nname = 'Ours'\ntype = 'ours'\nreplaces = '%s'\n", original.Kind(), id, id)
	text += misspelt + " = 1\n"
	for name, number := range book.NumbersOf(original) {
		if name != key {
			text += "numbers." + name + " = " + strconv.FormatFloat(number, 'f', -1, 64) + "\n"
		}
	}
	return text, misspelt
}

// Each site misspells one key of every record that has numbers, and each record has a file to itself.
func TestEveryMisspeltNumberKeyIsAnErrorAtItsLine(t *testing.T) {
	const mostKeys = 10 // that any record has
	for turn := range booktest.Sample(1, mostKeys) {
		files, want := map[string]string{"site.toml": booktest.Extend}, map[string]string{}
		for _, entry := range booktest.Site(t).Records {
			if keys := slices.Sorted(maps.Keys(book.NumbersOf(entry.Record))); turn < len(keys) {
				name := "data/" + entry.ID + ".toml"
				files[name], want[name] = misspeltCopy(entry.Record, keys[turn])
			}
		}
		_, problems := booktest.Resolve(booktest.Write(t, files))
		for _, found := range problems {
			line := 1 + strings.Count(found.Source.Text[:found.Offset], "\n")
			if !found.Warning && line == misspeltLine && strings.Contains(found.Message, want[found.Source.Path]) {
				delete(want, found.Source.Path)
			}
		}
		for name, key := range want {
			t.Errorf("%s: no error at %s", name, key)
		}
	}
}
