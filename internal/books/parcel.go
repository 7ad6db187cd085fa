package books

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	"golang.org/x/text/unicode/norm"

	"loremaster/generator/load"
	"loremaster/internal/active"
	"loremaster/internal/shelf"
)

// A parcel is a book as its source gave it, in memory. Nothing that a source says is trusted.
type parcel struct {
	about shelf.About
	files map[string][]byte
	// leftOut lists what the source offered that is not data.
	leftOut []string
	size    int64
}

func newParcel(about shelf.About) (*parcel, error) {
	if err := about.Check(); err != nil {
		return nil, fmt.Errorf("cannot read this book: %w", err)
	}
	return &parcel{about: about, files: map[string][]byte{}}, nil
}

var (
	errTooBig       = fmt.Errorf("the book is too big; the limit is %d MB", shelf.MaxBytes>>20)
	errTooManyFiles = fmt.Errorf("the book has too many files; the limit is %d", shelf.MaxFiles)
)

// errBadPath says why a path fails shelf.IsInside.
func errBadPath(name string) error {
	if len(name) > shelf.MaxPathBytes {
		return fmt.Errorf("the path that starts %q is too long; the limit is %d bytes", clip(name), shelf.MaxPathBytes)
	}
	return fmt.Errorf("the path %q leads outside the book", clip(name))
}

func errFileTooBig(name string, most int) error {
	return fmt.Errorf("%s is too big; the limit is %d MB", name, most>>20)
}

func clip(name string) string {
	const most = 200
	return name[:min(len(name), most)]
}

func isLitter(name string) bool { return slices.ContainsFunc(strings.Split(name, "/"), load.Ignored) }

// put takes in one file. It is read only if the size that it claims is within the limits.
func (p *parcel) put(name string, size int64, read func() ([]byte, error)) error {
	name = norm.NFC.String(name)
	_, isRepeat := p.files[name]
	switch {
	case !shelf.IsInside(name):
		return errBadPath(name)
	case len(p.files)+len(p.leftOut) >= shelf.MaxFiles:
		return errTooManyFiles
	case isLitter(name):
		return nil
	case !shelf.MayHold(name):
		p.leftOut = append(p.leftOut, name)
		return nil
	case isRepeat:
		return fmt.Errorf("the book has %s twice", name)
	case size < 0 || size > shelf.MaxFileBytes:
		return errFileTooBig(name, shelf.MaxFileBytes)
	case p.size+size > shelf.MaxBytes:
		return errTooBig
	}
	content, err := read()
	if err != nil {
		return fmt.Errorf("cannot read %s: %w", name, err)
	}
	p.size += int64(len(content))
	if couldRunScript(name, content) {
		p.leftOut = append(p.leftOut, name)
		return nil
	}
	p.files[name] = content
	return nil
}

func couldRunScript(name string, content []byte) bool {
	if !active.IsMarkup(name) {
		return false
	}
	text, err := load.Text(content)
	return err != nil || active.Is(text)
}

// sums gives the checksum of each file, and of the whole book.
func (p *parcel) sums() (files map[string]string, whole string) {
	files = make(map[string]string, len(p.files))
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode(p.about) // text always encodes, and a hash takes all that it is given
	for _, name := range slices.Sorted(maps.Keys(p.files)) {
		files[name] = shelf.Sum(name, p.files[name])
		_, _ = fmt.Fprintf(hash, "%s  %s\n", files[name], name)
	}
	return files, fmt.Sprintf("sha256:%x", hash.Sum(nil))
}

// A fetcher reads a file of a built site, by its path from the site's root, unless it has more than so many bytes.
type fetcher func(name string, most int64) ([]byte, error)

var errTooLong = errors.New("it is larger than it should be")

// readAtMost reads to the end, unless there are more than so many bytes.
func readAtMost(from io.Reader, most int64) ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(from, most+1))
	if int64(len(content)) > most {
		return nil, errTooLong
	}
	return content, err
}

var errWebPage = errors.New("a web page came in its place, as when a host asks you to log in; " +
	"download the site or its zip in your browser, and name that")

func isWebPage(content []byte) bool {
	start := bytes.TrimLeft(content[:min(len(content), 1024)], "\uFEFF \t\r\n")
	return bytes.HasPrefix(start, []byte("<")) && !bytes.Contains(start, []byte("<svg"))
}

// errNoIndex says why the list of a published book could not be fetched.
func errNoIndex(cause error) error {
	if errors.Is(cause, errTooLong) {
		return errFileTooBig(shelf.IndexPath, shelf.MaxIndexBytes)
	}
	return fmt.Errorf("cannot read %s: %w", shelf.IndexPath, cause)
}

// readIndex reads and checks the list of a published book.
func readIndex(saved []byte) (*shelf.Index, error) {
	if isWebPage(saved) {
		return nil, errNoIndex(errWebPage)
	}
	var index shelf.Index
	text, err := load.Text(saved)
	if err == nil {
		err = json.Unmarshal([]byte(text), &index)
	}
	if err != nil && index.Format <= shelf.Format {
		return nil, fmt.Errorf("%s is damaged or cut short: %w", shelf.IndexPath, err)
	}
	if err := index.Check(); err != nil {
		return nil, fmt.Errorf("cannot read this book: %w", err)
	}
	for _, piece := range index.Pieces {
		switch {
		case !shelf.IsInside(piece.At):
			return nil, errBadPath(piece.At)
		case piece.Size < 0 || piece.Size > shelf.MaxBytes:
			return nil, errTooBig
		}
	}
	switch {
	case len(index.Pieces) > shelf.MaxFiles:
		return nil, errTooManyFiles
	case sizeOf(index.Pieces) > shelf.MaxBytes:
		return nil, errTooBig
	}
	return &index, nil
}

func sizeOf(pieces []shelf.Piece) (total int64) {
	for _, piece := range pieces {
		total += piece.Size
	}
	return total
}

// collect fetches all that an index lists.
func collect(index *shelf.Index, fetch fetcher) (*parcel, error) {
	contents, err := fetchPieces(index.Pieces, fetch)
	if err != nil {
		return nil, err
	}
	p, err := newParcel(index.About)
	for i := 0; i < len(index.Pieces) && err == nil; i++ {
		if piece := index.Pieces[i]; piece.Path == "" {
			err = p.unpack(piece.At, contents[i])
		} else {
			err = p.put(piece.Path, piece.Size, func() ([]byte, error) { return contents[i], nil })
		}
	}
	return p, err
}

func fetchPieces(pieces []shelf.Piece, fetch fetcher) ([][]byte, error) {
	const atOnce = 4
	contents := make([][]byte, len(pieces))
	group, failed := errgroup.WithContext(context.Background())
	group.SetLimit(atOnce)
	for i, piece := range pieces {
		if failed.Err() != nil {
			break
		}
		group.Go(func() (err error) {
			contents[i], err = fetchPiece(piece, fetch)
			return err
		})
	}
	return contents, group.Wait()
}

func fetchPiece(piece shelf.Piece, fetch fetcher) ([]byte, error) {
	const roomForALoginPage = 1 << 20
	content, err := fetch(piece.At, piece.Size+roomForALoginPage)
	switch {
	case err != nil:
	case piece.Is(content):
		return content, nil
	case isWebPage(content):
		err = errWebPage
	default:
		err = errors.New("it does not match its checksum, so it is damaged, or the site is being published again just now")
	}
	return nil, fmt.Errorf("cannot read %s: %w", piece.At, err)
}

// unpack takes in every file of a zip.
func (p *parcel) unpack(name string, packed []byte) error {
	entries, err := openZip(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		entry := entries[name]
		if err := p.put(name, sizeOfEntry(entry), func() ([]byte, error) { return readEntry(entry, shelf.MaxFileBytes) }); err != nil {
			return err
		}
	}
	return nil
}
