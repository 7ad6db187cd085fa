package e2e

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// standIn serves an uploaded zip by the rules that a real host documents.
type standIn struct {
	refusesFolders   bool // an address that ends in a slash, or names no file, gets 403
	encodesGzip      bool // a gzipped file is sent with Content-Encoding
	hidesExtensions  bool // an address that ends in index.html or .html is redirected to one without
	refusedExtension string
	policy           string

	files fs.FS
}

func (h *standIn) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if h.hidesExtensions && path.Ext(r.URL.Path) == ".html" {
		r.URL.Path = strings.TrimSuffix(strings.TrimSuffix(r.URL.Path, "index.html"), ".html")
		http.Redirect(w, r, r.URL.String(), http.StatusPermanentRedirect)
		return
	}
	name := strings.TrimPrefix(r.URL.Path, subPath)
	if strings.HasSuffix(r.URL.Path, "/") && !h.refusesFolders {
		name += "index.html"
	}
	content, err := fs.ReadFile(h.files, name)
	switch {
	case err != nil && h.refusesFolders:
		http.Error(w, "Access denied", http.StatusForbidden)
		return
	case err != nil, path.Ext(name) == h.refusedExtension:
		http.NotFound(w, r)
		return
	}
	if h.encodesGzip && bytes.HasPrefix(content, []byte("\x1f\x8b")) {
		w.Header().Set("Content-Encoding", "gzip")
		name = strings.TrimSuffix(name, ".gz")
	}
	if h.policy != "" {
		w.Header().Set("Content-Security-Policy", h.policy)
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}

// upload publishes the club's site as a zip, and serves it.
func (h *standIn) upload(t *testing.T) *site {
	t.Helper()
	source := newSite(t, club).Source
	server := httptest.NewUnstartedServer(h)
	address := "http://" + server.Listener.Addr().String() + subPath
	name := filepath.Join(t.TempDir(), "club.zip")
	cli(t, "publish", source, "--zip", name, "--base-url", address)
	packed := must(t, func() ([]byte, error) { return os.ReadFile(name) })
	h.files = must(t, func() (*zip.Reader, error) { return zip.NewReader(bytes.NewReader(packed), int64(len(packed))) })
	server.Start()
	t.Cleanup(server.Close)
	return &site{URL: address, server: server}
}

// readSearchAndRoll goes from the home page as a reader does, by links alone.
func (p *tab) readSearchAndRoll() *tab {
	p.t.Helper()
	p.click(`main a[href*="night-ops"]`).want("h1", "Night operations")
	p.click("a[data-search]").fill("dialog [type=search]", "storm").click(`dialog a[href*="r/storm/"]`).want("h1", "Storm")
	return p.click("a.roll").wait(".headline")
}

func TestHostsThatTakeTheWholeSite(t *testing.T) {
	hosts := map[string]*standIn{
		"GitHub Pages and Netlify": {},
		"Cloudflare Pages":         {hidesExtensions: true},
		"Vite's preview":           {encodesGzip: true},
		"itch.io":                  {encodesGzip: true, refusesFolders: true},
	}
	for name, host := range hosts {
		t.Run(name, func(t *testing.T) {
			s := host.upload(t)
			p := s.open(t, "index.html").readSearchAndRoll().keepOffline()
			s.stop()
			p.visit("index.html").readSearchAndRoll().visit(clearRoll).waitText(".headline", "Clear")
		})
	}
}

// In a frame on another site, as on itch.io, a browser may allow no service worker.
func TestAHostThatRefusesFoldersNeedsNoServiceWorker(t *testing.T) {
	const onlyTheToolsWorker = "worker-src http://127.0.0.1:*" + subPath + "loremaster/"
	s := (&standIn{encodesGzip: true, refusesFolders: true, policy: onlyTheToolsWorker}).upload(t)
	p := s.open(t, "index.html").expectError("worker-src").readSearchAndRoll()
	p.clickText("Add to my sheet").visit("sheets/index.html?r=storm").waitText("main", "Hail").reload().waitText("main", "Hail")
	p.visit("r/night-fighting/index.html").until(`location.pathname.endsWith("r/night-ops/index.html")`)
	p.want("h1", "Night operations")
}

func TestOnFreeNeocitiesPagesAndSearchWorkAndAToolSaysWhyItCannot(t *testing.T) {
	const policy = "default-src * 'unsafe-inline' 'unsafe-eval' data: blob:; connect-src 'self'; form-action 'self'"
	s := (&standIn{refusedExtension: ".gz", hidesExtensions: true, policy: policy}).upload(t)
	p := s.open(t, "search/?q=storm").expectError("404").click(`#results a[href*="r/storm/"]`).want("h1", "Storm")
	p.click("a.roll").waitText(".refusal", "could not be downloaded").wait("td.odds")
}

func TestOpenedFromADiskThePagesLinkAndSayWhyToolsDoNotRun(t *testing.T) {
	out := newSite(t, club).Out
	disk := &site{URL: "file://" + filepath.ToSlash(out) + "/"}
	p := disk.open(t, "index.html").expectError("CORS").expectError("ERR_FAILED")
	p.click(`main a[href*="night-ops"]`).want("h1", "Night operations")
	p.visit("tools/roll/index.html").waitText(".notice", "opened straight from a disk")
	p.until(`document.querySelector("main input").disabled`)
}
