package e2e

import (
	"bytes"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"
)

const subPath = "/club/rules/"

// site is a built site on a server of its own.
type site struct {
	URL    string // of its root
	Source string // its folder, or "" for the bundled books
	Out    string // the folder that it is built in
	server *httptest.Server

	mutex    sync.Mutex
	policy   string
	failing  string // requests whose path holds this get an error
	requests []string
}

var documentedPolicy = sync.OnceValues(func() (string, error) {
	page, err := os.ReadFile("../docs/publishers/security.md")
	if found := regexp.MustCompile(`(?m)^Content-Security-Policy: ([^\r\n]+)`).FindSubmatch(page); found != nil {
		return string(found[1]), nil
	}
	return "", errors.Join(err, errors.New("docs/publishers/security.md gives no policy"))
})

func host(out string) (*site, error) {
	policy, err := documentedPolicy()
	s := &site{Out: out, policy: policy}
	s.server = httptest.NewServer(s)
	s.URL = s.server.URL + subPath
	return s, err
}

// ServeHTTP acts as a static host that lets browsers cache everything for ten minutes, as GitHub Pages does.
func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, subPath)
	s.mutex.Lock()
	s.requests = append(s.requests, name)
	policy, failing := s.policy, s.failing
	s.mutex.Unlock()
	if failing != "" && strings.Contains(name, failing) {
		http.Error(w, "down", http.StatusServiceUnavailable)
		return
	}
	if strings.HasSuffix(r.URL.Path, "/") {
		name += "index.html"
	}
	w.Header().Set("Content-Security-Policy", policy)
	content, err := os.ReadFile(filepath.Join(s.Out, filepath.Clean("/"+name)))
	if err != nil {
		content, _ = os.ReadFile(filepath.Join(s.Out, "404.html"))
		w.WriteHeader(http.StatusNotFound)
		w.Write(content)
		return
	}
	w.Header().Set("Cache-Control", "max-age=600")
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}

var bundled = sync.OnceValues(func() (*site, error) {
	s, err := host(filepath.Join(scratch, "public"))
	cleanups = append(cleanups, s.stop)
	if err == nil {
		_, err = command("", "build", "--out", s.Out, "--base-url", s.URL)
	}
	return s, err
})

// books is the site of the bundled books. Every test shares it, so change only a mirror of it.
func books(t testing.TB) *site {
	t.Helper()
	needChromium(t)
	return must(t, bundled)
}

// mirror serves the same files from another server, for this test alone.
func (s *site) mirror(t testing.TB) *site {
	t.Helper()
	mirror := must(t, func() (*site, error) { return host(s.Out) })
	t.Cleanup(mirror.stop)
	return mirror
}

// newSite builds and serves a site of these files, given by path.
func newSite(t testing.TB, files map[string]string) *site {
	t.Helper()
	needChromium(t)
	s := (&site{Out: t.TempDir()}).mirror(t)
	s.Source = t.TempDir()
	s.rebuild(t, files)
	return s
}

// rebuild writes these files over the site's own, removing those given as "", and builds it again.
func (s *site) rebuild(t testing.TB, files map[string]string) {
	t.Helper()
	for name, text := range files {
		name = filepath.Join(s.Source, name)
		err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600))
		if text == "" {
			err = os.Remove(name)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	cli(t, "build", s.Source, "--out", s.Out, "--base-url", s.URL)
}

func (s *site) stop() { s.server.Close() }

// fail makes every request fail whose path holds this text, until it is called with "".
func (s *site) fail(part string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.failing = part
}

func (s *site) setPolicy(policy string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.policy = policy
}

// fetched returns the paths asked for since it was last called.
func (s *site) fetched() (paths []string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	paths, s.requests = s.requests, nil
	return paths
}
