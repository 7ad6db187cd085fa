package e2e

import (
	"strings"
	"testing"
)

func TestAnAnswerOnAnotherPageBringsItsStyles(t *testing.T) {
	t.Parallel()
	club := newSite(t, map[string]string{
		"site.toml":              "title = 'Club'\nextends = 'bundled'\n",
		"content/live.md":        "# Live\n\n![[tool:force?force=wolf&seed=a]]\n",
		"content/fixed.md":       "# Fixed\n\n![[answer:force?force=wolf&seed=a]]\n",
		"themes/styles/site.css": ".star { border-top-width: 7px }",
	})
	wantStyled := func(p *tab) {
		t.Helper()
		const border = `getComputedStyle(document.querySelector(".star")).borderTop`
		if got := eval[string](p.wait(".star"), border); !strings.HasPrefix(got, "7px solid") {
			t.Errorf("on %s a Star's border is %q, want the theme's line at the site's width", p.url(), got)
		}
	}
	p := club.open(t, "live/")
	wantStyled(p.click("details[data-tool=force] > summary"))
	wantStyled(p.visit("sheets/?r=fixed/"))
}
