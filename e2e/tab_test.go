package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"loremaster/internal/booktest"
)

// patience is how long anything may take, on a machine that is busy with other tests.
var patience = booktest.Sample(time.Minute, 2*time.Minute)

// tab is a page in the browser. Its methods wait for what they need, and fail the test if it does not come.
type tab struct {
	t    testing.TB
	ctx  context.Context
	site *site

	mutex            sync.Mutex
	errors, expected []string
}

// open opens a page of the bundled books, given from the site's root.
func open(t testing.TB, path string) *tab {
	t.Helper()
	return books(t).open(t, path)
}

// open opens a page on a phone-sized screen, in a profile that has nothing stored.
func (s *site) open(t testing.TB, path string) *tab {
	t.Helper()
	return newTab(must(t, browser), t, s, chromedp.WithNewBrowserContext()).visit(path)
}

// another opens a second tab of the same profile.
func (p *tab) another(path string) *tab {
	p.t.Helper()
	return newTab(p.ctx, p.t, p.site).visit(path)
}

func newTab(parent context.Context, t testing.TB, s *site, options ...chromedp.ContextOption) *tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(parent, options...)
	p := &tab{t: t, ctx: ctx, site: s}
	messages := chromedp.Console(ctx)
	var listening sync.WaitGroup
	listening.Go(func() {
		for message, err := range messages {
			if err == nil && (message.IsException() || message.Type == chromedp.ConsoleError) {
				p.mutex.Lock()
				p.errors = append(p.errors, message.Text+" "+message.URL)
				p.mutex.Unlock()
			}
		}
	})
	t.Cleanup(func() {
		closeTab()
		listening.Wait()
		for _, text := range p.errors {
			if !slices.ContainsFunc(p.expected, func(part string) bool { return strings.Contains(text, part) }) {
				t.Errorf("console: %s", text)
			}
		}
	})
	call(p, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: keepToasts})
	call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: noteLeaving})
	return p.resize(375)
}

// keepToasts lists a page's toasts as they appear, since on a busy machine one may be gone before a test looks.
const keepToasts = `window.toasts = [];
	new MutationObserver(changes => {
		toasts.push(...changes.flatMap(change => [...change.addedNodes]).filter(node => node.matches?.(".toast")));
	}).observe(document, {childList: true, subtree: true})`

// noteLeaving marks a page from the moment it asks for another, since it stays in the tab until that one arrives.
// The mark goes if the request is called off, or when Back returns to the page.
const noteLeaving = `navigation.addEventListener("navigate", event => {
		window.leaving = !event.destination.sameDocument && event.downloadRequest == null;
	});
	navigation.addEventListener("navigateerror", () => window.leaving = false);
	addEventListener("pageshow", event => window.leaving &&= !event.persisted)`

// waitToast waits for a toast that holds this text, and that no earlier call has seen.
func (p *tab) waitToast(text string) *tab {
	p.t.Helper()
	return p.until(`toasts.some(toast => toast.textContent.includes(%s)) && toasts.splice(0).map(toast => toast.remove())`, text)
}

// expectError lets console errors that hold this text pass. Any other fails the test.
func (p *tab) expectError(part string) *tab {
	p.expected = append(p.expected, part)
	return p
}

func attempt[T any](p *tab, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, action)
}

// run runs any chromedp action.
func run[T any](p *tab, action chromedp.Action[T]) T {
	p.t.Helper()
	return must(p.t, func() (T, error) { return attempt(p, action) })
}

// eval returns the value of a JavaScript expression, or of its promise. Each %s takes an argument as JSON.
func eval[T any](p *tab, expression string, args ...any) T {
	p.t.Helper()
	return run(p, chromedp.Evaluate[T](script(expression, args), chromedp.EvalAwaitPromise))
}

func script(expression string, args []any) string {
	if len(args) == 0 {
		return expression
	}
	literals := make([]any, len(args))
	for i, arg := range args {
		literals[i], _ = json.Marshal(arg)
	}
	return fmt.Sprintf(expression, literals...)
}

// visit goes to a URL, or to a path from the site's root.
func (p *tab) visit(address string) *tab {
	p.t.Helper()
	if !strings.HasPrefix(address, "http") {
		address = p.site.URL + address
	}
	run(p, chromedp.Navigate(address))
	return p
}

func (p *tab) reload() *tab {
	p.t.Helper()
	run(p, chromedp.Reload())
	return p
}

func (p *tab) url() string { return eval[string](p, "location.href") }

// poll evaluates a JavaScript expression until it gives something other than null, even across a change of page.
func poll[T any](p *tab, expression string) T {
	p.t.Helper()
	for start := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		value, err := attempt(p, chromedp.Evaluate[*T](expression, chromedp.EvalAwaitPromise))
		if err == nil && value != nil {
			return *value
		}
		if time.Since(start) > patience {
			says := eval[string](p, `(document.querySelector("main") ?? document.body).innerText`)
			p.t.Fatalf("never true: %s (%v)\nat %s, which says:\n%.2000s", expression, err, p.url(), says)
		}
	}
}

// until waits for a JavaScript expression to be true.
func (p *tab) until(expression string, args ...any) *tab {
	p.t.Helper()
	poll[bool](p, "Promise.resolve("+script(expression, args)+").then(met => met ? true : null)")
	return p
}

// settled is true of a page that is all there and is not being left, once every widget has finished answering.
const settled = `!window.leaving && document.readyState != "loading" && !document.querySelector(".widget[aria-busy]")`

// withElement waits for an element on a settled page, and calls a JavaScript function with it.
// It finds and uses the element in one step, so that the page cannot change in between.
func withElement[T any](p *tab, selector, function string, args ...any) T {
	p.t.Helper()
	find := script(`document.querySelector(%s)`, []any{selector})
	return poll[T](p, fmt.Sprintf("%s && %s ? (%s)(%[2]s) : null", settled, find, script(function, args)))
}

// wait waits for an element on a settled page.
func (p *tab) wait(selector string) *tab {
	p.t.Helper()
	withElement[bool](p, selector, `() => true`)
	return p
}

// waitText waits until some element that matches holds this text.
func (p *tab) waitText(selector, text string) *tab {
	p.t.Helper()
	return p.until(`[...document.querySelectorAll(%s)].some(e => e.textContent.includes(%s))`, selector, text)
}

// text returns the text of the first element that matches.
func (p *tab) text(selector string) string {
	p.t.Helper()
	return withElement[string](p, selector, `element => element.textContent.trim()`)
}

// count returns how many elements match now.
func (p *tab) count(selector string) int {
	p.t.Helper()
	return withElement[int](p, "html", `() => document.querySelectorAll(%s).length`, selector)
}

// steadyMiddle brings an element into view, and gives its middle if it then holds still, uncovered,
// for two frames. A page has its elements before its styles and scripts, and Chromium drops clicks until it paints.
// A game ignores a tap on the same spot within half a second of the last, so there it waits that out.
const steadyMiddle = `async e => {
	if (!e || document.readyState != "complete" || window.leaving) return false;
	addEventListener("click", window.noteClick ??= () => window.clickedAt = performance.now(), true);
	if (performance.now() - window.clickedAt < 500 && document.querySelector('.saves, [data-set*="do="]')) return false;
	const middle = () => [...e.getClientRects()].slice(0, 1).flatMap(box => [box.x + box.width / 2, box.y + box.height / 2]);
	e.scrollIntoView({block: "center", inline: "center", behavior: "instant"});
	const at = middle();
	await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
	const top = at.length && document.elementFromPoint(...at);
	return top && (e.contains(top) || top.closest("label")?.control == e)
		&& !document.querySelector(".widget[aria-busy]") && middle().join() == at.join() && at;
}`

// firstVisible finds an element by a selector and some of its text.
const firstVisible = `[...document.querySelectorAll(%s)].find(e => e.checkVisibility() && e.textContent.includes(%s))`

// point returns the middle of the first visible element that matches and holds the text.
func (p *tab) point(selector, text string) (x, y float64) {
	p.t.Helper()
	at := poll[[2]float64](p, script(`(`+steadyMiddle+`)(`+firstVisible+`).then(at => at || null)`, []any{selector, text}))
	return at[0], at[1]
}

// click clicks the first visible element that matches, with the mouse.
func (p *tab) click(selector string) *tab {
	p.t.Helper()
	run(p, chromedp.MouseClickXY(p.point(selector, "")))
	return p
}

// clickText clicks the first visible button, link, label or fold that holds this text.
func (p *tab) clickText(text string) *tab {
	p.t.Helper()
	run(p, chromedp.MouseClickXY(p.point("button, a, summary, label", text)))
	return p
}

// fill gives a box or a menu a value, as typing it and moving on does.
func (p *tab) fill(selector, value string) *tab {
	p.t.Helper()
	got := withElement[string](p, selector, `field => {
		field.value = %s;
		const taken = field.value;
		for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, {bubbles: true}));
		return taken;
	}`, value)
	if got != value {
		p.t.Fatalf("%s does not take %q", selector, value)
	}
	return p
}

// press presses keys, such as "7" or kb.Enter, wherever the focus is. As on a keyboard, a letter comes with
// its key's press, so a page that takes the press keeps the letter out of the box. The driver's own action sends the two apart.
func (p *tab) press(keys string) *tab {
	p.t.Helper()
	for _, key := range keys {
		events := kb.Encode(key)
		down, up := *events[0], *events[len(events)-1]
		if letter := events[1]; letter.Type == kb.KeyChar {
			down.Text, down.UnmodifiedText = letter.Text, letter.UnmodifiedText
		}
		call(p, input.DispatchKeyEvent, down)
		call(p, input.DispatchKeyEvent, up)
	}
	return p
}

func (p *tab) focus(selector string) *tab {
	p.t.Helper()
	withElement[bool](p, selector, `element => (element.focus(), true)`)
	return p
}
