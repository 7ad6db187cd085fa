package load

import (
	"html"
	"strings"

	"loremaster/generator/internal/limit"
	"loremaster/generator/problem"
	"loremaster/internal/active"
)

// checkAsset checks a file that is published as it is.
func (p *parsed) checkAsset() {
	if !p.OnDisk() {
		return
	}
	if err := p.CheckSize(limit.AssetBytes); err != nil {
		p.problems.Add(problem.In(p.Path), "%s", err)
	}
	p.checkUnread()
	if active.IsMarkup(p.Path) {
		p.script = p.findScript()
	}
	if len(p.stamps) == 0 {
		p.readAgainNextTime() // to check its size
	}
}

// findScript returns where the file could run a script, or nil. One that cannot be read counts as a script.
func (p *parsed) findScript() *problem.Place {
	source, err := p.readSource(p.File)
	if err == nil && !active.Is(source.Text) {
		return nil
	}
	place := &problem.Place{Source: source}
	place.Offset, place.Length = active.Find(source.Text)
	return place
}

// asset returns the file as the site publishes it.
func (p *parsed) asset(allowHTML bool, problems *problem.List) Asset {
	read := func() ([]byte, error) { return p.ReadLater(limit.AssetBytes) }
	if p.script != nil && (!allowHTML || p.Book != "") {
		warning := problems.Warn(*p.script, "this file could run a script, so it is published as plain text")
		if p.Book == "" {
			warning.Note(problem.Place{}, "if you trust all who edit the site, put allow_html = true in site.toml")
		}
		read = func() ([]byte, error) {
			return []byte("<pre>" + html.EscapeString(p.script.Source.Text) + "</pre>\n"), nil
		}
	}
	return Asset{Path: strings.TrimPrefix(p.Path, "content/"), Read: read}
}
