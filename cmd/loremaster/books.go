package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"loremaster/internal/books"
)

// bookFlags is what add, update and remove have in common.
type bookFlags struct {
	Site string `placeholder:"SITE" help:"Your site's folder. The default is this one."`
}

type fetchFlags struct {
	Timeout  time.Duration `default:"2m" placeholder:"TIME" help:"How long one book's download may take. The default is ${default}."`
	KeepBoth bool          `help:"Where ids clash, keep both records, and give the book's a longer id."`
}

type lossFlags struct {
	Retire       bool `help:"Go on though locked ids are lost. Each keeps a page that says what it last said."`
	DiscardEdits bool `help:"Go on though files in the book's folder were edited."`
}

type addCommand struct {
	Source string `arg:"" help:"Another site's folder, its published folder or zip, or its address."`
	bookFlags
	Name string `placeholder:"NAME" help:"The book's folder under books/, and in your site. The default comes from its title."`
	fetchFlags
}

func (c *addCommand) Run() error {
	return c.change(c.Timeout, func(ctx context.Context, site *books.Site) []error {
		return []error{site.Add(ctx, c.Source, c.Name, books.Allow{Clashes: c.KeepBoth})}
	})
}

type updateCommand struct {
	Name string `arg:"" optional:"" help:"One book. The default is all of them."`
	bookFlags
	From string `placeholder:"SOURCE" help:"Where that book comes from now."`
	fetchFlags
	lossFlags
}

func (c *updateCommand) Run() error {
	if c.From != "" && c.Name == "" {
		return misuse("--from needs the name of the book that has moved")
	}
	return c.change(c.Timeout, func(ctx context.Context, site *books.Site) []error {
		return site.Update(ctx, c.Name, c.From, books.Allow{Clashes: c.KeepBoth, Retiring: c.Retire, LosingEdits: c.DiscardEdits})
	})
}

type removeCommand struct {
	Name string `arg:"" help:"The book's folder under books/."`
	bookFlags
	lossFlags
}

func (c *removeCommand) Run() error {
	return c.change(0, func(ctx context.Context, site *books.Site) []error {
		return []error{site.Remove(ctx, c.Name, books.Allow{Retiring: c.Retire, LosingEdits: c.DiscardEdits})}
	})
}

// change runs a command on the site's books, and reports each of its failures.
func (f bookFlags) change(timeLimit time.Duration, command func(context.Context, *books.Site) []error) error {
	dir, err := f.siteDir()
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the program at once
	site := &books.Site{Dir: dir, Offered: offered, Out: os.Stdout, Warn: warn, Downloading: showDownload, TimeLimit: timeLimit}
	var result error
	for _, failure := range command(ctx, site) {
		if failure == nil {
			continue
		}
		if refusal, ok := errors.AsType[*books.Refusal](failure); ok && len(refusal.Problems) > 0 {
			refusal.Problems.Print(os.Stderr)
		}
		fmt.Fprintln(os.Stderr, "loremaster:", failure)
		result = errReported
	}
	return result
}

func (f bookFlags) siteDir() (string, error) {
	if f.Site == "" && !isSite(".") {
		return "", errors.New("there is no site.toml here; with --site, " + cmp.Or(siteBeside(), "name your site's folder"))
	}
	dir, err := siteDir(f.Site)
	if err == nil && !isSite(dir) {
		err = fmt.Errorf("%s has no site.toml, so nothing is written there; give it one with: loremaster init %s", dir, shellWord(dir))
	}
	return dir, err
}

func showDownload() (progress func(bytes, total int64), done func()) {
	shown := newProgress(false)
	return shown.bar, shown.stage("downloading")
}
