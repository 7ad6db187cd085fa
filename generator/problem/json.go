package problem

import (
	"encoding/json"
	"io"
	"unicode/utf8"
)

type jsonMessage struct {
	Path       string        `json:"path,omitempty"`
	Line       int           `json:"line,omitempty"`
	Column     int           `json:"column,omitempty"`
	Length     int           `json:"length,omitempty"`
	Severity   string        `json:"severity,omitempty"`
	Message    string        `json:"message"`
	Suggestion string        `json:"suggestion,omitempty"`
	Quote      string        `json:"quote,omitempty"`
	Notes      []jsonMessage `json:"notes,omitempty"`
}

// PrintJSON writes every problem, in order, as one JSON array.
func (l List) PrintJSON(w io.Writer) error {
	messages := []jsonMessage{}
	for _, p := range l.Sorted() {
		message := p.describe(p.Message)
		message.Suggestion = p.Suggestion
		message.Severity = "error"
		if p.Warning {
			message.Severity = "warning"
		}
		for _, note := range p.Notes {
			message.Notes = append(message.Notes, note.describe(note.Message))
		}
		messages = append(messages, message)
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(messages)
}

func (p Place) describe(text string) jsonMessage {
	message := jsonMessage{Path: p.Path(), Message: text}
	if p.Source != nil {
		before, after := p.excerpt()
		message.Line, message.Column = p.Position()
		message.Length = utf8.RuneCountInString(p.marked(after))
		message.Quote = before + after
	}
	return message
}
