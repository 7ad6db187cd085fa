package advice

import (
	"regexp"
	"strconv"
	"strings"

	"loremaster/generator/internal/mistake"
	"loremaster/generator/internal/plaintext"
)

// yamlError matches the parser's errors, which give their line only in their text.
var yamlError = regexp.MustCompile(`^yaml: (?:line (\d+): )?(.*)`)

// YAML explains a syntax error in front matter.
func YAML(text string, err error) *mistake.Mistake {
	offset, message := 0, err.Error()
	if match := yamlError.FindStringSubmatch(message); match != nil {
		line, _ := strconv.Atoi(match[1]) // 0 if it gives none
		starts := plaintext.LineStarts(text)
		line = max(min(line, len(starts)-1), 1)
		offset = starts[line-1]
		message = "this front matter is not valid YAML: " + match[2]
	}
	if strings.Contains(message, "mapping values are not allowed") {
		message = `a value that holds a colon needs quotes, as in title: "Heat: the basics"`
	}
	return mistake.At(offset, len(plaintext.FirstLine(text[offset:])), "%s", message)
}
