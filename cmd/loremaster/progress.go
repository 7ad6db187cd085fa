package main

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

// progress shows on a terminal what a long job is doing, on one line that it rewrites.
type progress struct {
	verbose, terminal bool

	mutex  sync.Mutex
	status string
	shown  bool
}

func newProgress(verbose bool) *progress {
	return &progress{verbose: verbose, terminal: term.IsTerminal(int(os.Stderr.Fd()))}
}

// stage starts a stage. Its name is shown only if it takes a while.
func (p *progress) stage(name string) (done func()) {
	start := time.Now()
	p.count(0, 0)
	stop := make(chan struct{})
	var showing sync.WaitGroup
	showing.Go(func() { p.showUntil(stop, name, start) })
	return func() {
		close(stop)
		showing.Wait()
		if p.shown {
			fmt.Fprint(os.Stderr, eraseLine)
			p.shown = false
		}
		if p.verbose {
			fmt.Fprintf(os.Stderr, "%-8s %5d ms\n", name, time.Since(start).Milliseconds())
		}
	}
}

const eraseLine = "\r\033[K"

func (p *progress) showUntil(stop <-chan struct{}, name string, start time.Time) {
	ticker := time.NewTicker(150 * time.Millisecond)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			p.show(name, time.Since(start))
		case <-stop:
			return
		}
	}
}

// count says how far the stage has got.
func (p *progress) count(done, total int) {
	if !p.terminal {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.status = ""
	if total > 0 {
		p.status = fmt.Sprintf(" %d/%d", done, total)
	}
}

// bar says how many bytes have come, and of how many if total is not 0.
func (p *progress) bar(bytes, total int64) {
	const width, megabyte = 24, 1 << 20
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.status = fmt.Sprintf(" %.1f MB", float64(bytes)/megabyte)
	if total > 0 {
		bytes = min(bytes, total)
		filled := strings.Repeat("#", int(width*bytes/total))
		p.status = fmt.Sprintf(" [%-*s] %d%% of %.1f MB", width, filled, 100*bytes/total, float64(total)/megabyte)
	}
}

func (p *progress) show(name string, elapsed time.Duration) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.terminal {
		fmt.Fprintf(os.Stderr, "%s%s%s (%.1f s)", eraseLine, name, p.status, elapsed.Seconds())
		p.shown = true
	}
}
