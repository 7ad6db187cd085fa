package main

import (
	"bytes"
	"fmt"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/book"
)

// BenchmarkBatch times the whole command, run -, on 10,000 questions that take each formation in turn.
func BenchmarkBatch(b *testing.B) {
	const questions = 10_000
	all := book.All[*book.Formation](booktest.Engine(b).Book)
	for _, each := range []struct{ name, question string }{
		{"Initiative", "initiative?force=%s&enemy=%s&seed=%d&role=attacker&terrain=urban&types=mech,elemental" +
			"&stars=3&units=15&enemy.units=10&turn=3&history=wl&kills=4-2,0-1\n"},
		{"Trinaries", "force?force=%[1]s&seed=%[3]d&size=trinary\n"},
	} {
		b.Run(each.name, func(b *testing.B) {
			var input strings.Builder
			for i := range questions {
				fmt.Fprintf(&input, each.question, all[i%len(all)].ID, all[i*7%len(all)].ID, i)
			}
			var peak int64
			for b.Loop() {
				peak = max(peak, runBatch(b, input.String(), questions))
			}
			b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "s/batch")
			b.ReportMetric(float64(peak)/1024, "peak-MB")
		})
	}
}

// runBatch returns the command's peak memory in kilobytes.
func runBatch(b *testing.B, input string, questions lineCount) int64 {
	var answers lineCount
	command := exec.CommandContext(b.Context(), "loremaster", "run", "-")
	command.Stdin = strings.NewReader(input)
	command.Stdout = &answers
	if err := command.Run(); err != nil || answers != questions {
		b.Fatalf("%d answers: %v", answers, err)
	}
	usage, _ := command.ProcessState.SysUsage().(*syscall.Rusage)
	return usage.Maxrss
}

type lineCount int

func (c *lineCount) Write(text []byte) (int, error) {
	*c += lineCount(bytes.Count(text, []byte("\n")))
	return len(text), nil
}
