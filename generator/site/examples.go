package site

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"loremaster/rules/book"
	"loremaster/rules/tool"
)

// Worked is an example as the build ran it.
type Worked struct {
	// Query is the tool's query, for "try it".
	Query string
	// Changed says how a house rule changes the answer, if one does.
	Changed string
	// Sum is the modifiers that add up to an expected figure, if there are several.
	Sum []tool.Step
	// Found is what the result has at each path that the example expects. It is empty if the tool refused.
	Found map[string]string

	key string // of the example, whose value Changed is about
}

// Worked is an example's answer, or nil for any other entry.
func (e *Entry) Worked() *Worked {
	if e.worked == nil {
		return nil
	}
	return e.worked()
}

// runExamples fails an example whose answer is not the one expected, unless it is a house rule that makes
// the difference. It returns the Revs of the records if all passed. Given the same ones, as after an edit
// of prose alone, it leaves each example to be run when it is shown.
func (s *resolution) runExamples(passed []uint32) []uint32 {
	var own []*Entry
	revs := make([]uint32, len(s.Records))
	for i, entry := range s.Records {
		revs[i] = entry.Record.Head().Rev
		example, ok := entry.Record.(*book.Example)
		if !ok {
			continue
		}
		engine := s.Engine
		entry.worked = sync.OnceValue(func() *Worked { return work(engine, example) })
		// The bundled examples pass by themselves, so a club's site too runs one only to show it.
		if !s.inherited(entry) {
			own = append(own, entry)
		}
	}
	if slices.Equal(revs, passed) {
		return revs
	}
	onAllCores(own, func(entry *Entry) { entry.worked() })
	asPrinted := sync.OnceValue(func() *tool.Engine {
		return s.engine(s.bookOf(func(entry *Entry) bool { return entry.Original == nil }))
	})
	for _, entry := range own {
		example, _ := entry.Record.(*book.Example)
		if worked := entry.worked(); worked.Changed != "" && work(asPrinted(), example).Changed != "" {
			s.problems.Add(entry.Place(worked.key), "this example does not hold: %s", worked.Changed)
			revs = nil
		}
	}
	return revs
}

func work(engine *tool.Engine, example *book.Example) *Worked {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(example.Params)) {
		pairs = append(pairs, name, string(example.Params[name]))
	}
	worked := &Worked{Query: tool.Query(pairs...)}
	answer, err := engine.AskLink(example.Tool + "?" + worked.Query)
	worked.key, worked.Changed = worked.compare(example, answer, err)
	if worked.Changed == "" && err == nil {
		worked.Sum = sumBehind(example, answer.Steps)
	}
	return worked
}

// sumBehind returns the modifiers that applied, if their total is all that an example expects.
func sumBehind(example *book.Example, steps []tool.Step) (sum []tool.Step) {
	total := 0
	for _, step := range steps {
		if step.Applied && step.Kind == tool.ModifierStep && step.Value != 0 {
			sum = append(sum, step)
			total += step.Value
		}
	}
	if len(sum) < 2 || !slices.Equal(slices.Collect(maps.Values(example.Expect)), []book.Value{book.Value(strconv.Itoa(total))}) {
		return nil
	}
	return sum
}

// compare returns the key at fault and how the answer differs, or "" if it does not. It fills in Found.
// An example may expect a refusal, as error = "words from it".
func (w *Worked) compare(example *book.Example, answer *tool.Answer, err error) (key, difference string) {
	refusal, refused := example.Expect["error"]
	switch {
	case err != nil && refused && strings.Contains(err.Error(), string(refusal)):
		return "", ""
	case answer == nil:
		return "tool", err.Error()
	case err != nil:
		return "params", err.Error()
	}
	var result any
	if encoded, err := json.Marshal(answer.Result); err != nil || json.Unmarshal(encoded, &result) != nil {
		return "tool", "the tool's result cannot be compared"
	}
	w.Found = map[string]string{}
	for _, path := range slices.Sorted(maps.Keys(example.Expect)) {
		want := string(example.Expect[path])
		got, miss := lookUp(result, path)
		w.Found[path] = cmp.Or(written(got, ","), "none")
		switch {
		case difference != "": // the first is the one to report
		case miss != nil && want != "none":
			key, difference = "expect."+path, fmt.Sprintf("the result has no %s: %s", path, miss.why)
		case !agrees(w.Found[path], want):
			key, difference = "expect."+path, fmt.Sprintf("%s comes out as %s, not %s", path, w.Found[path], want)
		}
	}
	return key, difference
}

// agrees compares numbers as closely as the expected one is written: 21/36 or 0.583.
func agrees(got, want string) bool {
	if got == want || got == "none" && want == "" {
		return true
	}
	number, err := strconv.ParseFloat(got, 64)
	if err != nil {
		return false
	}
	top, bottom, isFraction := strings.Cut(want, "/")
	expected, err := strconv.ParseFloat(top, 64)
	if err != nil {
		return false
	}
	within := 1e-9
	if isFraction {
		ways, _ := strconv.ParseFloat(bottom, 64)
		expected /= ways
	} else if _, places, _ := strings.Cut(want, "."); len(places) >= 3 {
		within = 0.5 * math.Pow(10, -float64(len(places)))
	}
	return math.Abs(number-expected) <= within
}
