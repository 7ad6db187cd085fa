package render

import (
	"html/template"

	"loremaster/generator/site"
	"loremaster/rules/view"
)

// Mark labels a record that is recovered, inferred, missing or a house rule, and leads to what that means.
func (v *View) Mark() template.HTML { return v.Show(view.Mark(v.origin())) }

// PlainMark is Mark without the link, for the inside of a summary or another link.
func (v *View) PlainMark() template.HTML { return v.Show(view.PlainMark(v.origin())) }

func (v *View) origin() string {
	if v.Record == nil {
		return ""
	}
	return string(v.Record.Head().Origin)
}

// MarksPage says what each mark means. Only a record can carry one, so a site with none goes without the page.
func MarksPage(s *site.Site) []*site.Entry {
	if len(s.Records) == 0 {
		return nil
	}
	return []*site.Entry{{
		Address:     view.MarksPage,
		Title:       s.Say("What the marks mean"),
		Description: s.Say("A rule or a figure with no mark is as its source gives it."),
		Template:    "marks.html",
		Parent:      s.Home,
	}}
}
