package toolbox_test

import (
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/view"
)

// An author previews a site away from its base_url, and a reader may keep a copy of it.
func TestNoAnswerLeadsFromAPreviewToThePublishedSite(t *testing.T) {
	engine := *booktest.Engine(t)
	engine.BaseURL = "https://example.org/club/"
	for _, each := range engine.Offered() {
		for _, query := range booktest.Questions(t, engine, each, 20) {
			answer, err := engine.AskLink(each.Name + "?" + query)
			if err != nil {
				t.Fatal(err)
			}
			// A quote's link, and a link to share the answer, are for other people.
			html := strings.ReplaceAll(view.HTML{Root: "../../"}.Write(answer.View()), engine.BaseURL+"tools/"+each.Name+"/", "")
			if each.Name != "cite" && strings.Contains(html, `href="`+engine.BaseURL) {
				t.Errorf("%s?%s links to %s", each.Name, query, engine.BaseURL)
				break
			}
		}
	}
}
