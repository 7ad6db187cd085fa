package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollector suits the garbage collector to a build, most of whose memory is the site's model, which stays.
// Go's own pace collects dozens of times while that is small, and then lets the heap grow to twice its size.
func paceCollector() {
	if os.Getenv("GOGC") == "" {
		setPace(struct{}{})
	}
}

// setPace sets when the next collection comes, and runs again after it.
func setPace(struct{}) {
	const smallestHeap = 4 << 20 // Go takes a smaller one to be this large
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := max(int64(sample[0].Value.Uint64()), smallestHeap) //nolint:gosec // no heap is that large
	debug.SetGCPercent(int(100 * roomForGarbage(live) / live))
	// This object is garbage at once, so the next collection runs its cleanup.
	runtime.AddCleanup(new(*int), setPace, struct{}{})
}

// roomForGarbage is how many bytes may gather beside so many live ones.
// A small site gets plenty, so far as its heap stays small. A large one gets nearly half of its own size.
func roomForGarbage(live int64) int64 {
	const plenty, smallHeap, shortOfHalf = 48 << 20, 96 << 20, 28 << 20
	return max(min(plenty, smallHeap-live), live/2-shortOfHalf)
}
