package serve

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"mime"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"loremaster/generator/output"
	"loremaster/generator/problem"
)

// ServeHTTP answers from the build's own list of files and never from a path
// on disk, so no address can reach anything that build would not publish.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	now := s.now.Load()
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	name, own := strings.CutPrefix(r.URL.Path, ownFolder)
	switch {
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		http.Error(w, "This site can only be read.", http.StatusMethodNotAllowed)
	case own:
		s.serveOwn(w, r, name)
	case now.good == nil:
		now.sendProblems(w, r, now.problems)
	default:
		now.serve(w, r)
	}
}

// URL is the address of the home page, under the path of the site's base_url.
func (s *Server) URL() string {
	home := url.URL{Scheme: "http", Host: s.listener.Addr().String(), Path: s.now.Load().basePath()}
	return home.String()
}

func (st *state) basePath() string {
	if st.good != nil {
		if base, err := url.Parse(st.good.Site.BaseURL); err == nil {
			return base.Path
		}
	}
	return "/"
}

func (st *state) serve(w http.ResponseWriter, r *http.Request) {
	address := norm.NFC.String(r.URL.Path)
	file, err := st.find(address)
	if errors.Is(err, fs.ErrNotExist) && st.lacksItsSlash(address) {
		folder := url.URL{Path: address + "/", RawQuery: r.URL.RawQuery}
		http.Redirect(w, r, folder.String(), http.StatusFound)
		return
	}
	if errors.Is(err, fs.ErrNotExist) {
		file, err = st.find(address + ".html") // as hosts do
	}
	if err == nil {
		err = st.sendFile(w, r, http.StatusOK, file)
	}
	// A file that was listed may have gone from the disk since.
	if errors.Is(err, fs.ErrNotExist) {
		err = st.sendNotFound(w, r)
	}
	if err != nil {
		st.sendProblems(w, r, append(explain(st.good, err), st.problems...))
	}
}

// lacksItsSlash reports whether an address is that of a folder, without the closing slash.
func (st *state) lacksItsSlash(address string) bool {
	if strings.HasSuffix(address, "/") {
		return false
	}
	_, err := st.find(address + "/")
	return err == nil
}

// sendFile sends nothing if the file cannot be rendered.
func (st *state) sendFile(w http.ResponseWriter, r *http.Request, status int, file output.File) error {
	var rendered bytes.Buffer
	if err := file.Render(&rendered); err != nil {
		return err
	}
	content := rendered.Bytes()
	if path.Ext(file.Path) == ".html" {
		content = st.withReloader(content, st.problems)
	}
	send(w, r, status, file.Path, content)
	return nil
}

func (st *state) sendNotFound(w http.ResponseWriter, r *http.Request) error {
	file, err := st.good.File("404.html")
	if err != nil {
		return err
	}
	return st.sendFile(w, r, http.StatusNotFound, file)
}

// sendProblems shows problems where there is no page to lay them over.
func (st *state) sendProblems(w http.ResponseWriter, r *http.Request, problems problem.List) {
	send(w, r, http.StatusInternalServerError, "index.html", st.withReloader([]byte(blankPage), problems))
}

// find looks under the path of base_url, and then at the root.
func (st *state) find(address string) (output.File, error) {
	if strings.HasSuffix(address, "/") {
		address += "index.html"
	}
	base := st.basePath()
	if base != "/" && strings.HasPrefix(address, base) {
		file, err := st.good.File(strings.TrimPrefix(address, base))
		if !errors.Is(err, fs.ErrNotExist) {
			return file, err
		}
	}
	return st.good.File(strings.TrimPrefix(address, "/"))
}

// contentTypes holds those that the system may lack or, as Windows does, get wrong.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8",
	".gz": "application/gzip", ".webmanifest": "application/manifest+json",
}

func send(w http.ResponseWriter, r *http.Request, status int, name string, content []byte) {
	extension := strings.ToLower(path.Ext(name))
	contentType := cmp.Or(contentTypes[extension], mime.TypeByExtension(extension))
	if contentType != "" {
		w.Header().Set("Content-Type", contentType)
	}
	if status != http.StatusOK {
		w.WriteHeader(status)
		_, _ = w.Write(content)
		return
	}
	w.Header().Set("ETag", fmt.Sprintf(`"%x-%x"`, len(content), crc32.ChecksumIEEE(content)))
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}
