package load

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"loremaster/generator/internal/document"
	"loremaster/generator/internal/layout"
	"loremaster/generator/internal/limit"
	"loremaster/generator/internal/plaintext"
	"loremaster/generator/internal/walk"
	"loremaster/generator/problem"
	"loremaster/internal/shelf"
)

// shared lists the files of the site's own book: what its top layer publishes, and the CSV that its records name.
// Drafts, and files that nothing reads, stay private.
func (l *Loader) shared(site *Files, all []*parsed) (files []shelf.File) {
	isPublished := map[*problem.Source]bool{}
	for _, page := range slices.Concat(site.Pages, site.Placed) {
		isPublished[page.Source] = true
	}
	for _, p := range all {
		if l.dir != "" && !sourceOf(p.File).Own() {
			continue
		}
		f, inContent := p.File, strings.TrimPrefix(p.Path, "content/")
		if p.ofGuest {
			inContent = l.guest.published[p.Path]
		}
		switch {
		case p.role == layout.Page && isPublished[p.source]:
			read := func(into *bytes.Buffer) error { return readWithoutComments(f, into) }
			files = append(files, shelf.File{Path: "content/" + inContent, Size: len(p.source.Text), Read: read})
		case p.role == layout.Records:
			files = append(files, asItIs(f, len(p.source.Text)))
			files = append(files, p.named...)
		case p.role == layout.Asset && p.script == nil && !p.problems.Failed():
			file := asItIs(f, 0)
			file.Path, file.At = "content/"+inContent, inContent
			files = append(files, file)
		}
	}
	files = slices.DeleteFunc(files, func(file shelf.File) bool { return !shelf.MayHold(file.Path) || !shelf.IsInside(file.Path) })
	slices.SortStableFunc(files, func(a, b shelf.File) int { return strings.Compare(a.Path, b.Path) })
	return slices.CompactFunc(files, func(a, b shelf.File) bool { return a.Path == b.Path })
}

func asItIs(f walk.File, size int) shelf.File {
	return shelf.File{Path: f.Path, Size: size, Read: func(into *bytes.Buffer) error {
		content, err := f.ReadLater(limit.AssetBytes)
		into.Write(content)
		return err
	}}
}

// codeOrComment matches code as well as comments, since the marks of a comment mean nothing in code.
var codeOrComment = regexp.MustCompile(`(?ms)` + strings.Join([]string{
	"^[ \t>]*````.*?^[ \t>]*````",
	"^[ \t>]*```[^`\n]*$.*?^[ \t>]*```",
	"^[ \t>]*~~~.*?^[ \t>]*~~~",
	"``[^\n]+?``",
	"`[^`\n]+`",
	`\\[%<]`,
	`^%%.*?%%`,
	`%%(?:[^\n]|\n[^\n])*?%%`,
	`<!--.*?-->`,
}, "|"))

// readWithoutComments reads a page into an empty buffer. Its comments are left out, as they are of the built page.
func readWithoutComments(f walk.File, into *bytes.Buffer) error {
	if _, err := f.Read(into, limit.TextBytes); err != nil {
		return err
	}
	saved := into.Bytes()
	isUTF16 := bytes.IndexByte(saved, 0) >= 0
	if !isUTF16 && !bytes.Contains(saved, []byte("%%")) && !bytes.Contains(saved, []byte("<!--")) {
		return nil
	}
	text, err := plaintext.Decode(saved)
	if err != nil {
		return err
	}
	body := document.ReadFrontMatter(&problem.Source{Path: f.Path, Text: text}, wantsText, new(problem.List)).Body
	into.Reset()
	into.WriteString(text[:body])
	into.WriteString(codeOrComment.ReplaceAllStringFunc(text[body:], func(found string) string {
		if strings.HasPrefix(found, "%%") || strings.HasPrefix(found, "<!--") {
			return ""
		}
		return found
	}))
	return nil
}
