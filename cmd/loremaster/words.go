package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"loremaster/rules/tool"
)

// parseQuestion reads a line of run -: a link, or the words that would follow "loremaster run".
// Unlike those, key=@path names no file here, since a bot may pass on whatever a stranger types.
func parseQuestion(line string) (name string, args []tool.Arg, err error) {
	line = strings.TrimFunc(line, isBlank)
	if isLink(line) {
		return tool.ParseLink(line)
	}
	if len(line) > tool.MaxQuery {
		return "", nil, fmt.Errorf("the line is longer than the limit of %d characters", tool.MaxQuery)
	}
	words, err := splitWords(line)
	if err != nil {
		return "", nil, err
	}
	// A whole command may have been pasted in. Every answer is JSON, asked for or not.
	if len(words) > 2 && words[0] == "loremaster" && words[1] == "run" {
		words = words[2:]
	}
	params := slices.DeleteFunc(words[1:], func(word string) bool { return word == "--json" })
	name, args, err = tool.ParseLink(words[0])
	if err != nil {
		return "", nil, err
	}
	more, err := parseParams(params)
	return name, append(args, more...), err
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' }

// isLink reports whether a line is one link or tool?query, whose spaces and quotes are part of its values.
func isLink(line string) bool {
	if strings.ContainsAny(line[:min(1, len(line))], `"'`) {
		return false
	}
	end := strings.IndexFunc(line, unicode.IsSpace)
	return end < 0 || strings.ContainsAny(line[:end], "?/#<")
}

// parseParams reads words of the form key=value.
func parseParams(words []string) (args []tool.Arg, err error) {
	for _, word := range words {
		key, value, found := strings.Cut(word, "=")
		if !found {
			return nil, fmt.Errorf("%s is not a parameter; write key=value, in quotes if it has spaces", tool.Quote(word))
		}
		args = append(args, tool.Arg{Name: key, Value: value})
	}
	return args, nil
}

// closingQuotes holds the mark that ends each sort of quotation. A phone's keyboard types the curly ones.
var closingQuotes = map[rune]rune{'"': '"', '\'': '\'', '“': '”', '‘': '’'}

// splitWords splits a line at spaces as a shell does, with quotes and backslashes, and expands nothing.
func splitWords(line string) (words []string, err error) {
	rest := []rune(line)
	for len(rest) > 0 {
		if unicode.IsSpace(rest[0]) {
			rest = rest[1:]
			continue
		}
		var word string
		word, rest, err = cutWord(rest)
		if err != nil {
			return nil, err
		}
		words = append(words, word)
	}
	return words, nil
}

// cutWord returns the word that a text starts with, less its quotes, and what follows it.
func cutWord(text []rune) (word string, rest []rune, err error) {
	var letters []rune
	var closing rune // what ends the open quotation, or 0 outside one
	for i := 0; i < len(text); i++ {
		letter := text[i]
		switch {
		case letter == '\\' && i+1 < len(text) && canEscape(text[i+1], closing):
			i++
			letters = append(letters, text[i])
		case closing != 0 && letter == closing:
			closing = 0
		case closing == 0 && unicode.IsSpace(letter):
			return string(letters), text[i:], nil
		case closing == 0 && closingQuotes[letter] != 0:
			closing = closingQuotes[letter]
		default:
			letters = append(letters, letter)
		}
	}
	if closing != 0 {
		return "", nil, errors.New(`a quote is never closed; put a value that has an apostrophe in double quotes, as in seed="it's"`)
	}
	return string(letters), nil, nil
}

// canEscape reports whether a backslash makes the next letter plain, in a quotation that ends with closing.
func canEscape(next, closing rune) bool {
	switch closing {
	case 0:
		return true
	case '"':
		return strings.ContainsRune("\"\\$`", next)
	}
	return false
}
