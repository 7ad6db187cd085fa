package shrink

import (
	"bytes"
	"encoding/binary"
	"strings"
)

// Go's table of functions is described by pcHeader and _func in its runtime.
// Their layout goes with this magic number, and a table with another is left alone.
var tableStart = []byte{0xf1, 0xff, 0xff, 0xff, 0, 0, 1, 8}

// The 8-byte words of a pcHeader. All but the first give the offset of a region of the table.
const (
	headerCount     = 1
	headerNames     = 4
	headerUnits     = 5 // the files follow the compilation units
	headerPCTables  = 7
	headerFunctions = 8
)

// Offsets in a _func.
const (
	funcName      = 4
	funcStackSize = 16
	funcFiles     = 20
	funcLines     = 24
	funcPCTables  = 28 // how many there are
	funcUnit      = 32
	funcFirstLine = 36
	funcDataCount = 43
	funcEnd       = 44 // then the offsets of the PC tables, then those of the data
)

// The PC tables and data that serve only preemption by signals, which WebAssembly
// lacks, and the printing of arguments.
const (
	pcUnsafePoints, pcLiveArguments  = 0, 3
	dataArguments, dataLiveArguments = 5, 6
)

var order = binary.LittleEndian

// dropTracebacks blanks the names, files and lines that only a traceback reads.
// Panics, recover and the garbage collector work as before, and since every tool
// also runs natively, `loremaster run LINK` is the place to debug one.
func dropTracebacks(memory []byte) {
	start := bytes.Index(memory, tableStart)
	if start < 0 || start != bytes.LastIndex(memory, tableStart) {
		return
	}
	table := memory[start:]
	word := func(index int) uint64 { return order.Uint64(table[8*index:]) }
	names := newPool(table[word(headerNames):word(headerUnits)])
	steps := newPool(table[word(headerPCTables):word(headerFunctions)])
	clear(table[word(headerUnits):word(headerPCTables)])
	// The functions start with an index, which has a 4-byte address and a 4-byte offset for each.
	functions := table[word(headerFunctions):]
	for i := range word(headerCount) {
		offset := order.Uint32(functions[8*i+4:])
		stripFunction(functions[offset:], names, steps)
	}
	names.settle()
	steps.settle()
}

func stripFunction(function []byte, names, steps *pool) {
	name, _, _ := bytes.Cut(names.old[order.Uint32(function[funcName:]):], []byte{0})
	order.PutUint32(function[funcName:], names.add(standIn(string(name))+"\x00"))
	for _, field := range []int{funcFiles, funcLines, funcUnit, funcFirstLine} {
		order.PutUint32(function[field:], 0)
	}
	keep := func(field []byte) {
		if offset := order.Uint32(field); offset != 0 {
			order.PutUint32(field, steps.add(pcTable(steps.old[offset:])))
		}
	}
	keep(function[funcStackSize:])
	tables := int(order.Uint32(function[funcPCTables:]))
	for i := range tables {
		field := function[funcEnd+4*i:]
		if i == pcUnsafePoints || i == pcLiveArguments {
			order.PutUint32(field, 0)
		} else {
			keep(field)
		}
	}
	const noData = ^uint32(0)
	for i := dataArguments; i <= dataLiveArguments && i < int(function[funcDataCount]); i++ {
		order.PutUint32(function[funcEnd+4*(tables+i):], noData)
	}
}

// standIn keeps as much of a function's name as the runtime acts on: whether it
// is the runtime's own or one of reflect's stubs, and the shape of a method's.
func standIn(name string) string {
	switch {
	case name == "reflect.makeFuncStub" || name == "reflect.methodValueCall":
		return name
	case strings.HasPrefix(name, "runtime."):
		return "runtime.(*_)._"
	}
	return "main.(*_)._"
}

// pcTable returns the table at the start: pairs of numbers, ended by a zero.
func pcTable(start []byte) string {
	rest := cursor(start)
	rest.skipNumbers(2) // the first pair may itself start with a zero
	for rest[0] != 0 {
		rest.skipNumbers(2)
	}
	rest.expect(0)
	return string(rest.readSince(start))
}

// pool packs what is kept of a region at its start. Offset 0 means "none".
type pool struct {
	old, packed []byte
	offsets     map[string]uint32
}

func newPool(region []byte) *pool {
	return &pool{old: region, packed: []byte{0}, offsets: map[string]uint32{}}
}

func (p *pool) add(item string) uint32 {
	if _, known := p.offsets[item]; !known {
		p.offsets[item] = uint32(len(p.packed))
		p.packed = append(p.packed, item...)
	}
	return p.offsets[item]
}

// settle writes what was kept over the region, and blanks the rest.
func (p *pool) settle() {
	clear(p.old[len(p.packed):])
	copy(p.old, p.packed)
}
