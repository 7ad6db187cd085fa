package render

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"loremaster/generator/site"
	"loremaster/rules/book"
	"loremaster/rules/view"
)

// glossary holds the spellings of the terms, under their first word in lowercase.
type glossary map[string]*spellings

// spellings start with the same word. A text is looked up once for each of their lengths.
type spellings struct {
	lengths []int                 // longest first
	byWords map[string][]spelling // in lowercase
}

type spelling struct {
	words       string // as HTML
	term        *site.Entry
	capitalised bool
}

func newGlossary(s *site.Site) glossary {
	g := glossary{}
	for _, term := range book.All[*book.Term](s.Book) {
		for _, name := range append([]string{term.Name}, term.Nicknames...) {
			name = strings.TrimLeft(name, "'’")
			first := strings.ToLower(name[:wordEnd(name)])
			// An abbreviation such as RAT must not catch a rat.
			strict := term.Capitalised || strings.ToUpper(name) == name
			if g[first] == nil {
				g[first] = &spellings{byWords: map[string][]spelling{}}
			}
			g[first].add(spelling{words: view.Escape(name), term: s.Record(term.ID), capitalised: strict})
		}
	}
	for _, alike := range g {
		slices.Sort(alike.lengths)
		alike.lengths = slices.Compact(alike.lengths)
		slices.Reverse(alike.lengths)
	}
	return g
}

func (s *spellings) add(one spelling) {
	key := strings.ToLower(one.words)
	s.byWords[key] = append(s.byWords[key], one)
	s.lengths = append(s.lengths, len(one.words))
}

// opening returns those that a text starts with, in any case, longest first.
func (s *spellings) opening(text string) (found []spelling) {
	if s == nil {
		return nil
	}
	for _, length := range s.lengths {
		if length <= len(text) {
			found = append(found, s.byWords[strings.ToLower(text[:length])]...)
		}
	}
	return found
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func wordEnd(text string) int {
	if end := strings.IndexFunc(text, func(r rune) bool { return !inWord(r) }); end >= 0 {
		return end
	}
	return len(text)
}

// unlinked lists the elements in which a link would be wrong, or out of sight.
var unlinked = []string{
	"a", "h1", "h2", "h3", "h4", "h5", "h6", "code", "pre", "svg", "details", "button", "form",
	"th", "dt", "nav", "header", "footer", "script", "style", "textarea", "select", "label", "span",
}

// link links the first mention of each term of the page's game.
func (g glossary) link(main []byte, v *View) []byte {
	if len(g) == 0 {
		return main
	}
	linked := map[*site.Entry]bool{v.Entry: true}
	var out bytes.Buffer
	out.Grow(len(main) + bytes.MinRead)
	var within skipped
	for rest := string(main); rest != ""; {
		text, tag := nextTag(rest)
		if within.depth == 0 {
			g.linkText(&out, text, v, linked)
		} else {
			out.WriteString(text)
		}
		out.WriteString(tag)
		within.pass(tag)
		rest = rest[len(text)+len(tag):]
	}
	return out.Bytes()
}

// nextTag returns the text before the first tag of some HTML, and that tag.
func nextTag(html string) (text, tag string) {
	start := strings.IndexByte(html, '<')
	if start < 0 {
		return html, ""
	}
	length := strings.IndexByte(html[start:], '>') + 1
	if length == 0 {
		return html[:start], html[start:]
	}
	return html[:start], html[start : start+length]
}

// skipped follows the outermost unlinked element that the reading is inside.
type skipped struct {
	name  string
	depth int // how many elements of that name are open
}

func (s *skipped) pass(tag string) {
	name, closes := strings.CutPrefix(strings.TrimPrefix(tag, "<"), "/")
	name = name[:wordEnd(name)]
	switch {
	case s.depth == 0 && !closes && slices.Contains(unlinked, name):
		s.name, s.depth = name, 1
	case s.depth > 0 && name == s.name && closes:
		s.depth--
	case s.depth > 0 && name == s.name:
		s.depth++
	}
}

func (g glossary) linkText(out *bytes.Buffer, text string, v *View, linked map[*site.Entry]bool) {
	for {
		start := strings.IndexFunc(text, inWord)
		if start < 0 {
			out.WriteString(text)
			return
		}
		entity := start > 0 && (text[start-1] == '&' || text[start-1] == '#')
		out.WriteString(text[:start])
		text = text[start:]
		term, end := g.match(text)
		if term == nil || entity || linked[term] || v.Game != "" && term.Game != "" && term.Game != v.Game {
			out.WriteString(text[:end])
		} else {
			linked[term] = true
			write(out, `<a class="term" href="`, v.page.root, term.URL(), `" data-record="`, term.ID, `">`, text[:end], "</a>")
		}
		text = text[end:]
	}
}

// match returns the term that the text starts with and its length, or nil and
// the length of the first word.
func (g glossary) match(text string) (*site.Entry, int) {
	first := strings.ToLower(text[:wordEnd(text)])
	alike := g[first]
	if singular, plural := strings.CutSuffix(first, "s"); plural && alike == nil {
		alike = g[singular]
	}
	for _, spelling := range alike.opening(text) {
		end := len(spelling.words)
		if end > len(text) || spelling.capitalised && text[:end] != spelling.words {
			continue
		}
		if strings.HasPrefix(text[end:], "s") {
			end++
		}
		next, _ := utf8.DecodeRuneInString(strings.TrimPrefix(text[end:], " "))
		// A capitalised term before another capital is part of a longer name.
		if wordEnd(text[end:]) == 0 && (!spelling.capitalised || !unicode.IsUpper(next)) {
			return spelling.term, end
		}
	}
	return nil, wordEnd(text)
}
