package words

import "strings"

// Text is words that are kept until the language is known. It may be a value of a phrase.
type Text interface {
	In(language *Language) string
}

// message is a phrase with its values.
type message struct {
	english string
	values  []any
}

// Later returns a phrase that is put into a language later.
func Later(english string, values ...any) Text { return &message{english: english, values: values} }

// Error is Later for an error. It reads as English, and Explain gives it in a language.
func Error(english string, values ...any) error { return &message{english: english, values: values} }

func (m *message) Error() string { return m.In(nil) }

func (m *message) In(language *Language) string { return language.Say(m.english, m.values...) }

// Unwrap returns the errors among the values.
func (m *message) Unwrap() []error {
	var causes []error
	for _, value := range m.values {
		if cause, isError := value.(error); isError {
			causes = append(causes, cause)
		}
	}
	return causes
}

// Explain returns an error's text, in the language if the error is a Text.
func (l *Language) Explain(err error) string {
	if said, ok := err.(Text); ok {
		return said.In(l)
	}
	return err.Error()
}

// Decimal is a number, written with a point, that takes its language's mark before the fraction.
type Decimal string

// In writes the number in a language.
func (d Decimal) In(language *Language) string {
	whole, fraction, hasFraction := strings.Cut(string(d), ".")
	if language == nil || !hasFraction {
		return string(d)
	}
	return language.Say("{whole}.{fraction}", whole, fraction)
}

// Percent is a Decimal that ends in a percent sign.
type Percent string

// In writes the percentage in a language.
func (p Percent) In(language *Language) string {
	if language == nil {
		return string(p)
	}
	return language.Say("{number}%", Decimal(strings.TrimSuffix(string(p), "%")))
}
