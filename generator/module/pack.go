package module

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
)

const moduleEntry, runtimeEntry, warningEntry = "rules.wasm.gz", "wasm_exec.js", "warning.txt"

// Pack returns the module as one file: a zip archive, whose checksums show up
// any damage.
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

// ready is what PackAll gave, in a binary built with the tag "ready", as releases are.
var ready []byte

// PackAll returns several modules as one file, which a release carries as generator/module/ready.zip.
func PackAll(modules []*Module) ([]byte, error) {
	var all bytes.Buffer
	archive := zip.NewWriter(&all)
	for _, module := range modules {
		packed, err := module.Pack()
		if err != nil {
			return nil, err
		}
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: module.sources, Method: zip.Store})
		if err != nil {
			return nil, err
		}
		if _, err := entry.Write(packed); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return all.Bytes(), err
}

// readyMade returns the binary's own module for the sources with this hash.
func readyMade(sources string) (*Module, error) {
	archive, err := zip.NewReader(bytes.NewReader(ready), int64(len(ready)))
	if err != nil {
		return nil, err
	}
	packed, err := fs.ReadFile(archive, sources)
	if err != nil {
		return nil, err
	}
	return unpack(packed, sources)
}
