package shelf

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"math/bits"
	"sync/atomic"
	"time"

	"loremaster/generator/output"
)

// A built site offers its book in PublishedFolder, as an index and the zip files that it lists.
const (
	PublishedFolder = "loremaster/book/"
	IndexPath       = PublishedFolder + "index.json"

	// usualPartBytes keeps each zip file small enough for any host, and cheap to write again after an edit.
	usualPartBytes = 512 << 10
)

// File is one file of a site's own book.
type File struct {
	Path string // from the site's folder
	// At is where the built site has the same bytes already, as it has a picture. The book points there.
	At string
	// Size is roughly that of a file that has no At.
	Size int
	Read func(into *bytes.Buffer) error
}

// Index lists a published book.
type Index struct {
	About
	Pieces []Piece `json:"pieces"`
}

// Piece is a file of the built site that holds some of its book.
type Piece struct {
	At string `json:"at"` // from the site's root
	// Path is that of the one file that it is. Without it, it is a zip of several.
	Path  string `json:"path,omitempty"`
	Size  int64  `json:"size"`
	CRC32 uint32 `json:"crc32"`
}

// Is reports whether some content is that of the piece.
func (p Piece) Is(content []byte) bool {
	return crc32.ChecksumIEEE(withUnixLines(p.At, content)) == p.CRC32
}

// withUnixLines takes out the carriage returns that Git or an upload may put into a text.
func withUnixLines(name string, content []byte) []byte {
	if !isText(name) {
		return content
	}
	return bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))
}

// Sum is the checksum of a book's file, which is the same whichever line ends a text has.
func Sum(name string, content []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(withUnixLines(name, content)))
}

// piece notes its size and checksum as it is rendered, so that the index costs no second rendering.
type piece struct {
	at, path string
	write    func(out *bytes.Buffer) error
	measured atomic.Pointer[Piece]
}

func (p *piece) render(out *bytes.Buffer) error {
	start := out.Len()
	if err := p.write(out); err != nil {
		return err
	}
	content := out.Bytes()[start:]
	checksum := crc32.ChecksumIEEE(withUnixLines(p.at, content))
	p.measured.Store(&Piece{At: p.at, Path: p.path, Size: int64(len(content)), CRC32: checksum})
	return nil
}

// Publish returns the zip files in which a built site offers its book, and their index, which is best rendered last.
func Publish(about About, files []File) (parts []output.File, index output.File) {
	var pieces []*piece
	for i, group := range split(files) {
		part := &piece{at: fmt.Sprintf("%s%d.zip", PublishedFolder, i+1)}
		part.write = func(out *bytes.Buffer) error { return pack(out, group) }
		pieces = append(pieces, part)
		parts = append(parts, output.File{Path: part.at, Render: part.render})
	}
	for _, file := range files {
		if file.At != "" {
			pieces = append(pieces, &piece{at: file.At, path: file.Path, write: file.Read})
		}
	}
	return parts, output.File{Path: IndexPath, Render: func(out *bytes.Buffer) error { return writeIndex(out, about, pieces) }}
}

func writeIndex(out *bytes.Buffer, about About, pieces []*piece) error {
	index := Index{About: about}
	var scratch bytes.Buffer
	for _, each := range pieces {
		if each.measured.Load() == nil {
			scratch.Reset()
			if err := each.render(&scratch); err != nil {
				return err
			}
		}
		index.Pieces = append(index.Pieces, *each.measured.Load())
	}
	return json.NewEncoder(out).Encode(index)
}

// split shares files among zips by the hash of their paths, so that an edit changes only one.
func split(files []File) [][]File {
	total := 0
	for _, file := range files {
		total += file.Size
	}
	groups := make([][]File, 1<<bits.Len(uint(total/usualPartBytes)))
	for _, file := range files {
		if file.At == "" {
			i := crc32.ChecksumIEEE([]byte(file.Path)) % uint32(len(groups))
			groups[i] = append(groups[i], file)
		}
	}
	return groups
}

// pack writes a zip with no compression, which would take longer than all the rest of publishing a book.
func pack(out io.Writer, files []File) error {
	archive := zip.NewWriter(out)
	var content bytes.Buffer
	for _, file := range files {
		content.Reset()
		if err := file.Read(&content); err != nil {
			return fmt.Errorf("%s: %w", file.Path, err)
		}
		header := &zip.FileHeader{Name: file.Path, Method: zip.Store, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := entry.Write(content.Bytes()); err != nil {
			return err
		}
	}
	return archive.Close()
}
