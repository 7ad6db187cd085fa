package e2e

import (
	"slices"
	"testing"
)

// settle lets Chromium finish opening its window, which takes both cores of a small machine.
func (p *tab) settle() *tab {
	p.t.Helper()
	eval[bool](p, `new Promise((done) => setTimeout(done, 2000, true))`)
	return p
}

// timeClicks reports the time from a click until its answer is laid out. Each
// click waits until the last answer has been painted, as a player's does.
func (p *tab) timeClicks(b *testing.B, selector string) {
	b.Helper()
	const click = `new Promise((done) => setTimeout(() => {
		const result = document.querySelector("#result"), start = performance.now();
		new MutationObserver((_, watch) => { watch.disconnect(); result.offsetHeight; done(performance.now() - start); })
			.observe(result, { subtree: true, childList: true, characterData: true });
		document.querySelector(%s).click();
	}, 600))`
	var times []float64
	p.settle()
	for b.Loop() {
		times = append(times, eval[float64](p, click, selector))
	}
	report(b, times)
}

func report(b *testing.B, times []float64) {
	b.Helper()
	b.ReportMetric(0, "ns/op") // which would count the pauses
	b.ReportMetric(times[0], "ms/first")
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2], "ms/median")
	b.ReportMetric(times[len(times)-1], "ms/slowest")
}

// BenchmarkColdRoll times a roll's link, from opening it in a new profile to its result.
func BenchmarkColdRoll(b *testing.B) {
	var times []float64
	for b.Loop() {
		p := open(b, "loremaster/icon.svg").expectError("favicon").settle().visit("tools/table/?id=star-type&seed=a")
		times = append(times, eval[float64](p.until(`document.querySelector("#result").firstChild`), "performance.now()"))
	}
	report(b, times)
}
