// Command search measures search in Chromium, beside Pagefind on the same built site.
//
//	go run ./bench/search -site public generator/search/testdata/queries.tsv
//	go run ./bench/search -cost -site corpus-public
//
// A list of queries has a line of headings, and then a query and a pattern on
// each line. Pagefind is run through npx, and writes to a scratch folder.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"loremaster/generator/chromium"
)

func main() {
	site := flag.String("site", "public", "the built site")
	cost := flag.Bool("cost", false, "measure the first query's bytes and each keystroke's time, with the site's own words")
	pagefind := flag.String("pagefind", "npx --yes pagefind@1.6.0", "the command for Pagefind; empty leaves it out")
	flag.Parse()
	if err := run(*site, *cost, strings.Fields(*pagefind), flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func run(site string, cost bool, pagefind, lists []string) error {
	browser, stop, err := chromium.Start(context.Background())
	if err != nil {
		return err
	}
	defer stop()
	theirs, err := os.MkdirTemp("", "pagefind-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(theirs)
	host := serve(site, theirs)
	defer host.Close()
	if cost {
		return measureCost(browser, host, site)
	}

	engines := []engine{{name: "Loremaster", ask: askOurs}}
	if len(pagefind) > 0 {
		args := slices.Concat(pagefind[1:], []string{"--site", site, "--output-path", theirs, "--root-selector", "main"})
		if printed, err := exec.CommandContext(browser, pagefind[0], args...).CombinedOutput(); err != nil {
			return fmt.Errorf("%s: %w\n%s", pagefind[0], err, printed)
		}
		engines = append(engines, engine{name: "Pagefind", ask: askPagefind})
	}
	for _, list := range lists {
		for _, engine := range engines {
			if err := engine.score(browser, host.URL, list); err != nil {
				return err
			}
		}
	}
	return nil
}

// engine gives the first three results of a query, each as "title — where it belongs".
type engine struct{ name, ask string }

// askOurs types into the search page, and waits for it to answer.
const askOurs = `query => new Promise(answered => {
	const status = document.querySelector(".search-status"), box = document.querySelector("#query");
	const watch = new MutationObserver(() => {
		if (status.textContent.startsWith("Searching")) return;
		watch.disconnect();
		const text = (link, part) => link.querySelector(part).textContent;
		const firstThree = [...document.querySelectorAll("#results a")].slice(0, 3);
		answered(firstThree.map(link => text(link, ".found-title") + " — " + text(link, ".found-where")));
	});
	watch.observe(status, {childList: true});
	box.value = query;
	box.dispatchEvent(new Event("input"));
})`

// askPagefind credits a result with its page's full title and its best section's heading.
const askPagefind = `async query => {
	const {results} = await (await import("/pagefind/pagefind.js")).search(query);
	return Promise.all(results.slice(0, 3).map(async result => {
		const {url, sub_results} = await result.data();
		const page = new DOMParser().parseFromString(await (await fetch(url)).text(), "text/html");
		const best = sub_results.toSorted((a, b) => b.locations.length - a.locations.length)[0];
		return page.title.replace(" · ", " — ") + "\n" + (best?.title ?? "");
	}));
}`

func (e engine) score(browser context.Context, origin, list string) error {
	text, err := os.ReadFile(list)
	if err != nil {
		return err
	}
	if err := openSearch(browser, origin, ""); err != nil {
		return err
	}
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")[1:]
	hits, firsts := 0, 0
	for _, line := range lines {
		query, rest, _ := strings.Cut(line, "\t")
		expect, _, _ := strings.Cut(rest, "\t")
		pattern, err := regexp.Compile("(?im)" + expect)
		if err != nil {
			return err
		}
		found, err := call[[]string](browser, e.ask, query)
		if err != nil {
			return err
		}
		switch slices.IndexFunc(found, pattern.MatchString) {
		case 0:
			hits++
			firsts++
		case 1, 2:
			hits++
		}
	}
	percent := 100 * float64(hits) / float64(len(lines))
	fmt.Printf("%-10s  %3d of %d in the first three (%.1f%%), %3d first  %s\n", e.name, hits, len(lines), percent, firsts, list)
	return nil
}
