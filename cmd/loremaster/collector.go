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

// setPace sets how much garbage may gather before the next collection, and runs again after that.
func setPace(struct{}) {
	const leastGarbage, leastPercent, smallestHeap = 40 << 20, 33, 4 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	percent := 100 * leastGarbage / max(live[0].Value.Uint64(), smallestHeap)
	debug.SetGCPercent(max(int(percent), leastPercent))
	runtime.AddCleanup(new(*int), setPace, struct{}{})
}
