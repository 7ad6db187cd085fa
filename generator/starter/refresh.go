package starter

import (
	"bytes"
	"os"
	"path/filepath"

	"loremaster/generator/output"
	"loremaster/generator/schema"
	"loremaster/rules/book"
)

// RefreshSchema adds the kinds that a site declares to the JSON Schema that it was
// started with, so that editors complete their keys. It leaves any other site alone.
func RefreshSchema(dir string, records *book.Book) error {
	if dir == "" || len(records.Records("kind")) == 0 {
		return nil
	}
	path := filepath.Join(dir, SchemaFolder, "data.schema.json")
	earlier, _ := os.ReadFile(path) // a site need not have one
	if !bytes.Contains(earlier, []byte(`"title": "Loremaster records"`)) {
		return nil
	}
	fresh := schema.DataFor(records.Kinds())
	if bytes.Equal(fresh, earlier) {
		return nil
	}
	return output.Explain(output.Replace(path, fresh))
}
