package tool

import (
	"cmp"
	"errors"
	"strings"

	"loremaster/rules/names"
	"loremaster/rules/words"
)

// A mistake has two readers. Someone at the command line typed keys and ids, and needs them named. A player
// on a page has seen only the form, and needs its labels. This file gives the player's wording.

// reworded is a mistake that has a wording for each.
type reworded struct {
	mistake   error
	forPlayer error
}

// Reworded gives a mistake that names keys or ids a second wording, for a page.
func Reworded(mistake, forPlayer error) error {
	return &reworded{mistake: mistake, forPlayer: forPlayer}
}

func (r *reworded) Error() string { return r.mistake.Error() }

func (r *reworded) Unwrap() error { return r.mistake }

// In is the command line's wording.
func (r *reworded) In(language *words.Language) string { return language.Explain(r.mistake) }

// PlayersReason is why a question failed, as a sentence for a page. It names neither the field nor the rule.
func PlayersReason(language *words.Language, err error) string {
	return sentence(playersWords(language, err))
}

// playersWords gives an error's text, with the player's wording in place of any part that has one.
func playersWords(language *words.Language, err error) string {
	if both, ok := err.(*reworded); ok { //nolint:errorlint // one that is wrapped is only a part of the text
		return playersWords(language, both.forPlayer)
	}
	text, within := language.Explain(err), err
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		text, within = refusal.Reason(language), cmp.Or(refusal.cause, refusal.quoted)
	}
	if part, ok := errors.AsType[*reworded](within); ok {
		forPlayer := playersWords(language, part.forPlayer)
		return strings.NewReplacer(part.In(language), forPlayer, part.Error(), forPlayer).Replace(text)
	}
	return text
}

// sentence turns an error's text into a sentence.
func sentence(text string) string {
	if text == "" || strings.ContainsAny(text[len(text)-1:], ".?!") {
		return names.Capital(text)
	}
	return names.Capital(text) + "."
}

// Explain is PlayersReason with the field and the rule, each by the name that a player knows.
func (a *Answer) Explain(err error) string { return a.run.explain(err) }

func (r *Run) explain(err error) string {
	message := PlayersReason(r.Book.Language(), err)
	refusal, ok := errors.AsType[*Refusal](err)
	if !ok {
		return message
	}
	if field := r.fieldOrParam(refusal.Param); field != nil && field.Label != "" && !field.Hidden {
		message = r.Say("{label}: {text}", field.Label, message)
	}
	if rule := r.Book.Lookup("rule", refusal.Rule); rule != nil {
		message += " " + r.Say("See {records}.", r.Say("“{text}”", rule.Head().Name))
	}
	return message
}

// fieldOrParam finds a field of the action being taken, or else a parameter. It is nil if the form has no such thing.
func (r *Run) fieldOrParam(name string) *Param {
	return cmp.Or(findParam(r.fields, name), r.param(name))
}

// Damaged reports a part of the link that cannot be read. On a page it becomes
// a notice and returns nil, so that the tool shows what it could read.
func (r *Run) Damaged(err error) error {
	if !r.engine.Forgiving {
		return err
	}
	r.damaged = true
	r.Tell("Part of this link was left out. {reason}", r.explain(err))
	return nil
}

// Refused reports an action that was not taken. On a page it becomes a notice
// and returns nil, so that the game stays on show.
func (r *Run) Refused(err error) error {
	if !r.engine.Forgiving {
		return err
	}
	r.Tell("Not done. {reason}", r.explain(err))
	return nil
}
