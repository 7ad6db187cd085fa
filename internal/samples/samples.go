// Package samples knows the sample records and pages that init writes, so that
// they can be warned of, kept out of site.lock, and deleted without ceremony.
package samples

// The files that init fills with samples.
const (
	RecordsFile = "data/samples.toml"
	PageFile    = "content/sample-page.md"
	HomeFile    = "content/_index.md"
)

// HomeWords is a part of HomeFile, until an author changes it.
const HomeWords = "in any text editor, change these words and save."

// IsPage reports whether a page is the sample one, which it is until its author gives it a new title.
func IsPage(path, title string) bool {
	return path == PageFile && (title == "A sample page" || title == "How to play Goose Raid")
}

// names holds the name of every sample that any release has written, by its id.
var names = map[string]string{
	"goose-alertness":       "The guard's alertness",
	"goose-cook":            "The cook",
	"goose-daylight":        "Light",
	"goose-distractions":    "Distractions",
	"goose-donkey":          "The donkey",
	"goose-dusk-raid":       "A raid at dusk",
	"goose-escape":          "Escaping a guard",
	"goose-guard":           "Guards",
	"goose-hatchling":       "A new goose",
	"goose-hounds":          "Hounds in the yard",
	"goose-moods":           "A guard's mood",
	"goose-names":           "Goose names",
	"goose-old-tom":         "Old Tom",
	"goose-pluck":           "Pluck",
	"goose-pluck-term":      "Pluck",
	"goose-racket":          "Distractions",
	"goose-raid-sheet":      "Goose Raid on one side",
	"goose-rooster":         "The rooster",
	"goose-scuffle":         "A scuffle",
	"goose-sleeping-hounds": "Does a stampede wake the hounds?",
	"goose-snatch":          "Snatching a pie",
	"goose-trouble":         "Trouble in the yard",
	"goose-yard":            "The yard",
	"sample-flapjack":       "Sample: flapjack",
	"sample-generator":      "Sample: a forfeit",
	"sample-snack":          "Sample snacks",
	"sample-organisation":   "Sample: threes",
	"sample-calculator":     "Sample: toast calculator",
	"sample-catalog":        "Sample: odd fittings",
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
