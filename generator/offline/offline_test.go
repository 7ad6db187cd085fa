package offline

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"loremaster/generator/output"
)

func renderList(t testing.TB, files []output.File) (l list) {
	t.Helper()
	var out bytes.Buffer
	for _, file := range files {
		out.Reset()
		err := file.Render(&out)
		if err == nil && file.Path == listPath {
			err = json.Unmarshal(out.Bytes(), &l)
		}
		if err != nil {
			t.Fatalf("%s: %v", file.Path, err)
		}
	}
	return l
}

func TestTheListHoldsWhatReadersNeed(t *testing.T) {
	renderings := 0
	site := func(text string) []output.File {
		return Listed([]output.File{
			{Path: "index.html", Render: func(*bytes.Buffer) error { renderings++; return nil }},
			output.Bytes("r/rain/index.html", []byte(text)),
			output.Bytes("sitemap.xml", []byte("for crawlers")),
		})
	}
	built := renderList(t, site("123456789"))
	// cbf43926 is the published check value of CRC-32.
	diff := cmp.Diff(map[string]uint32{"": 0, "r/rain/": 0xcbf43926}, built.Files)
	if diff != "" || built.Bytes != 9 || renderings != 1 {
		t.Errorf("%d bytes after %d renderings\n%s", built.Bytes, renderings, diff)
	}
	if alone := renderList(t, site("123456789")[3:]); alone.Build != built.Build {
		t.Errorf("asked for first, as under serve, the list is of build %s, not %s", alone.Build, built.Build)
	}
	if edited := renderList(t, site("123456780")); edited.Build == built.Build {
		t.Error("an edit kept the build's name")
	}
}

func TestAGzippedFileIsListedUnpackedToo(t *testing.T) {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	if _, err := writer.Write([]byte("123456789")); err != nil || writer.Close() != nil {
		t.Fatal("cannot gzip")
	}
	files := []output.File{output.Bytes("map.svgz", packed.Bytes()), output.Bytes("map.svg", []byte("123456789"))}
	built := renderList(t, Listed(files))
	if diff := cmp.Diff(map[string]uint32{"map.svgz": 0xcbf43926}, built.Unpacked); diff != "" {
		t.Error(diff)
	}
}

func BenchmarkList5000Pages(b *testing.B) {
	files, page := make([]output.File, 5000), make([]byte, 20_000)
	for i := range files {
		files[i] = output.Bytes(fmt.Sprintf("section/page-%d/index.html", i), page)
	}
	for b.Loop() {
		renderList(b, Listed(files))
	}
}
