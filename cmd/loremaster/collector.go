package main

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// paceCollector suits the garbage collector to a build, most of whose memory is the site's model, which stays.
// Go's own pace collects dozens of times while that is small, and then lets the heap grow to twice its size.
func paceCollector() (stop func()) {
	if os.Getenv("GOGC") != "" {
		return func() {}
	}
	const lookEvery = 10 * time.Millisecond
	ticker, stopped := time.NewTicker(lookEvery), make(chan struct{})
	go func() {
		defer ticker.Stop()
		var paced int64
		for {
			if live := liveBytes(); live != paced {
				debug.SetGCPercent(int(100 * roomForGarbage(live) / live))
				paced = live
			}
			select {
			case <-ticker.C:
			case <-stopped:
				return
			}
		}
	}()
	return func() { close(stopped) }
}

// liveBytes is what the last collection kept.
func liveBytes() int64 {
	const smallestHeap = 4 << 20 // Go takes a smaller one to be this large
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return max(int64(sample[0].Value.Uint64()), smallestHeap) //nolint:gosec // no heap is that large
}

// roomForGarbage is how many bytes may gather beside so many live ones.
// A small site gets plenty, so far as its heap stays small. A large one gets nearly half of its own size.
func roomForGarbage(live int64) int64 {
	const plenty, smallHeap, shortOfHalf = 48 << 20, 98 << 20, 26 << 20
	return max(min(plenty, smallHeap-live), live/2-shortOfHalf)
}
