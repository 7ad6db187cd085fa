package booktest

import (
	"flag"
	"os"
	"testing"
)

// Thorough reports whether to run every check in full, as .ci/run does.
// A thorough run must check all that a quick one does, since .ci/run makes no other.
func Thorough() bool { return os.Getenv("LOREMASTER_THOROUGH") != "" }

// Sample returns the cases to try, or how many: a few in a quick run, and all in a thorough one.
func Sample[T any](quick, thorough T) T {
	if Thorough() {
		return thorough
	}
	return quick
}

// Long leaves a test to the thorough run, or to one that picks its tests with -run or -bench.
func Long(t testing.TB) {
	t.Helper()
	picked := flag.Lookup("test.run").Value.String() != "" || flag.Lookup("test.bench").Value.String() != ""
	if !Thorough() && !picked {
		t.Skip("a long test: name it with -run, or set LOREMASTER_THOROUGH=1")
	}
}

// Lacking skips a test for want of a program or a file, unless this is CI, which must have them all.
func Lacking(t testing.TB, why any) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(why)
	}
	t.Skip(why)
}
