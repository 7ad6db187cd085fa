package main

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// paceCollector suits the garbage collector to a build, most of whose memory is the site's model, which stays.
// Go's own pace collects dozens of times while that is small, and then lets the heap grow to twice its size.
// After stop, the last pace stays in force.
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
			if live, allocated := heapBytes(); live != paced {
				debug.SetGCPercent(int(100 * roomForGarbage(live, allocated) / live))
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

// heapBytes gives what the last collection kept, and all that has ever been allocated.
func heapBytes() (live, allocated int64) {
	const smallestHeap = 4 << 20 // Go takes a smaller one to be this large
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(samples)
	return max(int64(samples[0].Value.Uint64()), smallestHeap), int64(samples[1].Value.Uint64()) //nolint:gosec // far below 2^63
}

// roomForGarbage is how many bytes may gather before the next collection.
func roomForGarbage(live, allocated int64) int64 {
	// Any build gets much room, as long as its heap stays small.
	const mostRoomBytes, smallHeapBytes = 48 << 20, 92 << 20
	whileSmall := min(mostRoomBytes, smallHeapBytes-live)
	// One that is larger, or that makes much garbage, gets more as it goes, or it would do little but collect.
	const allocatedPerByteOfRoom = 24
	earned := max(live-smallHeapBytes, allocated/allocatedPerByteOfRoom)
	return max(whileSmall, min(earned, live/2))
}
