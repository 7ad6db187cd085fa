// Package samples knows the sample records and pages that init writes, so that
// they can be warned of, kept out of site.lock, and deleted without ceremony.
package samples

// The files that init fills with samples.
const (
	RecordsFile = "data/samples.toml"
	PageFile    = "content/sample-page.md"
	HomeFile    = "content/_index.md"
)

// PageTitle is the title of PageFile, and HomeWords is a part of HomeFile, until an author changes them.
const (
	PageTitle = "A sample page"
	HomeWords = "in any text editor, change these words and save."
)

// names holds the name of every sample that any release has written, by its id.
var names = map[string]string{
	"sample-calculator":     "Sample: toast calculator",
	"sample-equipment":      "Sample: paper dart",
	"sample-example":        "Sample: a toast with the mug",
	"sample-fact":           "Sample: brought the mug",
	"sample-formation":      "Sample Irregulars",
	"sample-formation-rule": "Sample: early arrivals",
	"sample-rule":           "Sample: the lucky mug",
	"sample-ruling":         "Sample: does a borrowed mug count?",
	"sample-sheet":          "Sample: club sheet",
	"sample-source":         "Sample: the club's minute book",
	"sample-subject":        "Sample: toasts",
	"sample-synonym":        "Sample: words for the mug",
	"sample-table":          "Sample: forfeits",
	"sample-term":           "Mugless",
	"sample-unit":           "Sample Teapot TP-1",
}

// Is reports whether a record is a sample. One that has a new id or a new name has become its author's own.
func Is(id, name string) bool {
	sampleName, known := names[id]
	return known && name == sampleName
}
