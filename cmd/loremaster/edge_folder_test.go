package main

import (
	"fmt"
	"strings"
	"testing"
)

// note is a folder without a site.toml, with a page that is built at a/.
func note(text string) files { return files{"index.md": "# Home", "a.md": text} }

// withFront is a note with some front matter.
func withFront(front string) files { return note("---\n" + front + "\n---\nWords.") }

// within puts a text so deep within pairs of marks.
func within(opening, text, closing string, depth int) string {
	return strings.Repeat(opening, depth) + text + strings.Repeat(closing, depth)
}

// addressOf is an address of so many bytes, with short parts.
func addressOf(size int) string {
	return padded(strings.Repeat(strings.Repeat("a", 99)+"/", 9), "", size)
}

// permalinked is a Jekyll site whose page asks for an address.
func permalinked(address string) files {
	return withFront("permalink: /"+address+"/").with("_config.yml", "title: Club")
}

func TestEdgesOfAFolder(t *testing.T) {
	tryEdges(t, []edge{
		{
			name: "files that are looked at",
			most: 100_000,
			try: func(_ *testing.T, n int) trial {
				folder := files{"index.md": "# Home", "z.md": "# Last"}
				for i := range n - len(folder) {
					folder[fmt.Sprint("m", i, ".txt")] = ""
				}
				return checking(folder).showing(`in 2 pages`)
			},
			fallback: `z.md:.*limit is 100000`,
		},
		{
			name: "a limit on Markdown",
			most: 32,
			try: func(_ *testing.T, n int) trial {
				return building(note(strings.Repeat("> ", n)+"*Words*"), "a/").showing("<em>Words</em>")
			},
			fallback: `\*Words\*`,
		},
		{
			name: "bytes of settings",
			most: megabyte,
			try: func(_ *testing.T, n int) trial {
				folder := files{"docs/index.md": "Words.", "mkdocs.yml": padded("site_name: Marsh Club\n#", "\n", n)}
				return building(folder, "").showing("Marsh Club")
			},
			fallback: `mkdocs.yml:.*limit is 1 MB`,
		},
		{
			name: "bytes of a table of contents",
			most: megabyte,
			try: func(_ *testing.T, n int) trial {
				folder := files{"book.toml": "", "src/a.md": "Words.", "src/b.md": "Words."}
				folder["src/SUMMARY.md"] = padded("- [A](a.md)\n- [Listed Title](b.md)\n\n<!-- ", " -->\n", n)
				return building(folder, "").showing("Listed Title")
			},
			fallback: `SUMMARY.md:.*limit is 1 MB`,
		},
		{
			// The other three are the table of all the settings, the list and the name.
			name: "values of settings",
			most: 200_000,
			try: func(_ *testing.T, n int) trial {
				settings := "extra: [" + strings.Repeat("a,", n-3) + "]\nsite_name: Marsh Club\n"
				return building(files{"docs/index.md": "Words.", "mkdocs.yml": settings}, "").showing("Marsh Club")
			},
			fallback: `(?s)mkdocs.yml:.*limit is 200000 values, at most 64 deep.*Words`,
		},
		{
			// Each !ENV is a list that ends in its default.
			name: "depth of settings",
			most: 64,
			try: func(_ *testing.T, n int) trial {
				settings := "site_name:"
				for depth := 1; depth < n; depth++ {
					indent := "\n" + strings.Repeat("  ", depth)
					settings += " !ENV" + indent + "- UNSET" + indent + "-"
				}
				return building(files{"docs/index.md": "Words.", "mkdocs.yml": settings + " Marsh Club"}, "").showing("Marsh Club")
			},
			fallback: `(?s)mkdocs.yml:.*limit is 200000 values, at most 64 deep.*Words`,
		},
		{
			name: "exclusions",
			most: 1000,
			try: func(_ *testing.T, n int) trial {
				settings := "exclude:\n" + numbered("- absent%d\n", n-1) + "- b.md\n"
				folder := files{"_config.yml": settings, "index.md": "# Home", "a.md": "# Kept", "b.md": "# Unwanted"}
				return building(folder, "").showing(`Kept</a></li></[ou]l>`)
			},
			fallback: `(?s)pattern "b\.m.*is not used.*limit is 1000 patterns of 1000 bytes.*Unwanted`,
		},
		{
			name: "bytes of an exclusion",
			most: 1000,
			try: func(_ *testing.T, n int) trial {
				settings := "exclude:\n- " + padded("b.m[d", "]", n) + "\n"
				folder := files{"_config.yml": settings, "index.md": "# Home", "a.md": "# Kept", "b.md": "# Unwanted"}
				return building(folder, "").showing(`Kept</a></li></[ou]l>`)
			},
			fallback: `(?s)pattern "b\.m.*is not used.*limit is 1000 patterns of 1000 bytes.*Unwanted`,
		},
		{
			name: "Jekyll's defaults",
			most: 1000,
			try: func(_ *testing.T, n int) trial {
				settings := "defaults:\n" + numbered("- scope: { path: absent%d }\n", n-1) + "- values: { author: Marsh Club }\n"
				return building(withFront("permalink: /a/").with("_config.yml", settings), "a/").showing("By Marsh Club")
			},
			fallback: `(?s)too many defaults.*limit is 1000.*Words`,
		},
		{
			// The breadcrumbs end in a page's parent.
			name: "pages within pages",
			most: 16,
			try: func(_ *testing.T, n int) trial {
				folder := note("")
				for depth := 1; depth <= n; depth++ {
					folder[strings.Repeat("d/", depth)+"index.md"] = fmt.Sprint("# Level ", depth)
				}
				return building(folder, strings.Repeat("d/", n)).showing(`Level %d</a></li></ol></nav>`, n-1)
			},
			fallback: `Level 15</a></li></ol></nav>`,
		},
		{
			name: "tags",
			most: 100,
			try: func(_ *testing.T, n int) trial {
				return building(withFront("tags:\n"+numbered("- t%d\n", n)), "a/").showing("tags/t%d/", n)
			},
			fallback: `(?s)too many tags.*limit is 100.*tags/t100/`,
		},
		{
			name: "tags in front matter and text",
			most: 100,
			try: func(_ *testing.T, n int) trial {
				text := "---\ntags: [first]\n---\n" + strings.Repeat("See #first ", 200) + numbered("#t%d ", n-1)
				return building(note(text).with(".obsidian/app.json", "{}"), "a/").showing("tags/t%d/", n-1)
			},
			fallback: `(?s)too many tags.*limit is 100.*tags/t99/`,
		},
		{
			name: "aliases",
			most: 100,
			try: func(_ *testing.T, n int) trial {
				folder := withFront("aliases:\n"+numbered("- name%d\n", n)).with("b.md", fmt.Sprintf("[[name100]] [[name%d|last]]", n))
				return building(folder, "b/").showing(`/a/"[^>]*>last</a>`)
			},
			fallback: `(?s)too many aliases.*limit is 100.*/a/"[^>]*>name100</a>`,
		},
		{
			name: "former addresses",
			most: 100,
			try: func(_ *testing.T, n int) trial {
				folder := withFront("redirect_from:\n" + numbered("- /old%d/\n", n))
				tried := building(folder, "").showing("old%d/", n)
				tried.page = "public/loremaster/files.json"
				return tried
			},
			fallback: `(?s)too many former addresses.*limit is 100.*old100/`,
		},
		{
			name: "parts of a tag",
			most: 8,
			try: func(_ *testing.T, n int) trial {
				tag := "monster" + numbered("/p%d", n-1)
				return building(withFront("tags: ["+tag+"]"), "a/").showing(`tags/%s/"`, tag)
			},
			fallback: `/p7/"`,
		},
		{
			name: "bytes of an address",
			most: 1000,
			try: func(_ *testing.T, n int) trial {
				return building(permalinked(addressOf(n)), "").showing(`href="(\./)?%s/"`, addressOf(n))
			},
			fallback: `a.md:.*cannot be an address`,
		},
		{
			name: "bytes between two slashes",
			most: 240,
			try: func(_ *testing.T, n int) trial {
				address := strings.Repeat("b", n)
				return building(permalinked(address), "").showing(`href="(\./)?%s/"`, address)
			},
			fallback: `a.md:.*cannot be an address`,
		},
		{
			name: "fields shown",
			most: 60,
			try: func(_ *testing.T, n int) trial {
				return building(withFront(numbered("field%[1]d: value%[1]d\n", n)), "a/").showing("<td>value%d<", n)
			},
			fallback: `<td>value60<`,
		},
		{
			name: "depth of a field",
			most: 4,
			try: func(_ *testing.T, n int) trial {
				front := "one: first\ntwo: second\ndeep: " + within("[", "innermost", "]", n)
				return building(withFront(front), "a/").showing("innermost")
			},
			fallback: `<td>second<`,
		},
		{
			name: "bytes of a field",
			most: 4000,
			try: func(_ *testing.T, n int) trial {
				front := "one: first\ntwo: second\nlong: " + padded("", "ending", n)
				return building(withFront(front), "a/").showing("aending<")
			},
			fallback: `<td>second<`,
		},
		{
			name: "bytes of a template tag",
			most: 4000,
			try: func(_ *testing.T, n int) trial {
				text := padded(`{% hint style="info" unused="`, `" %}`, n) + "\nWords.\n{% endhint %}"
				return building(note(text), "a/").showing(`class="admonition info"`)
			},
			fallback: `{% hint`,
		},
		{
			name: "bytes of a formula",
			most: 4000,
			try: func(_ *testing.T, n int) trial {
				return building(note(padded("$x^2 + ", "$", n)), "a/").showing("x<sup>2</sup>")
			},
			fallback: `\$x\^2`,
		},
		{
			name: "bytes of a stat block",
			most: 64 * kilobyte,
			try: func(_ *testing.T, n int) trial {
				text := "```statblock\n" + padded("name: Orc\nnotes: ", "\n", n) + "```"
				return building(note(text), "a/").showing(`class="admonition statblock"`)
			},
			fallback: `<code>name: Orc`,
		},
		{
			name: "depth of a stat block",
			most: 8,
			try: func(_ *testing.T, n int) trial {
				text := "```statblock\nname: Orc\nhp: 4\ndeep: " + within("[", "innermost", "]", n) + "\n```"
				return building(note(text), "a/").showing("innermost")
			},
			fallback: `<strong>HP</strong> 4`,
		},
		{
			name: "template tags within one another",
			most: 32,
			try: func(_ *testing.T, n int) trial {
				hint := "{% hint style=\"info\" %}\nWords.\n{% endhint %}\n"
				return building(note(within("{% if a %}\n", hint, "{% endif %}\n", n-1)), "a/").showing(`class="admonition info"`)
			},
			fallback: `Words`,
		},
		{
			name: "HTML tags within one another",
			most: 64,
			try: func(_ *testing.T, n int) trial {
				return building(note(within("<div>", "<b>Words</b>", "</div>", n-1)), "a/").showing("<b>Words</b>")
			},
			fallback: `<div>Words`,
		},
		{
			name: "bytes of a credit",
			most: 2000,
			try: func(_ *testing.T, n int) trial {
				return building(withFront("copyright: "+padded("", "z", n)), "a/").showing("az<")
			},
			fallback: `a…<`,
		},
		{
			name: "includes",
			most: 200,
			try: func(_ *testing.T, n int) trial {
				folder := files{"mkdocs.yml": "site_name: Club", "docs/index.md": numbered("--8<-- \"parts/p%d.md\"\n\n", n)}
				for i := range n {
					folder[fmt.Sprintf("parts/p%d.md", i+1)] = fmt.Sprintf("Included %d.", i+1)
				}
				return building(folder, "").showing(`Included %d\.`, n)
			},
			fallback: `Included 200\.`,
		},
		{
			name: "embedded sections",
			most: 10_000,
			try: func(_ *testing.T, n int) trial {
				folder := note("")
				for i, count := range shares(n-1, 100) {
					folder[fmt.Sprintf("from/p%d.md", i)] = numbered("## S%d\n\nWords.\n\n", count)
					folder[fmt.Sprintf("from/q%d.md", i)] = numbered(fmt.Sprintf("![[p%d#S%%d]]\n\n", i), count)
				}
				folder["a.md"] = lastSection
				return building(folder.with("zoo/z.md", "![[a#Last]]"), "zoo/z/").showing("The last words")
			},
			fallback: `a/#last"`,
		},
		{
			name:   "megabytes of embedded sections",
			most:   64,
			margin: 1,
			try: func(_ *testing.T, n int) trial {
				folder := note(lastSection)
				for i := range n {
					folder[fmt.Sprintf("from/p%d.md", i)] = padded("## S\n\n", "", megabyte)
					folder[fmt.Sprintf("from/q%d.md", i)] = fmt.Sprintf("![[p%d#S]]", i)
				}
				return building(folder.with("zoo/z.md", "![[a#Last]]"), "zoo/z/").showing("The last words")
			},
			fallback: `a/#last"`,
		},
	})
}

const lastSection = "# A\n\n## Last\n\nThe last words."
