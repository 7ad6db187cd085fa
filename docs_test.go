package loremaster

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

// manualPage is what one page of the manual links to, and what can be linked in it.
type manualPage struct {
	links   []string
	anchors []string
}

var notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)

// anchorOf spells a heading as GitHub does in an address.
func anchorOf(heading string) string {
	kept := notInAnchor.ReplaceAllString(strings.ToLower(heading), "")
	return strings.ReplaceAll(kept, " ", "-")
}

func readManualPage(t *testing.T, name string) manualPage {
	source, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	var page manualPage
	parser := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser()
	err = ast.Walk(parser.Parse(text.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Link:
			page.links = append(page.links, string(node.Destination))
		case *ast.Image:
			page.links = append(page.links, string(node.Destination))
		case *ast.Heading:
			page.anchors = append(page.anchors, anchorOf(string(node.Lines().Value(source))))
		}
		return ast.WalkContinue, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func TestEveryLinkOfTheManualLeadsSomewhere(t *testing.T) {
	names, err := fs.Glob(os.DirFS("."), "docs/*/*.md")
	if err != nil || len(names) == 0 {
		t.Fatalf("docs/ has no pages: %v", err)
	}
	for _, name := range append(names, "README.md") {
		for _, link := range readManualPage(t, name).links {
			if strings.Contains(link, "://") {
				continue
			}
			file, anchor, _ := strings.Cut(link, "#")
			target := name
			if file != "" {
				target = path.Join(path.Dir(name), file)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which is not there", name, link)
			} else if anchor != "" && !slices.Contains(readManualPage(t, target).anchors, anchor) {
				t.Errorf("%s links to %s, which has no such heading", name, link)
			}
		}
	}
}
