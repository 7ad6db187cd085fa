package templatetags

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// This file writes out the TeX that MathJax or KaTeX would draw. A rulebook's formulas are short, and as text their dice roll.

// mathMarks lists the marks round a formula, those that start alike with the longer first.
var mathMarks = [][2]string{{"$$", "$$"}, {"$", "$"}, {`\\(`, `\\)`}, {`\\[`, `\\]`}, {`\(`, `\)`}, {`\[`, `\]`}}

var texCommand = regexp.MustCompile(`\\[a-z]{2}`)

// math replaces the formula, if any, that starts at an offset, and returns where to read on from.
func (r *rewriter) math(start int) int {
	kind := slices.IndexFunc(mathMarks, func(pair [2]string) bool { return strings.HasPrefix(r.text[start:], pair[0]) })
	if kind < 0 {
		return start
	}
	opening, closing := mathMarks[kind][0], mathMarks[kind][1]
	insideEnd := r.next(closing, start+len(opening))
	end := insideEnd + len(closing)
	if end > len(r.text) || end-start > longestTag || r.next(opening, start+len(opening)) < insideEnd {
		return start
	}
	inside := r.text[start+len(opening) : insideEnd]
	switch {
	case !strings.ContainsFunc(inside, isAlphanumeric) || strings.Contains(inside, "\n\n") || strings.Contains(inside, "`"):
		return start
	case opening == "$" && !isFormula(inside, r.text[end:]):
		return start
	case opening[0] == '\\' && !texCommand.MatchString(inside):
		return start // these are brackets that an editor has escaped
	}
	r.replace(start, end, plainMath(inside))
	return end
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// isFormula tells what is between two dollar signs from the words between two prices.
func isFormula(inside, after string) bool {
	followedByFigure := after != "" && unicode.IsDigit(rune(after[0]))
	if followedByFigure || inside != strings.TrimSpace(inside) || strings.ContainsAny(inside, "\n|") {
		return false
	}
	return !strings.Contains(inside, " ") || strings.ContainsAny(inside, `\^_=+<>`)
}

var texSigns = map[string]string{
	"times": "×", "div": "÷", "cdot": "·", "pm": "±", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "ne": "≠", "neq": "≠",
	"lt": "&lt;", "gt": "&gt;", "approx": "≈", "sim": "∼", "infty": "∞", "sum": "∑", "prod": "∏", "sqrt": "√", "circ": "°",
	"to": "→", "rightarrow": "→", "Rightarrow": "⇒", "leftarrow": "←", "leftrightarrow": "↔", "uparrow": "↑", "downarrow": "↓",
	"lfloor": "⌊", "rfloor": "⌋", "lceil": "⌈", "rceil": "⌉", "ldots": "…", "dots": "…", "cdots": "⋯", "in": "∈", "dagger": "†",
	"alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "Delta": "Δ", "mu": "μ", "pi": "π", "sigma": "σ", "Sigma": "Σ",
	"quad": " ", "qquad": " ", ",": " ", ";": " ", ":": " ", " ": " ", "!": "", `\`: "<br>",
}

// texStyles say only how what follows them is drawn.
var texStyles = strings.Fields(`text textbf textit textrm mathrm mathbf mathit mathsf mathcal mathbb operatorname boxed left right
	big Big bigg Bigg displaystyle large Large small`)

var texToken = regexp.MustCompile(`(?s)\\[a-zA-Z]+|\\.|.`)

// A texReader reads a formula's commands and letters in turn.
type texReader struct{ tokens []string }

// plainMath returns a formula as Markdown on one line.
func plainMath(tex string) string {
	reader := &texReader{tokens: texToken.FindAllString(tex, -1)}
	var words strings.Builder
	for len(reader.tokens) > 0 {
		words.WriteString(reader.term())
	}
	return oneLine(words.String())
}

// term reads one letter, one group in braces, or one command with its arguments.
func (t *texReader) term() string {
	if len(t.tokens) == 0 {
		return ""
	}
	token := t.tokens[0]
	t.tokens = t.tokens[1:]
	switch name, isCommand := strings.CutPrefix(token, `\`); {
	case isCommand:
		return t.command(name)
	case token == "{":
		return t.group()
	case token == "^":
		return "<sup>" + t.term() + "</sup>"
	case token == "_":
		return "<sub>" + t.term() + "</sub>"
	case token == "}" || token == "&" || token == "~":
		return " "
	case strings.ContainsAny(token, "*[]<>|#"):
		return `\` + token
	}
	return token
}

func (t *texReader) group() string {
	var words strings.Builder
	for len(t.tokens) > 0 && t.tokens[0] != "}" {
		words.WriteString(t.term())
	}
	t.tokens = t.tokens[min(1, len(t.tokens)):]
	return words.String()
}

func (t *texReader) command(name string) string {
	sign, isSign := texSigns[name]
	switch {
	case name == "sqrt":
		return sign + bracketed(t.term())
	case isSign:
		return sign
	case strings.HasSuffix(name, "frac"):
		return bracketed(t.term()) + "/" + bracketed(t.term())
	case name == "begin" || name == "end":
		t.term()
		return ""
	case slices.Contains(texStyles, name):
		return ""
	case strings.ContainsFunc(name, isAlphanumeric):
		return name // such as max
	}
	return `\` + name
}

// bracketed puts brackets round a term that has several parts.
func bracketed(term string) string {
	if term = strings.TrimSpace(term); strings.ContainsAny(term, " +-×·/") {
		return "(" + term + ")"
	}
	return term
}
