// Package cite quotes a record for a forum: its words, where they come from and
// a link that carries its revision.
package cite

import (
	"fmt"
	"strings"

	"loremaster/rules/book"
)

// Revision is a short hash of a record's wording and values. A cited link carries it.
func Revision(b *book.Book, record book.Record) string {
	// This is 32-bit FNV-1a, started from the hash of the values and folded to 24 bits.
	const offsetBasis, prime = 2166136261, 16777619
	meta := record.Head()
	hash := offsetBasis ^ meta.Rev
	for _, letter := range []byte(meta.Name + "\x00" + Prose(b, record)) {
		hash = (hash ^ uint32(letter)) * prime
	}
	return fmt.Sprintf("%06x", (hash^hash>>24)&0xffffff)
}

// Prose is a record's text, with its passages and the rules that are part of it after.
// Its labels stay in English, so that a revision is the same in every language.
func Prose(b *book.Book, record book.Record) string {
	return prose(b, record, func(passage book.Passage) string { return passage.Label + ": " + passage.Text })
}

func prose(b *book.Book, record book.Record, labelled func(book.Passage) string) string {
	lines := []string{record.Head().Text}
	for _, passage := range b.Describe(record).PassagesOf(record) {
		lines = append(lines, labelled(passage))
	}
	if parts := b.Describe(record).Parts; parts != nil {
		for _, rule := range parts(b, record) {
			lines = append(lines, rule.Name+": "+strings.ReplaceAll(rule.Text, "\n", " "))
		}
	}
	return strings.TrimPrefix(strings.Join(lines, "\n"), "\n")
}

// Words returns what a record says, a paragraph or a row to a line.
func Words(b *book.Book, record book.Record) (lines []string) {
	labelled := func(passage book.Passage) string { return b.Say("{label}: {text}", b.Say(passage.Label), passage.Text) }
	if text := prose(b, record, labelled); text != "" {
		lines = strings.Split(text, "\n")
	}
	if more := b.Describe(record).Lines; more != nil {
		lines = append(lines, more(b, record)...)
	}
	return lines
}
