// Package active finds what could run a script in an HTML, SVG or XML file.
package active

import (
	"html"
	"path"
	"regexp"
	"slices"
	"strings"
)

var markupExtensions = []string{".html", ".htm", ".shtml", ".xhtml", ".xht", ".svg", ".svgz", ".xml", ".xsl", ".xslt"}

// IsMarkup reports whether a browser would run the scripts in a file of this name, with the site's rights.
func IsMarkup(name string) bool {
	return slices.Contains(markupExtensions, strings.ToLower(path.Ext(name)))
}

// script errs on the side of caution, as HTML and XML are parsed in different ways.
var script = regexp.MustCompile(`(?i)` + strings.Join([]string{
	`<([^\s<>]+:)?(script|iframe|frame|object|embed)[\s/>]`,
	`[\s"'/]on[a-z]{3,}\s*=`, // an event handler
	`<\?xml-stylesheet`,
	`<!entity[^>]*[<%]`,
	`j\s*a\s*v\s*a\s*s\s*c\s*r\s*i\s*p\s*t\s*:`, // browsers skip tabs and newlines in an address
}, "|"))

// Is reports whether markup could run a script.
func Is(markup string) bool { return script.MatchString(html.UnescapeString(markup)) }

// Find returns where the script is, or no length if entities hide it.
func Find(markup string) (offset, length int) {
	if match := script.FindStringIndex(markup); match != nil {
		return match[0], match[1] - match[0]
	}
	return 0, 0
}
