package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"loremaster/generator/serve"
)

type serveCommand struct {
	siteArg
	Port *uint16 `placeholder:"N" help:"The port to listen on, or 0 for any. The default is 8080, or the next that is free."`
}

func (c *serveCommand) Run() error {
	dir, err := siteDir(c.Site)
	if err != nil {
		return err
	}
	if dir == "" {
		noteBundled(siteBeside())
	}
	listener, err := serve.Listen(c.Port)
	if err != nil {
		return err
	}
	slow := time.AfterFunc(2*time.Second, func() {
		fmt.Fprintln(os.Stderr, "Building. The first time, this compiles the rules for the browser, which can take a minute.")
	})
	server := serve.NewFor(offered, dir, listener, os.Stderr)
	slow.Stop()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	fmt.Printf("Serving at %s (Ctrl-C stops it)\n", server.URL())
	return server.Run(ctx)
}
