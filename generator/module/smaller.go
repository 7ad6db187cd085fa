package module

import (
	"bytes"
	"fmt"
	"go/version"
	"strings"

	"loremaster/generator/module/shrink"
)

// testedGo is the release of Go whose modules package shrink is tested on. It rewrites
// the linker's output, whose layout any other release is free to change.
const testedGo = "go1.26"

// shrinkIfSafe returns the shrunk module, or else the module as it is and the reason.
func shrinkIfSafe(wasm []byte, toolchain string) (module []byte, warning string) {
	const outcome = "so the site's tools work as usual but are about a third larger to download"
	release, _, _ := strings.Cut(toolchain, " ")
	if version.Lang(release) != testedGo {
		return wasm, fmt.Sprintf("the WebAssembly module was not shrunk: that is tested with %s and this is %s, %s",
			testedGo, toolchain, outcome)
	}
	// A panic inside shrink comes back as an error.
	shrunk, err := shrink.Module(bytes.Clone(wasm))
	if err != nil {
		return wasm, fmt.Sprintf("the WebAssembly module was not shrunk: %v, %s", err, outcome)
	}
	return shrunk, ""
}
