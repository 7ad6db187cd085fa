package shrink

import "slices"

// Before each call Go stores a return address, as one constant whose high bits
// name the function and whose low bits name the place in it. With the high bits
// in a local, the code of a call is nearly the same in every function.

const (
	opI64Store = 0x37
	opI64Or    = 0x84
	typeI32    = 0x7f
	typeI64    = 0x7e

	placeBits = 16
	// ownLocal is the new local. It comes after the part to resume at and the stack pointer.
	ownLocal = 2
)

// locals declares a run of locals of one type.
type locals struct{ count, valueType int }

// splitReturnAddresses must be given a function that has a dispatcher, and so one parameter.
func splitReturnAddresses(declared []locals, code []instruction) ([]locals, []instruction) {
	own := -1
	for at := range code {
		if isReturnAddress(code, at) {
			own = code[at].operand() >> placeBits
			break
		}
	}
	if own < 0 || len(declared) == 0 || declared[0] != (locals{count: 1, valueType: typeI32}) {
		return declared, code
	}
	split := []instruction{constant(own << placeBits), {opLocalSet, ownLocal}}
	for at, in := range code {
		switch {
		case opLocalGet <= in.op() && in.op() <= opLocalTee && in.operand() >= ownLocal:
			split = append(split, appendNumber([]byte{in.op()}, in.operand()+1))
		case isReturnAddress(code, at) && in.operand()>>placeBits == own:
			place := in.operand() - (own << placeBits)
			split = append(split, constant(place), instruction{opLocalGet, ownLocal}, instruction{opI64Or})
		default:
			split = append(split, in)
		}
	}
	return slices.Insert(declared, 1, locals{count: 1, valueType: typeI64}), split
}

// isReturnAddress looks for a positive constant that is stored just after the stack pointer has moved.
func isReturnAddress(code []instruction, at int) bool {
	in := code[at]
	isPositiveConstant := in.op() == opI64Const && in[len(in)-1]&signBit == 0
	return isPositiveConstant && at >= 2 && code[at-2].is(opGlobalSet, 0) && code[at+1].op() == opI64Store
}

// signBit is set in the last byte of a negative constant.
const signBit = 0x40

// constant writes a signed LEB128 number, which takes one more byte if it would otherwise read as negative.
func constant(positive int) instruction {
	in := appendNumber([]byte{opI64Const}, positive)
	if last := len(in) - 1; in[last]&signBit != 0 {
		in[last] |= 0x80
		in = append(in, 0)
	}
	return in
}
