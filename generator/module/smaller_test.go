package module

import (
	"strings"
	"testing"
)

func TestAModuleIsShrunkOnlyWhenThatIsSafe(t *testing.T) {
	const (
		header      = "\x00asm\x01\x00\x00\x00"
		twoSegments = header + "\x0b\x0e\x02" + "\x00\x41\x05\x0b\x01z" + "\x00\x41\x01\x0b\x02xy"
		oneSegment  = header + "\x0b\x0c\x01" + "\x00\x41\x00\x0b\x06\x00xy\x00\x00z"
		cutShort    = header + "\x0b\x7f\x02"
	)
	cases := []struct{ toolchain, wasm, want, warning string }{
		{toolchain: "go1.26.0", wasm: twoSegments, want: oneSegment},
		{toolchain: "go1.26.8 X:nodwarf5", wasm: twoSegments, want: oneSegment},
		{toolchain: "go1.27.0", wasm: twoSegments, want: twoSegments, warning: "this is go1.27.0"},
		{toolchain: "go1.260", wasm: twoSegments, want: twoSegments, warning: "this is go1.260"},
		{toolchain: "devel go1.26-0a1b2c", wasm: twoSegments, want: twoSegments, warning: "this is devel"},
		{toolchain: "go1.26.0", wasm: cutShort, want: cutShort, warning: "cannot read"},
	}
	for _, c := range cases {
		got, warning := shrinkIfSafe([]byte(c.wasm), c.toolchain)
		if string(got) != c.want {
			t.Errorf("%s: got %q, want %q", c.toolchain, got, c.want)
		}
		if !strings.Contains(warning, c.warning) || (warning == "") != (c.warning == "") {
			t.Errorf("%s: the warning is %q, want one with %q", c.toolchain, warning, c.warning)
		}
	}
}

func TestTheCacheKeepsAModulesWarning(t *testing.T) {
	module := named([]byte("module"), []byte("script"), "hash")
	module.Warning = "not shrunk"
	packed, err := module.Pack()
	if err != nil {
		t.Fatal(err)
	}
	cached, err := unpack(packed, "hash")
	if err != nil {
		t.Fatal(err)
	}
	if cached.Warning != module.Warning {
		t.Errorf("the warning came back as %q", cached.Warning)
	}
}
