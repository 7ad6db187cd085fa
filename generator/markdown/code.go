package markdown

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
	"github.com/yuin/goldmark/ast"
)

// Lexers backtrack, and are slow to find, so code past these limits is shown plain.
const (
	longestHighlighted = 32 << 10  // one block
	mostHighlighted    = 256 << 10 // all the blocks of a text
	mostLanguages      = 100
)

// A highlightBudget counts the code that a text has had coloured.
type highlightBudget struct {
	bytes     int
	languages []string
}

// spend reports whether there is room for one more block.
func (b *highlightBudget) spend(language, code string) bool {
	if language == "" || len(code) > longestHighlighted || b.bytes+len(code) > mostHighlighted {
		return false
	}
	if !slices.Contains(b.languages, language) {
		if len(b.languages) == mostLanguages {
			return false
		}
		b.languages = append(b.languages, language)
	}
	b.bytes += len(code)
	return true
}

// pluginBlocks are the fences whose own program shows a list, a map or a diagram in their place.
var pluginBlocks = strings.Fields("base button dataview dataviewjs encounter leaflet mermaid meta-bind query tasks")

func (c *compiler) code(node ast.Node, entering bool) ast.WalkStatus {
	if !entering {
		return ast.WalkContinue
	}
	language, code := "", string(node.Lines().Value(c.source))
	if fenced, ok := node.(*ast.FencedCodeBlock); ok {
		language = string(fenced.Language(c.source))
	}
	if c.Foreign && (language == "table-of-contents" || language == "toc") {
		return c.contents(node, entering)
	}
	if c.Foreign && language == "column-settings" {
		return ast.WalkContinue
	}
	if c.Foreign && slices.Contains(pluginBlocks, language) {
		message := fmt.Sprintf("a plugin's block is shown as it is written: %q is not run here", language)
		c.doc.Warnings = append(c.doc.Warnings, Fault{Offset: startOf(node), Length: 1, Message: message})
	}
	if !c.highlighted.spend(language, code) {
		language = ""
	}
	Highlight(c.Buffer, language, code)
	return ast.WalkContinue
}

// Highlight writes code as a block of HTML, with chroma's class on each token.
func Highlight(out *bytes.Buffer, language, code string) {
	out.WriteString(`<pre class="chroma" tabindex="0"><code>`)
	for _, token := range tokenise(language, code) {
		class := chroma.StandardTypes[token.Type]
		if class == "" || token.Type == chroma.Punctuation || token.Type == chroma.TextWhitespace {
			out.WriteString(escape(token.Value))
		} else {
			out.WriteString(`<span class="` + class + `">` + escape(token.Value) + "</span>")
		}
	}
	out.WriteString("</code></pre>\n")
}

// tokenise returns the code as one plain token if it cannot be coloured.
func tokenise(language, code string) []chroma.Token {
	plain := []chroma.Token{{Type: chroma.Text, Value: code}}
	lexer := lexerFor(strings.ToLower(language))
	if lexer == nil || len(code) > longestHighlighted {
		return plain
	}
	tokens, err := lexer.Tokenise(nil, code)
	if err != nil {
		return plain
	}
	return tokens.Tokens()
}

// lexersByName is there because chroma tries every file pattern on a name that it does not know.
var lexersByName sync.Map

func lexerFor(language string) chroma.Lexer {
	if language == "" {
		return nil
	}
	cached, known := lexersByName.Load(language)
	if !known {
		if lexer := lexers.Get(language); lexer != nil {
			cached = chroma.Coalesce(lexer)
		}
		lexersByName.Store(language, cached)
	}
	lexer, _ := cached.(chroma.Lexer)
	return lexer
}
