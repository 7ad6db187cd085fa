// Package language reads a theme's language files, and lays them over one another to give a site's wording.
package language

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"loremaster/generator/internal/layout"
	"loremaster/generator/problem"
	"loremaster/rules/words"
)

// Folder is where a theme keeps its language files.
const Folder = "languages"

// English is the code of the language in which phrases are written, and to which every other falls back.
const English = "en"

// Wording is all that a site's language decides.
type Wording struct {
	// Code is the language's tag, or "" if the site gives none or one that browsers would refuse.
	Code string
	// Language is nil if every phrase is as the source has it.
	Language *words.Language
	// QuestionWords are dropped from a search.
	QuestionWords []string
	// Problems lists the mistakes in the site's own language files.
	Problems problem.List
}

// Of returns the wording of a theme that was loaded with a site. Any other theme is in English.
func Of(theme fs.FS) *Wording {
	if worded, ok := theme.(interface{ Wording() *Wording }); ok {
		return worded.Wording()
	}
	return &Wording{}
}

// IsFile reports whether a path within a theme is that of a language file.
func IsFile(themePath string) bool {
	return path.Dir(themePath) == Folder && layout.Extension(themePath) == ".toml"
}

// codeOf returns the language that a file is for, in the spelling of plainCode.
func codeOf(source *problem.Source) string {
	return plainCode(layout.WithoutExtension(path.Base(source.Path)))
}

// plainCode spells pt_BR and pt-br alike.
func plainCode(code string) string { return strings.ReplaceAll(strings.ToLower(code), "_", "-") }

// fallbacks lists the languages that a code draws on, the last resort first: en, pt, pt-br.
func fallbacks(code string) []string {
	codes := []string{English}
	parts := strings.Split(plainCode(code), "-")
	for i := range parts {
		wider := strings.Join(parts[:i+1], "-")
		if wider != "" && wider != English {
			codes = append(codes, wider)
		}
	}
	return codes
}

// Choose returns the wording for a language's code. The sources are all the theme's text files, the bundled ones first.
func Choose(code string, sources []*problem.Source) *Wording {
	wording := &Wording{Code: wellFormed(code)}
	wanted := fallbacks(code)
	var files []*file
	for _, source := range sources {
		if IsFile(layout.ThemePath(source.Path)) && (!source.Bundled || slices.Contains(wanted, codeOf(source))) {
			files = append(files, readFile(source, &wording.Problems))
		}
	}
	checkOwn(files, sources, &wording.Problems)

	language := &words.Language{Phrases: map[string]string{}}
	spoken := English
	for _, each := range wanted {
		for _, f := range files {
			if f.code != each {
				continue
			}
			spoken = each
			maps.Copy(language.Phrases, f.phrases)
			if f.questionWords != nil {
				wording.QuestionWords = f.questionWords
			}
		}
	}
	maps.DeleteFunc(language.Phrases, func(english, said string) bool { return english == said })
	if len(language.Phrases) > 0 {
		language.Plurals, language.Forms = pluralsOf(spoken)
		language.Capitals = slices.Contains(wanted, "de") || slices.Contains(wanted, "lb")
		wording.Language = language
	}
	return wording
}
