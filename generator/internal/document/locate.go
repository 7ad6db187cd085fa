package document

import (
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// A locator finds positions with a second TOML parser, as the first does not keep them.
type locator struct {
	text   string
	spans  map[string]span
	counts map[string]int // of each [[list]] so far
}

// locate returns the span of each path in TOML.
func locate(text string) map[string]span {
	l := &locator{text: text, spans: map[string]span{}, counts: map[string]int{}}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	table := ""
	for parser.NextExpression() {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			l.pair(table, node)
		} else {
			table = l.header(node)
		}
	}
	return l.spans
}

func stretchOf(node *unstable.Node) stretch {
	return stretch{offset: int(node.Raw.Offset), length: int(node.Raw.Length)}
}

// header notes a [table] or a [[list]], and returns the path of the keys under it.
func (l *locator) header(node *unstable.Node) (path string) {
	for keys := node.Key(); keys.Next(); {
		key := keys.Node()
		path = Join(path, string(key.Data))
		l.noteKey(path, key)
		if keys.IsLast() && node.Kind == unstable.ArrayTable {
			l.counts[path]++
		}
		if count := l.counts[path]; count > 0 {
			path = Item(path, count-1)
			l.noteKey(path, key)
		}
	}
	return path
}

// noteKey notes where a path is first seen. Until it has a value, the key stands for that too.
func (l *locator) noteKey(path string, key *unstable.Node) {
	if _, seen := l.spans[path]; !seen {
		l.spans[path] = span{key: stretchOf(key), value: stretchOf(key)}
	}
}

// pair notes a key = value in the table at a path.
func (l *locator) pair(path string, node *unstable.Node) {
	var last stretch
	for keys := node.Key(); keys.Next(); {
		key := keys.Node()
		path = Join(path, string(key.Data))
		l.noteKey(path, key)
		last = stretchOf(key)
	}
	l.value(path, node.Value(), last.offset+last.length)
}

// value notes a value that comes after an offset, and returns where it starts.
func (l *locator) value(path string, node *unstable.Node, after int) (start int) {
	at, keyed := l.spans[path]
	at.value = stretchOf(node)
	if node.Kind == unstable.Array {
		// The parser gives a list no position, so it is taken to start at the next bracket.
		at.value = stretch{offset: after + max(strings.IndexByte(l.text[after:], '['), 0), length: 1}
	}
	if !keyed {
		at.key = at.value
	}
	l.spans[path] = at

	previous := at.value.offset
	for index, items := 0, node.Children(); items.Next(); index++ {
		if node.Kind == unstable.InlineTable {
			l.pair(path, items.Node())
		} else {
			previous = l.value(Item(path, index), items.Node(), previous+1)
		}
	}
	return at.value.offset
}
