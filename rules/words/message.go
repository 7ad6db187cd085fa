package words

// Sayer is an error that can be put in a site's language.
type Sayer interface {
	error
	In(language *Language) string
}

// message is a phrase with its values, kept until the language is known.
type message struct {
	english string
	values  []any
}

// Error returns an error whose text is a phrase. It reads as English, and Explain gives it in a language.
// It may be a value of another phrase.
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

// Explain returns an error's text, in the language if the error is a Sayer.
func (l *Language) Explain(err error) string {
	//nolint:errorlint // a wrapped message is only a part of the text
	if sayer, ok := err.(Sayer); ok {
		return sayer.In(l)
	}
	return err.Error()
}
