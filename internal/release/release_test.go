package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"loremaster/internal/booktest"
)

func run(t *testing.T, dir string, env []string, command ...string) string {
	t.Helper()
	process := exec.Command(command[0], command[1:]...)
	process.Dir, process.Env = dir, env
	printed, err := process.CombinedOutput()
	if err != nil {
		t.Fatalf("%q: %v\n%s", command, err, printed)
	}
	return string(printed)
}

// These tests compile the program afresh, which takes a minute or more.
func needs(t *testing.T, programs ...string) {
	t.Helper()
	booktest.Long(t)
	if runtime.GOOS != "linux" {
		t.Skip("installing is tested on Linux")
	}
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			booktest.Lacking(t, err)
		}
	}
	t.Chdir("../..")
}

func hasModule(t *testing.T, site string) {
	t.Helper()
	if found, _ := filepath.Glob(filepath.Join(site, "loremaster/*.wasm*")); len(found) != 2 {
		t.Errorf("the site has the modules %q", found)
	}
}

func TestTheArchiveNeedsNeitherGoNorNode(t *testing.T) {
	needs(t, "tar")
	dir := t.TempDir()
	if err := release("1.2.3", dir, []string{"linux/" + runtime.GOARCH}); err != nil {
		t.Fatal(err)
	}
	run(t, dir, nil, "tar", "-xzf", "loremaster-linux-"+runtime.GOARCH+".tar.gz")
	program := filepath.Join(dir, "loremaster")
	bare := []string{"PATH=" + t.TempDir(), "HOME=" + t.TempDir()}
	if got := run(t, dir, bare, program, "--version"); strings.TrimSpace(got) != "loremaster 1.2.3" {
		t.Errorf("the version is %s", got)
	}
	run(t, dir, bare, program, "init", "club")
	run(t, dir, bare, program, "build", "club")
	hasModule(t, filepath.Join(dir, "public"))
}

func TestInstalledFromAClone(t *testing.T) {
	needs(t, "git")
	checkout, _ := os.Getwd()
	clone, bin, empty := t.TempDir(), t.TempDir(), t.TempDir()
	run(t, "", nil, "git", "clone", "--quiet", "--depth=1", "file://"+checkout, clone)
	run(t, clone, append(os.Environ(), "GOBIN="+bin), "go", "install", "-trimpath", "./cmd/loremaster")
	if err := os.RemoveAll(clone); err != nil {
		t.Fatal(err)
	}
	run(t, empty, nil, filepath.Join(bin, "loremaster"), "build")
	hasModule(t, filepath.Join(empty, "public"))
	if _, err := os.Stat(filepath.Join(empty, "public/r/scenario-type/index.html")); err != nil {
		t.Error(err)
	}
}
