package books

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"loremaster/internal/shelf"
)

// claiming is a zip with one entry, whose header says whatever it likes.
func claiming(header zip.FileHeader, mode fs.FileMode) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	header.SetMode(mode)
	header.CompressedSize64 = 4
	entry, _ := archive.CreateRaw(&header) // a buffer cannot fail
	_, _ = entry.Write([]byte("text"))
	_ = archive.Close()
	return packed.String()
}

func TestABookStaysInItsFolder(t *testing.T) {
	index := func(piece string) files {
		return files{shelf.IndexPath: `{"format":1,"name":"a","pieces":[` + piece + `]}`, "empty.png": ""}
	}
	for want, sources := range map[string][]files{
		"leads outside the book": {
			builtWith(files{"../../data/x.toml": ""}.zipped()),
			builtWith(files{"content/../../x.md": ""}.zipped()),
			builtWith(files{`content\..\..\x.md`: ""}.zipped()),
			builtWith(files{"/data/x.toml": ""}.zipped()),
			builtWith(files{"C:/x.csv": ""}.zipped()),
			index(`{"at":"../x.png","path":"content/x.png"}`),
			index(`{"at":"empty.png","path":"../../content/x.png"}`),
		},
		"is a link":       {builtWith(claiming(zip.FileHeader{Name: "data/x.toml", UncompressedSize64: 4}, fs.ModeSymlink))},
		"limit is 100 MB": {builtWith(claiming(zip.FileHeader{Name: "data/x.toml", UncompressedSize64: 1 << 40}, 0))},
		"cannot read":     {builtWith(claiming(zip.FileHeader{Name: "data/x.toml", UncompressedSize64: 1}, 0))},
		"limit is 256 MB": {index(`{"at":"a.zip","size":200000000},{"at":"b.zip","size":200000000}`)},
		"no name":         {{shelf.IndexPath: `{"format":1,"name":"../themes"}`}},
		"no longer build": {builtWith(files{"data/x.toml": "[[table]]\nid='x'\nname='X'\nrows='../../../data/ours.csv'"}.zipped())},
	} {
		for _, source := range sources {
			c := newClub(t, files{"data/ours.csv": "Roll,Result\n1,Ours\n"})
			c.refuses(t, want, func() error { return c.Add(t.Context(), source.writeTo(t, t.TempDir()), "", Allow{}) })
		}
	}
}

var notData = files{
	"content/live.svg":            `<svg><a href="java&#115;cript:alert(1)"/></svg>`,
	"content/page.html":           "<p>Hello</p>",
	"content/app.js":              "alert(1)",
	"content/_headers":            "/*",
	"themes/templates/page.html":  "{{.Title}}",
	"themes/static/picture.png":   "",
	"books/other/data/rules.toml": "",
	shelf.LabelName:               "",
}

func TestABookIsData(t *testing.T) {
	offered := files{"content/still.svg": "<svg/>"}
	maps.Copy(offered, notData)
	c := newClub(t, files{configName: "allow_html = true"})
	c.mustAdd(t, builtWith(offered.zipped()))
	if got := slices.Collect(maps.Keys(c.list()[0].Files)); !slices.Equal(got, []string{"content/still.svg"}) {
		t.Errorf("it copied %v", got)
	}
	for name := range notData {
		if !strings.Contains(c.said.String(), name) {
			t.Errorf("%s was left out in silence", name)
		}
	}

	// The same holds for files that come into its folder in some other way.
	byHand := maps.Clone(notData)
	delete(byHand, shelf.LabelName)
	byHand.writeTo(t, c.list()[0].Dir)
	published := files{}
	for _, asset := range c.built(t).Assets {
		content, err := asset.Read()
		must(t, err)
		published[asset.Path] = string(content[:5])
	}
	if difference := cmp.Diff(files{"lancers/still.svg": "<svg/", "lancers/live.svg": "<pre>"}, published); difference != "" {
		t.Error(difference)
	}
	if err := os.Symlink(filepath.Join(c.Dir, configName), filepath.Join(c.list()[0].Dir, "content", "ours.txt")); err == nil {
		if !c.resolve(nil, nil).problems.Failed() {
			t.Error("a link out of the book's folder is followed")
		}
	}
}

func TestZipsAsPeopleMakeThem(t *testing.T) {
	renamed := func(site files, rename func(string) string) files {
		result := files{"__MACOSX/club/._site.toml": "", ".DS_Store": ""}
		for name, text := range site {
			result[rename(name)] = text
		}
		return result
	}
	sources := files{configName: "title = 'Lancers'", "data/rules.toml": rule("charge", "text = 'First.'")}
	for _, site := range []files{edition("First."), sources} {
		for _, rename := range []func(string) string{
			func(name string) string { return "./" + name },
			func(name string) string { return "My club (1)/" + name },
			func(name string) string { return strings.ReplaceAll("club/"+name, "/", `\`) },
		} {
			c := newClub(t, files{"Club.ZIP": renamed(site, rename).zipped()})
			must(t, c.Add(t.Context(), filepath.Join(c.Dir, "Club.ZIP"), "", Allow{}))
			if entry := c.built(t).Named("charge"); entry == nil || entry.Text.Plain() != "First." {
				t.Errorf("%s: it said %s", rename(configName), c.said)
			}
		}
	}
}

func TestWindowsOwnZipsKeepTheirAccents(t *testing.T) {
	site := files{configName: "title = 'Lancers'", "content/\x81ber.md": "# About", "content/a.md": "[About](über.md)"}
	c := newClub(t, files{"club.zip": site.zipped()})
	must(t, c.Add(t.Context(), filepath.Join(c.Dir, "club.zip"), "", Allow{}))
	if got := c.list()[0].Files; got["content/über.md"] == "" {
		t.Errorf("it copied %q", slices.Collect(maps.Keys(got)))
	}
}

func TestAZipThatMustBeUnpackedFirstSaysSo(t *testing.T) {
	// Here the method of packing is changed from Deflate to Deflate64, which Windows uses for large files.
	method := regexp.MustCompile(`(PK\x01\x02(?s:.{6}))\x08`)
	for _, packed := range []string{
		files{"site.zip": edition("First.").zipped()}.zipped(),
		method.ReplaceAllString(edition("First.").zipped(), "${1}\x09"),
	} {
		c := newClub(t, files{"club.zip": packed})
		err := c.Add(t.Context(), filepath.Join(c.Dir, "club.zip"), "", Allow{})
		if err == nil || !strings.Contains(err.Error(), "unpack it") {
			t.Errorf("got %v", err)
		}
	}
}

// FuzzBook reads any index and any zip. What it takes in must be data, inside the book's folder.
func FuzzBook(f *testing.F) {
	f.Add([]byte(edition("First.")[shelf.IndexPath]), []byte(edition("First.")[partPath]))
	f.Add([]byte(`{"format":1,"name":"a","title":"\u001b","pieces":[{"at":"a","path":"content/a.svg"}]}`), []byte(notData.zipped()))
	f.Fuzz(func(t *testing.T, saved, packed []byte) {
		// A zip is tried by itself as well, since few that the fuzzer makes would match their checksums.
		alone := &parcel{files: map[string][]byte{}}
		_ = alone.unpack(partPath, packed)
		names := slices.Collect(maps.Keys(alone.files))
		p, err := fromBuilt(func(name string, _ int64) ([]byte, error) {
			if name == shelf.IndexPath {
				return saved, nil
			}
			return packed, nil
		})
		if err == nil {
			names = slices.AppendSeq(names, maps.Keys(p.files))
			if _, err := (&shelf.Book{About: p.about}).Label(); err != nil || printable(p.about.Title) != p.about.Title {
				t.Errorf("%+v: %v", p.about, err)
			}
		}
		for _, name := range names {
			isCode := strings.HasPrefix(name, "themes/") || slices.Contains([]string{".js", ".html"}, filepath.Ext(name))
			if isCode || !filepath.IsLocal(name) {
				t.Errorf("it took %q", name)
			}
		}
	})
}
