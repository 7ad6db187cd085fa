package books

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"strings"
	"sync/atomic"
	"time"

	"loremaster/internal/shelf"
)

// The limits on a download, which docs/authors/limits.md lists.
const (
	UsualTimeLimit = 2 * time.Minute
	usualPatience  = 20 * time.Second // for a server that says nothing
	mostRedirects  = 10
)

var errNotFound = errors.New("the server has no such file")

// A download is all the requests for one book.
type download struct {
	client   *http.Client
	patience time.Duration
	progress func(done, total int64)
	// total is 0 while it is not known.
	done, total atomic.Int64
}

// fromWeb reads the book at the address of a site, of its home page or of its zip.
func (s *Site) fromWeb(ctx context.Context, source string) (*parcel, error) {
	address, err := url.Parse(source)
	switch {
	case err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Host == "":
		return nil, errors.New("it is not a web address; write it like https://example.org/club/")
	case address.User != nil:
		return nil, errors.New("an address cannot hold a password, which would be kept with the book")
	}
	limit := cmp.Or(s.TimeLimit, UsualTimeLimit)
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("the time limit of %s is up; --timeout gives it longer", limit))
	defer cancel()
	d := &download{client: &http.Client{CheckRedirect: checkRedirect}, patience: cmp.Or(s.patience, usualPatience)}
	progress, done := s.Downloading()
	defer done()
	d.progress = progress

	firstFailure := errNoBook
	if !strings.EqualFold(path.Ext(address.Path), ".zip") {
		index, root, err := d.findIndex(ctx, address)
		if err == nil {
			return d.collect(ctx, index, root)
		}
		if !errors.Is(err, errNotFound) && !errors.Is(err, errWebPage) {
			return nil, err
		}
		firstFailure = notFoundAsNoBook(err)
	}
	// The address itself may give a zip, or lead to where the site now is.
	content, reached, err := d.get(ctx, address, shelf.MaxBytes)
	switch {
	case errors.Is(err, errTooLong):
		return nil, errTooBig
	case err != nil:
		return nil, err
	case !isWebPage(content) && (bytes.HasPrefix(content, []byte("PK")) || path.Ext(address.Path) == ".zip"):
		return s.fromZip(ctx, bytes.NewReader(content), int64(len(content)))
	case path.Ext(address.Path) == ".zip":
		return nil, errWebPage
	case rootOf(reached).String() == rootOf(address).String():
		return nil, firstFailure
	}
	index, root, err := d.findIndex(ctx, reached)
	if err != nil {
		return nil, fmt.Errorf("it leads to %s, perhaps to log in: %w", rootOf(reached), firstFailure)
	}
	return d.collect(ctx, index, root)
}

func notFoundAsNoBook(err error) error {
	if errors.Is(err, errNotFound) {
		return errNoBook
	}
	return err
}

func checkRedirect(next *http.Request, earlier []*http.Request) error {
	switch {
	case len(earlier) > mostRedirects:
		return fmt.Errorf("the server redirects more than %d times", mostRedirects)
	case earlier[len(earlier)-1].URL.Scheme == "https" && next.URL.Scheme != "https":
		return errors.New("the server redirects from https to an address that is not secure")
	}
	return nil
}

// rootOf is the folder of a site, given its address, that of its home page or that of its index.
func rootOf(address *url.URL) *url.URL {
	folder := strings.TrimSuffix(strings.TrimSuffix(address.Path, "/"+shelf.IndexPath), "/index.html")
	return &url.URL{Scheme: address.Scheme, Host: address.Host, Path: strings.TrimSuffix(folder, "/") + "/"}
}

func under(root *url.URL, name string) *url.URL {
	return &url.URL{Scheme: root.Scheme, Host: root.Host, Path: root.Path + name}
}

// findIndex reads the index of the site at an address, and returns the folder in which the site really is.
func (d *download) findIndex(ctx context.Context, address *url.URL) (*shelf.Index, *url.URL, error) {
	root := rootOf(address)
	saved, reached, err := d.get(ctx, under(root, shelf.IndexPath), shelf.MaxIndexBytes)
	if err != nil {
		return nil, nil, errNoIndex(err)
	}
	if strings.HasSuffix(reached.Path, "/"+shelf.IndexPath) {
		root = rootOf(reached)
	}
	index, err := readIndex(saved)
	return index, root, err
}

func (d *download) collect(ctx context.Context, index *shelf.Index, root *url.URL) (*parcel, error) {
	d.done.Store(0)
	d.total.Store(sizeOf(index.Pieces))
	return collect(index, func(name string, most int64) ([]byte, error) {
		content, _, err := d.get(ctx, under(root, name), most)
		return content, err
	})
}

// get downloads one file, and returns the address at which it was found.
func (d *download) get(ctx context.Context, address *url.URL, most int64) (content []byte, reached *url.URL, err error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(d.patience, func() {
		cancel(fmt.Errorf("the server sent nothing for %s, which is the time limit", d.patience))
	})
	defer silence.Stop()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), http.NoBody)
	if err != nil {
		return nil, nil, err
	}
	request.Header.Set("User-Agent", "Loremaster")
	request.Header.Set("Cache-Control", "no-cache")
	response, err := d.client.Do(request)
	if err != nil {
		return nil, nil, inPlainWords(ctx, err)
	}
	defer func() { _ = response.Body.Close() }()
	if err := checkResponse(response, most); err != nil {
		return nil, nil, err
	}
	total := cmp.Or(d.total.Load(), max(response.ContentLength, 0))
	heard := listener(func(bytes int) {
		silence.Reset(d.patience)
		d.progress(d.done.Add(int64(bytes)), total)
	})
	content, err = readAtMost(io.TeeReader(response.Body, heard), most)
	return content, response.Request.URL, inPlainWords(ctx, err)
}

// A listener is told how many bytes have come.
type listener func(bytes int)

func (l listener) Write(content []byte) (int, error) {
	l(len(content))
	return len(content), nil
}

func checkResponse(response *http.Response, most int64) error {
	switch code := response.StatusCode; {
	case code == http.StatusNotFound || code == http.StatusGone:
		return errNotFound
	case code == http.StatusUnauthorized || code == http.StatusForbidden:
		return fmt.Errorf("the server answers %d %s, so it may want you to log in; "+
			"download the site or its zip in your browser, and name that", code, http.StatusText(code))
	case code != http.StatusOK:
		return fmt.Errorf("the server answers %d %s", code, http.StatusText(code))
	case response.ContentLength > most:
		return errTooLong
	}
	return nil
}

func inPlainWords(ctx context.Context, err error) error {
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF):
		return errors.New("the download was cut off")
	}
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err
	}
	return err
}
