// Package module provides the rules core as WebAssembly modules. It compiles
// the sources that the binary carries, once, and keeps the result in a cache.
package module

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"runtime"

	"loremaster"
	"loremaster/generator/cache"
	"loremaster/rules/tool"
)

// Module is the compiled module.
type Module struct {
	Name    string // its file's name, which changes with its content
	Gzip    []byte
	Runtime []byte // wasm_exec.js, from the toolchain that compiled it
	// Warning, if set, says why the module is larger than it could be. It works all the same.
	Warning string

	sources string // the hash of what it was compiled from
}

// Recipe says what a module holds.
type Recipe struct {
	Kits tool.Kits
	// Sources holds the Go files of each kit whose package is not under rules/.
	Sources map[*tool.Kit]fs.FS
}

// Module returns the recipe's module: the binary's own, the cached one, or one compiled now.
func (r Recipe) Module() (*Module, error) {
	files, err := readSources(loremaster.WidgetSources)
	if err != nil {
		return nil, err
	}
	files, err = files.holding(r)
	if err != nil {
		return nil, err
	}
	if module, err := readyMade(files.hash()); err == nil {
		return module, nil
	}
	return load(files, cache.Open())
}

func load(files sources, folder cache.Folder) (*Module, error) {
	hash := files.hash()
	version, noGo := goVersion()
	if noGo != nil {
		// The toolchain that built this binary may have filled the cache.
		version = runtime.Version()
	}
	if module, err := unpack(folder.Read("module", hash+version), hash); err == nil {
		return module, nil
	}
	if noGo != nil {
		return nil, noGo
	}
	module, err := compile(files, folder)
	if err != nil {
		return nil, err
	}
	packed, err := module.Pack()
	if err != nil {
		return nil, err
	}
	folder.Write("module", hash+version, packed)
	return module, nil
}

func named(compressed, script []byte, sources string) *Module {
	sum := sha256.Sum256(compressed)
	return &Module{Name: fmt.Sprintf("rules-%x.wasm.gz", sum[:5]), Gzip: compressed, Runtime: script, sources: sources}
}
