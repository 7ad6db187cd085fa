package render

import (
	"fmt"
	"html"
	"html/template"
	"regexp"
	"slices"
	"strings"
	"text/template/parse"

	"loremaster/rules/view"
	"loremaster/rules/words"
)

// sayIn returns the templates' say function. It gives text, or HTML if one of the values is HTML, such as a link.
func sayIn(language *words.Language) func(english string, values ...any) any {
	return func(english string, values ...any) any {
		if !slices.ContainsFunc(values, isHTML) {
			return language.Say(english, values...)
		}
		return sayHTML(language, english, values...)
	}
}

func isHTML(value any) bool {
	_, ok := value.(template.HTML)
	return ok
}

// sayHTML escapes a phrase, and those of its values that are not HTML already.
func sayHTML(language *words.Language, english string, values ...any) template.HTML {
	var out strings.Builder
	for _, part := range language.SayParts(english, values...) {
		if markup, ok := part.(template.HTML); ok {
			out.WriteString(string(markup))
		} else {
			out.WriteString(view.Escape(fmt.Sprint(part)))
		}
	}
	return template.HTML(out.String()) //nolint:gosec // escaped above
}

// element is the templates' function for a value of a phrase that is a link or is marked up:
// element "a" .Title "href" .Href. An address must be one of the site's own, or a web address.
func element(tag string, content any, attributes ...string) template.HTML {
	name, _, _ := strings.Cut(tag, ".")
	node := view.El(tag)
	for i := 0; i+1 < len(attributes); i += 2 {
		node.Set(attributes[i], attributes[i+1])
	}
	var out strings.Builder
	out.WriteString("<" + name)
	for i := 0; i < len(node.Attrs); i += 2 {
		out.WriteString(" " + node.Attrs[i])
		if value := node.Attrs[i+1]; value != "" {
			out.WriteString(`="` + view.Escape(value) + `"`)
		}
	}
	inside, ok := content.(template.HTML)
	if !ok {
		inside = template.HTML(template.HTMLEscaper(content)) //nolint:gosec // escaped here
	}
	return template.HTML(out.String()+">") + inside + template.HTML("</"+name+">") //nolint:gosec // escaped above
}

// links is the templates' function for a value of a phrase that is a list of links.
func links(views []*View, between string) template.HTML {
	var listed []string
	for _, each := range views {
		if each != nil {
			listed = append(listed, string(each.Link()))
		}
	}
	return template.HTML(strings.Join(listed, view.Escape(between))) //nolint:gosec // Link escapes
}

// sayOnce turns each {{say "…"}} that has no values into plain text, since an action costs time on every page.
func sayOnce(list *parse.ListNode, language *words.Language) {
	if list == nil {
		return
	}
	for i, node := range list.Nodes {
		var branch *parse.BranchNode
		switch node := node.(type) {
		case *parse.IfNode:
			branch = &node.BranchNode
		case *parse.RangeNode:
			branch = &node.BranchNode
		case *parse.WithNode:
			branch = &node.BranchNode
		case *parse.ActionNode:
			if english, ok := fixedPhrase(node.Pipe); ok {
				list.Nodes[i] = &parse.TextNode{NodeType: parse.NodeText, Pos: node.Pos, Text: []byte(view.Escape(language.Say(english)))}
			}
		}
		if branch != nil {
			sayOnce(branch.List, language)
			sayOnce(branch.ElseList, language)
		}
	}
}

func fixedPhrase(pipe *parse.PipeNode) (english string, ok bool) {
	if len(pipe.Decl) > 0 || len(pipe.Cmds) != 1 || len(pipe.Cmds[0].Args) != 2 {
		return "", false
	}
	function, isFunction := pipe.Cmds[0].Args[0].(*parse.IdentifierNode)
	phrase, isText := pipe.Cmds[0].Args[1].(*parse.StringNode)
	if !isFunction || !isText || function.Ident != "say" {
		return "", false
	}
	return phrase.Text, true
}

var oddsFigure = regexp.MustCompile(`<span>((?:&[lg]t;)?[0-9.]+%)</span></td>`)

// hasOwnPercentages reports whether a language writes them otherwise than English does.
func hasOwnPercentages(language *words.Language) bool {
	const sample = "0.5%"
	return words.Percent(sample).In(language) != sample
}

// localOdds writes the odds of a page's tables as the site's language does. Their cells are compiled once, before it is known.
func (r *Renderer) localOdds(page []byte) []byte {
	if !r.hasOwnPercentages {
		return page
	}
	return oddsFigure.ReplaceAllFunc(page, func(cell []byte) []byte {
		figure := words.Percent(html.UnescapeString(string(oddsFigure.FindSubmatch(cell)[1])))
		return []byte("<span>" + view.Escape(figure.In(r.site.Language())) + "</span></td>")
	})
}
