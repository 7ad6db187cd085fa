package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chromedp/chromedp"

	"loremaster/generator/search"
)

// timeKeystrokes types a query a letter at a time, twice. The second time its
// shards are in, and each letter is timed until its results are laid out.
const timeKeystrokes = `async query => {
	const ask = ` + askOurs + `, times = [];
	for (let length = 1; length <= query.length; length++) await ask(query.slice(0, length));
	for (let length = 1; length <= query.length; length++) {
		await new Promise(requestAnimationFrame);
		const start = performance.now();
		await ask(query.slice(0, length));
		document.body.offsetHeight;
		times.push(performance.now() - start);
	}
	return times;
}`

func measureCost(browser context.Context, h *host, site string) error {
	queries, err := sampleQueries(site)
	if err != nil {
		return err
	}
	var times []float64
	fmt.Println("First query, KB gzipped: index, and with the page, its styles and its scripts")
	for _, query := range queries {
		tab, closeTab := chromedp.NewContext(browser, chromedp.WithNewBrowserContext())
		h.index.Store(0)
		h.all.Store(0)
		err := openSearch(tab, h.URL, query)
		fmt.Printf("%6.1f %6.1f  %s\n", float64(h.index.Load())/1000, float64(h.all.Load())/1000, query)
		more, typingErr := call[[]float64](tab, timeKeystrokes, query)
		closeTab()
		if err != nil || typingErr != nil {
			return errors.Join(err, typingErr)
		}
		times = append(times, more...)
	}
	slices.Sort(times)
	fmt.Printf("%d keystrokes: median %.1f ms, 95th percentile %.1f ms, slowest %.1f ms\n",
		len(times), times[len(times)/2], times[len(times)*95/100], times[len(times)-1])
	return nil
}

// sampleQueries makes queries, easy and hard, from some of the site's text: its
// commonest words, a rare one, a title, an unfinished word, a typo and a question.
func sampleQueries(site string) ([]string, error) {
	const shards = 20
	var titles []string
	counts := map[string]int{}
	for number := range shards {
		text, err := os.ReadFile(filepath.Join(site, search.Folder, fmt.Sprintf("text-%d.txt", number)))
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(string(text)) {
			fields := strings.Split(line, "\t")
			if len(fields) > 1 {
				titles = append(titles, fields[1])
				countLongWords(fields[len(fields)-1], counts)
			}
		}
	}
	commonestFirst := func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) }
	words := slices.SortedFunc(maps.Keys(counts), commonestFirst)
	rare := words[len(words)-1]
	usual := words[len(words)/10]
	typo := usual[:2] + usual[3:]
	question := fmt.Sprintf("how does %s work with %s and %s %s", usual, words[20], words[40], words[80])
	return []string{
		words[0], strings.Join(words[:3], " "), rare, titles[len(titles)/2], titles[len(titles)-1],
		usual[:2], usual[:4], typo, usual + " " + rare, question,
	}, nil
}

func countLongWords(text string, counts map[string]int) {
	for word := range strings.FieldsSeq(text) {
		if len(word) >= 6 && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") == "" {
			counts[word]++
		}
	}
}
