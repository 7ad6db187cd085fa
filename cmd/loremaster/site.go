package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"loremaster/generator/build"
	"loremaster/generator/load"
	"loremaster/generator/output"
	"loremaster/generator/problem"
)

// siteArg is the SITE argument of the commands that take one.
type siteArg struct {
	Site string `arg:"" optional:"" help:"${siteHelp}"`
}

// siteFlag is the same for the commands whose arguments are something else.
type siteFlag struct {
	Site string `placeholder:"SITE" help:"${siteHelp}"`
}

const siteHelp = "A site's folder, or any folder of Markdown. " +
	"The default is this one if it has a site.toml, or else the bundled books."

type baseURLFlag struct {
	BaseURL string `name:"base-url" placeholder:"URL" help:"The address at which the site is published, in place of its base_url."`
}

func isSite(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "site.toml"))
	return err == nil
}

// siteDir returns the site's folder, or "" for the bundled books.
func siteDir(given string) (string, error) {
	if filepath.Base(given) == "site.toml" {
		given = filepath.Dir(given)
	}
	if isSite(given) || load.IsGuest(given) {
		return filepath.Clean(given), nil
	}
	if given != "" {
		return "", load.NotASite(given)
	}
	noteBundled(cmp.Or(load.Meant("."), markdownHere()))
	return "", nil
}

// needsConfig refuses a folder that has no site.toml, for a command that would write in it.
func needsConfig(dir string) error {
	if dir == "" || isSite(dir) {
		return nil
	}
	return fmt.Errorf("%s has no site.toml, so nothing is written in it; add one with: loremaster init %s", dir, shellWord(dir))
}

// ownSiteDir is siteDir for such a command.
func ownSiteDir(given string) (string, error) {
	dir, err := siteDir(given)
	return dir, cmp.Or(err, needsConfig(dir))
}

// markdownHere advises naming this folder if it has Markdown, or returns "".
func markdownHere() string {
	if !load.HasMarkdownNear(".") || siteBeside() != "" {
		return ""
	}
	return "to read its Markdown, name it as the site with a dot, as in: loremaster serve ."
}

// noteBundled explains why the bundled books are used, if there is advice on reaching a site that was meant.
func noteBundled(advice string) {
	if advice != "" {
		fmt.Fprintln(os.Stderr, "loremaster: using the bundled books, since this folder is not a site:", advice)
	}
}

// siteBeside advises naming a site that is in a folder of this one, or returns "" if there is none.
func siteBeside() string {
	entries, _ := os.ReadDir(".")
	var sites []string
	for _, entry := range entries {
		if !load.Ignored(entry.Name()) && isSite(entry.Name()) {
			sites = append(sites, shellWord(entry.Name()))
		}
	}
	if len(sites) == 0 {
		return ""
	}
	return "name your site's folder, which may be " + strings.Join(sites, " or ")
}

// newBuilder returns a builder for the site, and the site's folder.
func newBuilder(site, baseURL string) (*build.Builder, string, error) {
	dir, err := siteDir(site)
	if err != nil {
		return nil, "", err
	}
	baseURL, err = load.BaseURL(baseURL)
	if err != nil {
		return nil, "", fmt.Errorf("--base-url: %w", err)
	}
	builder := build.From(load.New(dir, offered), baseURL)
	builder.Warn = warn
	return builder, dir, nil
}

// warned holds a copy of the warnings, for a build's receipt.
var warned strings.Builder

// warnings is where they are printed.
var warnings = io.MultiWriter(os.Stderr, &warned)

// warn prints a warning that has no place in the site's files.
func warn(message string) {
	fmt.Fprintln(warnings, "loremaster: warning:", message)
}

// report prints problems, and returns errReported if any is an error.
func report(problems problem.List) error {
	problems.Print(warnings)
	if problems.Failed() {
		return errReported
	}
	return nil
}

// reportOn is report for a site that was loaded. A lenient one may have thousands of warnings, so they are summed up.
func reportOn(built *build.Build, dir string, problems problem.List) error {
	if built == nil || !built.Site.Config.Lenient() {
		return report(problems)
	}
	problems.PrintSummary(warnings, "loremaster check "+shellWord(dir))
	return nil
}

// outFolder returns the folder to write: the one given, or else the usual one. That goes
// beside a folder that has no site.toml if it would lie inside, where we write nothing unasked.
func outFolder(given, usual, dir string) string {
	if given != "" || dir == "" || isSite(dir) || !output.Inside(usual, dir) {
		return cmp.Or(given, usual)
	}
	absolute, _ := filepath.Abs(dir) // it has just been read
	return absolute + "-" + usual
}

// explained reports an error from rendering at its place in the theme, if it has one.
func explained(built *build.Build, err error) error {
	if problems := built.Explain(err); len(problems) > 0 {
		return report(problems)
	}
	return err
}
