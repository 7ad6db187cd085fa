package shelf

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// The limits on a book, which docs/authors/limits.md lists.
const (
	MaxBytes      = 256 << 20 // all its files, unpacked
	MaxFileBytes  = 100 << 20
	MaxIndexBytes = 16 << 20
	MaxFiles      = 50_000
	MaxNameLength = 60
	MaxPathBytes  = 1000
	maxWordsBytes = 1000 // of a title, an author or the like
)

var (
	pageExtensions  = []string{".md", ".markdown"}
	sheetExtensions = []string{".csv", ".tsv", ".tab", ".txt"}
	// No browser runs one of these with a site's rights, except an SVG picture, whose content is checked.
	mediaExtensions = []string{
		".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".bmp", ".svg", ".pdf", ".mp3", ".ogg", ".wav", ".m4a", ".mp4", ".webm",
	}
)

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

// isText reports whether a book's file is one whose line ends Git or an editor may change.
func isText(name string) bool {
	return slices.Contains(slices.Concat(pageExtensions, sheetExtensions, []string{".toml", ".svg"}), extension(name))
}

// MayHold reports whether a book may have a file at this path: records, a page, a spreadsheet, or a picture or the like.
func MayHold(name string) bool {
	switch top, _, _ := strings.Cut(name, "/"); {
	case top == "themes" || top == Folder:
		return false
	case slices.Contains(sheetExtensions, extension(name)):
		return true
	case top == "data":
		return extension(name) == ".toml"
	case top == "content":
		return slices.Contains(pageExtensions, extension(name)) || slices.Contains(mediaExtensions, extension(name))
	}
	return false
}

// IsInside reports whether a path stays inside its folder on every system, and can be shown safely.
func IsInside(name string) bool {
	hasDrive := len(name) > 1 && name[1] == ':'
	return fs.ValidPath(name) && name != "." && len(name) <= MaxPathBytes && !hasDrive &&
		!strings.Contains(name, `\`) && !strings.ContainsFunc(name, unicode.IsControl)
}

var (
	validName = regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)
	notInName = regexp.MustCompile(`[^a-z0-9]+`)
)

// IsName reports whether a book may have this name, which goes into ids, addresses and paths.
func IsName(name string) bool { return len(name) <= MaxNameLength && validName.MatchString(name) }

// NameFor makes a book's name from its title.
func NameFor(title string) string {
	plain := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) || r == '\'' || r == '’' {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(strings.ReplaceAll(title, "ß", "ss")))
	name := strings.Trim(notInName.ReplaceAllString(plain, "-"), "-")
	const room = MaxNameLength - len("-book")
	name = strings.TrimRight(name[:min(len(name), room)], "-")
	if name == "" {
		return "book-" + Sum("title", []byte(title))[:6]
	}
	return name
}

// Check refuses a description that this program cannot use, and makes its words safe to show.
func (a *About) Check() error {
	switch {
	case a.Format > Format:
		return fmt.Errorf("it has format %d, which needs a newer Loremaster", a.Format)
	case a.Format < 1 || !IsName(a.Name):
		return errors.New("it has no format, or no name in lowercase letters, digits and hyphens")
	}
	words := []*string{&a.Title, &a.Description, &a.Author, &a.Licence}
	a.Address = webAddress(a.Address)
	for i := range a.Bundled {
		words = append(words, &a.Bundled[i])
	}
	for i := range a.Needs {
		need := &a.Needs[i]
		words = append(words, &need.Name, &need.Title)
		need.Address = webAddress(need.Address)
	}
	for _, each := range words {
		*each = oneLine(*each)
	}
	for id, reason := range a.Retired {
		a.Retired[id] = oneLine(reason)
	}
	if a.Title == "" {
		a.Title = a.Name
	}
	return nil
}

func oneLine(text string) string {
	text = strings.ToValidUTF8(text[:min(len(text), maxWordsBytes)], "")
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

// webAddress returns "" for anything but an address on the web.
func webAddress(typed string) string {
	address, err := url.Parse(oneLine(typed))
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Host == "" || address.User != nil {
		return ""
	}
	return address.String()
}
