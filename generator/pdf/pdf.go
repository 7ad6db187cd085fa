// Package pdf prints sheets and whole books through a local Chromium.
package pdf

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/chromedp"

	"loremaster/generator/build"
	"loremaster/generator/chromium"
	"loremaster/generator/render"
	"loremaster/generator/site"
)

// Papers holds the sizes of paper by name.
var Papers = map[string]chromedp.PaperSize{"a4": chromedp.PaperA4, "letter": chromedp.PaperLetter}

// patience is how long one document may take, which is far more than a long book does.
const patience = 5 * time.Minute

// Printer prints one site's pages, one at a time.
type Printer struct {
	built   *build.Build
	paper   chromedp.PaperSize
	browser context.Context
	origin  string
	stop    func()

	mutex sync.Mutex
	page  []byte // the one being printed
	fault error  // from rendering a file that it asked for
}

// Start starts a browser, and a server on this machine for it to read from.
func Start(ctx context.Context, built *build.Build, paper chromedp.PaperSize) (*Printer, error) {
	browser, stopBrowser, err := chromium.Start(ctx)
	if err != nil {
		return nil, err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		stopBrowser()
		return nil, err
	}
	origin := "http://" + listener.Addr().String() + "/"
	p := &Printer{built: built.WithoutModule(), paper: paper, browser: browser, origin: origin}
	server := &http.Server{Handler: http.HandlerFunc(p.serve), ReadHeaderTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }()
	p.stop = func() {
		stopBrowser()
		_ = server.Close()
	}
	return p, nil
}

// Close closes the browser.
func (p *Printer) Close() { p.stop() }

// serve gives the page being printed, with its styles and pictures. Paper needs no scripts.
func (p *Printer) serve(w http.ResponseWriter, r *http.Request) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	w.Header().Set("Content-Security-Policy", "script-src 'none'")
	if strings.HasSuffix(r.URL.Path, "/") {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = w.Write(p.page)
		return
	}
	var content bytes.Buffer
	file, err := p.built.File(strings.TrimPrefix(r.URL.Path, "/"))
	if err == nil {
		err = file.Render(&content)
	}
	if err != nil {
		if strings.HasSuffix(r.URL.Path, ".css") {
			p.fault = err
		}
		http.NotFound(w, r)
		return
	}
	http.ServeContent(w, r, r.URL.Path, time.Time{}, bytes.NewReader(content.Bytes()))
}

// Document is a PDF.
type Document struct {
	Bytes []byte
	Pages int

	anchors map[string]int
}

// Sheet prints a sheet.
func (p *Printer) Sheet(sheet *site.Entry) (*Document, error) {
	var page bytes.Buffer
	if err := p.built.Renderer.Page(&page, sheet); err != nil {
		return nil, err
	}
	return p.print(sheet, page.Bytes())
}

// Book prints a page and all those under it. The first printing finds the page
// numbers that the second puts in the contents.
func (p *Printer) Book(front *site.Entry) (document *Document, err error) {
	const mostPrintings = 3
	volume := &render.Volume{Front: front}
	for range mostPrintings {
		var page bytes.Buffer
		if err := p.built.Renderer.Volume(&page, volume); err != nil {
			return nil, err
		}
		document, err = p.print(front, page.Bytes())
		if err != nil || maps.Equal(volume.Pages, document.anchors) {
			break
		}
		volume.Pages = document.anchors
	}
	return document, err
}

func (p *Printer) print(entry *site.Entry, page []byte) (*Document, error) {
	p.mutex.Lock()
	p.page = relink(p.built.Site, entry, page)
	p.mutex.Unlock()
	printed, err := p.printAddress(p.origin + entry.URL())
	if err != nil {
		err = fmt.Errorf("the browser could not print %s: %w", entry.Title, err)
	}
	document := &Document{Bytes: printed}
	document.Pages, document.anchors = pageNumbers(printed)
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return document, errors.Join(err, p.fault)
}

func (p *Printer) printAddress(address string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(p.browser, patience)
	defer cancel()
	if err := chromedp.Do(ctx, chromedp.Navigate(address)); err != nil {
		return nil, err
	}
	return chromedp.Run(ctx, chromedp.PrintToPDF(chromedp.PDFPaper(p.paper), chromedp.PDFOutlineAndTagged(), chromedp.PDFStream()))
}
