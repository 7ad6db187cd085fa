package decode

import (
	"regexp"
	"strings"

	"loremaster/generator/internal/advice"
	"loremaster/generator/internal/document"
	"loremaster/generator/internal/limit"
	"loremaster/rules/book"
	"loremaster/rules/names"
)

var hexColour = regexp.MustCompile(`^#[0-9a-fA-F]{6}$`)

// checkText reports what is wrong with a key's text, and returns the text to keep.
func (d *Decoder) checkText(text, path string, key *Key) string {
	switch {
	case len(text) > limit.ValueBytes:
		d.Problems.Add(d.KeyPlace(path), "this text is too long; the limit is %d KB", limit.ValueBytes>>10)
		d.lose(key)
		return ""
	case len(text) > book.MaxNameBytes && (key.Name == "name" || key.Name == "title"):
		d.Problems.Add(d.KeyPlace(path), "this %s is too long; the limit is %d bytes", key.Name, book.MaxNameBytes)
		return advice.Clip(text)
	case key.Enum != nil:
		return d.checkChoice(text, path, key)
	case key.Required && strings.TrimSpace(text) == "":
		d.Problems.Add(d.ValuePlace(path), "%q is empty", key.Name)
		d.lose(key)
	case key.Name == "colour" && text != "" && !hexColour.MatchString(text):
		const notColour = `%q is not a colour; write it as # and six digits or letters, as in "#0b6e8f"`
		d.Problems.Add(d.ValuePlace(path), notColour, advice.Clip(text))
	case key.Markdown:
		if found := limit.Markdown(text); found != nil {
			d.Problems.Add(d.Place(path, found.Offset), "%s", found.Message)
			return ""
		}
	}
	return text
}

// checkChoice returns the choice that a text names, in any case; or else the nearest, or "".
func (d *Decoder) checkChoice(text, path string, key *Key) string {
	word := strings.TrimSpace(text)
	for _, choice := range key.Enum {
		if strings.EqualFold(choice, word) {
			return choice
		}
	}
	near := names.Nearest(word, key.Enum)
	d.Problems.Add(d.ValuePlace(path), "%q cannot be %q; expected %s", key.Name, advice.Clip(text), advice.OneOf(key.Enum)).
		Suggest(near)
	if near == "" {
		d.lose(key)
	}
	return near
}

const idLetters = "abcdefghijklmnopqrstuvwxyz0123456789-"

// CheckIDs checks a record's id, and drops the aliases that are not ids.
func (d *Decoder) CheckIDs(meta *book.Meta) {
	if strings.TrimSpace(meta.ID) == "" || !d.checkID(meta.ID, "id") {
		d.broken = true
	}
	var sound []string
	for i, alias := range meta.Aliases {
		if d.checkID(alias, document.Item("aliases", i)) {
			sound = append(sound, alias)
		}
	}
	meta.Aliases = sound
}

func (d *Decoder) checkID(id, path string) bool {
	if len(id) > limit.IDLength {
		d.Problems.Add(d.ValuePlace(path), "this id has too many characters; the limit is %d", limit.IDLength)
		return false
	}
	if strings.Trim(id, idLetters) != "" {
		d.Problems.Add(d.ValuePlace(path), "the id %q may hold only lowercase letters, digits and hyphens", id).Suggest(AsID(id))
		return false
	}
	return id != ""
}

// AsID returns the id nearest to a text, or "" if its letters have no plain form.
func AsID(text string) string {
	if id := strings.Join(names.Words(text), "-"); strings.Trim(id, idLetters) == "" {
		return id
	}
	return ""
}
