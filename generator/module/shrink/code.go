package shrink

import "slices"

// So that a goroutine can stop and resume anywhere, Go writes a function like this:
//
//	block                          ;; the exit
//	  loop                         ;; the dispatcher
//	    block block … br_table end ;; goes to the part that local 0 names
//	    part 0 end  part 1 end …
//	  end
//	end  i32.const 1               ;; "this goroutine is stopping"
//
// A jump sets local 0 and branches to the dispatcher, and each call is followed
// by a branch to the exit. Both branches count the blocks in between, a number
// that is different every time.

func rewriteCode(section cursor) []byte {
	count := section.number()
	out := appendNumber(nil, count)
	for range count {
		out = appendSized(out, rewriteFunction(section.sized()))
	}
	return out
}

// function is one being rewritten. A block is known by the index of the instruction that opens it.
type function struct {
	code       []instruction
	open       []int // the blocks around the present instruction, outermost first
	exit       int
	dispatcher int
	parts      []int // for each value of local 0, the block at whose end it goes on
}

func rewriteFunction(body cursor) []byte {
	declared := make([]locals, body.number())
	for i := range declared {
		declared[i].count = body.number()
		declared[i].valueType = body.number()
	}
	var code []instruction
	for len(body) > 0 {
		code = append(code, body.instruction())
	}
	f := function{code: code, exit: findExit(code), dispatcher: -1}
	code = f.straighten()
	if f.parts != nil {
		declared, code = splitReturnAddresses(declared, code)
	}
	out := appendNumber(nil, len(declared))
	for _, run := range declared {
		out = appendNumber(out, run.count)
		out = appendNumber(out, run.valueType)
	}
	for _, in := range code {
		out = append(out, in...)
	}
	return out
}

// straighten returns the code with each branch that can be made simpler made so.
func (f *function) straighten() []instruction {
	code := make([]instruction, 0, len(f.code))
	for at := 0; at < len(f.code); {
		written, used := f.rewrite(at)
		code = append(code, written)
		at += used
	}
	return code
}

// findExit returns the block after which the function only returns 1, or -1.
func findExit(code []instruction) int {
	last := len(code) - 1
	if last < 2 || code[last-2].op() != opEnd || !code[last-1].is(opI32Const, 1) {
		return -1
	}
	exit, depth := -1, 0
	for at, in := range code[:last-2] {
		if in.opensBlock() {
			depth++
			if depth == 1 {
				exit = at
			}
		} else if in.op() == opEnd {
			depth--
		}
	}
	if !code[exit].is(opBlock, noResult) {
		return -1
	}
	return exit
}

// rewrite returns what to write for the instructions from one on, and how many of them it stands for.
func (f *function) rewrite(at int) (written []byte, used int) {
	in := f.code[at]
	if depth, ok := f.forwardJump(at); ok {
		return appendNumber([]byte{opBr}, depth), jumpLength
	}
	// An if that holds only a jump is a conditional branch.
	if depth, ok := f.forwardJump(at + 1); ok && in.is(opIf, noResult) && f.code[at+1+jumpLength].op() == opEnd {
		return appendNumber([]byte{opBrIf}, depth), 1 + jumpLength + 1
	}
	switch {
	case in.op() == opBrIf && f.exit >= 0 && f.target(in.operand()) == f.exit:
		return []byte{opIf, noResult, opI32Const, 1, opReturn, opEnd}, 1
	case in.op() == opBrTable && f.parts == nil:
		f.readDispatcher(at)
	case in.opensBlock():
		f.open = append(f.open, at)
	case in.op() == opEnd && len(f.open) > 0:
		f.open = f.open[:len(f.open)-1]
	}
	return in, 1
}

// target returns the block that a branch of this depth leaves, or -1 for the function itself.
func (f *function) target(depth int) int {
	if depth < 0 || depth >= len(f.open) {
		return -1
	}
	return f.open[len(f.open)-1-depth]
}

// readDispatcher notes where each part goes on, if the br_table at this index is the dispatcher's.
func (f *function) readDispatcher(at int) {
	loop := at - 2
	for loop >= 0 && f.code[loop].op() == opBlock {
		loop--
	}
	if loop < 0 || f.code[loop].op() != opLoop || !f.code[at-1].is(opLocalGet, 0) {
		return
	}
	f.dispatcher = loop
	table := cursor(f.code[at][1:])
	for range table.number() + 1 {
		f.parts = append(f.parts, f.target(table.number()))
	}
}

// forwardJump recognises a jump through the dispatcher to a later part, and
// returns the depth of the branch that goes straight there. It may be asked
// about the jump in an if that is not open yet.
func (f *function) forwardJump(at int) (depth int, ok bool) {
	if f.parts == nil || !isJump(f.code[at:]) {
		return 0, false
	}
	part := f.code[at].operand()
	through := f.code[at+2].operand()
	if f.code[at-1].opensBlock() && f.target(0) != at-1 {
		through-- // its depth counts the if, which f.open does not have yet
	}
	if f.target(through) != f.dispatcher || part >= len(f.parts) {
		return 0, false
	}
	place, ahead := slices.BinarySearch(f.open, f.parts[part])
	return len(f.open) - 1 - place, ahead
}

// jumpLength is the instructions in a jump: the number of a part, the setting of local 0 to it, and a branch.
const jumpLength = 3

func isJump(code []instruction) bool {
	return len(code) >= jumpLength && code[0].op() == opI32Const && code[1].is(opLocalSet, 0) && code[2].op() == opBr
}
