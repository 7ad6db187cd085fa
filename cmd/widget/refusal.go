package main

import (
	"errors"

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
		return explanation.Add(view.El("p.refusal", tool.PlayersReason(s.book.Language(), err))), ""
	}
	if refusal.Missing && refusal.Param == "" {
		// Any of several fields would do, and the reason says which.
		return explanation.Add(view.El("p.prompt", tool.PlayersReason(s.book.Language(), err))), ""
	}
	label := answer.Label(refusal.Param)
	if refusal.Missing {
		prompt := s.book.SayParts("Fill in {field} to get an answer.", view.El("strong", label))
		return explanation.Add(view.El("p.prompt", prompt)), ""
	}
	line := view.El("p.refusal")
	if label != refusal.Param { // a page names no key
		line.Add(view.El("strong", s.book.Say("{label}: {text}", label, "")))
	}
	line.Add(tool.PlayersReason(s.book.Language(), err))
	if refusal.Rule != "" {
		line.Add(" ", s.book.SayParts("See {records}.", ruleLink(s.book, refusal.Rule)))
	}
	return explanation.Add(line), refusal.Param
}

func ruleLink(b *book.Book, id string) *view.Node {
	if record := b.Any(id); record != nil {
		return view.Link(record.Head().OwnID(), record.Head().Name)
	}
	return view.Link(id, b.Say("the rule"))
}
