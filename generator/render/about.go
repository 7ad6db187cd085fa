package render

import (
	"bytes"
	"html/template"
	"strings"

	"loremaster/generator/site"
	"loremaster/rules/view"
	"loremaster/rules/words"
)

// Forward is a link to where a page that has moved is now, or "".
func (v *View) Forward() template.HTML {
	if v.MovedTo == nil {
		return ""
	}
	return collectText(func(out *bytes.Buffer) {
		write(out, `<a href="`, view.Escape(v.forwardAddress()), `" data-moved>`, view.Escape(v.MovedTo.Words), "</a>")
	})
}

func (v *View) forwardAddress() string {
	if v.MovedTo.Use == site.Away {
		return v.MovedTo.URL
	}
	return v.page.root + v.MovedTo.URL
}

// ListItems is a link to each of some entries, as the items of a list.
func (v *View) ListItems(entries []*site.Entry) template.HTML {
	return collectText(func(out *bytes.Buffer) {
		for _, entry := range entries {
			write(out, `<li><a href="`, v.page.root, view.Escape(entry.URL()), `">`, view.Escape(entry.Title), "</a></li>")
		}
	})
}

// creditPhrases says each kind of credit.
var creditPhrases = map[string]string{
	"author":  words.Phrase("By {author}"),
	"source":  words.Phrase("Source: {work}"),
	"licence": words.Phrase("Licence: {licence}"),
}

// CreditLine is a paragraph of the page's credits, or of the site's.
func (v *View) CreditLine(credits []site.Credit) (template.HTML, error) {
	const gap = "\x00" // stands for the credit, which is HTML, while its phrase is escaped
	var lines []string
	for _, credit := range credits {
		line, err := v.prose(credit.Text)
		if err != nil {
			return "", err
		}
		before, after := "", ""
		if phrase := creditPhrases[credit.Kind]; phrase != "" {
			before, after, _ = strings.Cut(v.Site().Say(phrase, gap), gap)
		}
		lines = append(lines, view.Escape(before)+string(line)+view.Escape(after))
	}
	return collectText(func(out *bytes.Buffer) { write(out, `<p class="credit">`, strings.Join(lines, " · "), "</p>") }), nil
}
