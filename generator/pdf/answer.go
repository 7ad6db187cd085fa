package pdf

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"loremaster/internal/qrcode"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// PaperFor returns the answer to print for a link: its own, if its tool lays things out for paper.
// Otherwise it follows the answer's link to such a tool. Of several, the longest lists the most.
func PaperFor(engine *tool.Engine, link string) (*tool.Answer, error) {
	answer, err := engine.AskLink(link)
	if err != nil || isForPaper(engine, link) {
		return answer, err
	}
	onward := slices.DeleteFunc(toolLinksIn(answer.Body()), func(link string) bool { return !isForPaper(engine, link) })
	if len(onward) == 0 {
		return nil, fmt.Errorf("this answer of the %s tool has no sheets to print", answer.Tool)
	}
	return engine.AskLink(slices.MaxFunc(onward, func(a, b string) int { return len(a) - len(b) }))
}

// PaperNamed returns the answer that lays out whatever has this name, or nil if no tool can.
func PaperNamed(engine *tool.Engine, name string) *tool.Answer {
	for _, each := range engine.Offered() {
		if each.Prints == "" {
			continue
		}
		if answer, err := engine.Ask(each.Name, []tool.Arg{{Name: each.Prints, Value: name}}); err == nil {
			return answer
		}
	}
	return nil
}

func isForPaper(engine *tool.Engine, link string) bool {
	name, _, err := tool.ParseLink(link)
	prints := func(each *tool.Tool) bool { return each.Name == name && each.Prints != "" }
	return err == nil && slices.ContainsFunc(engine.Tools, prints)
}

func toolLinksIn(node *view.Node) (links []string) {
	if node == nil {
		return nil
	}
	if address, _ := node.Attr("href"); node.Tag == "a" && strings.HasPrefix(address, "tools/") {
		links = append(links, address)
	}
	for _, kid := range node.Kids {
		links = append(links, toolLinksIn(kid)...)
	}
	return links
}

// Answer prints a tool's page with an answer on it.
func (p *Printer) Answer(answer *tool.Answer) (*Document, error) {
	s := p.built.Site
	entry := s.At(tool.Address(answer.Tool, ""))
	if entry == nil {
		return nil, fmt.Errorf("this site has no page for the %s tool", answer.Tool)
	}
	var page bytes.Buffer
	if err := p.built.Renderer.Page(&page, entry); err != nil {
		return nil, err
	}
	// A code holds the site's own address. A link is given from the root, as relink expects.
	drawCode := func(link string) *view.Node { return qrcode.Draw(s.BaseURL + strings.TrimPrefix(link, "/")) }
	body := view.HTML{Root: "/", Static: true, DrawQR: drawCode}.Write(answer.Body().In(s.Language()))
	const opening = `id="result">`
	return p.print(entry, bytes.Replace(page.Bytes(), []byte(opening), []byte(opening+body), 1))
}
