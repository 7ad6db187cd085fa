package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/testscript"

	"loremaster/internal/booktest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"loremaster": main}) }

func TestScripts(t *testing.T) { testscript.Run(t, scripts("testdata/script")) }

func scripts(dir string) testscript.Params {
	return testscript.Params{
		Dir:       dir,
		Setup:     shareCaches,
		Condition: condition,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": status, "samedir": sameDir, "copydir": copyDir,
		},
	}
}

// condition lets a slow script say "[!thorough] stop" where a quick run should end.
func condition(name string) (bool, error) {
	if name != "thorough" {
		return false, fmt.Errorf("unknown condition %q", name)
	}
	return booktest.Thorough(), nil
}

// shareCaches saves each script from compiling the WebAssembly module.
func shareCaches(env *testscript.Env) error {
	for _, name := range os.Environ() {
		key, value, _ := strings.Cut(name, "=")
		findsTheCache := strings.HasPrefix(key, "XDG_") || key == "HOME" || strings.EqualFold(key, "LocalAppData")
		if findsTheCache || strings.HasPrefix(key, "GO") {
			env.Setenv(key, value)
		}
	}
	return nil
}

// status N COMMAND… runs a command and checks its exit status.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exit, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("the exit status is %d, not %s", got, args[0])
	}
}

// copydir A B copies a folder.
func copyDir(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.CopyFS(ts.MkAbs(args[1]), os.DirFS(ts.MkAbs(args[0]))))
}

// samedir A B checks that two folders hold the same bytes.
func sameDir(ts *testscript.TestScript, negated bool, args []string) {
	difference := cmp.Diff(checksums(ts, args[0]), checksums(ts, args[1]))
	switch {
	case negated && difference == "":
		ts.Fatalf("the folders are the same")
	case !negated && difference != "":
		ts.Fatalf("the folders differ:\n%s", difference)
	}
}

// checksums describes every file and folder under one.
func checksums(ts *testscript.TestScript, dir string) map[string]string {
	folder := os.DirFS(ts.MkAbs(dir))
	sums := map[string]string{}
	ts.Check(fs.WalkDir(folder, ".", func(name string, _ fs.DirEntry, err error) error {
		content, _ := fs.ReadFile(folder, name)
		sums[name] = fmt.Sprintf("%x", sha256.Sum256(content))
		return err
	}))
	return sums
}
