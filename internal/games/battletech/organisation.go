package battletech

import (
	"html/template"

	"loremaster/rules/force"
)

// Organised says how a formation's forces are rolled.
func (h Helpers) Organised(formation string) force.Organised {
	return force.OrganisedAs(h.Book, formation)
}

// Organisation sets out the organisation that is shown.
func (h Helpers) Organisation() template.HTML {
	return h.HTML(force.OrganisationView(h.Book, h.Record))
}
