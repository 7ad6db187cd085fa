// Release builds an archive for each system, with the WebAssembly module inside
// the program, so that its users need neither Go nor Node. From the checkout:
//
//	go run ./internal/release -version 1.0.0
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"debug/buildinfo"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing/fstest"
	"time"

	"loremaster/generator/games"
	"loremaster/generator/module"
	"loremaster/internal/games/battletech"
	"loremaster/internal/games/crusade"
)

const everyTarget = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64"

func main() {
	version := flag.String("version", "dev", "what --version says")
	out := flag.String("out", "dist", "the folder for the archives")
	targets := flag.String("targets", everyTarget, "the systems to build for")
	flag.Parse()
	log.SetFlags(0)
	if err := release(*version, *out, strings.Split(*targets, ",")); err != nil {
		log.Fatal(err)
	}
}

func release(version, out string, targets []string) error {
	if _, err := os.Stat("cmd/loremaster"); err != nil {
		return errors.New("run this from the top of the checkout")
	}
	scratch, err := os.MkdirTemp("", "loremaster-release-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	if err := errors.Join(overlayModule(scratch), os.MkdirAll(out, 0o777)); err != nil {
		return err
	}
	var sums strings.Builder
	for _, target := range targets {
		name, archive, err := archiveFor(target, version, scratch)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		if err := os.WriteFile(filepath.Join(out, name), archive, 0o666); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Println(filepath.Join(out, name))
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), []byte(sums.String()), 0o666)
}

// overlayModule has the compiler see every module that a site could need at generator/module/ready.zip,
// without a file being put in the checkout.
func overlayModule(scratch string) error {
	var modules []*module.Module
	for _, recipe := range (games.Set{battletech.Game, crusade.Game}).Recipes() {
		compiled, err := recipe.Module()
		if err != nil {
			return err
		}
		if compiled.Warning != "" {
			fmt.Fprintln(os.Stderr, "warning:", compiled.Warning)
		}
		modules = append(modules, compiled)
	}
	packed, err := module.PackAll(modules)
	if err != nil {
		return err
	}
	ready := filepath.Join(scratch, "ready.zip")
	overlay, err := json.Marshal(map[string]any{"Replace": map[string]string{"generator/module/ready.zip": ready}})
	if err != nil {
		return err
	}
	return errors.Join(os.WriteFile(ready, packed, 0o666), os.WriteFile(filepath.Join(scratch, "overlay.json"), overlay, 0o666))
}

// archiveFor gives its archive a name without the version, so that a link to
// the latest release stays the same.
func archiveFor(target, version, scratch string) (name string, archive []byte, err error) {
	system, processor, _ := strings.Cut(target, "/")
	program := "loremaster"
	if system == "windows" {
		program += ".exe"
	}
	build := exec.Command("go", "build", "-trimpath", "-tags=ready", "-overlay", filepath.Join(scratch, "overlay.json"),
		"-ldflags", "-s -w -X main.version="+version, "-o", filepath.Join(scratch, program), "./cmd/loremaster")
	build.Env = append(os.Environ(), "GOOS="+system, "GOARCH="+processor, "CGO_ENABLED=0")
	build.Stderr = os.Stderr
	if err := build.Run(); err != nil {
		return "", nil, err
	}
	files, err := contents(filepath.Join(scratch, program))
	if err != nil {
		return "", nil, err
	}
	var packed bytes.Buffer
	name = "loremaster-" + strings.Replace(system, "darwin", "macos", 1) + "-" + processor
	if system == "windows" {
		zipped := zip.NewWriter(&packed)
		err = errors.Join(zipped.AddFS(files), zipped.Close())
		return name + ".zip", packed.Bytes(), err
	}
	compressed := gzip.NewWriter(&packed)
	tarred := tar.NewWriter(compressed)
	err = errors.Join(tarred.AddFS(files), tarred.Close(), compressed.Close())
	return name + ".tar.gz", packed.Bytes(), err
}

// contents is the program, its manual and its licences, all with one date, so that a commit
// always gives the same archive.
func contents(program string) (fs.FS, error) {
	date := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)
	binary, err := os.ReadFile(program)
	if err != nil {
		return nil, err
	}
	others, err := licences(program)
	if err != nil {
		return nil, err
	}
	files := fstest.MapFS{
		filepath.Base(program): {Data: binary, Mode: 0o755, ModTime: date},
		"LICENSE-LIBRARIES":    {Data: others, Mode: 0o644, ModTime: date},
	}
	add := func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() {
			files[name] = &fstest.MapFile{Mode: fs.ModeDir | 0o755, ModTime: date}
			return nil
		}
		content, err := os.ReadFile(name)
		files[name] = &fstest.MapFile{Data: content, Mode: 0o644, ModTime: date}
		return err
	}
	for _, top := range []string{"README.md", "LICENSE", "docs"} {
		if err := fs.WalkDir(os.DirFS("."), top, add); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// licences gathers those of Go and of each module in the program, which ask to go with it.
func licences(program string) ([]byte, error) {
	info, err := buildinfo.ReadFile(program)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	list := []string{"list", "-m", "-f", "{{.Path}} {{.Dir}}"}
	for _, dependency := range info.Deps {
		list = append(list, dependency.Path)
	}
	modules, listErr := exec.Command("go", list...).Output()
	root, rootErr := exec.Command("go", "env", "GOROOT").Output()
	// Each line is a name and a folder.
	for line := range strings.Lines("Go " + string(root) + string(modules)) {
		name, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if licenceName.MatchString(entry.Name()) {
				licence, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
				fmt.Fprintf(&text, "===== %s =====\n\n%s\n", name, licence)
			}
		}
	}
	return text.Bytes(), errors.Join(listErr, rootErr)
}

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)`)
