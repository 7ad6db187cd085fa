package tool

import (
	"errors"
	"strconv"
	"strings"

	"loremaster/rules/words"
)

// MaxQuery is the most bytes of parameters that a tool takes.
const MaxQuery = 1 << 20

var errTooLong = words.Error("the link is longer than the limit of {most} characters", MaxQuery)

// longestQuery is the most that static hosts take in an address. A longer query
// goes after the #, which the browser keeps to itself. So does widget/mount.ts.
const longestQuery = 6000

// Arg is one parameter and its value.
type Arg struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Query writes names and values, given in turn, as a link's query.
func Query(pairs ...string) string {
	var out strings.Builder
	for i := 0; i+1 < len(pairs); i += 2 {
		if i > 0 {
			out.WriteByte('&')
		}
		escape(&out, pairs[i])
		out.WriteByte('=')
		escape(&out, pairs[i+1])
	}
	return out.String()
}

// Address is where a tool's page answers this query, from the site's root.
func Address(name, query string) string {
	if len(query) > longestQuery {
		query = "#?" + query
	} else if query != "" {
		query = "?" + query
	}
	return "tools/" + name + "/" + query
}

// escape leaves bare only what no forum's markup takes for its own.
func escape(out *strings.Builder, text string) {
	const hex = "0123456789ABCDEF"
	start := 0 // of the present run of bare bytes; a long log is almost one run
	for i := range len(text) {
		b := text[i]
		if isBare(b) {
			continue
		}
		out.WriteString(text[start:i])
		out.Write([]byte{'%', hex[b/16], hex[b%16]})
		start = i + 1
	}
	out.WriteString(text[start:])
}

func isBare(b byte) bool {
	switch b {
	case '-', '.', '_', '~', ',', ':':
		return true
	}
	return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || '0' <= b && b <= '9'
}

// ParseQuery reads a link's query. A damaged escape is kept as it stands.
func ParseQuery(query string) ([]Arg, error) {
	if len(query) > MaxQuery {
		return nil, errTooLong
	}
	var args []Arg
	for pair := range strings.SplitSeq(strings.ReplaceAll(query, "&amp;", "&"), "&") {
		if name, value, _ := strings.Cut(pair, "="); name != "" {
			args = append(args, Arg{Name: unescape(name), Value: unescape(value)})
		}
	}
	return args, nil
}

func unescape(text string) string {
	if !strings.ContainsAny(text, "%+") {
		return text
	}
	out := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		b := text[i]
		if b == '+' {
			b = ' '
		} else if b == '%' && i+2 < len(text) {
			if code, err := strconv.ParseUint(text[i+1:i+3], 16, 8); err == nil {
				b = byte(code)
				i += 2
			}
		}
		out = append(out, b)
	}
	return strings.ToValidUTF8(string(out), "\ufffd")
}

// ParseLink reads a link to a tool's page, or its short form tool?query.
func ParseLink(link string) (name string, args []Arg, err error) {
	link, fragment, _ := strings.Cut(strings.Trim(link, "<> \t\r\n\ufeff"), "#")
	if strings.HasPrefix(fragment, "?") {
		link, _, _ = strings.Cut(link, "?")
		link += fragment
	}
	name, query, _ := strings.Cut(link, "?")
	name = strings.TrimSuffix(strings.TrimSuffix(name, "index.html"), "/")
	if at := strings.LastIndexByte(name, '/'); at >= 0 {
		if !strings.HasSuffix("/"+name[:at], "/tools") {
			return "", nil, errors.New(Quote(link) + " is not a link to a tool; those look like …/tools/table/?id=weather")
		}
		name = name[at+1:]
	}
	args, err = ParseQuery(query)
	return name, args, err
}
