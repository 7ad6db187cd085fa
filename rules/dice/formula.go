package dice

import (
	"math"
	"slices"
	"strconv"
	"sync"
)

// formula is an expression that is more than like dice and a bonus.
type formula struct {
	root *node
	// outcomes works the odds out when they are first needed.
	outcomes func() ([]outcome, error)
}

func newFormula(root *node) *formula {
	return &formula{root: root, outcomes: sync.OnceValues(func() ([]outcome, error) { return new(counter).outcomes(root) })}
}

type operation int

const (
	constant operation = iota
	rollGroup
	negate
	add
	subtract
	multiply
	divide
	greatest
	least
)

// apply works out an operation on two values. Division rounds down.
func (op operation) apply(a, b int) int {
	switch op {
	case add:
		return a + b
	case subtract:
		return a - b
	case multiply:
		return a * b
	case divide:
		if a%b != 0 && (a < 0) != (b < 0) {
			return a/b - 1
		}
		return a / b
	case greatest:
		return max(a, b)
	}
	return min(a, b)
}

// node is one step of a formula.
type node struct {
	op          operation
	value       int    // of a constant
	group       *group // that it rolls
	left, right *node  // negate has only a left
}

// plain returns the node as Dice, if it is like dice with at most a bonus.
func (n *node) plain() (Dice, bool) {
	switch {
	case n.op == rollGroup:
		return n.group.plain()
	case (n.op == add || n.op == subtract) && n.left.op == rollGroup && n.right.op == constant:
		d, ok := n.left.group.plain()
		d.Bonus = n.op.apply(0, n.right.value)
		return d, ok
	}
	return Dice{}, false
}

// groups lists the dice of the node, from left to right.
func (n *node) groups() []*group {
	switch {
	case n == nil:
		return nil
	case n.op == rollGroup:
		return []*group{n.group}
	}
	return append(n.left.groups(), n.right.groups()...)
}

// bounds holds a lowest and a highest value between them. Either may be infinite.
type bounds struct{ low, high float64 }

// bounds returns limits that the node's value never passes, though it may not reach them.
func (n *node) bounds() bounds {
	switch n.op {
	case constant:
		return bounds{low: float64(n.value), high: float64(n.value)}
	case rollGroup:
		return n.group.bounds()
	case negate:
		inner := n.left.bounds()
		return bounds{low: -inner.high, high: -inner.low}
	}
	a, b := n.left.bounds(), n.right.bounds()
	switch n.op {
	case add:
		return bounds{low: a.low + b.low, high: a.high + b.high}
	case subtract:
		return bounds{low: a.low - b.high, high: a.high - b.low}
	case greatest:
		return bounds{low: max(a.low, b.low), high: max(a.high, b.high)}
	case least:
		return bounds{low: min(a.low, b.low), high: min(a.high, b.high)}
	case multiply:
		return products(a, b)
	}
	// Dividing by a whole number is multiplying by something from -1 to 1.
	reciprocal := bounds{low: -1, high: 1}
	if b.low > 0 || b.high < 0 {
		reciprocal = bounds{low: 1 / b.high, high: 1 / b.low}
	}
	quotient := products(a, reciprocal)
	return bounds{low: math.Floor(quotient.low) - 1, high: math.Ceil(quotient.high)}
}

func products(a, b bounds) bounds {
	corners := []float64{a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high}
	for i, corner := range corners {
		if math.IsNaN(corner) { // infinity times zero
			corners[i] = 0
		}
	}
	return bounds{low: slices.Min(corners), high: slices.Max(corners)}
}

// mayBeZero is also true if that would take too long to rule out.
func (n *node) mayBeZero() bool {
	if b := n.bounds(); b.low > 0 || b.high < 0 {
		return false
	}
	outcomes, err := (&counter{spent: mostSteps - mostSteps/100}).outcomes(n)
	return err != nil || slices.ContainsFunc(outcomes, func(o outcome) bool { return o.value == 0 })
}

// size is a limit on how far from zero the node's value, or any step towards it, can be.
func (n *node) size() float64 {
	switch n.op {
	case constant:
		return float64(n.value)
	case rollGroup:
		size := float64(n.group.kept() * n.group.highest())
		if n.group.explodes {
			size *= longestExplosion
		}
		return size
	case negate:
		return n.left.size()
	case multiply:
		return max(n.left.size(), 1) * max(n.right.size(), 1)
	case add, subtract:
		return n.left.size() + n.right.size()
	}
	return max(n.left.size(), n.right.size())
}

// binding says how tightly the node holds together when it is written.
func (n *node) binding() int {
	switch n.op {
	case add, subtract:
		return 1
	case multiply, divide:
		return 2
	}
	return 3
}

var signs = map[operation]string{add: "+", subtract: "-", multiply: "*", divide: "/"}

func (n *node) String() string {
	switch n.op {
	case constant:
		return strconv.Itoa(n.value)
	case rollGroup:
		return n.group.String()
	case negate:
		return "-" + n.left.within(n.binding())
	case greatest:
		return "max(" + n.values() + ")"
	case least:
		return "min(" + n.values() + ")"
	}
	return n.left.within(n.binding()) + signs[n.op] + n.right.within(n.binding()+1)
}

// values lists what a max or a min chooses from.
func (n *node) values() string {
	if n.left.op == n.op {
		return n.left.values() + "," + n.right.String()
	}
	return n.left.String() + "," + n.right.String()
}

// within writes the node, in brackets if it binds less tightly than its place needs.
func (n *node) within(binding int) string {
	if n.binding() < binding {
		return "(" + n.String() + ")"
	}
	return n.String()
}
