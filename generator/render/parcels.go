package render

import (
	"bytes"
	"encoding/json"
	"hash/fnv"
	"strconv"

	"loremaster/generator/output"
	"loremaster/generator/site"
	"loremaster/rules/cite"
)

// ParcelFolder holds what a page fetches when a reader asks for it: each record's quotes, and each entry of a reader's own
// sheet. They are spread over a few files by a hash of their keys, as scripts/parcels.ts expects. Within pages they would
// weigh on every reader, and a file for each would double the site's files.
const ParcelFolder = "loremaster/parcels/"

// parcelCount is how many files hold so many things. It is a power of two, so that it seldom changes as a site grows.
func parcelCount(things int) int {
	const inEach, most = 32, 256
	count := 1
	for count*inEach < things && count < most {
		count *= 2
	}
	return count
}

// parcels returns the files that hold what pack makes of each entry, under that entry's key.
func parcels(name string, count int, entries map[string]*site.Entry, pack func(*site.Entry) (any, error)) []output.File {
	keys := make([][]string, count)
	for key := range entries {
		hash := fnv.New32a()
		_, _ = hash.Write([]byte(key))
		number := int(hash.Sum32()>>16) % count
		keys[number] = append(keys[number], key)
	}
	files := make([]output.File, count)
	for number := range files {
		files[number].Path = ParcelFolder + name + "-" + strconv.Itoa(number) + ".json"
		files[number].Render = func(out *bytes.Buffer) (err error) {
			packed := map[string]any{}
			for _, key := range keys[number] {
				if packed[key], err = pack(entries[key]); err != nil {
					return err
				}
			}
			encoder := json.NewEncoder(out)
			encoder.SetEscapeHTML(false)
			return encoder.Encode(packed)
		}
	}
	return files
}

// Parcels returns the files in ParcelFolder.
func (r *Renderer) Parcels() []output.File { return append(r.quoteParcels(), r.sheetParcels()...) }

func (r *Renderer) quoteParcels() []output.File {
	inForce := map[string]*site.Entry{}
	for _, entry := range r.site.Records {
		if entry.Replacement == nil {
			inForce[entry.Record.Head().LinkID()] = entry
		}
	}
	return parcels("quotes", parcelCount(len(r.site.Records)), inForce, func(entry *site.Entry) (any, error) {
		return cite.Posts(r.site.Book, entry.Record, r.site.BaseURL), nil
	})
}

// QuoteParcels is how many files hold the site's quotes.
func (v *View) QuoteParcels() int { return parcelCount(len(v.Site().Records)) }
