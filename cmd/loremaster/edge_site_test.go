package main

import (
	"fmt"
	"strings"
	"testing"
)

// linkTo matches a link to the page of a record.
func linkTo(id string) string { return `href="[^"]*/` + id + `/"` }

const (
	hare = "[[unit]]\nid = 'hare-%03[1]d'\nname = 'Hare %03[1]d'\nchassis = 'Hare'\nmodel = '%03[1]d'\n" +
		"tech = 'clan'\ntons = 30\nwalk = 4\n"
	gadget = "[[equipment]]\nid = 'gadget-%03[1]d'\nname = 'Gadget %03[1]d'\ntype = 'gadget'\ntons = 1\nslots = 1\n"
)

func TestEdgesOfAWholeSite(t *testing.T) {
	tryEdges(t, []edge{
		{
			name: "records shown again",
			most: 200_000,
			try: func(_ *testing.T, n int) trial {
				site := onePage("A page.")
				for i, embeds := range shares(n, 2000) {
					site[fmt.Sprintf("content/p%d.md", i)] = strings.Repeat("![[a]]\n\n", embeds)
				}
				return checking(site)
			},
			refusal: `\.(md|toml):\d+:.*limit is 200000`,
		},
		{
			// The markup round a text counts too.
			name:   "megabytes shown again",
			most:   500,
			margin: 1,
			try: func(_ *testing.T, n int) trial {
				site := onePage(strings.Repeat("a", megabyte))
				for i, embeds := range shares(n, 10) {
					site[fmt.Sprintf("content/p%d.md", i)] = strings.Repeat("![[a]]\n\n", embeds)
				}
				return checking(site)
			},
			refusal: `\.md:\d+:.*limit is .* 500 MB`,
		},
		{
			// An answer has its row's text three times, and some markup.
			name:   "megabytes of different answers",
			most:   64,
			margin: 1,
			try: func(_ *testing.T, n int) trial {
				site := records(fmt.Sprintf(oneRowTable, strings.Repeat("a", megabyte/12)))
				for i := range 4 * n {
					site[fmt.Sprintf("content/p%d.md", i)] = fmt.Sprintf("![[answer:table?id=t&seed=s%d]]", i)
				}
				return checking(site)
			},
			refusal: `\.md:1:.*limit is 64 MB`,
		},
		{
			name: "equipment of one type",
			most: 60,
			try: func(_ *testing.T, n int) trial {
				return building(records(numbered(gadget, n)), "r/gadget-001/").showing("%s", linkTo("gadget-012"))
			},
			fallback: `Gadget 011`,
		},
		{
			// The first two are its tons and its slots.
			name: "figures that compare equipment",
			most: 12,
			try: func(_ *testing.T, n int) trial {
				stats := "stats = [" + numbered("{ name = 'F%d', value = 1 },", n-2) + "]\n"
				return building(records(numbered(gadget+stats, 2)), "r/gadget-001/").showing(`>F%d</th></tr></thead>`, n-2)
			},
			fallback: `>F10</th></tr></thead>`,
		},
		{
			name: "models of one chassis",
			most: 60,
			try: func(_ *testing.T, n int) trial {
				return building(records(numbered(hare, n)), "r/hare-001/").showing("%s", linkTo("hare-012"))
			},
			fallback: `Hare 011`,
		},
		{
			name: "units that carry an item",
			most: 120,
			try: func(_ *testing.T, n int) trial {
				data := numbered(gadget, 1) + numbered(hare+"loadout = [{ item = 'gadget-001', at = 'CT' }]\n", n)
				return building(records(data), "r/gadget-001/").showing("Hare %03d</a>", n)
			},
			fallback: `Hare 120</a> and 1 more`,
		},
		{
			name: "links back to a page",
			most: 100,
			try: func(_ *testing.T, n int) trial {
				site := onePage("A page.")
				for i := range n {
					site[fmt.Sprintf("content/more/p%03d.md", i+1)] = "[[a]]"
				}
				return building(site, "a/").showing(`P%03d</a></li></ul>`, n)
			},
			fallback: `P100</a></li><li>and 1 more`,
		},
		{
			name: "changes",
			most: 200,
			try: func(t *testing.T, n int) trial {
				site := records(lockedRule + numbered("[[rule]]\nid = 'r%03d'\nname = 'R'\n", n))
				return building(site.with("site.lock", firstLock(t)), "changes/").showing("r/r%03d/", n)
			},
			fallback: `r/r200/`,
		},
		{
			name: "columns of a list",
			most: 12,
			try: func(_ *testing.T, n int) trial {
				kind := shipKind + "fields = [" + numbered("{ key = 'f%d', type = 'number' },", n) + "]\n"
				ship := "[[ship]]\nname = 'S'\n" + numbered("f%d = 1\n", n)
				return building(records(kind+ship), "r/ship/").showing(`<th [^>]*data-by="f%d"`, n)
			},
			fallback: `<th [^>]*data-by="f12"`,
		},
		{
			name: "characters in a cell of a list",
			most: 140,
			try: func(_ *testing.T, n int) trial {
				ships := "[[ship]]\nname = 'Long'\na = '" + padded("", "z", n) + "'\n" + numbered("[[ship]]\nname = 'S%d'\na = 'b'\n", 3)
				return building(records(shipKind+"fields = [{ key = 'a' }]\n"+ships), "r/ship/").showing("az</td>")
			},
			fallback: `a…</td>`,
		},
		{
			name: "choices in the menu of a list",
			most: 60,
			try: func(_ *testing.T, n int) trial {
				ships := numbered("[[ship]]\nname = 'S%[1]d'\na = ['v%[1]d']\n", n)
				return building(records(shipKind+listField+ships), "r/ship/").showing("<option[^>]*>v60<")
			},
			fallback: `<input[^>]* name="a"`,
		},
		{
			name: "records on the page of a list",
			most: 200,
			try: func(_ *testing.T, n int) trial {
				data := shipKind + "fields = [{ key = 'hp' }]\n" + numbered("[[ship]]\nname = 'S%03d'\nhp = 1\n", n)
				return building(records(data), "r/ship/").showing(`(?s)>S051</a></th>.*>S200</a></th>`)
			},
			fallback: `>S050</a></th>`,
		},
		{
			name: "bytes of a data file that is listed",
			most: 256 * kilobyte,
			try: func(_ *testing.T, n int) trial {
				data := padded(shipKind+listField+"[[ship]]\nname = 'Petrel'\n"+lockedRule+"#", "\n", n)
				return building(records(data), "loremaster/data/a/").showing("Petrel")
			},
			fallback: `First`,
		},
		{
			name: "tables that a roll leads to",
			most: 50,
			try: func(_ *testing.T, n int) trial {
				const table = "| d6 | Thing |\n|-|-|\n| 1-6 | %s |\n"
				site := onePage(fmt.Sprintf(table, "`dice: [[p1#^t]]`"))
				for i := 1; i <= n; i++ {
					row := fmt.Sprintf("step%d `dice: [[p%d#^t]]`", i, i+1)
					if i == n {
						row = "farthest"
					}
					site[fmt.Sprintf("content/p%d.md", i)] = fmt.Sprintf(table, row) + "\n^t\n"
				}
				return building(site, "a/").showing("farthest")
			},
			fallback: `step50`,
		},
	})
}

// firstLock is the lock of a site that has only lockedRule.
func firstLock(t *testing.T) string {
	locking := trial{files: records(lockedRule), args: []string{"lock"}, page: "site.lock"}
	_, lock, _ := strings.Cut(locking.run(t, 0), "\n")
	return lock
}

const lockedRule = "[[rule]]\nid = 'first'\nname = 'First'\n"
