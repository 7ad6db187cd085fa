package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"

	"github.com/chromedp/chromedp"

	"loremaster/generator/search"
)

// host serves a built site, and counts what it sends as gzipped.
type host struct {
	*httptest.Server
	index, all atomic.Int64
}

func serve(site, pagefind string) *host {
	files := http.NewServeMux()
	files.Handle("/", http.FileServer(http.Dir(site)))
	files.Handle("/pagefind/", http.StripPrefix("/pagefind/", http.FileServer(http.Dir(pagefind))))
	h := &host{}
	h.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		sent := httptest.NewRecorder()
		files.ServeHTTP(sent, r)
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		_, _ = packer.Write(sent.Body.Bytes())
		_ = packer.Close()
		h.all.Add(int64(packed.Len()))
		if strings.Contains(r.URL.Path, search.Folder) {
			h.index.Add(int64(packed.Len()))
		}
		files.ServeHTTP(w, r)
	}))
	return h
}

// openSearch opens the search page, and waits for its first answer.
func openSearch(tab context.Context, origin, query string) error {
	if err := chromedp.Do(tab, chromedp.Navigate(origin+"/search/?q="+url.QueryEscape(query))); err != nil {
		return err
	}
	const answered = `/^(?!Searching)./.test(document.querySelector(".search-status")?.textContent ?? "")`
	_, err := chromedp.Run(tab, chromedp.Poll[bool](answered))
	return err
}

// call calls a JavaScript function in the page, and awaits it.
func call[T any](tab context.Context, function, argument string) (T, error) {
	literal, _ := json.Marshal(argument)
	return chromedp.Run(tab, chromedp.Evaluate[T]("("+function+")("+string(literal)+")", chromedp.EvalAwaitPromise))
}
