package site

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/names"
	"loremaster/rules/tool"
)

// addQuestions gives each book whose entries list questions a Common questions page.
// The entries that are in no book share one at the top of the site.
func (s *resolution) addQuestions() {
	answering := map[*Entry][]*Entry{}
	add := func(front, entry *Entry, questions []string) {
		entry.Questions = tidyQuestions(slices.Concat(entry.Questions, questions))
		front = cmp.Or(front, s.Home)
		if entry.Questions != nil && !slices.Contains(answering[front], entry) {
			answering[front] = append(answering[front], entry)
		}
	}
	for _, page := range s.Pages {
		if page.Holds == nil {
			add(bookAbove(page), page, nil)
		}
	}
	for _, entry := range s.Records {
		questions, ofTools := takeQuestions(entry)
		if entry.Replacement != nil {
			continue
		}
		front := cmp.Or(s.bookOfRecord(entry), bookAbove(entry.page))
		add(front, entry, questions)
		for _, name := range slices.Sorted(maps.Keys(ofTools)) {
			if page := s.toolAsked(entry, name); page != nil {
				page.Book = cmp.Or(page.Book, front)
				add(front, page, ofTools[name])
			}
		}
	}
	for _, front := range append([]*Entry{s.Home}, s.Books...) {
		if entries := answering[front]; entries != nil {
			s.addQuestionsPage(front).Answering = entries
		}
	}
}

// takeQuestions moves the questions out of a record, since the widgets fetch every record and read no question.
func takeQuestions(entry *Entry) (own []string, ofTools map[string][]string) {
	meta := entry.Record.Head()
	own, meta.Questions = meta.Questions, nil
	if entry.page != nil {
		own = slices.Concat(own, entry.page.Questions)
	}
	if synonym, ok := entry.Record.(*book.Synonym); ok {
		ofTools, synonym.Tools = synonym.Tools, nil
	}
	return own, ofTools
}

// tidyQuestions puts each question on one line, and drops blanks and repeats.
func tidyQuestions(written []string) (questions []string) {
	seen := map[string]bool{"": true}
	for _, question := range written {
		question = strings.Clone(strings.Join(strings.Fields(question), " "))
		if !seen[question] {
			seen[question] = true
			questions = append(questions, question)
		}
	}
	return questions
}

// bookAbove returns the front page of the book that a page is in, or nil.
func bookAbove(page *Entry) *Entry {
	for ; page != nil; page = page.Parent {
		if page.Book != nil {
			return page.Book
		}
	}
	return nil
}

// toolAsked returns the page of a tool that a record lists questions for, or nil.
func (s *resolution) toolAsked(entry *Entry, name string) *Entry {
	if page := s.byAddress[tool.Address(name, "")]; page != nil && page.Tool != nil {
		return page
	}
	// A site may take a book without the records that one of its tools needs.
	if !s.inherited(entry) && !s.reported(name) {
		var known []string
		for _, page := range s.Tools {
			known = append(known, page.Tool.Name)
		}
		s.problems.Add(entry.Place("tools."+name), "this site has no tool %q", name).Suggest(names.Nearest(name, known))
	}
	return nil
}

// addQuestionsPage returns the page for a book's questions. If an author has a page at its address, they follow its text.
func (s *resolution) addQuestionsPage(front *Entry) *Entry {
	const template = "questions.html"
	address := front.Address + "questions/"
	if page := s.byFolded[strings.ToLower(address)]; page != nil {
		page.Template = template
		return page
	}
	page := s.generate(front, address, s.Say("Common questions"), s.Say("What players ask, and the rule that answers it."), template)
	page.Unsearched = true
	front.Children = append(front.Children, page)
	return page
}
