package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"loremaster/generator/build"
	"loremaster/generator/output"
	"loremaster/generator/site"
	"loremaster/generator/starter"
	"loremaster/internal/receipt"
)

type buildCommand struct {
	siteArg
	Out string `placeholder:"DIR" help:"The folder to write. The default is public."`
	baseURLFlag
	Verbose bool `short:"v" help:"Give the time of each stage."`
}

func (c *buildCommand) Run() error {
	builder, dir, err := newBuilder(c.Site, c.BaseURL)
	if err != nil {
		return err
	}
	if dir == "" {
		noteBundled(siteBeside())
	}
	c.Out = outFolder(c.Out, "public", dir)
	if err := output.Guard(c.Out, dir); err != nil {
		return err
	}
	order := receipt.Order{Site: dir, Out: c.Out, BaseURL: c.BaseURL}
	if last := order.Find(); last != nil {
		fmt.Fprint(os.Stderr, last.Warnings)
		sayBuilt(last.Pages, c.Out, output.Stats{Unchanged: len(last.Files) - 1}) // the manifest is not counted
		return nil
	}
	started := time.Now()
	done, err := c.build(builder, dir)
	if err == nil {
		order.Keep(done, started)
	}
	return err
}

// build builds the site in full.
func (c *buildCommand) build(builder *build.Builder, dir string) (done receipt.Receipt, err error) {
	stopPacing := paceCollector()
	defer stopPacing()
	progress := newProgress(c.Verbose)
	builder.Stage = progress.stage
	builder.Watch = func(folders []string) bool {
		done.Folders = folders
		return false
	}
	built, problems := builder.Load()
	if err := reportOn(built, dir, problems); err != nil {
		return done, err
	}
	debug.FreeOSMemory() // the Markdown is no longer needed, so its memory goes back to the system
	if err := writeSite(built, output.Publication{Dir: c.Out}, progress); err != nil {
		return done, err
	}
	if err := starter.RefreshSchema(dir, built.Site.Book); err != nil {
		warn(err.Error())
	}
	warnOfAddress(built.Site, dir)
	files, err := built.Files()
	done.Files = []string{output.ManifestName}
	for _, file := range files {
		done.Files = append(done.Files, file.Path)
	}
	done.Pages, done.Warnings = len(built.Site.Entries), warned.String()
	return done, err
}

// warnOfAddress warns of what is amiss for a site that has no address yet, or for one that has.
func warnOfAddress(model *site.Site, dir string) {
	if model.Config.BaseURL == "" {
		remedy := "set base_url in site.toml or give --base-url"
		if dir != "" && !isSite(dir) {
			remedy = "give --base-url"
		}
		warn("the site has no base_url, so its canonical links, previews, sitemap and feeds point to " + model.BaseURL +
			"; before you upload it, " + remedy)
	}
	// A site that has a public address is being published, as by the workflow for GitHub Pages.
	if model.Public {
		warnOfSamples(model, dir)
	}
}

// writeSite renders a site into a publication and says what changed.
func writeSite(built *build.Build, publication output.Publication, progress *progress) error {
	done := progress.stage("prepare")
	files, err := built.Files()
	done()
	if err != nil {
		return explained(built, err)
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the program at once
	publication.Files = interruptible(ctx, files)
	publication.Progress = progress.count
	done = progress.stage("write")
	stats, err := publication.Write()
	done()
	if errors.Is(err, errInterrupted) {
		return errInterrupted
	}
	if err != nil {
		return explained(built, err)
	}

	if stats.Warning != "" {
		fmt.Fprintln(os.Stderr, "loremaster:", stats.Warning)
	}
	sayBuilt(len(built.Site.Entries), publication.Dir, stats)
	return nil
}

func sayBuilt(pages int, dir string, stats output.Stats) {
	fmt.Printf("Built %d pages in %s: %d files written, %d unchanged, %d removed.\n",
		pages, dir, stats.Written, stats.Unchanged, stats.Removed)
}

var errInterrupted = errors.New("interrupted; nothing was changed")

// interruptible returns files that fail to render once the context ends, so that the build is taken back.
func interruptible(ctx context.Context, files []output.File) []output.File {
	wrapped := make([]output.File, len(files))
	for i, file := range files {
		wrapped[i] = output.File{Path: file.Path, Render: func(out *bytes.Buffer) error {
			if ctx.Err() != nil {
				return errInterrupted
			}
			return file.Render(out)
		}}
	}
	return wrapped
}
