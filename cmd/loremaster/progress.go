package main

import (
	"fmt"
	"os"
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

func (p *progress) show(name string, elapsed time.Duration) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.terminal {
		fmt.Fprintf(os.Stderr, "%s%s%s (%.1f s)", eraseLine, name, p.status, elapsed.Seconds())
		p.shown = true
	}
}
