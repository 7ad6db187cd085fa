// Package offline writes what a browser needs to install a site and to keep it
// up to date: the web app manifest, and a list of the build's files. The service
// worker that reads them is in themes/default/scripts/service.
package offline

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"loremaster/generator/output"
	"loremaster/internal/shelf"
)

const (
	listPath  = "loremaster/files.json"
	buildPath = "loremaster/build.json"
)

// Lists reports whether a path is one of those that Listed adds.
func Lists(path string) bool { return path == listPath || path == buildPath }

// summary is all that a reader fetches to learn whether the site has changed.
type summary struct {
	Build string `json:"build"`
	Bytes int    `json:"bytes"`
}

type list struct {
	summary
	// Files holds the CRC-32 of each file, by its address.
	Files map[string]uint32 `json:"files"`
	// Unpacked holds that of each gzipped file's content, which is what a
	// browser sees if the host sends the file with Content-Encoding.
	Unpacked map[string]uint32 `json:"unpacked,omitempty"`
}

// A measuredFile notes its checksum as it is rendered, so that listing it costs no second rendering.
type measuredFile struct {
	file     output.File
	measured atomic.Pointer[measure]
}

type measure struct {
	size             int
	checksum         uint32
	gzipped          bool
	unpackedChecksum uint32
}

func measureOf(content []byte) *measure {
	m := &measure{size: len(content), checksum: crc32.ChecksumIEEE(content)}
	// A gzip file ends with the CRC-32 of its content, and then the content's size.
	const gzipMagic, trailerSize = "\x1f\x8b", 8
	if len(content) > trailerSize && bytes.HasPrefix(content, []byte(gzipMagic)) {
		m.gzipped = true
		m.unpackedChecksum = binary.LittleEndian.Uint32(content[len(content)-trailerSize:])
	}
	return m
}

func (f *measuredFile) render(out *bytes.Buffer) error {
	start := out.Len()
	if err := f.file.Render(out); err != nil {
		return err
	}
	f.measured.Store(measureOf(out.Bytes()[start:]))
	return nil
}

// measure renders the file into scratch only if nothing else has rendered it.
func (f *measuredFile) measure(scratch *bytes.Buffer) (*measure, error) {
	if f.measured.Load() == nil {
		scratch.Reset()
		if err := f.render(scratch); err != nil {
			return nil, fmt.Errorf("%s: %w", f.file.Path, err)
		}
	}
	return f.measured.Load(), nil
}

// Listed returns the files and then their list. It comes last, so that a build
// has rendered the others by the time it is wanted, and publishes it after them.
func Listed(files []output.File) []output.File {
	listed := slices.Clone(files)
	var measured []*measuredFile
	for i, file := range files {
		if forReaders(file.Path) {
			wrapped := &measuredFile{file: file}
			measured = append(measured, wrapped)
			listed[i].Render = wrapped.render
		}
	}
	wholeList := sync.OnceValues(func() (list, error) { return listOf(measured) })
	renderList := func(out *bytes.Buffer) error {
		whole, err := wholeList()
		if err != nil {
			return err
		}
		return json.NewEncoder(out).Encode(whole)
	}
	renderSummary := func(out *bytes.Buffer) error {
		whole, err := wholeList()
		if err != nil {
			return err
		}
		return json.NewEncoder(out).Encode(whole.summary)
	}
	return append(listed, output.File{Path: listPath, Render: renderList}, output.File{Path: buildPath, Render: renderSummary})
}

// forReaders leaves out what only crawlers, feed readers and hosts ask for.
func forReaders(name string) bool {
	switch name {
	case "robots.txt", "CNAME", "_headers", "_redirects", "404.html":
		return false
	}
	isFeed := path.Ext(name) == ".xml" || path.Ext(name) == ".atom"
	isHidden := strings.HasPrefix(path.Base(name), ".")
	isPreviewCard := strings.HasPrefix(name, "loremaster/cards/")
	isForOtherSites := strings.HasPrefix(name, shelf.PublishedFolder)
	return !isFeed && !isHidden && !isPreviewCard && !isForOtherSites
}

// smallModule starts the name of the module that only rolls. A reader who keeps the whole site has no need of it.
const smallModule = "loremaster/dice-"

func listOf(files []*measuredFile) (list, error) {
	l := list{Files: make(map[string]uint32, len(files)), Unpacked: map[string]uint32{}}
	var scratch bytes.Buffer
	for _, file := range files {
		measured, err := file.measure(&scratch)
		if err != nil {
			return l, err
		}
		address := file.file.Path
		if path.Base(address) == "index.html" {
			address = strings.TrimSuffix(address, "index.html")
		}
		l.Files[address] = measured.checksum
		if measured.gzipped {
			l.Unpacked[address] = measured.unpackedChecksum
		}
		if !strings.HasPrefix(address, smallModule) {
			l.Bytes += measured.size
		}
	}
	// A build is named by the hash of its list, whose keys the encoder sorts.
	encoded, err := json.Marshal(l)
	sum := sha256.Sum256(encoded)
	l.Build = fmt.Sprintf("%x", sum[:8])
	return l, err
}
