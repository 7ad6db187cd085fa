package search

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"loremaster/generator/output"
)

// Folder is where the index is published.
const Folder = "loremaster/search/"

// Sizes in bytes. Smaller shards make a query fetch less and a build write more files.
const (
	kilobyte      = 1 << 10
	termShardSize = 3 * kilobyte / 2
	// An index whose terms would fill more than so many shards has shards of twice the size.
	mostSmallTermShards = 1000
	wordShardSize       = 6 * kilobyte
	// A site's text is cut into the smallest shards that do not make more than so many, within these sizes.
	leastTextShardSize, mostTextShardSize, usualTextShards = 4 * kilobyte, 8 * kilobyte, 300
	// MaxText is as much of a document as is kept for excerpts. All of it is indexed.
	MaxText = 16 << 10
)

// manifest is index.json, the one file that every query needs.
type manifest struct {
	// Stamp starts every shard. It changes when documents are renumbered or
	// shards are cut anew, so that the page never mixes two builds.
	Stamp    string    `json:"stamp"`
	Language *language `json:"language"`
	Synonyms []string  `json:"synonyms"`
	Shelves  []run     `json:"shelves"`
	// Terms holds the start of the first term of each shard of terms.
	Terms []string `json:"terms"`
	// Texts holds the count of documents in each shard of text, and TextSizes its size in kilobytes.
	Texts      []int `json:"texts"`
	TextSizes  []int `json:"textSizes"`
	WordShards int   `json:"wordShards"`
}

// run is a stretch of documents that share a shelf.
type run struct {
	*Shelf
	Count int `json:"count"`
}

// Index returns the files of an index of English documents.
func Index(docs []*Document, synonyms []Synonym) []output.File {
	results := make([]result, len(docs))
	for i, doc := range docs {
		results[i] = resultOf(doc)
	}
	return indexIn(languageOf(nil), results, synonyms)
}

func indexIn(rules *language, docs []result, synonyms []Synonym) []output.File {
	slices.SortStableFunc(docs, func(a, b result) int { return a.compare(b.Shelf) })
	x := readAll(docs, rules)
	m := &manifest{Language: x.language, Synonyms: x.synonyms(synonyms), Shelves: runs(docs)}
	terms := x.all()
	slices.SortFunc(terms, func(a, b term) int { return strings.Compare(a.text, b.text) })
	var termFiles []output.File
	var cutting sync.WaitGroup
	cutting.Go(func() { termFiles = m.termShards(terms) })
	otherFiles := slices.Concat(m.wordShards(terms), m.textShards(docs))

	stamp := fnv.New32a()
	for _, each := range docs {
		_, _ = stamp.Write([]byte(each.doc.Address))
		_, _ = stamp.Write([]byte(each.anchor()))
	}
	cutting.Wait()
	files := slices.Concat(termFiles, otherFiles)
	_, _ = fmt.Fprint(stamp, m.Terms, m.Texts, m.WordShards)
	m.Stamp = strconv.FormatUint(uint64(stamp.Sum32()), 36)
	return append(files, output.File{Path: Folder + "index.json", Render: func(out *bytes.Buffer) error {
		encoder := json.NewEncoder(out)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(m)
	}})
}

func runs(docs []result) []run {
	list := []run{}
	for i, doc := range docs {
		if i == 0 || doc.compare(docs[i-1].Shelf) != 0 {
			list = append(list, run{Shelf: doc.Shelf})
		}
		list[len(list)-1].Count++
	}
	return list
}

func (m *manifest) shard(name string, number int, extension string, write func(*bytes.Buffer)) output.File {
	return output.File{Path: Folder + name + "-" + strconv.Itoa(number) + extension, Render: func(out *bytes.Buffer) error {
		out.WriteString(m.Stamp + "\n")
		write(out)
		return nil
	}}
}

// termShards cuts the sorted terms where their first letters change, so that
// the endings of an unfinished word stay together and small edits move no cut.
func (m *manifest) termShards(terms []term) (files []output.File) {
	total := 0
	for _, term := range terms {
		total += term.size()
	}
	usual := termShardSize
	if total > mostSmallTermShards*termShardSize {
		usual *= 2
	}
	start, size := 0, 0
	var scratch bytes.Buffer
	m.Terms = []string{""}
	cut := func(end int) {
		// Written at once, the terms take half the room, and the collector has no pointers to follow.
		scratch.Reset()
		writeTerms(&scratch, terms[start:end])
		content := scratch.String()
		files = append(files, m.shard("terms", len(files), ".bin", func(out *bytes.Buffer) { out.WriteString(content) }))
		start, size = end, 0
	}
	for i, term := range terms {
		if size > usual/2 {
			first := distinctStart(terms[i-1].text, term.text)
			if size > usual && len(first) <= 2 || strings.HasPrefix(first, familyMark) || size+term.size() > 2*usual {
				cut(i)
				m.Terms = append(m.Terms, first)
			}
		}
		size += term.size()
	}
	cut(len(terms))
	return files
}

// distinctStart is the shortest start of a term that sorts after the one before it.
func distinctStart(before, term string) string {
	for at := range term {
		if !strings.HasPrefix(before, term[:at]) {
			return term[:at]
		}
	}
	return term
}

// writeTerms writes a line for each term (its text, its count of documents, the
// sizes of its postings and its places, and its forms), an empty line, and then the postings and places.
func writeTerms(out *bytes.Buffer, terms []term) {
	for _, term := range terms {
		out.WriteString(term.text)
		out.Write(strconv.AppendInt(append(out.AvailableBuffer(), ' '), int64(term.docs), 10))
		out.Write(strconv.AppendInt(append(out.AvailableBuffer(), ' '), int64(len(term.postings)), 10))
		out.Write(strconv.AppendInt(append(out.AvailableBuffer(), ' '), int64(len(term.keptPlaces())), 10))
		for _, form := range term.forms {
			if form != term.text {
				out.WriteByte(' ')
				out.WriteString(form)
			}
		}
		out.WriteByte('\n')
	}
	out.WriteByte('\n')
	for _, term := range terms {
		out.Write(term.postings)
		out.Write(term.keptPlaces())
	}
}

// wordShards lists the words for mending typos, commonest first. Each is filed
// under its first letter and under its last, since one slip cannot change both.
func (m *manifest) wordShards(terms []term) (files []output.File) {
	const shortest, mostShards = 3, 64
	terms = slices.Clone(terms)
	slices.SortStableFunc(terms, func(a, b term) int { return cmp.Compare(b.docs, a.docs) })
	var words []string
	size := 0
	for _, term := range terms {
		for _, form := range term.forms {
			if form[0] > '9' && utf8.RuneCountInString(form) >= shortest {
				words, size = append(words, form), size+len(form)
			}
		}
	}
	for m.WordShards = 1; m.WordShards*wordShardSize < size && m.WordShards < mostShards; {
		m.WordShards *= 2
	}
	shards := make([][]string, 2*m.WordShards)
	for _, word := range words {
		first, _ := utf8.DecodeRuneInString(word)
		last, _ := utf8.DecodeLastRuneInString(word)
		for _, number := range [...]int{int(first) % m.WordShards, m.WordShards + int(last)%m.WordShards} {
			shards[number] = append(shards[number], word)
		}
	}
	for number, shard := range shards {
		content := strings.Join(shard, "\n")
		files = append(files, m.shard("words", number, ".txt", func(out *bytes.Buffer) { out.WriteString(content) }))
	}
	return files
}

// textShards holds what a result shows: a line for each document, in fields.
func (m *manifest) textShards(docs []result) (files []output.File) {
	m.Texts, m.TextSizes = []int{}, []int{}
	total := 0
	for _, doc := range docs {
		total += int(doc.shownSize)
	}
	most := min(max(total/usualTextShards/kilobyte*kilobyte, leastTextShardSize), mostTextShardSize)
	for len(docs) > 0 {
		count, size := 1, int(docs[0].shownSize)
		for ; count < len(docs) && size+int(docs[count].shownSize) <= most; count++ {
			size += int(docs[count].shownSize)
		}
		part := docs[:count]
		docs = docs[count:]
		m.Texts, m.TextSizes = append(m.Texts, count), append(m.TextSizes, (size+kilobyte/2)/kilobyte)
		files = append(files, m.shard("text", len(files), ".txt", func(out *bytes.Buffer) {
			for _, each := range part {
				each.writeLine(out)
			}
		}))
	}
	return files
}

// shownSize is about how many bytes a document adds to a shard of text. It is rounded, so that a small edit seldom moves a cut.
func shownSize(doc *Document, textSize int) int32 {
	const step = 128
	size := len(doc.Address) + len(doc.Title) + len(doc.Where) + min(textSize, MaxText)
	return int32(size/step*step + step/2) //nolint:gosec // each part has a limit
}

// writeLine writes the result's fields, with tabs between them.
func (r *result) writeLine(out *bytes.Buffer) {
	doc := r.document()
	for _, field := range [...]string{doc.Address, doc.Title, doc.Label, doc.Where, strings.Join(doc.Nicknames, "\n")} {
		writeField(out, append(out.AvailableBuffer(), field...))
		out.WriteByte('\t')
	}
	text := r.appendText(out.AvailableBuffer())
	if len(text) > MaxText {
		text = bytes.ToValidUTF8(text[:MaxText], nil)
	}
	writeField(out, text)
	out.WriteByte('\n')
}

// writeField changes the field, in which a vertical tab stands for a line end.
func writeField(out *bytes.Buffer, field []byte) {
	replaceByte(field, '\t', ' ')
	replaceByte(field, '\n', '\v')
	out.Write(field)
}

func replaceByte(text []byte, from, to byte) {
	for at := bytes.IndexByte(text, from); at >= 0; at = bytes.IndexByte(text, from) {
		text[at], text = to, text[at+1:]
	}
}
