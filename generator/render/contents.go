package render

import (
	"bytes"
	"html/template"
	"strings"
)

// contents reads the headings back from the page, which takes in those of
// embedded records and of templates. A short page has none.
func contents(page string) template.HTML {
	const fewest, shortest = 3, 2500
	var list bytes.Buffer
	count, nested := 0, false
	for rest := page; len(page) >= shortest; {
		at := strings.Index(rest, "<h")
		if at < 0 || at+3 > len(rest) {
			break
		}
		level := rest[at+2]
		if rest = rest[at+3:]; level != '2' && level != '3' {
			continue
		}
		tag, inner, _ := strings.Cut(rest, ">")
		_, anchor, named := strings.Cut(tag, ` id="`)
		if !named {
			continue
		}
		anchor, _, _ = strings.Cut(anchor, `"`)
		inner, _, _ = strings.Cut(inner, "</h")
		under := level == '3' && count > 0
		switch {
		case count == 0 || under && !nested:
			list.WriteString("<ol>")
		case nested && !under:
			list.WriteString("</li></ol></li>")
		default:
			list.WriteString("</li>")
		}
		write(&list, `<li><a href="#`, anchor, `">`, withoutTags(inner), "</a>")
		count, nested = count+1, under
	}
	if count < fewest {
		return ""
	}
	if nested {
		list.WriteString("</li></ol>")
	}
	return template.HTML(list.String() + "</li></ol>") //nolint:gosec // it is cut from a page, whose text is escaped
}

func withoutTags(inner string) string {
	for {
		before, rest, found := strings.Cut(inner, "<")
		if !found {
			return inner
		}
		_, after, _ := strings.Cut(rest, ">")
		inner = before + after
	}
}
