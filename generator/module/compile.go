package module

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"loremaster/generator/cache"
)

// buildFlags make the module small (no symbols, no inlining) and the same in every folder.
var buildFlags = []string{"-trimpath", "-buildvcs=false", "-ldflags=-s -w -buildid=", "-gcflags=all=-l"}

var errNoGo = errors.New("the site's rollers and tools are compiled with Go, and there is no go command on the PATH; " +
	"install Go from https://go.dev/dl/, or use a release of Loremaster, which has them ready-made")

// runGo runs the go command, free of any of the user's settings that would change the module.
func runGo(dir string, env []string, args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Dir = dir
	command.Env = append(command.Environ(),
		"GOOS=js", "GOARCH=wasm", "GOWASM=", "GOEXPERIMENT=", "GOWORK=off", "GO111MODULE=on", "GOFLAGS=-mod=mod")
	command.Env = append(command.Env, env...)
	var complaint bytes.Buffer
	command.Stderr = &complaint
	out, err := command.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return "", errNoGo
	} else if err != nil {
		return "", fmt.Errorf("cannot compile the site's rollers and tools: go %s: %w\n%s",
			args[0], err, bytes.TrimSpace(complaint.Bytes()))
	}
	return strings.TrimSpace(string(out)), nil
}

func goVersion() (string, error) { return runGo("", []string{"GOTOOLCHAIN=local"}, "env", "GOVERSION") }

// compile makes the module from its sources.
func compile(files sources, folder cache.Folder) (*Module, error) {
	dir, err := os.MkdirTemp("", "loremaster-module-")
	if err != nil {
		return nil, fmt.Errorf("cannot compile the site's rollers and tools: %w", err)
	}
	defer os.RemoveAll(dir)
	if err := files.writeTo(dir); err != nil {
		return nil, err
	}
	env := standIns(dir, folder)
	arguments := slices.Concat([]string{"build"}, buildFlags, []string{"-o", "rules.wasm", "./" + mainFolder})
	if _, err := runGo(dir, env, arguments...); err != nil {
		return nil, err
	}
	// Asked in dir, Go names the toolchain that it used there, which may be one that it downloaded.
	toolchain, err := runGo(dir, env, "env", "GOVERSION", "GOROOT")
	if err != nil {
		return nil, err
	}
	version, root, _ := strings.Cut(toolchain, "\n")
	script, err := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return nil, err
	}
	wasm, err := os.ReadFile(filepath.Join(dir, "rules.wasm"))
	if err != nil {
		return nil, err
	}
	wasm, warning := shrinkIfSafe(wasm, version)
	compressed, err := compress(wasm)
	if err != nil {
		return nil, err
	}
	module := named(compressed, script, files.hash())
	module.Warning = warning
	return module, nil
}

// standIns names folders for Go's own caches where it has none that it can
// use, as for a user with no home folder.
func standIns(dir string, folder cache.Folder) (env []string) {
	for _, name := range []string{"GOCACHE", "GOMODCACHE"} {
		if own, _ := runGo(dir, nil, "env", name); !filepath.IsAbs(own) || os.MkdirAll(own, 0o750) != nil {
			env = append(env, name+"="+filepath.Join(string(folder), strings.ToLower(name)))
		}
	}
	return env
}

func compress(content []byte) ([]byte, error) {
	var out bytes.Buffer
	writer, err := gzip.NewWriterLevel(&out, gzip.BestCompression)
	if err != nil {
		return nil, err
	}
	_, err = writer.Write(content)
	err = errors.Join(err, writer.Close())
	return out.Bytes(), err
}
