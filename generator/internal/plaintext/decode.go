// Package plaintext turns the bytes that editors save into clean text, and finds its lines.
package plaintext

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/unicode/norm"
)

// ErrNotText is the error for a file that is no text at all.
var ErrNotText = errors.New("this is not a text file; save it as plain text, in UTF-8")

var errRichText = errors.New("this file is rich text, as TextEdit and WordPad save it; save it as plain text")

// Decode reads a file however an editor saved it, into UTF-8 with LF line ends
// and composed accents.
func Decode(saved []byte) (string, error) {
	if wide := wideEncoding(saved); wide != nil {
		narrow, err := wide.NewDecoder().Bytes(saved)
		if err != nil {
			return "", ErrNotText
		}
		saved = narrow
	}
	// Some editors pad a file with zeros, and DOS ends one with Ctrl-Z.
	saved = bytes.TrimRight(saved, "\x00\x1a")
	if bytes.IndexByte(saved, 0) >= 0 {
		return "", ErrNotText
	}
	if bytes.HasPrefix(saved, []byte(`{\rtf`)) {
		return "", errRichText
	}
	text := string(saved)
	if !utf8.ValidString(text) {
		text = fromWindows(text)
	}
	// Files that were joined together have a byte-order mark at each join.
	text = strings.ReplaceAll(text, "\ufeff", "")
	if strings.Contains(text, "\r") {
		text = lineEnds.Replace(text)
	}
	return norm.NFC.String(text), nil
}

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// wideEncoding recognises UTF-16 and UTF-32, by their mark or by their zeros.
func wideEncoding(saved []byte) encoding.Encoding {
	little := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	big := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	switch start := string(saved[:min(4, len(saved))]); {
	case start == "\xff\xfe\x00\x00":
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case start == "\x00\x00\xfe\xff":
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case strings.HasPrefix(start, "\xff\xfe"):
		return little
	case strings.HasPrefix(start, "\xfe\xff"):
		return big
	}
	if len(saved)%2 == 1 {
		return nil
	}
	// In UTF-16 each Latin letter has a zero byte, always on the same side.
	sample := saved[:min(256, len(saved))]
	zerosFirst, zerosSecond := 0, 0
	for i := 0; i < len(sample); i += 2 {
		if sample[i] == 0 {
			zerosFirst++
		}
		if sample[i+1] == 0 {
			zerosSecond++
		}
	}
	switch many := len(sample) / 8; {
	case zerosSecond > many && zerosFirst <= zerosSecond/8:
		return little
	case zerosFirst > many && zerosSecond <= zerosFirst/8:
		return big
	}
	return nil
}

// FileName returns a name in UTF-8 with composed accents. One from an old zip file may be in Windows-1252.
func FileName(name string) string { return norm.NFC.String(fromWindows(name)) }

// fromWindows reads as Windows-1252 each line that is not UTF-8, since a file
// may have been added to in a second editor.
func fromWindows(text string) string {
	var out strings.Builder
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		if !utf8.ValidString(line) {
			line, _ = charmap.Windows1252.NewDecoder().String(line)
		}
		out.WriteString(line)
	}
	return out.String()
}
