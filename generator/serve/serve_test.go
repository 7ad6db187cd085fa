package serve

import (
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/net/websocket"

	"loremaster"
	"loremaster/internal/booktest"
)

// preview is a running server, and the folder that it serves.
type preview struct {
	testing.TB
	dir, url string
}

func start(t testing.TB, files map[string]string, before ...func(*Server)) *preview {
	t.Helper()
	return startIn(t, booktest.Write(t, files), before...)
}

func startIn(t testing.TB, dir string, before ...func(*Server)) *preview {
	t.Helper()
	listener, err := Listen(new(uint16(0)))
	if err != nil {
		t.Fatal(err)
	}
	server := New(dir, listener, io.Discard)
	for _, change := range before {
		change(server)
	}
	go func() { _ = server.Run(t.Context()) }()
	return &preview{TB: t, dir: dir, url: "http://" + listener.Addr().String()}
}

func (p *preview) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p *preview) path(name string) string { return filepath.Join(p.dir, name) }

func (p *preview) save(name, text string) {
	p.Helper()
	p.must(os.MkdirAll(filepath.Dir(p.path(name)), 0o777))
	p.must(os.WriteFile(p.path(name), []byte(text), 0o666))
}

func (p *preview) get(address string) (status int, body string) {
	response, err := http.Get(p.url + address)
	if err != nil {
		return 0, err.Error()
	}
	defer func() { _ = response.Body.Close() }()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(text)
}

// await asks for a page until it has the status and each text, and none that starts with "!".
func (p *preview) await(address string, want int, texts ...string) {
	p.Helper()
	deadline := time.Now().Add(30 * time.Second)
	for {
		status, body := p.get(address)
		if status == want && matches(body, texts) {
			return
		}
		if time.Now().After(deadline) {
			p.Fatalf("%s never gave %d with %q; it gives %d and\n%s", address, want, texts, status, body)
		}
		time.Sleep(3 * time.Millisecond)
	}
}

func matches(body string, texts []string) bool {
	for _, text := range texts {
		text, unwanted := strings.CutPrefix(text, "!")
		if strings.Contains(body, text) == unwanted {
			return false
		}
	}
	return true
}

func TestAddresses(t *testing.T) {
	p := start(t, map[string]string{
		"content/line of sight.md": "Trees", "content/map.txt": "A map", "secret.txt": "hidden", "content/.env": "hidden",
	})
	const page = "/line%20of%20sight"
	for _, address := range []string{page + "/", "/club" + page + "/", "/club" + page, page + "/index.html"} {
		p.await(address, http.StatusOK, "Trees", "reload.js")
	}
	p.await("/club", http.StatusOK, "<h1")
	p.await("/club/map.txt", http.StatusOK, "A map", "!reload.js")
	p.await("/.loremaster/reload.js", http.StatusOK, "WebSocket", "!interface")
	unpublished := []string{
		"/nothing/", "/secret.txt", "/site.toml", "/.env",
		"/../secret.txt", "/%2e%2e/secret.txt", "/club/..%5csecret.txt", "/" + p.path("secret.txt"),
	}
	for _, address := range unpublished {
		p.await(address, http.StatusNotFound, "<h1", "!hidden<", "!base_url")
	}
}

func TestAFileThatBecomesALinkOutOfTheSiteIsNotServed(t *testing.T) {
	p := start(t, map[string]string{"content/map.txt": "A map"})
	p.must(os.Remove(p.path("content/map.txt")))
	if err := os.Symlink(filepath.Join(booktest.Write(t, nil), "site.toml"), p.path("content/map.txt")); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	p.await("/", http.StatusOK, "leads outside the site")
	p.await("/map.txt", http.StatusNotFound, "!base_url")
}

func TestWithoutABaseURLLinksUseTheServersPort(t *testing.T) {
	p := start(t, map[string]string{"site.toml": `title = "Club"`})
	p.await("/sitemap.xml", http.StatusOK, "<loc>"+p.url+"/</loc>")
}

func TestEverySortOfSaveIsSeen(t *testing.T) {
	for name, setUp := range map[string]func(*Server){
		"events":  func(*Server) {},
		"polling": func(s *Server) { s.watcher.close() },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := start(t, map[string]string{"content/a.md": "# Alpha", "content/b.md": "# Bravo", "content/c.md": "Third"}, setUp)
			p.must(os.Remove(p.path("content/b.md")))
			p.must(os.Rename(p.path("content/c.md"), p.path("content/d.md")))
			p.await("/", http.StatusOK, `a/"`, `d/"`, `!/b/"`, `!/c/"`)
			p.await("/b/", http.StatusNotFound)
			p.await("/sitemap.xml", http.StatusOK, "/d/", "!/b/", "!/c/")
			p.await("/loremaster/search/text-0.txt", http.StatusOK, "\nd/\t", "!Bravo", "!\nc/\t")

			for _, title := range []string{"Once", "Twice"} {
				p.save("config.tmp", "title = '"+title+"'")
				p.must(os.Rename(p.path("config.tmp"), p.path("site.toml")))
				p.await("/", http.StatusOK, title)
			}

			p.save("content/new/deep/e.md", "Echo")
			p.await("/new/deep/e/", http.StatusOK, "Echo")
			p.must(os.Rename(p.path("content/new"), p.path("content/moved")))
			p.await("/moved/deep/e/", http.StatusOK, "Echo")
			p.save("content/moved/deep/e.md", "Edit")
			p.await("/moved/deep/e/", http.StatusOK, "Edit")

			p.save("data/t.toml", "[[table]]\nid = 't'\nname = 'T'\nrows = 't.csv'")
			for _, result := range []string{"Fog", "Ice"} {
				p.save("data/t.csv", "1D6,Sky\n1-6,"+result)
				p.await("/r/t/", http.StatusOK, result)
			}
			p.save("themes/styles/site.css", ".ours { color: red }")
			p.await("/loremaster/main.css", http.StatusOK, ".ours")
		})
	}
}

func TestAMistakeShowsOverTheLastGoodSite(t *testing.T) {
	p := start(t, map[string]string{"content/a.md": "Good\n\n[[<nowhere>]]"})
	p.await("/a/", http.StatusInternalServerError, "loremaster-overlay", "content/a.md:3:", "&lt;nowhere&gt;", "!<nowhere>")
	p.save("content/a.md", "Good")
	p.await("/a/", http.StatusOK, "Good", "!loremaster-overlay")
	p.save("content/a.md", "+++\nweight = 'heavy'\n+++\nBad")
	p.await("/a/", http.StatusOK, "Good", "loremaster-overlay", "content/a.md:2:10")
	p.save("content/a.md", "Mended")
	p.await("/a/", http.StatusOK, "Mended", "!loremaster-overlay")
	p.save("themes/templates/page.html", "\n{{.Nothing}}")
	p.await("/a/", http.StatusOK, "Mended", "themes/templates/page.html:2:")
}

func TestAnExampleIsRunAgainWhenItsRecordsChange(t *testing.T) {
	const table = "[[table]]\nid = 't'\nname = 'T'\ndice = 'd6'\nrows = '1-6,%s'"
	p := start(t, map[string]string{
		"data/t.toml": fmt.Sprintf(table, "Fog"),
		"data/e.toml": "[[example]]\nid = 'e'\nname = 'E'\ntool = 'table'\nparams = { id = 't' }\nexpect = { roll.text = 'Fog' }",
	})
	p.save("content/a.md", "Page")
	p.await("/a/", http.StatusOK, "Page", "!loremaster-overlay")
	p.save("data/t.toml", fmt.Sprintf(table, "Ice"))
	p.await("/a/", http.StatusOK, "this example does not hold")
}

// Vim moves a file away to its backup, and then writes a new one.
func TestAPageNeverVanishesDuringASave(t *testing.T) {
	p := start(t, map[string]string{"content/rain.md": "Version 0"})
	if os.Symlink("..", p.path("content/loop")) != nil {
		t.Log("no symbolic links here")
	}
	var reader sync.WaitGroup
	done := make(chan struct{})
	defer reader.Wait()
	defer close(done)
	reader.Go(func() {
		for {
			select {
			case <-done:
				return
			case <-time.After(time.Millisecond):
				if status, body := p.get("/rain/"); status != http.StatusOK || !strings.Contains(body, "Version") {
					t.Errorf("got %d in the middle of a save", status)
					return
				}
			}
		}
	})
	for i := 1; i <= 20; i++ {
		p.must(os.Rename(p.path("content/rain.md"), p.path("content/rain.md.bck")))
		time.Sleep(time.Duration(i) * time.Millisecond)
		p.save("content/rain.md", fmt.Sprint("Version ", i))
		if i%2 == 0 {
			p.await("/rain/", http.StatusOK, fmt.Sprint("Version ", i))
		}
	}
	p.await("/rain.md.bck", http.StatusNotFound)
}

func TestPagesHearOfEachBuild(t *testing.T) {
	p := start(t, nil)
	socket, err := websocket.Dial("ws"+strings.TrimPrefix(p.url, "http")+ownFolder+"builds", "", p.url)
	p.must(err)
	var first, second string
	p.must(websocket.Message.Receive(socket, &first))
	p.save("content/a.md", "New")
	p.must(websocket.Message.Receive(socket, &second))
	p.await("/a/", http.StatusOK, "build="+second, "!build="+first)
}

func TestATakenPort(t *testing.T) {
	taken, err := Listen(new(uint16(0)))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = taken.Close() }()
	port := netip.MustParseAddrPort(taken.Addr().String()).Port()
	if _, err := Listen(&port); err == nil || !strings.Contains(err.Error(), "--port 0") {
		t.Errorf("got %v", err)
	}
}

// BenchmarkSaveToPage times a save until the new page is served, in a copy of a site.
func BenchmarkSaveToPage(b *testing.B) {
	const rule = "[[rule]]\nid = 'edited'\nname = 'Edited'\n"
	b.Run("bundled/page", func(b *testing.B) { benchmarkSave(b, loremaster.Bundled, "content/edited.md", "%d", "/edited/") })
	b.Run("bundled/prose", func(b *testing.B) {
		benchmarkSave(b, loremaster.Bundled, "data/edited.toml", rule+"text = '%d'", "/r/edited/")
	})
	b.Run("bundled/value", func(b *testing.B) {
		benchmarkSave(b, loremaster.Bundled, "data/edited.toml", rule+"numbers = { n = %d }\ntext = '{{.numbers.n}}'", "/r/edited/")
	})
	b.Run("corpus/page", func(b *testing.B) {
		benchmarkSave(b, os.DirFS(booktest.Corpus(b, 5000)), "content/edited.md", "%d", "/edited/")
	})
}

func benchmarkSave(b *testing.B, site fs.FS, file, form, address string) {
	files := map[string]string{file: fmt.Sprintf(form, 0)}
	_ = fs.WalkDir(site, ".", func(name string, _ fs.DirEntry, err error) error {
		if text, err := fs.ReadFile(site, name); err == nil {
			files[name] = string(text)
		}
		return err
	})
	p := start(b, files)
	edit := func(number int) {
		p.save(file, fmt.Sprintf(form, number))
		p.await(address, http.StatusOK, fmt.Sprintf("<p>%d</p>", number))
	}
	time.Sleep(2 * time.Second) // a file is read again until it is this old
	edit(1)
	for i := 0; b.Loop(); i++ {
		edit(2 + i)
	}
}
