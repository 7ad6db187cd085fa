package advice

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"loremaster/generator/internal/mistake"
	"loremaster/generator/internal/plaintext"
	"loremaster/generator/internal/tomltext"
)

// TOML puts a syntax error in the words of someone who has never heard of TOML,
// and points at its cause, which may come before the place where the parser noticed.
func TOML(text string, err error) *mistake.Mistake {
	failure, ok := errors.AsType[toml.ParseError](err)
	if !ok {
		failure.Message = err.Error()
	}
	offset := min(max(failure.Position.Start, 0), len(text))
	e := syntaxError{text: text, message: failure.Message, length: max(failure.Position.Len, 1)}
	e.moveTo(offset)
	if found := e.firstOf(openQuote, openBracket); found != nil {
		return found
	}
	if offset == len(text) || text[offset] == '\n' {
		e.moveTo(len(strings.TrimRight(text[:offset], "\n")))
	}
	if found := e.firstOf(pastedText, faultyKey, faultyEscape, faultyList, faultyValue); found != nil {
		return found
	}
	return e.here(e.message)
}

// A syntaxError is the parser's message, with the line on which it stopped.
type syntaxError struct {
	text, message  string
	offset, length int

	line       string
	lineStart  int
	key, value string // if the line is key = value
}

func (e *syntaxError) moveTo(offset int) {
	e.offset = offset
	e.line, e.lineStart = plaintext.LineAt(e.text, offset)
	e.key, e.value = tomltext.CutKey(e.line)
}

// A diagnosis returns the cause of an error, or nil if that is not of the sort that it knows.
type diagnosis func(*syntaxError) *mistake.Mistake

func (e *syntaxError) firstOf(diagnoses ...diagnosis) *mistake.Mistake {
	for _, diagnose := range diagnoses {
		if found := diagnose(e); found != nil {
			return found
		}
	}
	return nil
}

func (e *syntaxError) is(sort complaint) bool { return sort.matches(e.message) }

// here is a mistake at the place where the parser stopped.
func (e *syntaxError) here(message string) *mistake.Mistake {
	return &mistake.Mistake{Offset: e.offset, Length: e.length, Message: message}
}

func (e *syntaxError) rest() string   { return e.text[e.offset:] }
func (e *syntaxError) keyOffset() int { return e.lineStart + strings.Index(e.line, e.key) }
func (e *syntaxError) lineEnd() int   { return e.lineStart + len(e.line) }

// closesMore reports whether the line closes more braces than it opens.
func (e *syntaxError) closesMore() bool {
	return strings.Count(e.line, "}") > strings.Count(e.line, "{")
}

const (
	curlyQuotes = "“”‘’„«"
	straighten  = `this is a curly quote, as word processors type them; use a straight one: "`
)

// openQuote finds a text that is never closed.
func openQuote(e *syntaxError) *mistake.Mistake {
	if !e.is(metLineEnd) || e.is(metOther) {
		return nil
	}
	for i, c := range tomltext.Syntax(e.text) {
		if i > e.offset {
			break
		}
		if c != '"' && c != '\'' {
			continue
		}
		if length, closed := tomltext.StringLength(e.text[i:]); !closed {
			return unclosed(e.text[i:i+length], i)
		}
	}
	return nil
}

// unclosed explains a text, at an offset, that lacks its closing quote.
func unclosed(written string, offset int) *mistake.Mistake {
	quote := tomltext.OpeningQuote(written)
	written = strings.TrimRight(written, " },]")
	switch last, size := utf8.DecodeLastRuneInString(written); {
	case strings.ContainsRune(curlyQuotes, last):
		return mistake.At(offset+len(written)-size, size, straighten)
	case len(quote) > 1:
		return mistake.At(offset, len(quote), "this text is never closed; expected %s at its end", quote)
	}
	const longText = `text of several lines goes between """ and """`
	return mistake.At(offset, 1, "this text is never closed; expected %s before the end of the line (%s)", quote, longText)
}

// openBracket finds a list or a table that is never closed.
func openBracket(e *syntaxError) *mistake.Mistake {
	open := tomltext.LastOpenBracket(e.text[:e.offset])
	if open < 0 {
		return nil
	}
	ranOut := e.is(metFileEnd) && strings.TrimSpace(e.text[min(e.offset+1, len(e.text)):]) == ""
	metNextKey := open < e.lineStart && e.key != "" && !e.closesMore()
	metNextRow := strings.HasPrefix(e.rest(), "{") || strings.HasPrefix(e.rest(), "]")
	switch {
	case e.text[open] == '[' && (ranOut || metNextKey):
		return mistake.At(open, 1, "this [ is never closed; expected a ] to match it")
	case e.text[open] == '{' && (ranOut || metNextRow):
		return mistake.At(open, 1, "this { is never closed; expected a } to match it")
	}
	return nil
}

// pastedText finds what another program put in the file.
func pastedText(e *syntaxError) *mistake.Mistake {
	switch first, _ := utf8.DecodeRuneInString(e.rest()); {
	case strings.ContainsRune(curlyQuotes, first):
		return e.here(straighten)
	case strings.HasPrefix(e.line, "<<<<<<<"):
		return e.here("two edits clashed here when they were merged; keep one, and remove the lines of <<<, === and >>>")
	}
	return nil
}

var lastWord = regexp.MustCompile(`([\w-]*)["\s]*$`)

// faultyKey explains a mistake in a header or a key.
func faultyKey(e *syntaxError) *mistake.Mistake {
	switch {
	case e.is(badHeader):
		return mistake.At(e.lineStart, len(e.line), "expected a header with as many ] as [, such as [[rule]]")
	case e.is(keyGivenTwice) && e.key != "":
		const twice = "the key %q is given twice; remove one, or start a new record with a line such as [[rule]]"
		return mistake.At(e.keyOffset(), len(e.key), twice, e.key)
	case e.is(noEquals) && strings.HasPrefix(e.rest(), ":"):
		key := lastWord.FindStringSubmatch(e.text[e.lineStart:e.offset])[1]
		return e.here("expected = after the key, not a colon: write " + key + " = …")
	case e.is(noEquals):
		return e.here(`expected = here: a line is key = "value", and text of several lines goes between """ and """`)
	}
	return nil
}

func faultyEscape(e *syntaxError) *mistake.Mistake {
	if !e.is(badEscape) {
		return nil
	}
	backslash := strings.LastIndexByte(e.text[:min(e.offset+e.length, len(e.text))], '\\')
	return mistake.At(max(backslash, e.lineStart), 2, `a backslash between double quotes must be doubled: write \\`)
}

// faultyList explains a mistake between the items of a list.
func faultyList(e *syntaxError) *mistake.Mistake {
	switch {
	case e.key != "" && e.closesMore() && tomltext.LastOpenBracket(e.text[:e.lineStart]) >= 0:
		return mistake.At(e.keyOffset(), 1, "expected a { before this, to match the } on this line")
	case e.is(noComma):
		return e.here("expected a comma or a closing bracket before this")
	}
	return nil
}

// faultyValue explains a mistake after the equals sign.
func faultyValue(e *syntaxError) *mistake.Mistake {
	switch {
	case e.is(hugeNumber):
		return e.here(NumberTooLarge)
	case e.key != "" && e.value == "":
		return e.here("expected a value after " + e.key + " =")
	case e.key != "" && !strings.ContainsAny(e.value, `"'[{`):
		bare := strings.TrimSpace(e.value)
		return mistake.At(e.lineEnd()-len(e.value), len(bare), "%s", bareValueAdvice(e.key, bare))
	case e.key != "" && e.is(lineRunsOn):
		extra := strings.TrimLeft(e.text[e.offset:e.lineEnd()], " \t")
		return mistake.At(e.lineEnd()-len(extra), e.length, "expected the line to end after its value; %s", runOnAdvice(e.value, extra))
	case e.is(badValue):
		return e.here(`expected a value here; text and ranges go in quotes, as in "1-3"`)
	}
	return nil
}

var dateLike = regexp.MustCompile(`^(\d{4}-\d+-\d+|\d+[./-]\d+[./-]\d{4})$`)

func bareValueAdvice(key, value string) string {
	switch lower := strings.ToLower(value); {
	case lower == "true" || lower == "false":
		return "expected " + lower + " in lowercase"
	case dateLike.MatchString(value):
		return value + " is not a date as it stands; write year, month and day, as in 2026-05-01"
	}
	return "expected quotes around this text: write " + key + " = " + strconv.Quote(Clip(value))
}

// runOnAdvice says what to do about the extra text on a line that goes on after its value.
func runOnAdvice(value, extra string) string {
	switch {
	case strings.HasPrefix(extra, "//"):
		return "a note starts with #"
	case strings.Trim(extra, ",;.]} ") == "":
		return "remove the " + strings.TrimSpace(extra)
	case strings.HasPrefix(extra, `, "`):
		return "a list goes between [ and ]"
	case strings.HasPrefix(value, "'"):
		return `text with an apostrophe goes between double quotes: "`
	}
	return `to have a quote inside text, write \"`
}
