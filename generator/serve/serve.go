// Package serve previews a site: it keeps the model in memory, renders each
// page on request, and builds again when a file is saved.
package serve

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"sync/atomic"
	"time"

	"loremaster/generator/assets"
	"loremaster/generator/build"
	"loremaster/generator/games"
	"loremaster/generator/load"
	"loremaster/generator/problem"
	"loremaster/generator/starter"
)

// Server serves one site.
type Server struct {
	builder  *build.Builder
	dir      string   // the site's folder, or ""
	watcher  *watcher // nil for the bundled books, which cannot change
	listener net.Listener
	log      io.Writer
	now      atomic.Pointer[state]
}

// state is the outcome of one build. It never changes.
type state struct {
	id       string
	good     *build.Build // the last build without errors; nil if there has been none
	problems problem.List
	replaced chan struct{} // closed by the next build
}

// NewFor builds the site in a folder, or the bundled books if dir is "", and
// writes its problems to the log. A site with errors is served all the same.
func NewFor(offered games.Set, dir string, listener net.Listener, log io.Writer) *Server {
	dir = absolute(dir)
	return newServer(build.From(load.New(dir, offered), ""), dir, listener, log)
}

// absolute fixes a site's folder, since "." means nothing once it has been deleted and restored.
func absolute(dir string) string {
	if full, err := filepath.Abs(dir); err == nil && dir != "" {
		return full
	}
	return dir
}

func newServer(builder *build.Builder, dir string, listener net.Listener, log io.Writer) *Server {
	s := &Server{builder: builder, dir: dir, listener: listener, log: log}
	s.builder.Warn = func(message string) { _, _ = fmt.Fprintln(log, "loremaster: warning:", message) }
	s.builder.ServeAt("http://" + listener.Addr().String() + "/")
	if dir != "" {
		s.watcher = newWatcher(dir)
		s.builder.Watch = s.watcher.reread
	}
	s.now.Store(&state{replaced: make(chan struct{})})
	s.rebuild()
	return s
}

// DefaultPort is where Listen starts to look for a free port.
const DefaultPort = 8080

// Listen opens a port on this machine alone. Given none, it takes DefaultPort
// or the next that is free.
func Listen(port *uint16) (net.Listener, error) {
	listen := func(port int) (net.Listener, error) { return net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(port)) }
	if port != nil {
		listener, err := listen(int(*port))
		if err != nil {
			return nil, fmt.Errorf("cannot use port %d (%w); choose another, or --port 0 for any free one", *port, errors.Unwrap(err))
		}
		return listener, nil
	}
	const portsToTry = 20
	for next := range portsToTry {
		if listener, err := listen(DefaultPort + next); err == nil {
			return listener, nil
		}
	}
	return listen(0)
}

// Run serves and watches until the context ends.
func (s *Server) Run(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	server := &http.Server{
		Handler:           s,
		ReadHeaderTimeout: 10 * time.Second,
		BaseContext:       func(net.Listener) context.Context { return ctx },
	}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	if s.watcher != nil {
		go s.watch(ctx)
	}
	if err := server.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (s *Server) watch(ctx context.Context) {
	defer s.watcher.close()
	// A rebuild's garbage is a whole model. Collecting it less often takes a sixth off the wait for a page.
	const gcPercent = 300
	usualPercent := debug.SetGCPercent(gcPercent)
	defer debug.SetGCPercent(usualPercent)
	for s.watcher.wait(ctx) {
		start := time.Now()
		problems := s.rebuild()
		if problems.Failed() {
			_, _ = fmt.Fprintln(s.log, "Not rebuilt. Mend the errors above and save.")
		} else {
			_, _ = fmt.Fprintf(s.log, "Rebuilt in %d ms.\n", time.Since(start).Milliseconds())
		}
	}
}

func (s *Server) rebuild() problem.List {
	last := s.now.Load()
	built, problems := s.builder.Load()
	if built != nil {
		problems = append(problems, explain(built, tryTheme(built, last.good))...)
		if err := starter.RefreshSchema(s.dir, built.Site.Book); err != nil {
			problems.Warn(problem.Place{}, "%s", err)
		}
	}
	if problems.Failed() {
		built = last.good
	}
	s.now.Store(&state{id: rand.Text()[:8], good: built, problems: problems, replaced: make(chan struct{})})
	close(last.replaced)
	if built != nil && built.Site.Config.Lenient() {
		problems.PrintSummary(s.log, fmt.Sprintf("loremaster check %q", s.watcher.dir))
	} else {
		problems.Print(s.log)
	}
	if built != nil && s.watcher != nil {
		s.watcher.pagesAtTop = built.Site.Config.WrittenFor != ""
	}
	return problems
}

// tryTheme finds the mistakes in a changed theme before it takes the place of one that works.
func tryTheme(built, last *build.Build) error {
	if last != nil && last.Site.Theme == built.Site.Theme {
		return nil
	}
	// Asking for one of the assets bundles them all.
	if _, err := built.File(assets.Folder + "main.css"); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if last == nil {
		return nil // no site works yet, so each page can show its own mistakes
	}
	return built.Check()
}

// explain turns an error from rendering into problems.
func explain(built *build.Build, err error) (problems problem.List) {
	if err == nil {
		return nil
	}
	problems = built.Explain(err)
	if len(problems) == 0 {
		problems.Add(problem.Place{}, "%s", err)
	}
	return problems
}
