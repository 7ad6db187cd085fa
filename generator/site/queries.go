package site

import (
	"errors"
	"strings"
	"sync/atomic"

	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// A reply is what a tool said to a question that one or more texts ask.
type reply struct {
	link string
	err  error
	// shown is set if a text embeds the answer. html is then its view, with rootMark for the site's root.
	shown bool
	html  string
}

const rootMark = "\x00root/"

// maxAnswerBytes limits the different answers that a site embeds, which are all held in memory.
const maxAnswerBytes = 64 << 20

// AnswerHTML returns the view of the answer that a text embeds, for a page with this root.
func (s *Site) AnswerHTML(target *Target, root string) string {
	if found := s.answers[target.question()]; found != nil {
		return strings.ReplaceAll(found.html, rootMark, root)
	}
	return ""
}

// question returns the link that a target asks of a tool, or "".
func (t *Target) question() string {
	if t.Entry == nil || t.Entry.Tool == nil {
		return ""
	}
	link := t.URL
	if t.Use != Link {
		link = tool.Address(t.Entry.Tool.Name, t.URL)
	}
	if t.Use != Answer && !strings.Contains(link, "?") {
		return ""
	}
	return link
}

// checkQueries asks each tool what the texts ask it, so that none is a dead end.
func (s *resolution) checkQueries() {
	var bytes atomic.Int64
	onAllCores(s.listQuestions(), func(each *reply) {
		if bytes.Load() <= maxAnswerBytes {
			s.ask(each)
			bytes.Add(int64(len(each.html)))
		}
	})
	for _, text := range s.texts {
		for i := range text.Targets {
			if text.Targets[i].Use == Answer && bytes.Load() > maxAnswerBytes {
				const tooMuch = "the answers that the site embeds are too long together; the limit is %d MB"
				s.problems.Add(text.placeOf(&text.Holes[i]), tooMuch, maxAnswerBytes>>20)
				return
			}
			if found := s.answers[text.Targets[i].question()]; found != nil {
				s.takeReply(text, i, found)
			}
		}
	}
}

// listQuestions returns a blank reply for each different question.
func (s *resolution) listQuestions() (replies []*reply) {
	s.answers = map[string]*reply{}
	for _, text := range s.texts {
		for i := range text.Targets {
			link := text.Targets[i].question()
			if link == "" {
				continue
			}
			if s.answers[link] == nil {
				s.answers[link] = &reply{link: link}
				replies = append(replies, s.answers[link])
			}
			if text.Targets[i].Use == Answer {
				s.answers[link].shown = true
			}
		}
	}
	return replies
}

func (s *resolution) ask(r *reply) {
	answer, err := s.Engine.AskLink(r.link)
	r.err = err
	if err == nil && r.shown {
		r.html = view.HTML{Root: rootMark, Static: true}.Write(view.El("div.answer", answer.Body()))
	}
}

// takeReply reports a question that has no answer, or an answer that makes its page too long.
func (s *resolution) takeReply(text *Text, hole int, r *reply) {
	target, owner := &text.Targets[hole], text.Owner
	refusal, refused := errors.AsType[*tool.Refusal](r.err)
	switch {
	case r.err == nil && target.Use == Answer:
		fitted := owner.filled <= MaxPageBytes
		owner.filled += len(r.html)
		if fitted && owner.filled > MaxPageBytes && !text.excerpt {
			s.problems.Add(text.placeOf(&text.Holes[hole]), tooLong, MaxPageBytes>>20)
		}
	case r.err == nil:
	case refused && (refusal.Missing || refusal.Rule != "") && target.Use != Answer:
		// The reader fills in the rest, or sees the rule that forbids it.
	case s.inherited(owner):
		// A house rule has changed the answer.
		*target = Target{Use: Link, Entry: target.Entry, URL: r.link, Words: target.Words}
	case !text.excerpt:
		s.problems.Add(text.placeOf(&text.Holes[hole]), "the %s tool cannot answer this: %s", target.Entry.Tool.Name, r.err)
	}
}
