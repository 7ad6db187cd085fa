// Command search measures search in Chromium, beside Pagefind on the same built site.
//
//	go run ./bench/search -site public generator/search/testdata/questions/books.tsv
//	go run ./bench/search -cost -site corpus-public
//
// Package querylist describes the lists. Pagefind is run through npx, and writes to a scratch folder.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"

	"loremaster/generator/chromium"
)

var showMisses = flag.Bool("misses", false, "list each query that our search misses, with what it found")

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

	engines := []engine{{name: "Loremaster", ask: askOurs, showMisses: *showMisses}}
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
