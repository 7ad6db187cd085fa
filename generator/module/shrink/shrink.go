// Package shrink rewrites a WebAssembly module from Go's linker so that it does
// the same and gzips about a quarter smaller. What gzip cannot squeeze is
// numbers that differ every time, so each rewrite takes some of those away.
package shrink

import (
	"encoding/binary"
	"errors"
	"slices"
)

const (
	headerSize  = 8
	codeSection = 10
	dataSection = 11
)

// ErrUnknown is the error for a module that is not as Go's linker writes them.
var ErrUnknown = errors.New("the go command wrote a WebAssembly module that this version of Loremaster cannot read")

// Module returns the smaller module.
func Module(wasm []byte) (shrunk []byte, err error) {
	defer func() {
		if recover() != nil {
			err = ErrUnknown
		}
	}()
	in := cursor(wasm)
	shrunk = slices.Clone(in.take(headerSize))
	for len(in) > 0 {
		id := in.take(1)[0]
		section := in.sized()
		switch id {
		case codeSection:
			section = rewriteCode(section)
		case dataSection:
			memory := memoryOf(section)
			dropTracebacks(memory)
			section = oneSegment(memory)
		}
		shrunk = appendSized(append(shrunk, id), section)
	}
	return shrunk, nil
}

// memoryOf returns the memory that a data section sets up.
func memoryOf(section cursor) (memory []byte) {
	for range section.number() {
		section.expect(0, opI32Const)
		address := section.number()
		section.expect(opEnd)
		content := section.sized()
		if lacking := address + len(content) - len(memory); lacking > 0 {
			memory = append(memory, make([]byte, lacking)...)
		}
		copy(memory[address:], content)
	}
	return memory
}

// oneSegment writes the memory whole. The linker starts a new segment after each
// run of zeros, and their many addresses compress far worse than the zeros do.
func oneSegment(memory []byte) []byte {
	const segments, firstMemory, address = 1, 0, 0
	return appendSized([]byte{segments, firstMemory, opI32Const, address, opEnd}, memory)
}

func appendNumber(out []byte, number int) []byte { return binary.AppendUvarint(out, uint64(number)) }

func appendSized(out, content []byte) []byte {
	return append(appendNumber(out, len(content)), content...)
}

// cursor is what is left to read. It panics at what it does not expect.
type cursor []byte

func (c *cursor) take(size int) []byte {
	taken := (*c)[:size:len(*c)] // the third index makes a read past the end panic
	*c = (*c)[size:]
	return taken
}

// number reads a LEB128 number. A negative one is passed over, and gives nonsense.
func (c *cursor) number() (number int) {
	for shift := 0; ; shift += 7 {
		b := c.take(1)[0]
		number |= int(b&0x7f) << shift
		if b < 0x80 {
			return number
		}
	}
}

func (c *cursor) skipNumbers(count int) {
	for range count {
		c.number()
	}
}

// sized reads a size, and then that many bytes.
func (c *cursor) sized() []byte { return c.take(c.number()) }

// readSince returns the bytes between an earlier state of the cursor and this one.
func (c *cursor) readSince(earlier cursor) []byte { return earlier[:len(earlier)-len(*c)] }

func (c *cursor) expect(want ...byte) {
	if !slices.Equal(c.take(len(want)), want) {
		panic(ErrUnknown)
	}
}
