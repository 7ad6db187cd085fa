// Package querylist reads the lists of queries that search is scored on, for its tests and its benchmark.
//
// A list is tab-separated, with a line of headings. The first column is the query. If the second is headed
// "accept", it holds the starts of the addresses that answer the query, with | between them. Under any
// other heading it is a pattern for "title — where it belongs". Further columns are notes.
package querylist

import (
	"fmt"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
)

// Counted is how many results a reader is taken to look at.
const Counted = 3

// Query is one line of a list.
type Query struct {
	Text string
	// Wanted is the second column, as written.
	Wanted string

	pattern *regexp.Regexp // nil if addresses are wanted
}

// Result is what a search found.
type Result struct {
	// Addresses holds its own, from the site's root, and those of any sections that are offered with it.
	Addresses []string `json:"addresses"`
	Heading   string   `json:"heading"`
}

// Read returns the queries of a file.
func Read(file string) (queries []Query, err error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	lines := strings.Split(strings.ReplaceAll(string(text), "\r", ""), "\n")
	byAddress := slices.Index(strings.Split(lines[0], "\t"), "accept") == 1
	for i, line := range lines[1:] {
		if strings.TrimSpace(line) == "" {
			continue
		}
		fields := strings.Split(line, "\t")
		if len(fields) < 2 || strings.TrimSpace(fields[1]) == "" {
			return nil, fmt.Errorf("%s:%d: after the query, give a tab and what it should find", file, i+2)
		}
		query := Query{Text: fields[0], Wanted: fields[1]}
		if !byAddress {
			if query.pattern, err = regexp.Compile("(?im)" + query.Wanted); err != nil {
				return nil, fmt.Errorf("%s:%d: %w", file, i+2, err)
			}
		}
		queries = append(queries, query)
	}
	return queries, nil
}

// Place returns the index of the first of the counted results that answers the query, or -1.
func (q Query) Place(results []Result) int {
	return slices.IndexFunc(results[:min(len(results), Counted)], func(result Result) bool {
		if q.pattern != nil {
			return q.pattern.MatchString(result.Heading)
		}
		return slices.ContainsFunc(result.Addresses, q.accepts)
	})
}

func (q Query) accepts(address string) bool {
	if plain, err := url.PathUnescape(address); err == nil {
		address = plain
	}
	return slices.ContainsFunc(strings.Split(q.Wanted, "|"), func(start string) bool {
		start = strings.TrimLeft(start, " /")
		return start != "" && strings.HasPrefix(strings.TrimPrefix(address, "/"), strings.TrimSpace(start))
	})
}
