package main

import (
	"fmt"
	"os"
	"path/filepath"

	"loremaster/generator/build"
	"loremaster/generator/load"
	"loremaster/generator/problem"
)

// siteArg is the SITE argument of the commands that take one.
type siteArg struct {
	Site string `arg:"" optional:"" help:"A folder with a site.toml. The default is this folder if it has one, or else the bundled books."`
}

// siteFlag is the same for the commands whose arguments are something else.
type siteFlag struct {
	Site string `placeholder:"SITE" help:"A folder with a site.toml. The default is this folder if it has one, or else the bundled books."`
}

// siteDir returns the site's folder, or "" for the bundled books.
func siteDir(given string) (string, error) {
	if filepath.Base(given) == "site.toml" {
		given = filepath.Dir(given)
	}
	_, err := os.Stat(filepath.Join(given, "site.toml"))
	switch {
	case err == nil:
		return filepath.Clean(given), nil
	case given == "":
		if advice := load.Meant("."); advice != "" {
			fmt.Fprintln(os.Stderr, "loremaster: using the bundled books, since this folder is not a site:", advice)
		}
		return "", nil
	}
	return "", load.NotASite(given)
}

// newBuilder returns a builder for the site, and the site's folder.
func newBuilder(site, baseURL string) (*build.Builder, string, error) {
	dir, err := siteDir(site)
	if err == nil && baseURL != "" {
		if baseURL, err = load.BaseURL(baseURL); err != nil {
			err = fmt.Errorf("--base-url: %w", err)
		}
	}
	builder := build.From(load.New(dir, offered), baseURL)
	builder.Warn = warn
	return builder, dir, err
}

// warn prints a warning that has no place in the site's files.
func warn(message string) {
	fmt.Fprintln(os.Stderr, "loremaster: warning:", message)
}

// report prints problems, and returns errReported if any is an error.
func report(problems problem.List) error {
	if problems.Print(os.Stderr); problems.Failed() {
		return errReported
	}
	return nil
}

// explained reports an error from rendering at its place in the theme, if it has one.
func explained(built *build.Build, err error) error {
	if problems := built.Explain(err); len(problems) > 0 {
		return report(problems)
	}
	return err
}
