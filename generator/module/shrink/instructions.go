package shrink

// The instructions that the rewrites look for, and the ends of the ranges that share a form.
const (
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opLocalTee     = 0x22
	opGlobalSet    = 0x24
	opFirstLoad    = 0x28
	opLastStore    = 0x3e
	opMemorySize   = 0x3f
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opLastPlain    = 0xc4
	opExtended     = 0xfc

	noResult = 0x40 // a block's type
)

// instruction is an opcode and its operands, as they are written.
type instruction []byte

func (i instruction) op() byte { return i[0] }

// operand returns the first.
func (i instruction) operand() int {
	rest := cursor(i[1:])
	return rest.number()
}

func (i instruction) is(op byte, operand int) bool { return i.op() == op && i.operand() == operand }

func (i instruction) opensBlock() bool { return opBlock <= i.op() && i.op() <= opIf }

// instruction reads one.
func (c *cursor) instruction() instruction {
	start := *c
	op := c.take(1)[0]
	switch {
	case op == opF32Const:
		c.take(4)
	case op == opF64Const:
		c.take(8)
	case op == opBrTable:
		targets := c.number()
		c.skipNumbers(targets + 1) // the last is the default
	case op == opExtended:
		c.skipNumbers(extendedOperands(c.number()))
	case op == opCallIndirect, opFirstLoad <= op && op <= opLastStore:
		c.skipNumbers(2)
	case opBlock <= op && op <= opIf, op == opBr, op == opBrIf, op == opCall,
		opLocalGet <= op && op <= opGlobalSet, opMemorySize <= op && op <= opI64Const:
		c.skipNumbers(1)
	case op > opLastPlain:
		panic(ErrUnknown)
	}
	return instruction(c.readSince(start))
}

// extendedOperands counts the operands of an instruction that follows opExtended.
func extendedOperands(op int) int {
	const memoryCopy, memoryFill = 10, 11
	switch op {
	case memoryCopy:
		return 2
	case memoryFill:
		return 1
	}
	return 0
}
