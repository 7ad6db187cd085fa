package crusade

import (
	"loremaster/rules/eventlog"
	"loremaster/rules/tool"
)

type rosterAction = eventlog.Action[Roster]

var (
	unitField = tool.Param{Name: "unit", Label: "Unit", Required: true, Hidden: true}
	// wholeField is set by a form that sends every field. A blank one has then been cleared, not left out.
	wholeField = tool.Param{Name: "whole", Type: tool.Flag, Hidden: true}
)

func number(name, label string, least, most int) tool.Param {
	return tool.Param{Name: name, Label: label, Type: tool.Number, Min: least, Max: most}
}

func required(param tool.Param) tool.Param {
	param.Required = true
	return param
}

func hidden(param tool.Param) tool.Param {
	param.Hidden = true
	return param
}

// answered reports whether a field was given or cleared.
func answered(in eventlog.Input, field string) bool {
	return in.Has(field) || in.Flag(wholeField.Name)
}

// textOr returns a field, or the present value if it was left out.
func textOr(in eventlog.Input, field, present string) string {
	if answered(in, field) {
		return in.Text(field)
	}
	return present
}

// intOr returns a number field, or the present value if it is blank.
func intOr(in eventlog.Input, field string, present int) int {
	if in.Has(field) {
		return in.Int(field)
	}
	return present
}

// refuseField stops an action because of one of its fields.
func refuseField(field, format string, args ...any) {
	tool.Stop(tool.Invalid(eventlog.Field(field), format, args...))
}
