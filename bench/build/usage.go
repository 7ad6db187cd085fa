//go:build unix

package main

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// usage is what one run of a command took.
type usage struct {
	seconds, megabytes float64
	cpuSeconds         float64
	printed            string
}

func (u usage) String() string { return fmt.Sprintf("%.2f s, %.0f MB", u.seconds, u.megabytes) }

func run(name string, args ...string) usage { return runWithin(10*time.Minute, name, args...) }

// runWithin stops the command, and the benchmark, if it takes longer than the limit.
func runWithin(limit time.Duration, name string, args ...string) usage {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	command := exec.CommandContext(ctx, name, args...)
	var printed bytes.Buffer
	command.Stdout, command.Stderr = &printed, os.Stderr
	start := time.Now()
	err := command.Run()
	cancel()
	if err != nil {
		log.Fatalf("%s: %v", command, err)
	}
	seconds := time.Since(start).Seconds()
	used, _ := command.ProcessState.SysUsage().(*syscall.Rusage)
	peak := float64(used.Maxrss)
	if runtime.GOOS != "darwin" { // which alone counts in bytes
		peak *= 1024
	}
	cpu := command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	return usage{seconds: seconds, megabytes: peak / 1e6, cpuSeconds: cpu.Seconds(), printed: printed.String()}
}

// alternate runs the commands in turn, after a round that warms the caches, and returns each one's medians.
func alternate(commands ...func() usage) []usage {
	seconds, megabytes := make([][]float64, len(commands)), make([][]float64, len(commands))
	medians := make([]usage, len(commands))
	for round := range *runs + 1 {
		for i, command := range commands {
			syscall.Sync() // so that no run pays for the writes of the one before
			used := command()
			medians[i].printed = used.printed
			if round > 0 {
				seconds[i] = append(seconds[i], used.seconds)
				megabytes[i] = append(megabytes[i], used.megabytes)
			}
		}
	}
	for i := range medians {
		medians[i].seconds = median(seconds[i])
		medians[i].megabytes = median(megabytes[i])
	}
	return medians
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
