package load

import (
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"loremaster/generator/problem"
	"loremaster/rules/book"
	"loremaster/rules/names"
)

const defaultsKey = "defaults"

// dataFile is a TOML file of records while it is being read.
type dataFile struct {
	*parsed
	kinds    book.Descriptions
	defaults *document // nil if the file has none
	// beside reads a file that a record names.
	beside   func(name string) (*problem.Source, error)
	csvBytes int // of all the files that it has named so far
}

func (f *dataFile) read() {
	documents, unread := parseRecords(f.source, &f.problems)
	for _, d := range unread {
		f.skim(d.text())
	}
	for _, d := range documents {
		if values, ok := d.values[defaultsKey].(map[string]any); ok {
			f.takeDefaults(d, values)
		}
	}
	for _, d := range documents {
		before := len(f.problems)
		if f.readDocument(d); len(f.problems) > before || f.flooded() {
			f.skim(d.text())
		}
	}
	// Keys may be missing only because the defaults could not be read.
	if slices.ContainsFunc(unread, func(d *document) bool { return strings.HasPrefix(d.text(), "["+defaultsKey) }) {
		f.problems = slices.DeleteFunc(f.problems, func(p *problem.Problem) bool { return strings.Contains(p.Message, "; add a line such as") })
	}
}

func (f *dataFile) flooded() bool { return len(f.problems) > MaxProblems }

var namesOfRecord = regexp.MustCompile(`(?m)(?:^|[{,])\s*(?i:id|name|aliases|key|subject)\s*[=:](.*)`)

// skim notes the ids and names in records that may not have been read.
func (f *dataFile) skim(text string) {
	for _, match := range namesOfRecord.FindAllStringSubmatch(text, -1) {
		for _, word := range strings.FieldsFunc(match[1], func(r rune) bool { return strings.ContainsRune(`"'“”[],#`, r) }) {
			f.unread = append(f.unread, strings.TrimSpace(word))
		}
	}
}

func (f *dataFile) takeDefaults(d *document, values map[string]any) {
	if f.defaults != nil {
		f.problems.Add(d.keyPlace(defaultsKey), "a file can have only one [defaults]").Note(f.defaults.keyPlace(defaultsKey), "the first is here")
		return
	}
	if len(listing(d.text())) > MaxDefaults {
		f.problems.Add(d.keyPlace(defaultsKey), "these defaults are too long; the limit is %d KB", MaxDefaults>>10)
		return
	}
	f.defaults = d
	var known []string
	for _, kind := range f.kinds {
		known = append(known, keyNames(Keys(reflect.TypeOf(kind.New()).Elem()))...)
	}
	for name := range values {
		if at := d.keyPlace(join(defaultsKey, name)); name == "id" {
			f.problems.Add(at, "each record needs an id of its own, so it cannot be a default")
			delete(values, name)
		} else if !slices.Contains(known, name) {
			f.problems.Add(at, "unknown key %q in the defaults", clip(name)).Suggest(nearestKey(name, known))
		}
	}
}

func (f *dataFile) readDocument(d *document) {
	var strays []string
	for _, name := range slices.Sorted(maps.Keys(d.values)) {
		items, isList := d.values[name].([]any)
		_, isTable := d.values[name].(map[string]any)
		if isList && f.kinds.Of(book.Kind(name)) != nil {
			for i := 0; i < len(items) && !f.flooded(); i++ {
				f.readRecord(d, book.Kind(name), join(name, strconv.Itoa(i+1)), items[i])
			}
		} else if name != defaultsKey || !isTable {
			strays = append(strays, name)
		}
	}
	// A faulty or missing header makes strays of all that follows it.
	if len(strays) > 0 && !f.flooded() {
		f.reportStray(d, slices.MinFunc(strays, func(a, b string) int { return d.keyPlace(a).Offset - d.keyPlace(b).Offset }))
	}
}

func (f *dataFile) reportStray(d *document, name string) {
	at := d.keyPlace(name)
	switch {
	case !strings.HasSuffix(strings.TrimRight(at.Source.Text[:at.Offset], " \t"), "["):
		f.problems.Add(at, "the key %q is outside any record; put a line such as [[rule]] above it", clip(name))
	case f.kinds.Of(book.Kind(name)) == nil:
		f.unknownKind(d, name)
	case strings.HasPrefix(at.Source.Text[at.Offset+at.Length:], "."):
		f.problems.Add(at, "this is part of a %[1]s, so it must come straight after the keys of its [[%[1]s]]", name)
	default:
		f.problems.Add(at, "a record starts with two brackets on each side: write [[%s]]", name)
	}
}

func (f *dataFile) unknownKind(d *document, name string) {
	near := names.Nearest(name, append(f.kinds.Names(), defaultsKey))
	for _, kind := range f.kinds {
		if near == "" && findKey(Keys(reflect.TypeOf(kind.New()).Elem()), name) != nil {
			near = join(string(kind.Kind), name)
		}
	}
	f.problems.Add(d.keyPlace(name), "unknown kind of record %q", clip(name)).Suggest(near).
		Note(problem.Place{}, "the kinds are %s", strings.Join(f.kinds.Names(), ", "))
}

func (f *dataFile) readRecord(d *document, kind book.Kind, path string, item any) {
	raw, ok := item.(map[string]any)
	if !ok {
		f.problems.Add(d.valuePlace(path), "expected a record here, but this is %s; start one with the line [[%s]]", describe(item), kind)
		return
	}
	record := f.kinds.Of(kind).New()
	into := reflect.ValueOf(record).Elem()
	at := &recordPlaces{document: d, path: path, defaults: f.defaults, cell: noCell}
	at.defaulted = f.fillDefaults(raw, Keys(into.Type()))
	decoder := &decoder{places: at, problems: &f.problems}
	if kind == "table" && !f.readCSV(raw, at) {
		return
	}
	decoder.table(raw, into, "", string(kind))
	at.misspelt = decoder.misspelt
	decoder.checkIDs(record.Head())
	if decoder.broken {
		// Links are likely to spell a faulty id as it should be.
		key, _ := raw["key"].(string)
		f.unread = append(f.unread, key, record.Head().ID, asID(record.Head().ID))
		return
	}
	if folder, _, nested := strings.Cut(strings.TrimPrefix(f.source.Path, "data/"), "/"); nested {
		record.Head().Book = folder
	}
	f.records = append(f.records, &Record{Record: record, Raw: raw, Source: f.source, Listing: listing(d.text()), Place: at.place})
}

func (f *dataFile) fillDefaults(raw map[string]any, keys []Key) (filled []string) {
	if f.defaults == nil {
		return nil
	}
	values, _ := f.defaults.values[defaultsKey].(map[string]any)
	for name, value := range values {
		if _, given := raw[name]; !given && findKey(keys, name) != nil {
			raw[name], filled = value, append(filled, name)
		}
	}
	return filled
}

// listing leaves off the comments at a record's end, which belong to the next.
func listing(text string) string {
	for {
		text = strings.TrimRight(text, " \t\n")
		last := strings.LastIndexByte(text, '\n')
		if line := strings.TrimSpace(text[last+1:]); last < 0 || line[0] != '#' && !strings.HasPrefix(line, codeFence) || strings.HasSuffix(line, `"""`) || strings.HasSuffix(line, "'''") {
			return text
		}
		text = text[:last]
	}
}
