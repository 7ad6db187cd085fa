package main

import (
	"fmt"
	"strings"
	"testing"
)

// tomlBlock is a block of TOML with so many bytes.
func tomlBlock(size int) string { return "```toml\n" + padded("#", "\n", size) + "```\n\n" }

// lastCode is a block of 8 bytes, and lastCodeColoured and lastCodePlain are the ways in which it is shown.
const (
	lastCode         = "```toml\nlast= 1\n```\n"
	lastCodeColoured = `>last</span>`
	lastCodePlain    = `<code>last= 1`
)

func TestEdgesOfMarkdown(t *testing.T) {
	tryEdges(t, []edge{
		{
			name: "embedded tools, answers and parts",
			most: 2000,
			try: func(_ *testing.T, n int) trial {
				page := "![[tool:roll]]\n\n![[answer:roll?dice=d6&seed=a]]\n\n" + strings.Repeat("![[part:mine]]\n\n", n-2)
				return checking(onePage(page).with("themes/templates/parts/mine.html", "Mine"))
			},
			refusal: `a.md:4001:.*limit of 2000 embeds`,
		},
		{
			name: "bytes of parts",
			most: 16 * megabyte,
			try: func(_ *testing.T, n int) trial {
				site := onePage(strings.Repeat("![[part:long]]\n\n", 16) + strings.Repeat("![[part:short]]\n\n", n-16*megabyte))
				site["themes/templates/parts/long.html"] = strings.Repeat("a", megabyte)
				site["themes/templates/parts/short.html"] = "b"
				return building(site, "a/")
			},
			refusal: `/a/.*limit is 16 MB`,
		},
		{
			name: "bytes of values",
			most: 16 * megabyte,
			try: func(_ *testing.T, n int) trial {
				const rule = "[[rule]]\nid = '%s'\nname = '%s'\n"
				data := fmt.Sprintf(rule, "long", strings.Repeat("a", 512)) + fmt.Sprintf(rule, "short", "b")
				page := strings.Repeat("{{long.name}}\n\n", n/512) + strings.Repeat("{{short.name}}\n\n", n%512)
				return checking(records(data).with("content/a.md", page))
			},
			refusal: `a.md:65537:.*limit is 16 MB`,
		},
		{
			// An answer has its row's text three times, and some markup.
			name:   "megabytes of answers",
			most:   16,
			margin: 1,
			try: func(_ *testing.T, n int) trial {
				site := records(fmt.Sprintf(oneRowTable, strings.Repeat("a", megabyte/12)))
				return checking(site.with("content/a.md", strings.Repeat("![[answer:table?id=t&seed=a]]\n\n", 4*n)))
			},
			refusal: `a.md:\d+:.*limit is 16 MB`,
		},
		{
			// A table's link holds its headings, and a little more.
			name:   "kilobytes of addresses, with those of tables",
			most:   8 * 1024,
			margin: 1,
			try: func(_ *testing.T, n int) trial {
				const links, linkKilobytes = 127, 64
				page := "[a]: " + padded("https://example.org/", "", linkKilobytes*kilobyte) + strings.Repeat("\n\n[a]", links)
				heading := strings.Repeat("b", (n-links*linkKilobytes)*kilobyte)
				return checking(onePage(page + "\n\n| d6 | Thing | " + heading + " |\n|-|-|-|\n| 1-6 | x | y |\n"))
			},
			refusal: `a.md:\d+:.*limit is 8 MB`,
		},
		{
			name: "columns that roll by themselves",
			most: 8,
			try: func(_ *testing.T, n int) trial {
				table := "| d6 |" + numbered(" C%d |", n) + "\n|-|" + strings.Repeat("-|", n) + "\n| 1-6 |" + numbered(" v%d |", n)
				return building(onePage("Roll once for each column.\n\n"+table), "a/").showing(`name=C1&`)
			},
			fallback: `class="roll"`,
		},
		{
			name: "lines of a table that rolls across",
			most: 8,
			try: func(_ *testing.T, n int) trial {
				table := "| d6 | 1-3 | 4-6 |\n|-|-|-|\n" + numbered("| Line %d | low | high |\n", n)
				return building(onePage(table), "a/").showing(`tools/table/\?`)
			},
			fallback: `Line 9`,
		},
		{
			name: "highlighted code in a block",
			most: 32 * kilobyte,
			try: func(_ *testing.T, n int) trial {
				page := "```toml\n" + padded("last= 1\n#", "\n", n) + "```\n"
				return building(onePage(page), "a/").showing(lastCodeColoured)
			},
			fallback: lastCodePlain,
		},
		{
			name: "highlighted code in all",
			most: 256 * kilobyte,
			try: func(_ *testing.T, n int) trial {
				var page strings.Builder
				for _, size := range shares(n-8, 32*kilobyte) {
					page.WriteString(tomlBlock(size))
				}
				return building(onePage(page.String()+lastCode), "a/").showing(lastCodeColoured)
			},
			fallback: lastCodePlain,
		},
		{
			name: "languages of code",
			most: 100,
			try: func(_ *testing.T, n int) trial {
				page := numbered("```language%d\nx\n```\n\n", n-1) + lastCode
				return building(onePage(page), "a/").showing(lastCodeColoured)
			},
			fallback: lastCodePlain,
		},
		{
			name: "dice in running text",
			most: 10_000,
			try: func(_ *testing.T, n int) trial {
				page := strings.Repeat("Roll 2d6.\n\n", n-1) + "Roll 3d8."
				return building(onePage(page), "a/").showing(`>3d8</a>`)
			},
			fallback: `Roll 3d8\.`,
		},
	})
}
