package markdown

import (
	"bytes"
	"sync"
)

// A workspace is the memory that one compilation after another works in.
type workspace struct {
	// A Doc keeps only copies of these.
	source []byte
	html   bytes.Buffer
	holes  []Hole

	docs   stock[Doc]
	tables stock[DiceTable]
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// A stock gives out values that will be kept, from blocks of their own. Made one by one, they would
// lie among the nodes of syntax trees, whose memory could then not be put to any other use.
type stock[T any] struct{ block []T }

func (s *stock[T]) keep(value T) *T {
	const blockSize = 32
	if len(s.block) == cap(s.block) {
		s.block = make([]T, 0, blockSize)
	}
	s.block = append(s.block, value)
	return &s.block[len(s.block)-1]
}
