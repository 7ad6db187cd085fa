package build_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image/png"
	"net/url"
	"strings"
	"sync"
	"testing"

	"golang.org/x/net/html"

	"loremaster/generator/build"
	"loremaster/internal/booktest"
)

const base = "https://example.org/club/rules/"

// rendered returns every file of a site, by path.
func rendered(dir string) (map[string][]byte, error) {
	built, problems := build.New(dir, base).Load()
	if built == nil {
		return nil, errors.New(problems.String())
	}
	files, err := built.Files()
	site := map[string][]byte{}
	for _, file := range files {
		var out bytes.Buffer
		if err == nil {
			err = file.Render(&out)
		}
		site[file.Path] = out.Bytes()
	}
	return site, err
}

var bundled = sync.OnceValues(func() (map[string][]byte, error) { return rendered("") })

type crawled struct {
	ids   map[string]bool
	links []string
	meta  map[string]string
}

func read(t *testing.T, path string, page []byte) crawled {
	found := crawled{ids: map[string]bool{}, meta: map[string]string{}}
	tokens, code := html.NewTokenizer(bytes.NewReader(page)), 0
	for tokens.Next() != html.ErrorToken {
		token := tokens.Token()
		switch {
		case token.Data == "code" && token.Type == html.StartTagToken:
			code++
		case token.Data == "code" && token.Type == html.EndTagToken:
			code--
		case token.Type == html.TextToken && code == 0:
			for _, leak := range []string{"[[", "{{", "&amp;", "&#", "<nil>", "%!"} {
				if strings.Contains(token.Data, leak) {
					t.Errorf("%s shows %q", path, token.Data)
				}
			}
		}
		found.readAttributes(t, path, token)
	}
	return found
}

func (found *crawled) readAttributes(t *testing.T, path string, token html.Token) {
	property := ""
	for _, attribute := range token.Attr {
		switch attribute.Key {
		case "id":
			if found.ids[attribute.Val] {
				t.Errorf("%s has the id %q twice", path, attribute.Val)
			}
			found.ids[attribute.Val] = true
		case "href", "src":
			found.links = append(found.links, attribute.Val)
		case "style", "onclick":
			t.Errorf("%s has an inline %s, which the security policy forbids", path, attribute.Key)
		case "property":
			property = attribute.Val
		case "content":
			found.meta[property] = attribute.Val
		}
	}
}

// crawl follows every link of every page, as a browser would under a sub-path.
func crawl(t *testing.T, site map[string][]byte) {
	pages := map[string]crawled{}
	for path, content := range site {
		if strings.HasSuffix(path, ".html") {
			pages[path] = read(t, path, content)
		}
	}
	for path, page := range pages {
		title, description := page.meta["og:title"], page.meta["og:description"]
		if title == "" || len(title) > 70 || description == "" || len(description) > 250 {
			t.Errorf("%s unfurls as %q, %q", path, title, description)
		}
		if !strings.HasPrefix(page.meta["og:url"], base) || !strings.HasPrefix(page.meta["og:image"], base) {
			t.Errorf("%s has no absolute preview URLs", path)
		}
		for _, link := range append(page.links, page.meta["og:url"], page.meta["og:image"]) {
			follow(t, site, pages, path, link)
		}
	}
}

func follow(t *testing.T, site map[string][]byte, pages map[string]crawled, path, link string) {
	root, _ := url.Parse(base)
	target, err := (&url.URL{Scheme: root.Scheme, Host: root.Host, Path: root.Path + path}).Parse(link)
	if err != nil || target.Host != root.Host {
		return
	}
	file := strings.TrimPrefix(target.Path, root.Path)
	if strings.HasSuffix(target.Path, "/") {
		file += "index.html"
	}
	if _, ok := site[file]; !ok {
		t.Errorf("%s has the dead link %s", path, link)
	} else if target.Fragment != "" && target.Fragment[0] != '?' && !pages[file].ids[target.Fragment] {
		t.Errorf("%s has the dead anchor %s", path, link)
	}
}

func TestEveryLinkOfTheBooksLeadsSomewhere(t *testing.T) {
	site, err := bundled()
	if err != nil {
		t.Fatal(err)
	}
	crawl(t, site)
	for _, record := range booktest.Site(t).Records {
		if site["r/"+record.ID+"/index.html"] == nil {
			t.Errorf("%s has no page", record.ID)
		}
	}
}

func TestEveryLinkOfAClubsSiteLeadsSomewhere(t *testing.T) {
	booktest.Long(t)
	site, err := rendered(booktest.Write(t, map[string]string{
		"site.toml": booktest.Extend,
		"data/club.toml": `
[[table]]
id = "our-stars"
name = 'Our "<Stars>" & more, under a name that is far too long for any preview to show whole'
replaces = "star-type"
aliases = ["old-stars"]
dice = "2D6"
rows = [{ roll = "2-12", text = "Light" }]
text = "A note[^1].\n\n[^1]: Its text."

[[formation]]
id = "wolf-omega"
name = "Omega Galaxy"
parent = "wolf"

[[rule]]
id = "our-overrun"
name = "Our overrun"
replaces = "overrun"
text = "## Steps\nSee [above](#steps)."
`,
		"content/night #1 & 100%.md": "## Example {.cite}\nText[^1] and ![scale](scale.png).\n\n[^1]: A note.\n\n" +
			"![[star-type]]\n![[star-type]]",
		"content/scale.png":       "png",
		"content/deep/er/page.md": "![[example]]\n\n[up](../../night%20%231%20&%20100%25.md#example)",
		"content/rulings.md":      "How we rule.",
	}))
	if err != nil {
		t.Fatal(err)
	}
	crawl(t, site)
	for _, path := range []string{"r/star-type/index.html", "r/our-stars/index.html", "r/old-stars/index.html"} {
		if page := string(site[path]); !strings.Contains(page, "&lt;Stars&gt;") || !strings.Contains(page, "Elemental") {
			t.Errorf("%s does not show both versions", path)
		}
	}
}

func TestFeedsAndCards(t *testing.T) {
	site, err := bundled()
	if err != nil {
		t.Fatal(err)
	}
	var feed struct {
		XMLName xml.Name
		Entries []string `xml:"entry>title"`
		Pages   []string `xml:"url>loc"`
	}
	for _, path := range []string{"rulings.xml", "changes.xml", "sitemap.xml"} {
		if err := xml.Unmarshal(site[path], &feed); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
	if model := booktest.Site(t); len(feed.Entries) < len(model.Book.Records("ruling")) || len(feed.Pages) != len(model.Entries) {
		t.Errorf("the feeds have %d entries and the sitemap %d pages", len(feed.Entries), len(feed.Pages))
	}
	if size, err := png.DecodeConfig(
		bytes.NewReader(site["loremaster/cards/of-r-wolf.png"]),
	); err != nil || size.Width != 1200 ||
		size.Height != 630 {
		t.Errorf("the Wolves' card is %+v, %v", size, err)
	}
}

func TestTheFirstMentionOfATermLinksToIt(t *testing.T) {
	site, err := rendered(booktest.Write(t, map[string]string{
		"data/a.toml":  "[[term]]\nid = \"zell\"\nname = \"Zellbrigen\"\n[[term]]\nid = \"star\"\nname = \"Star\"\ncapitalised = true",
		"content/a.md": "## Zellbrigen\n`zellbrigen`, a star, Star Adder, two Stars keep zellbrigen. Zellbrigen again.",
	}))
	want := `a star, Star Adder, two <a class="term" href="../r/star/" data-record="star">Stars</a> keep ` +
		`<a class="term" href="../r/zell/" data-record="zell">zellbrigen</a>. Zellbrigen again.`
	if err != nil || !strings.Contains(string(site["a/index.html"]), want) {
		t.Errorf("got %s, %v", site["a/index.html"], err)
	}
}
