package language

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"loremaster"
	"loremaster/generator/internal/advice"
	"loremaster/generator/internal/document"
	"loremaster/generator/problem"
	"loremaster/rules/names"
	"loremaster/rules/words"
)

// questionWordsKey is the one key of a language file that is not a phrase.
const questionWordsKey = "question_words"

// file is one language file.
type file struct {
	code          string
	own           bool // the site's, and not bundled
	document      *document.Document
	phrases       map[string]string
	questionWords []string // nil if it gives none
}

// readFile leaves out a phrase whose wording is empty, so that it falls back.
func readFile(source *problem.Source, problems *problem.List) *file {
	d := document.TOML(source, problems)
	f := &file{code: codeOf(source), own: !source.Bundled, document: d, phrases: make(map[string]string, len(d.Values))}
	for key, value := range d.Values {
		said, isText := value.(string)
		switch {
		case !isText:
			problems.Add(d.KeyPlace(key), `write each line as "English" = "your wording", with both in quotes and under no [heading]`)
		case key == questionWordsKey:
			f.questionWords = append([]string{}, strings.Fields(strings.ReplaceAll(said, ",", " "))...)
		case said != "":
			f.phrases[key] = said
		}
	}
	return f
}

// checkOwn reports the mistakes in a site's own files, whatever their language.
func checkOwn(files []*file, sources []*problem.Source, problems *problem.List) {
	var known []string
	for _, f := range files {
		if !f.own {
			known = slices.AppendSeq(known, maps.Keys(f.phrases))
		}
	}
	slices.Sort(known)
	for _, f := range files {
		if f.own {
			f.check(known, sources, problems)
		}
	}
}

// mostSuggestions keeps a file of unknown phrases from being slow to check.
const mostSuggestions = 20

func (f *file) check(known []string, sources []*problem.Source, problems *problem.List) {
	_, forms := pluralsOf(f.code)
	unknown := 0
	for _, english := range slices.Sorted(maps.Keys(f.phrases)) {
		_, isKnown := slices.BinarySearch(known, english)
		if isKnown || usedBySite(english, sources) {
			f.checkSlots(english, forms, problems)
			continue
		}
		place := f.document.KeyPlace(english)
		warning := problems.Warn(place, "the theme never says %q, so this line does nothing", advice.Clip(english))
		unknown++
		if unknown <= mostSuggestions {
			warning.Suggest(names.Nearest(english, known))
		}
	}
}

// usedBySite reports whether one of the site's own templates, styles or scripts holds a phrase.
func usedBySite(english string, sources []*problem.Source) bool {
	return slices.ContainsFunc(sources, func(source *problem.Source) bool {
		return !source.Bundled && !strings.HasSuffix(source.Path, ".toml") && strings.Contains(source.Text, english)
	})
}

// checkSlots holds a wording to the values that its English has.
func (f *file) checkSlots(english string, forms int, problems *problem.List) {
	said := f.phrases[english]
	if said == english {
		return
	}
	at := func() problem.Place { return f.document.ValuePlace(english) }
	given := words.Names(english)
	slots := words.Slots(said)
	for _, slot := range slots {
		switch {
		case !slices.Contains(given, slot.Name):
			problems.Add(at(), "this phrase has no {%s}; the names in braces stay as they are in the English", slot.Name).
				Suggest(names.Nearest(slot.Name, given))
			return
		case slot.Forms != nil && len(slot.Forms) != forms:
			problems.Add(at(), "{%s:…} has %d forms here, but %s takes %d: those for %s",
				slot.Name, len(slot.Forms), f.code, forms, formExamples(f.code))
			return
		}
	}
	for _, slot := range words.Slots(english) {
		shows := func(other words.Slot) bool { return other.Name == slot.Name && other.Forms == nil }
		if slot.Forms == nil && !slices.ContainsFunc(slots, shows) {
			problems.Add(at(), "this wording leaves out {%s}", slot.Name)
			return
		}
	}
}

// EnglishQuestionWords returns those of the bundled English file.
var EnglishQuestionWords = sync.OnceValue(func() []string {
	text, _ := loremaster.Bundled.ReadFile("themes/default/" + Folder + "/" + English + ".toml") // it is embedded
	return readFile(&problem.Source{Text: string(text), Bundled: true}, new(problem.List)).questionWords
})
