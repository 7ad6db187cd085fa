package load

import (
	"html"
	"regexp"
	"slices"
	"strings"

	"loremaster/generator/internal/layout"
	"loremaster/generator/internal/limit"
	"loremaster/generator/problem"
)

// A browser runs the scripts in these files with the site's rights, so they are
// held to the same rule as raw HTML in a page.
var markupExtensions = []string{".html", ".htm", ".shtml", ".xhtml", ".xht", ".svg", ".svgz", ".xml", ".xsl", ".xslt"}

// script errs on the side of caution, as HTML and XML are parsed in different ways.
var script = regexp.MustCompile(`(?i)` + strings.Join([]string{
	`<([^\s<>]+:)?(script|iframe|frame|object|embed)[\s/>]`,
	`[\s"'/]on[a-z]{3,}\s*=`, // an event handler
	`<\?xml-stylesheet`,
	`<!entity[^>]*[<%]`,
	`j\s*a\s*v\s*a\s*s\s*c\s*r\s*i\s*p\s*t\s*:`, // browsers skip tabs and newlines in an address
}, "|"))

// checkAsset checks a file that is published as it is.
func (p *parsed) checkAsset() {
	if !p.OnDisk() {
		return
	}
	if err := p.CheckSize(limit.AssetBytes); err != nil {
		p.problems.Add(problem.In(p.Path), "%s", err)
	}
	p.checkUnread()
	if slices.Contains(markupExtensions, layout.Extension(p.Path)) {
		p.script = p.findScript()
	}
	if len(p.stamps) == 0 {
		p.readAgainNextTime() // to check its size
	}
}

// findScript returns where the file could run a script, or nil. One that cannot be read counts as a script.
func (p *parsed) findScript() *problem.Place {
	source, err := p.readSource(p.File)
	if err == nil && !script.MatchString(html.UnescapeString(source.Text)) {
		return nil
	}
	place := &problem.Place{Source: source}
	if match := script.FindStringIndex(source.Text); match != nil {
		place.Offset, place.Length = match[0], match[1]-match[0]
	}
	return place
}

// asset returns the file as the site publishes it.
func (p *parsed) asset(allowHTML bool, problems *problem.List) Asset {
	read := func() ([]byte, error) { return p.ReadLater(limit.AssetBytes) }
	if p.script != nil && !allowHTML {
		problems.Warn(*p.script, "this file could run a script, so it is published as plain text").
			Note(problem.Place{}, "if you trust all who edit the site, put allow_html = true in site.toml")
		read = func() ([]byte, error) {
			return []byte("<pre>" + html.EscapeString(p.script.Source.Text) + "</pre>\n"), nil
		}
	}
	return Asset{Path: strings.TrimPrefix(p.Path, "content/"), Read: read}
}
