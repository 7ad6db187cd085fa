package schema

import (
	"cmp"
	"strconv"

	"loremaster/generator/internal/decode"
	"loremaster/rules/book"
)

// recordOf is the schema of one record of a kind, with the keys that it needs.
func (w writer) recordOf(kind *book.Description) (record object, required []string) {
	record = w.tableOfKeys(decode.KeysOfKind(kind))
	required, _ = record["required"].([]string)
	if kind.Declared == nil {
		record["required"] = []string{"id"}
		return record, required
	}
	// The id may be made from the name, and a replacement keeps the fields that it leaves out.
	delete(record, "required")
	properties, _ := record["properties"].(object)
	for i := range kind.Declared.Fields {
		field := &kind.Declared.Fields[i]
		properties[field.Key] = fieldOf(field)
	}
	return record, []string{"name"}
}

// fieldOf is the schema of a declared field.
func fieldOf(field *book.Field) object {
	schema := object{"type": []string{"string", "number"}}
	if choices := choicesOf(field); choices != nil {
		schema["enum"] = choices
	}
	description := field.Label()
	switch field.Holds() {
	case book.NumberField:
		schema = object{"anyOf": []object{{"type": "number"}, {"type": "string", "pattern": `^\d+/\d+$`}}}
	case book.YesNoField:
		schema = object{"enum": []any{true, false, "yes", "no"}}
	case book.ListField:
		schema = object{"type": []string{"array", "string"}, "items": schema}
	case book.DiceField:
		description += ": dice, such as 2d6+1."
	case book.RecordField:
		description += ": the id or the name of a " + cmp.Or(field.Of, "record") + "."
	case book.TextField, book.ChoiceField:
	}
	schema["description"] = description
	return schema
}

// choicesOf lists a field's values. One that is a number may be written without quotes too.
func choicesOf(field *book.Field) (choices []any) {
	for _, choice := range field.Choices() {
		choices = append(choices, choice)
		if number, err := strconv.Atoi(choice); err == nil && strconv.Itoa(number) == choice {
			choices = append(choices, number)
		}
	}
	return choices
}
