// Package module provides the rules core as a WebAssembly module. It compiles
// the sources that the binary carries, once, and keeps the result in a cache.
package module

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"runtime"

	"loremaster"

	"loremaster/generator/cache"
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

// ready is a packed module in a binary built with the tag "ready", as releases are.
var ready []byte

// Load returns the module: the binary's own, the cached one, or one compiled now.
func Load() (*Module, error) {
	files, err := readSources(loremaster.WidgetSources)
	if err != nil {
		return nil, err
	}
	if module, err := unpack(ready, files.hash()); err == nil {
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

const moduleEntry, runtimeEntry, warningEntry = "rules.wasm.gz", "wasm_exec.js", "warning.txt"

// Pack returns the module as one file: a zip archive, whose checksums show up
// any damage. A release writes it to generator/module/ready.zip.
func (m *Module) Pack() ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	add := func(name string, content []byte) error {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		if err == nil {
			_, err = entry.Write(content)
		}
		return err
	}
	err := errors.Join(
		archive.SetComment(m.sources),
		add(moduleEntry, m.Gzip),
		add(runtimeEntry, m.Runtime),
		add(warningEntry, []byte(m.Warning)),
		archive.Close(),
	)
	return packed.Bytes(), err
}

func unpack(packed []byte, sources string) (*Module, error) {
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return nil, err
	}
	if archive.Comment != sources {
		return nil, errors.New("the module was compiled from other sources")
	}
	compressed, err := fs.ReadFile(archive, moduleEntry)
	if err != nil {
		return nil, err
	}
	script, err := fs.ReadFile(archive, runtimeEntry)
	if err != nil {
		return nil, err
	}
	warning, err := fs.ReadFile(archive, warningEntry)
	if err != nil {
		return nil, err
	}
	module := named(compressed, script, sources)
	module.Warning = string(warning)
	return module, nil
}
