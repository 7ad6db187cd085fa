package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"loremaster/generator/build"
	"loremaster/generator/output"
	"loremaster/generator/starter"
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
	progress := newProgress(c.Verbose)
	builder.Stage = progress.stage
	built, problems := builder.Load()
	if err := reportOn(built, dir, problems); err != nil {
		return err
	}
	if err := writeSite(built, output.Publication{Dir: c.Out}, progress); err != nil {
		return err
	}
	if err := starter.RefreshSchema(dir, built.Site.Book); err != nil {
		warn(err.Error())
	}
	if built.Site.Config.BaseURL == "" {
		remedy := "set base_url in site.toml or give --base-url"
		if dir != "" && !isSite(dir) {
			remedy = "give --base-url"
		}
		warn("the site has no base_url, so its canonical links, previews, sitemap and feeds point to " + built.Site.BaseURL +
			"; before you upload it, " + remedy)
	}
	// A site that has a public address is being published, as by the workflow for GitHub Pages.
	if built.Site.Public {
		warnOfSamples(built.Site, dir)
	}
	return nil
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
	fmt.Printf("Built %d pages in %s: %d files written, %d unchanged, %d removed.\n",
		len(built.Site.Entries), publication.Dir, stats.Written, stats.Unchanged, stats.Removed)
	return nil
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
