package main

import (
	"errors"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// explain says why there is no answer, in the form's words, and returns the parameter at fault.
func (s *responder) explain(answer *tool.Answer, err error) (explanation *view.Node, param string) {
	explanation = view.Group()
	for _, notice := range answer.Notices {
		explanation.Add(view.Notice(notice))
	}
	refusal, ok := errors.AsType[*tool.Refusal](err)
	if !ok {
		return explanation.Add(view.El("p.refusal", sentence(err.Error()))), ""
	}
	label := answer.Label(refusal.Param)
	if refusal.Missing {
		return explanation.Add(view.El("p.prompt", "Fill in ", view.El("strong", label), " to get an answer.")), ""
	}
	line := view.El("p.refusal")
	if label != "" {
		line.Add(view.El("strong", label, ": "))
	}
	line.Add(sentence(refusal.Message))
	if refusal.Rule != "" {
		line.Add(" See ", ruleLink(s.book, refusal.Rule), ".")
	}
	return explanation.Add(line), refusal.Param
}

func ruleLink(b *book.Book, id string) *view.Node {
	if record := b.Any(id); record != nil {
		return view.Link(record.Head().OwnID(), record.Head().Name)
	}
	return view.Link(id, "the rule")
}

// sentence turns an error's text into a sentence.
func sentence(text string) string {
	if text == "" {
		return ""
	}
	if 'a' <= text[0] && text[0] <= 'z' {
		text = strings.ToUpper(text[:1]) + text[1:]
	}
	if !strings.ContainsAny(text[len(text)-1:], ".?!") {
		text += "."
	}
	return text
}
