package shrink

import (
	"errors"
	"testing"
)

// That the shrunk module still runs every tool is tested in package e2e.

func TestTheMemoryIsKept(t *testing.T) {
	const header, other = "\x00asm\x01\x00\x00\x00", "\x01\x02ab"
	got, err := Module([]byte(header + other + "\x0b\x0e\x02" + "\x00\x41\x05\x0b\x01z" + "\x00\x41\x01\x0b\x02xy"))
	if want := header + other + "\x0b\x0c\x01" + "\x00\x41\x00\x0b\x06\x00xy\x00\x00z"; string(got) != want || err != nil {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
	if _, err := Module([]byte(header + "\x0b\x02\x01\x01")); !errors.Is(err, ErrUnknown) {
		t.Errorf("a segment of another sort gave %v", err)
	}
}

func TestBranchesGoStraightToTheirTargets(t *testing.T) {
	const (
		// No locals; the exit, the dispatcher, and blocks for three parts.
		start = "\x00\x02\x40\x03\x40\x02\x40\x02\x40\x02\x40" + "\x20\x00\x0e\x02\x00\x01\x02\x0b"
		end   = "\x0b\x0b\x0b\x00\x0b\x41\x01\x0b"
	)
	for name, c := range map[string][2]string{
		"a jump ahead":        {"\x41\x02\x21\x00\x0c\x02", "\x0c\x01"},
		"a jump back":         {"\x41\x00\x21\x00\x0c\x02", "\x41\x00\x21\x00\x0c\x02"},
		"a conditional jump":  {"\x04\x40\x41\x01\x21\x00\x0c\x03\x0b", "\x0d\x00"},
		"a jump in an if":     {"\x04\x40\x01\x41\x01\x21\x00\x0c\x03\x0b", "\x04\x40\x01\x0c\x01\x0b"},
		"a call that unwinds": {"\x10\x07\x0d\x03", "\x10\x07\x04\x40\x41\x01\x0f\x0b"},
		"a number like one":   {"\x44\x41\x02\x21\x00\x0c\x02\x0d\x03", "\x44\x41\x02\x21\x00\x0c\x02\x0d\x03"},
	} {
		if got := rewriteFunction(cursor(start + c[0] + end)); string(got) != start+c[1]+end {
			t.Errorf("%s became %x", name, got[len(start):])
		}
	}
}

func TestAReturnAddressKeepsItsValue(t *testing.T) {
	const dispatcher, store = "\x03\x40\x02\x40\x20\x00\x0e\x00\x00\x0b", "\x37\x03\x00\x0b\x0b"
	// The address is 0x20041: place 0x41 of function 2. The old local 2 becomes 3.
	got := rewriteFunction(cursor("\x02\x01\x7f\x01\x7e" + dispatcher + "\x20\x02\x24\x00\x20\x01\x42\xc1\x80\x08" + store))
	want := "\x03\x01\x7f\x01\x7e\x01\x7e" + "\x42\x80\x80\x08\x21\x02" + dispatcher +
		"\x20\x03\x24\x00\x20\x01\x42\xc1\x00\x20\x02\x84" + store
	if string(got) != want {
		t.Errorf("got %x, want %x", got, want)
	}
}
