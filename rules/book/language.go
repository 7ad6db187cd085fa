package book

import "loremaster/rules/words"

// Speak sets the language of all that is said about the book. It is called before the book is used.
func (b *Book) Speak(language *words.Language) { b.language = language }

// Language is the site's language. It is nil for English, and for no book.
func (b *Book) Language() *words.Language {
	if b == nil {
		return nil
	}
	return b.language
}

// Say returns a phrase in the site's language.
func (b *Book) Say(english string, values ...any) string { return b.Language().Say(english, values...) }

// SayParts is Say for a phrase whose values are nodes of a view.
func (b *Book) SayParts(english string, values ...any) []any {
	return b.Language().SayParts(english, values...)
}
