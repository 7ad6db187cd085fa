package document

import (
	"strings"
	"sync"
	"time"

	"github.com/BurntSushi/toml"

	"loremaster/generator/internal/advice"
	"loremaster/generator/internal/limit"
	"loremaster/generator/internal/mistake"
	"loremaster/generator/internal/tomltext"
	"loremaster/generator/problem"
)

// TOML parses a whole file as one document.
func TOML(source *problem.Source, problems *problem.List) *Document {
	d, found := parseTOML(source, 0, len(source.Text))
	if found != nil {
		d.report(problems, found)
	}
	return d
}

func parseTOML(source *problem.Source, start, end int) (*Document, *mistake.Mistake) {
	d := &Document{source: source, start: start, end: end}
	d.spans = sync.OnceValue(func() map[string]span { return locate(tomltext.Unpaste(d.Text())) })
	text := tomltext.Unpaste(d.Text())
	if found := tomltext.CheckLimits(text); found != nil {
		return d, found
	}
	var values any // and not a map, into which the parser would copy its own
	if _, err := toml.Decode(text, &values); err != nil {
		return d, advice.TOML(text, err)
	}
	d.Values, _ = plain(values).(map[string]any)
	return d, nil
}

// plain turns the parser's lists of tables into ordinary lists, and its dates into text.
func plain(value any) any {
	switch value := value.(type) {
	case map[string]any:
		for key, item := range value {
			value[key] = plain(item)
		}
	case []any:
		for i, item := range value {
			value[i] = plain(item)
		}
	case []map[string]any:
		list := make([]any, len(value))
		for i, item := range value {
			list[i] = plain(item)
		}
		return list
	case time.Time:
		return strings.TrimSuffix(value.Format("2006-01-02T15:04:05"), "T00:00:00")
	}
	return value
}

const mostSyntaxErrors = 25

// Records parses a TOML file as a document for each record, since the parser stops at its first
// error and an author should hear of them all. It also returns the stretches that it could not read.
func Records(source *problem.Source, problems *problem.List) (read, unread []*Document) {
	records := 0
	for start := 0; start < len(source.Text); {
		d, found := parseTOML(source, start, start+tomltext.RecordLength(source.Text[start:]))
		if found != nil {
			// A quote that is left open swallows the records after it, and one of them may close
			// it by chance. The error is then met in the document after the one that caused it.
			if last := len(read) - 1; last >= 0 && read[last].end == start && tomltext.NextRecord(read[last].Text()) >= 0 {
				d = read[last]
				read = read[:last]
				records -= d.countRecords()
			}
			d, found = cutAtNextRecord(d, found)
		}
		records += d.countRecords()
		if records > limit.Records {
			found = mistake.PastLimit(0, "this file has too many records", limit.Records)
		}
		if found == nil {
			read = append(read, d)
		} else {
			d.report(problems, found)
			unread = append(unread, d)
		}
		if records > limit.Records || len(unread) == mostSyntaxErrors {
			d.end = len(source.Text)
		}
		start = d.end
	}
	return read, unread
}

// cutAtNextRecord parses a faulty document again without the records that it has swallowed, if it has any.
func cutAtNextRecord(d *Document, found *mistake.Mistake) (*Document, *mistake.Mistake) {
	if next := tomltext.NextRecord(d.Text()); next >= 0 {
		return parseTOML(d.source, d.start, d.start+next)
	}
	return d, found
}

// countRecords counts the items of the lists at the top: [[rule]] makes a list of one, and rule = [{…}, {…}] a longer one.
func (d *Document) countRecords() (count int) {
	for _, value := range d.Values {
		items, _ := value.([]any)
		count += len(items)
	}
	return count
}
