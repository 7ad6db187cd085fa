package e2e

import (
	"context"
	"os"
	"path/filepath"
	"sync"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// call sends the tab a command of the DevTools protocol.
func call[P, R any](p *tab, command cdp.Command[P, R], params P) R {
	p.t.Helper()
	return run(p, func(ctx context.Context, _ *chromedp.Target) (R, error) { return chromedp.Call(ctx, command, params) })
}

func (p *tab) resize(width int64) *tab {
	p.t.Helper()
	run(p, chromedp.EmulateViewport(width, 800))
	return p
}

// scheme makes the reader prefer "light" or "dark".
func (p *tab) scheme(name string) *tab {
	p.t.Helper()
	preference := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: name}}
	call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: preference})
	return p
}

// copied returns what the page last put on the clipboard, once it has said so.
func (p *tab) copied() string {
	p.t.Helper()
	must(p.t, func() (any, error) {
		return chromedp.CallBrowser(p.ctx, cdpbrowser.SetPermission, cdpbrowser.SetPermissionParams{
			Permission:       &cdpbrowser.PermissionDescriptor{Name: "clipboard-read"},
			Setting:          cdpbrowser.PermissionSettingGranted,
			BrowserContextID: chromedp.FromContext(p.ctx).BrowserContextID,
		})
	})
	return eval[string](p.waitToast("Copied"), `navigator.clipboard.readText()`)
}

// screenshot saves the whole page as a PNG in the folder that SCREENSHOTS names, if it is set.
func (p *tab) screenshot(name string) *tab {
	p.t.Helper()
	if dir := os.Getenv("SCREENSHOTS"); dir != "" {
		if err := os.WriteFile(filepath.Join(dir, name+".png"), run(p.wait("html"), chromedp.FullScreenshot(100)), 0o600); err != nil {
			p.t.Fatal(err)
		}
	}
	return p
}

var axeScript = sync.OnceValues(func() ([]byte, error) { return os.ReadFile("../node_modules/axe-core/axe.min.js") })

// accessible checks the page as it stands: it must not scroll sideways at 320
// pixels, and axe must find nothing in light or dark. Call it last, since it
// skips the rest of the test where axe is not installed.
func (p *tab) accessible() {
	p.t.Helper()
	axe, err := axeScript()
	if err != nil {
		lacking(p.t, "axe-core is not installed; run npm ci")
	}
	eval[chromedp.Void](p.wait("html").resize(320), string(axe))
	p.scheme("light").wantNoFaults("light", `{}`)
	// Only the colours differ in the dark.
	p.scheme("dark").wantNoFaults("dark", `{runOnly: ["color-contrast", "link-in-text-block"]}`)
	p.resize(375).scheme("light")
}

// accessibleInLargeText checks all that accessible does, and then what changes when text is twice the size.
func (p *tab) accessibleInLargeText() {
	p.t.Helper()
	p.accessible()
	p.resize(320).textSize(2*usualTextSize).wantNoFaults("large text", `{runOnly: ["scrollable-region-focusable"]}`)
	p.resize(375).textSize(usualTextSize)
}

const usualTextSize = 16

// textSize sets the size of text in pixels, as a reader does in the browser's settings.
func (p *tab) textSize(pixels int64) *tab {
	p.t.Helper()
	call(p, page.SetFontSizes, page.SetFontSizesParams{FontSizes: &page.FontSizes{Standard: pixels}})
	return p
}

// findOverflow gives how far the page scrolls sideways, and the innermost elements that make it do so.
const findOverflow = `(() => {
	const width = document.documentElement.clientWidth, over = document.documentElement.scrollWidth - width;
	const isClipped = e => e != document.body && (getComputedStyle(e).overflowX != "visible" || isClipped(e.parentElement));
	const sticksOut = e => e.getBoundingClientRect().left + (isClipped(e) ? e.offsetWidth : e.scrollWidth) > width;
	const causes = [...document.body.querySelectorAll("*")].filter(e => over > 0 && sticksOut(e) && !isClipped(e.parentElement));
	const innermost = causes.filter(e => !causes.some(other => other != e && e.contains(other))).slice(0, 3);
	const named = innermost.map(e => e.parentElement.className + " > " + e.outerHTML.slice(0, 90));
	return over > 0 ? over + " px: " + named.join("\n") : "";
})()`

func (p *tab) wantNoFaults(look, axeOptions string) {
	p.t.Helper()
	if overflow := eval[string](p, findOverflow); overflow != "" {
		p.t.Errorf("%s, %s, scrolls sideways by %s", p.url(), look, overflow)
	}
	findFaults := `axe.run({...` + axeOptions + `, preload: false, resultTypes: ["violations"]}).then(found => found.violations
		.map(v => [v.id, v.nodes.length + " times", v.nodes[0].html.slice(0, 200), v.nodes[0].failureSummary].join("\n")))`
	for _, fault := range eval[[]string](p, findFaults) {
		p.t.Errorf("axe, %s, %s: %s", p.url(), look, fault)
	}
}
