package plaintext

import "strings"

// FirstLine returns a text up to its first newline.
func FirstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

// LineAt returns the line that holds an offset, without its newline, and where it starts.
func LineAt(text string, offset int) (line string, start int) {
	start = strings.LastIndexByte(text[:offset], '\n') + 1
	return FirstLine(text[start:]), start
}

// LineStarts returns the offset of each line, and then that of the text's end.
func LineStarts(text string) []int {
	starts, offset := []int{0}, 0
	for line := range strings.Lines(text) {
		offset += len(line)
		starts = append(starts, offset)
	}
	return starts
}
