package main

import (
	"fmt"
	"strings"
	"testing"
)

const (
	shipKind  = "[[kind]]\nid = 'ship'\nname = 'Ship'\n"
	listField = "fields = [{ key = 'a', type = 'list' }]\n"
)

// csvTables is a site whose one data file has a table for each of some counts of rows.
func csvTables(columns int, rowCounts []int) files {
	site := records("")
	for i, rows := range rowCounts {
		site["data/a.toml"] += fmt.Sprintf("[[table]]\nid = 't%[1]d'\nname = 'T'\nrows = 't%[1]d.csv'\n", i)
		headings := "Name" + numbered(",C%d", columns-1) + "\n"
		site[fmt.Sprintf("data/t%d.csv", i)] = headings + numbered("r%d"+strings.Repeat(",x", columns-1)+"\n", rows)
	}
	return site
}

func TestEdgesOfRecords(t *testing.T) {
	tryEdges(t, []edge{
		{
			name: "records in TOML",
			most: 12_000,
			try: func(_ *testing.T, n int) trial {
				return checking(records(numbered("[[rule]]\nid = 'r%d'\nname = 'R'\n", n)))
			},
			refusal: `a.toml:36001:.*limit is 12000`,
		},
		{
			name: "records in CSV",
			most: 12_000,
			try: func(_ *testing.T, n int) trial {
				site := records(shipKind + "fields = [{ key = 'hp' }]\nrows = 's.csv'")
				return checking(site.with("data/s.csv", "name,hp\n"+numbered("S%d,4\n", n)))
			},
			refusal: `s.csv:12002:.*limit is 12000`,
		},
		{
			name:  "fields",
			most:  100,
			quick: true,
			try: func(_ *testing.T, n int) trial {
				return checking(records(shipKind + "fields = [" + numbered("{ key = 'f%d' },", n) + "]"))
			},
			refusal: `a.toml:4:.*limit is 100`,
		},
		{
			name: "a field's key",
			most: 100,
			try: func(_ *testing.T, n int) trial {
				return checking(records(shipKind + "fields = [{ key = '" + strings.Repeat("k", n) + "' }]"))
			},
			refusal: `a.toml:4:.*limit is 100`,
		},
		{
			name:  "items",
			most:  200,
			quick: true,
			try: func(_ *testing.T, n int) trial {
				return checking(records(shipKind + listField + "[[ship]]\nname = 'S'\na = [" + numbered("'i%d',", n) + "]"))
			},
			refusal: `a.toml:7:.*limit is 200`,
		},
		{
			name:  "items in front matter",
			most:  200,
			quick: true,
			try: func(_ *testing.T, n int) trial {
				page := "---\nkind: ship\na:\n" + numbered("- i%d\n", n) + "---\n"
				return checking(records(shipKind+listField).with("content/a.md", page))
			},
			refusal: `a.md:3:.*limit is 200`,
		},
		{
			name: "values",
			most: 400_000,
			try: func(_ *testing.T, n int) trial {
				full := numbered("S%d,"+numbered("i%d;", 200)+"\n", 2000)
				rows := "name,a\n" + full + numbered("T%d,i\n", n-400_000)
				return checking(records(shipKind+listField+"rows = 's.csv'").with("data/s.csv", rows))
			},
			refusal: `s.csv:2002:.*limit is 400000`,
		},
		{
			name:  "gaps",
			most:  500,
			quick: true,
			try: func(_ *testing.T, n int) trial {
				return running(generatorWith(n), "generate", "id=g", "count=20")
			},
			refusal: `a.toml:\d+:.*(limit|at most).* 500`,
		},
		{
			name: "effects on one subject",
			most: 250,
			try: func(_ *testing.T, n int) trial {
				const rule = "[[rule]]\nid = 'r%d'\nname = 'R'\neffect = [{ subject = 'snatch', value = 1 }]\n"
				return running(records(numbered(rule, n)+calculator("0")), "snatch").showing(`\b250\b`)
			},
			refusal: `a.toml:1004:.*limit is 250`,
		},
		{
			name: "rows of all tables",
			most: 60_000,
			try: func(_ *testing.T, n int) trial {
				return checking(csvTables(1, shares(n, 10_000)))
			},
			refusal: `a.toml:28:.*limit is 60000`,
		},
		{
			name: "cells of all tables",
			most: 200_000,
			try: func(_ *testing.T, n int) trial {
				site := csvTables(100, []int{1000, 999})
				site["data/a.toml"] += "[[table]]\nid = 'last'\nname = 'T'\nrows = 'last.csv'\n"
				return checking(site.with("data/last.csv", "Name\n"+numbered("r%d\n", n-199_900)))
			},
			refusal: `a.toml:12:.*limit is 200000`,
		},
	})
}
