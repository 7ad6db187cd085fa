package main

import (
	"context"
	"fmt"

	"loremaster/internal/querylist"
)

// engine is a search to score. Its ask is a JavaScript function from a query to its first results.
type engine struct {
	name, ask  string
	showMisses bool
}

// askOurs types into the search page, and waits for it to answer.
const askOurs = `query => new Promise(answered => {
	const status = document.querySelector(".search-status"), box = document.querySelector("#query");
	const watch = new MutationObserver(() => {
		if (status.textContent.startsWith("Searching")) return;
		watch.disconnect();
		const text = (link, part) => link.querySelector(part).textContent;
		answered([...document.querySelectorAll("#results a")].slice(0, 3).map(link => ({
			addresses: [link.pathname + link.hash],
			heading: text(link, ".found-title") + " — " + text(link, ".found-where"),
		})));
	});
	watch.observe(status, {childList: true});
	box.value = query;
	box.dispatchEvent(new Event("input"));
})`

// askPagefind credits a result with its page and with the three sections that Pagefind's own interface would offer.
const askPagefind = `async query => {
	const {results} = await (await import("/pagefind/pagefind.js")).search(query);
	return Promise.all(results.slice(0, 3).map(async result => {
		const {url, sub_results} = await result.data();
		const page = new DOMParser().parseFromString(await (await fetch(url)).text(), "text/html");
		const best = sub_results.toSorted((a, b) => b.locations.length - a.locations.length).slice(0, 3);
		return {
			addresses: [url, ...best.map(section => section.url)],
			heading: page.title.replace(" · ", " — ") + "\n" + (best[0]?.title ?? ""),
		};
	}));
}`

func (e engine) score(browser context.Context, origin, list string) error {
	queries, err := querylist.Read(list)
	if err != nil {
		return err
	}
	if err := openSearch(browser, origin, ""); err != nil {
		return err
	}
	hits, firsts := 0, 0
	for _, query := range queries {
		found, err := call[[]querylist.Result](browser, e.ask, query.Text)
		if err != nil {
			return err
		}
		place := query.Place(found)
		if place == 0 {
			firsts++
		}
		if place >= 0 {
			hits++
		} else if e.showMisses {
			fmt.Printf("missed %q: found %v\n", query.Text, found)
		}
	}
	percent := 100 * float64(hits) / float64(len(queries))
	fmt.Printf("%-10s  %3d of %d in the first three (%.1f%%), %3d first  %s\n", e.name, hits, len(queries), percent, firsts, list)
	return nil
}
