package templatetags

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"loremaster/rules/names"
)

// This file sets out the YAML in a statblock fence, which is that of Obsidian's Fantasy Statblocks.

// The limits on a stat block. Past them it stays code.
const (
	longestStatBlock = 64 << 10
	deepestStatBlock = 8
)

// layoutKeys tell the plug-in how to draw the block.
var layoutKeys = strings.Fields("layout columns columnwidth columnheight forcecolumns dice render bestiary statblock")

// statBlock replaces the fenced block that starts at an offset, if it is a stat block, and returns where it ends.
func (r *rewriter) statBlock(start int, fence, info string) (end int, ok bool) {
	if info != "statblock" {
		return 0, false
	}
	first, _, _ := strings.Cut(r.text[start:], "\n")
	margin, _, _ := strings.Cut(first, fence)
	var source strings.Builder
	end = min(start+len(first)+1, len(r.text))
	for line := range strings.Lines(r.text[end:]) {
		end += len(line)
		if strings.HasPrefix(strings.TrimLeft(line, " \t>"), fence) {
			break
		}
		if line, inside := strings.CutPrefix(line, margin); inside {
			source.WriteString(line)
		}
	}
	var document yaml.Node
	if source.Len() > longestStatBlock || len(margin) > 100 || yaml.Unmarshal([]byte(source.String()), &document) != nil {
		return 0, false
	}
	if len(document.Content) == 0 || document.Content[0].Kind != yaml.MappingNode {
		return 0, false
	}
	lines := strings.Split(statLines(document.Content[0]), "\n")
	r.replace(start, end, margin+strings.Join(lines, "\n"+margin)+"\n")
	return end, true
}

func statLines(block *yaml.Node) string {
	var title string
	var body strings.Builder
	for pair := range slices.Chunk(block.Content, 2) {
		key, value := pair[0].Value, pair[len(pair)-1]
		label, words := labelOf(key), wordsOf(value, 0)
		switch {
		case words == "" || slices.Contains(layoutKeys, strings.ToLower(key)):
		case key == "name":
			title = oneLine(words)
		case key == "image" && !strings.Contains(words, "://"):
			body.WriteString("![[" + strings.Trim(words, "![]") + "]]\n\n")
		case value.Kind == yaml.SequenceNode && slices.ContainsFunc(value.Content, isFeature):
			body.WriteString(label + "\n\n")
			for _, item := range value.Content {
				body.WriteString(wordsOf(item, 1) + "\n\n")
			}
		default:
			body.WriteString(label + " " + words + "\n\n")
		}
	}
	return "::: statblock " + title + "\n" + body.String() + ":::"
}

// labelOf takes a key of two letters for initials.
func labelOf(key string) string {
	if len(key) <= len("hp") {
		key = strings.ToUpper(key)
	}
	return "**" + oneLine(names.Label(strings.ReplaceAll(key, "_", "-"))) + "**"
}

// isFeature reports whether an item is a name and a description, such as an action.
func isFeature(item *yaml.Node) bool {
	isName := func(key *yaml.Node) bool { return key.Value == "name" }
	return item.Kind == yaml.MappingNode && slices.ContainsFunc(item.Content, isName)
}

// wordsOf writes a value as Markdown. An alias is not followed.
func wordsOf(value *yaml.Node, depth int) string {
	var parts []string
	switch {
	case depth > deepestStatBlock || value.Tag == "!!null":
		return ""
	case value.Kind == yaml.SequenceNode:
		for _, item := range value.Content {
			parts = append(parts, wordsOf(item, depth+1))
		}
		return strings.Join(parts, ", ")
	case value.Kind == yaml.MappingNode:
		for pair := range slices.Chunk(value.Content, 2) {
			parts = append(parts, pairWords(pair[0].Value, wordsOf(pair[len(pair)-1], depth+1)))
		}
		return strings.TrimSpace(strings.Join(parts, " "))
	}
	return strings.TrimSpace(value.Value)
}

func pairWords(key, words string) string {
	switch {
	case words == "":
		return ""
	case key == "name":
		return "***" + oneLine(words) + "***"
	case key == "desc" || key == "description":
		return words
	}
	return strings.ReplaceAll(key, "_", " ") + " " + words
}
