package serve

import (
	"bytes"
	_ "embed"
	"fmt"
	"html"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"
	"golang.org/x/net/websocket"

	"loremaster/generator/problem"
)

// ownFolder cannot clash with a site's files, since hidden ones are not published.
const ownFolder = "/.loremaster/"

const blankPage = `<!doctype html><html lang="en"><head><meta charset="utf-8">` +
	`<meta name="viewport" content="width=device-width, initial-scale=1">` +
	`<title>The site has a mistake</title><link rel="icon" href="data:,"></head><body></body></html>`

var (
	//go:embed reload.ts
	reloadSource string
	//go:embed overlay.css
	overlayStyles []byte

	reloadScript = sync.OnceValue(func() []byte {
		return api.Transform(reloadSource, api.TransformOptions{Loader: api.LoaderTS}).Code
	})
)

func (s *Server) serveOwn(w http.ResponseWriter, r *http.Request, name string) {
	switch name {
	case "reload.js":
		send(w, r, http.StatusOK, name, reloadScript())
	case "overlay.css":
		send(w, r, http.StatusOK, name, overlayStyles)
	case "builds":
		websocket.Handler(s.announce).ServeHTTP(w, r)
	default:
		http.NotFound(w, r)
	}
}

// announce sends a page the id of the current build, and of each one after it.
func (s *Server) announce(page *websocket.Conn) {
	gone := make(chan struct{})
	go func() {
		_, _ = io.Copy(io.Discard, page)
		close(gone)
	}()
	for {
		now := s.now.Load()
		if err := websocket.Message.Send(page, now.id); err != nil {
			return
		}
		select {
		case <-now.replaced:
		case <-gone:
			return
		case <-page.Request().Context().Done():
			return
		}
	}
}

// withReloader adds the reloading script to a page, and the overlay if there are errors.
func (st *state) withReloader(page []byte, problems problem.List) []byte {
	head := fmt.Sprintf(`<script type="module" src="%sreload.js?build=%s"></script>`, ownFolder, st.id)
	if problems.Failed() {
		head += `<link rel="stylesheet" href="` + ownFolder + `overlay.css">`
		page = insert(page, "</body>", st.overlay(problems))
	}
	return insert(page, "</head>", head)
}

// insert puts markup before a closing tag, or at the end of a page that leaves the tag out.
func insert(page []byte, tag, markup string) []byte {
	at := bytes.Index(page, []byte(tag))
	if at < 0 {
		at = len(page)
	}
	return slices.Concat(page[:at], []byte(markup), page[at:])
}

// overlay shows what the terminal does: each message, and its line under it.
func (st *state) overlay(problems problem.List) string {
	var out strings.Builder
	advice := "Mend it and save."
	if st.good != nil {
		advice = "This page is from before it."
	}
	out.WriteString(`<section id="loremaster-overlay" role="alert" lang="en" tabindex="0">`)
	fmt.Fprintf(&out, `<div><p><b>The site has a mistake.</b> %s</p><button type="button">Hide</button></div>`, advice)
	errors := slices.DeleteFunc(slices.Clone(problems), func(p *problem.Problem) bool { return p.Warning })
	for printed := range strings.SplitSeq(strings.TrimSpace(errors.String()), "\n\n") {
		message, lines, _ := strings.Cut(printed, "\n")
		fmt.Fprintf(&out, "<p>%s</p>", html.EscapeString(message))
		if lines != "" {
			fmt.Fprintf(&out, `<pre tabindex="0">%s</pre>`, html.EscapeString(lines))
		}
	}
	return out.String() + "</section>"
}
