package output

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// writer is one build's work on a folder that it has claimed.
type writer struct {
	dir       string
	jobs      []job
	last      *manifest
	stage     string
	makeStage func() error

	undo      []func() error // takes back each change made since the files were rendered, oldest first
	zipBackup string
}

func newWriter(dir string, jobs []job, last *manifest) *writer {
	stage := filepath.Join(dir, stageName)
	makeStage := sync.OnceValue(func() error { return os.Mkdir(stage, 0o777) })
	return &writer{dir: dir, jobs: jobs, last: last, stage: stage, makeStage: makeStage}
}

// sweep removes a build's temporary files, whichever build left them.
func (w *writer) sweep() {
	_ = os.RemoveAll(w.stage)
	drafts, _ := fs.Glob(os.DirFS(w.dir), draftPrefix+"*")
	for _, draft := range drafts {
		_ = os.Remove(filepath.Join(w.dir, draft))
	}
	if w.zipBackup != "" {
		_ = os.Remove(w.zipBackup)
	}
}

// batches hands out the jobs in runs of neighbours, so that two cores seldom wait for the same folder.
type batches struct {
	total, size int
	taken       atomic.Int64
	stopped     atomic.Bool

	reporting sync.Mutex
	done      int
	progress  func(done, total int)
}

// next returns an empty range once the jobs have run out, or one has failed.
func (b *batches) next() (start, end int) {
	if b.stopped.Load() {
		return 0, 0
	}
	end = int(b.taken.Add(int64(b.size)))
	return min(end-b.size, b.total), min(end, b.total)
}

func (b *batches) finished(jobs int) {
	if b.progress == nil {
		return
	}
	b.reporting.Lock()
	defer b.reporting.Unlock()
	b.done += jobs
	b.progress(b.done, b.total)
}

// renderAll shares the jobs among the cores.
func (w *writer) renderAll(progress func(done, total int)) error {
	const batchesPerCore, largestBatch = 32, 64
	cores := runtime.GOMAXPROCS(0)
	size := min(max(len(w.jobs)/(cores*batchesPerCore), 1), largestBatch)
	work := &batches{total: len(w.jobs), size: size, progress: progress}
	var group errgroup.Group
	for range cores {
		group.Go(func() error { return w.renderBatches(work) })
	}
	return group.Wait()
}

func (w *writer) renderBatches(work *batches) error {
	var content, scratch bytes.Buffer
	for {
		start, end := work.next()
		if start == end {
			return nil
		}
		for i := start; i < end; i++ {
			if err := w.render(i, &content, &scratch); err != nil {
				work.stopped.Store(true)
				return err
			}
		}
		work.finished(end - start)
	}
}

// render writes a job's file, to its place if that is free and otherwise to the staging folder.
func (w *writer) render(i int, content, scratch *bytes.Buffer) error {
	job := &w.jobs[i]
	content.Reset()
	if err := job.Render(content); err != nil {
		return fmt.Errorf("%s: %w", job.Path, err)
	}
	name := filepath.Join(w.dir, job.Path)
	if job.size == int64(content.Len()) && startsWith(name, content.Bytes(), scratch) {
		return nil
	}
	makeFolder := job.folder.make
	if job.taken {
		name = w.staged(i)
		makeFolder = w.makeStage
	}
	if err := makeFolder(); err != nil {
		return err
	}
	err := create(name, content.Bytes())
	// A file that was written in part counts, so that it is taken back.
	job.written = !errors.Is(err, fs.ErrExist)
	return err
}

func (w *writer) staged(i int) string { return filepath.Join(w.stage, strconv.Itoa(i)) }
