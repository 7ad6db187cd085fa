package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestAMenuOfAThousandFormationsIsSearchedByTyping(t *testing.T) {
	var regiments strings.Builder
	for n := 1; n <= 1000; n++ {
		fmt.Fprintf(&regiments, "[[formation]]\nid = \"rifles-%d\"\nname = \"Rifles %[1]d\"\nparent = \"inner-sphere\"\n", n)
	}
	regiments.WriteString("[[formation]]\nid = \"herons\"\nname = \"Grey Hérons\"\nparent = \"mercenary\"\n")
	s := newSite(t, map[string]string{"site.toml": `extends = "bundled"`, "data/regiments.toml": regiments.String()})

	p := s.open(t, "tools/initiative/?force=wolf").waitText("#result", "Clan Wolf")
	p.click(".long-menu > button").waitText(".menu-search [role=status]", "The first 50")
	p.fill(".menu-search input", "no such force").waitText(".menu-search [role=status]", "None matches")
	p.fill(".menu-search input", "heron").wantCount(".menu-search [role=option]", 1).accessible()
	p.press(kb.Enter).waitText("#result", "Grey Hérons").until(`location.search.includes("force=herons")`)

	// Typing on the menu itself opens the search, and Escape leaves the choice as it was.
	p.focus("select[name=force]").press("r").wait(".menu-search").press(kb.Escape).until(`!document.querySelector(".menu-search")`)
	p.until(`document.querySelector("select[name=force]").value == "herons"`)
}
