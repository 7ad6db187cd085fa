package main

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"loremaster/internal/shelf"
)

// adding adds the book at a source to an empty site, and reads the label that the site keeps of it.
func adding(source string, flags ...string) trial {
	return trial{
		files: files{"site.toml": ""},
		args:  append([]string{"add", source, "--name", "club"}, flags...),
		page:  "books/club/" + shelf.LabelName,
	}
}

func zipped(t *testing.T, contents files) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for name, text := range contents {
		header := &zip.FileHeader{Name: name}
		// To start the compressor for each of many small files is slow.
		if len(text) > kilobyte {
			header.Method = zip.Deflate
		}
		entry, err := archive.CreateHeader(header)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := io.Copy(entry, strings.NewReader(text)); err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return packed.String()
}

// published is a built site that offers some files as its book.
func published(t *testing.T, about shelf.About, contents files) files {
	const at = shelf.PublishedFolder + "1.zip"
	part := zipped(t, contents)
	about.Format = shelf.Format
	about.Name = "club"
	piece := shelf.Piece{At: at, Size: int64(len(part)), CRC32: crc32.ChecksumIEEE([]byte(part))}
	index, err := json.Marshal(shelf.Index{About: about, Pieces: []shelf.Piece{piece}})
	if err != nil {
		t.Fatal(err)
	}
	return files{shelf.IndexPath: string(index), at: part}
}

func smallBook(t *testing.T) files {
	return published(t, shelf.About{}, files{"content/a.md": "A page."})
}

// withIndexOf pads a built site's index to a size.
func withIndexOf(site files, size int) files {
	index := site[shelf.IndexPath]
	return site.with(shelf.IndexPath, index+strings.Repeat(" ", size-len(index)))
}

// ServeHTTP serves the files of a built site, and does not say beforehand how long a large one is.
func (f files) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	text, found := f[strings.TrimPrefix(r.URL.Path, "/")]
	if !found {
		w.WriteHeader(http.StatusNotFound)
	}
	_, _ = io.WriteString(w, text)
}

// hosted returns the address of a local server.
func hosted(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// delayed serves a site, but is silent for a time before it sends the index.
func delayed(site files, silence time.Duration) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, shelf.IndexPath) {
			select {
			case <-time.After(silence):
			case <-r.Context().Done():
			}
		}
		site.ServeHTTP(w, r)
	}
}

// redirecting serves a site, but redirects each request so many times first.
func redirecting(site files, times int) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		done, _ := strconv.Atoi(r.URL.RawQuery) // the first request has no query
		if done < times {
			http.Redirect(w, r, fmt.Sprint(r.URL.Path, "?", done+1), http.StatusFound)
			return
		}
		site.ServeHTTP(w, r)
	}
}

func TestEdgesOfBooks(t *testing.T) {
	tryEdges(t, []edge{
		{
			name: "files",
			most: 50_000,
			try: func(t *testing.T, n int) trial {
				book := files{}
				for i := range n {
					book[fmt.Sprintf("content/p%d.png", i+1)] = ""
				}
				tried := adding(hosted(t, published(t, shelf.About{}, book))).showing("content/p%d.png", n)
				tried.seconds = 60 // the system's time to write so many files counts too
				return tried
			},
			refusal: `too many files; the limit is 50000`,
		},
		{
			name: "bytes in all",
			most: 256 * megabyte,
			try: func(t *testing.T, n int) trial {
				book := files{}
				filler := strings.Repeat("a", 32*megabyte)
				for i, size := range shares(n, len(filler)) {
					book[fmt.Sprintf("content/p%d.pdf", i+1)] = filler[:size]
				}
				return adding(hosted(t, published(t, shelf.About{}, book))).showing("content/p8.pdf")
			},
			refusal: `too big; the limit is 256 MB`,
		},
		{
			name: "bytes of a file",
			most: 100 * megabyte,
			try: func(t *testing.T, n int) trial {
				book := files{"content/a.pdf": strings.Repeat("a", n)}
				return adding(hosted(t, published(t, shelf.About{}, book))).showing("content/a.pdf")
			},
			refusal: `content/a.pdf is too big; the limit is 100 MB`,
		},
		{
			name: "bytes of a file in zipped sources",
			most: 100 * megabyte,
			try: func(t *testing.T, n int) trial {
				sources := onePage("[A file](a.pdf)").with("content/a.pdf", strings.Repeat("a", n))
				tried := adding("other.zip").showing("content/a.pdf")
				tried.files["other.zip"] = zipped(t, sources)
				return tried
			},
			refusal: `content/a.pdf is too big; the limit is 100 MB`,
		},
		{
			name: "bytes of its list on the web",
			most: 16 * megabyte,
			try: func(t *testing.T, n int) trial {
				return adding(hosted(t, withIndexOf(smallBook(t), n))).showing("content/a.md")
			},
			refusal: `index.json is too big; the limit is 16 MB`,
		},
		{
			name: "bytes of its list in a zip",
			most: 16 * megabyte,
			try: func(t *testing.T, n int) trial {
				tried := adding("other.zip").showing("content/a.md")
				tried.files["other.zip"] = zipped(t, withIndexOf(smallBook(t), n))
				return tried
			},
			refusal: `index.json is too big; the limit is 16 MB`,
		},
		{
			name:  "name",
			most:  60,
			quick: true,
			try: func(_ *testing.T, n int) trial {
				site := files{"site.toml": "", "other/site.toml": "", "other/content/a.md": "A page."}
				return trial{files: site, args: []string{"add", "other", "--name", strings.Repeat("a", n)}}
			},
			refusal: `at most 60`,
		},
		{
			name: "path",
			most: 1000,
			try: func(t *testing.T, n int) trial {
				name := padded("content/"+addressOf(900), ".png", n)
				return adding(hosted(t, published(t, shelf.About{}, files{name: ""}))).showing("%s", name)
			},
			refusal: `"content/a.* is too long; the limit is 1000 bytes`,
		},
		{
			name: "title",
			most: 1000,
			try: func(t *testing.T, n int) trial {
				about := shelf.About{Title: padded("", "z", n)}
				return adding(hosted(t, published(t, about, files{"content/a.md": "A page."}))).showing("title = .a+z")
			},
			fallback: `title = .a{1000}[^a]`,
		},
		{
			name: "author",
			most: 1000,
			try: func(t *testing.T, n int) trial {
				about := shelf.About{Author: padded("", "z", n)}
				return adding(hosted(t, published(t, about, files{"content/a.md": "A page."}))).showing("author = .a+z")
			},
			fallback: `author = .a{1000}[^a]`,
		},
		{
			name: "redirects",
			most: 10,
			try: func(t *testing.T, n int) trial {
				return adding(hosted(t, redirecting(smallBook(t), n))).showing("content/a.md")
			},
			refusal: `redirects more than 10 times`,
		},
		{
			name:   "seconds of silence",
			most:   20,
			margin: 4,
			try: func(t *testing.T, n int) trial {
				return adding(hosted(t, delayed(smallBook(t), time.Duration(n)*time.Second))).showing("content/a.md")
			},
			refusal: `sent nothing for 20s`,
		},
		{
			name:   "seconds that --timeout gives",
			most:   4,
			margin: 3,
			try: func(t *testing.T, n int) trial {
				slow := delayed(smallBook(t), time.Duration(n)*time.Second)
				return adding(hosted(t, slow), "--timeout", "4s").showing("content/a.md")
			},
			refusal: `time limit of 4s is up`,
		},
	})
}

func TestADownloadHasTwoMinutesUnlessToldOtherwise(t *testing.T) {
	help, err := exec.CommandContext(t.Context(), "loremaster", "add", "--help").Output()
	if err != nil {
		t.Fatal(err)
	}
	expect(t, string(help), `(?s)--timeout.*The\s+default\s+is\s+2m\.`)
}
