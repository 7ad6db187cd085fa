package books

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"loremaster/internal/shelf"
)

const loginPage = "\n<!DOCTYPE html><title>Log in</title><form></form>"

// hosting serves a built site under /club/.
func hosting(site files) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		content, found := site[strings.TrimPrefix(r.URL.Path, "/club/")]
		if !found {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = io.WriteString(w, content)
	}
}

// only gives one file of a site to another handler.
func only(name string, handler http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, name) {
			handler(w, r)
		} else {
			hosting(edition("Second."))(w, r)
		}
	}
}

func says(text string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, text) }
}

func redirects(to string) http.HandlerFunc {
	return http.RedirectHandler(to, http.StatusFound).ServeHTTP
}

func trickles(w http.ResponseWriter, r *http.Request) {
	for r.Context().Err() == nil {
		_, _ = io.WriteString(w, " ")
		_ = http.NewResponseController(w).Flush()
		time.Sleep(5 * time.Millisecond)
	}
}

func promises(bytes int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", strconv.Itoa(bytes))
		_, _ = io.WriteString(w, "PK")
	}
}

func TestAFailedDownloadLeavesTheOldBook(t *testing.T) {
	silent := func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }
	endless := func(w http.ResponseWriter, r *http.Request) {
		for r.Context().Err() == nil {
			_, _ = w.Write(make([]byte, 64<<10))
		}
	}
	toLogin := func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/login" {
			http.Redirect(w, r, "/login", http.StatusFound)
			return
		}
		says(loginPage)(w, r)
	}
	answers := func(code int) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
	}
	const brief = 100 * time.Millisecond
	for name, test := range map[string]struct {
		server              http.HandlerFunc
		want                string
		patience, timeLimit time.Duration
	}{
		"silent":             {server: silent, want: "sent nothing for 100ms", patience: brief},
		"slow":               {server: only(partPath, trickles), want: "time limit of 100ms is up", timeLimit: brief},
		"cut off":            {server: only(partPath, promises(300)), want: "cut off"},
		"index cut short":    {server: says(`{"format":1,"name":"lan`), want: "damaged or cut short"},
		"login page":         {server: says(loginPage), want: "log in"},
		"redirect to login":  {server: toLogin, want: "log in"},
		"login half way":     {server: only(partPath, says(loginPage)), want: "log in"},
		"unauthorised":       {server: answers(http.StatusUnauthorized), want: "401 Unauthorized"},
		"broken":             {server: answers(http.StatusBadGateway), want: "502 Bad Gateway"},
		"redirect loop":      {server: redirects("/again"), want: "redirects more than 10 times"},
		"endless":            {server: only(partPath, endless), want: "larger than it should be"},
		"huge index":         {server: promises(shelf.MaxIndexBytes + 1), want: "limit is 16 MB"},
		"half published":     {server: only(partPath, says(edition("Third.")[partPath])), want: "does not match its checksum"},
		"no longer shared":   {server: hosting(files{"": "<!doctype html>"}), want: "share = false"},
		"from a new release": {server: says(`{"format":2,"pieces":{}}`), want: "needs a newer Loremaster"},
	} {
		t.Run(name, func(t *testing.T) {
			var failing atomic.Bool
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if failing.Load() {
					test.server(w, r)
				} else {
					hosting(edition("First."))(w, r)
				}
			}))
			defer server.Close()
			c := newClub(t, nil)
			must(t, c.Add(t.Context(), server.URL+"/club/", "", Allow{}))
			failing.Store(true)
			c.patience, c.TimeLimit = test.patience, test.timeLimit
			c.refuses(t, test.want, func() error { return c.updateAll(t) })
		})
	}
}

func TestAddressesThatLeadToABook(t *testing.T) {
	site := edition("First.")
	site["site.zip"], site["download"], site[""] = site.zipped(), site.zipped(), "<!doctype html>"
	mux := http.NewServeMux()
	mux.Handle("/club/", hosting(site))
	mux.Handle("/short", redirects("/club/"))
	mux.HandleFunc("/moved/", func(w http.ResponseWriter, r *http.Request) {
		redirects(strings.Replace(r.URL.Path, "/moved/", "/club/", 1))(w, r)
	})
	server := httptest.NewServer(mux)
	defer server.Close()
	for _, address := range []string{
		"/club", "/club/index.html", "/club/?from=forum#top", "/club/" + shelf.IndexPath,
		"/club/site.zip", "/club/download", "/short", "/moved/",
	} {
		c := newClub(t, nil)
		var bytes, total int64
		c.Downloading = func() (func(int64, int64), func()) {
			return func(now, of int64) { bytes, total = now, of }, func() {}
		}
		must(t, c.Add(t.Context(), server.URL+address, "", Allow{}))
		if c.built(t).Named("charge") == nil || bytes == 0 || bytes != total {
			t.Errorf("%s: the bar ended at %d of %d, and it said %s", address, bytes, total, c.said)
		}
	}
}

func TestAnInterruptedDownloadAddsNothing(t *testing.T) {
	ctx, interrupt := context.WithCancelCause(t.Context())
	server := httptest.NewServer(only(partPath, func(w http.ResponseWriter, r *http.Request) {
		interrupt(errors.New("interrupted"))
		trickles(w, r)
	}))
	defer server.Close()
	c := newClub(t, nil)
	c.refuses(t, "interrupted", func() error { return c.Add(ctx, server.URL+"/club/", "", Allow{}) })
	withPassword := strings.Replace(server.URL, "//", "//me:secret@", 1)
	c.refuses(t, "me:xxxxx@", func() error { return c.Add(t.Context(), withPassword, "", Allow{}) })
}
