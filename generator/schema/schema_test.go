package schema

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"loremaster/generator/load"
)

var update = flag.Bool("update", false, "write docs/authors/keys.md afresh")

func TestKeyReferenceIsCurrent(t *testing.T) {
	const page = "../../docs/authors/keys.md"
	if *update {
		if err := os.WriteFile(page, []byte(Reference()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	saved, _ := os.ReadFile(page)
	if text, _ := load.Text(saved); text != Reference() {
		t.Error("docs/authors/keys.md is out of date; run go test ./generator/schema -update")
	}
	for line := range strings.Lines(Reference()) {
		if strings.HasSuffix(line, ": \n") {
			t.Errorf("this key has no doc tag: %s", line)
		}
	}
}

// The reference only names a game's keys, and leaves their meanings to the schema.
func TestEveryKeyIsNamedInTheReferenceAndExplainedInTheSchema(t *testing.T) {
	page := Reference()
	var check func(path string, table object)
	check = func(path string, table object) {
		if items, isList := table["items"].(object); isList {
			table = items
		}
		keys, _ := table["properties"].(object)
		for name, value := range keys {
			key, _ := value.(object)
			if doc, _ := key["description"].(string); doc == "" {
				t.Errorf("%s.%s has no doc tag", path, name)
			}
			if !strings.Contains(page, "`"+name+"`") {
				t.Errorf("the reference lacks %s.%s", path, name)
			}
			check(path+"."+name, key)
		}
	}
	var data struct{ Properties map[string]object }
	if err := json.Unmarshal(Data(), &data); err != nil || len(data.Properties) == 0 {
		t.Fatal("the schema has no kinds:", err)
	}
	for kind, records := range data.Properties {
		check(kind, records)
	}
}

// validator checks TOML against a schema, as an editor does.
func validator(t *testing.T, schema []byte) func(text string) error {
	t.Helper()
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(schema))
	compiler := jsonschema.NewCompiler()
	if err != nil || compiler.AddResource("schema.json", document) != nil {
		t.Fatal("the schema is not JSON:", err)
	}
	compiled := compiler.MustCompile("schema.json")
	return func(text string) error {
		var values any
		if _, err := toml.Decode(text, &values); err != nil {
			t.Fatal(err)
		}
		encoded, _ := json.Marshal(values)
		values, _ = jsonschema.UnmarshalJSON(bytes.NewReader(encoded))
		return compiled.Validate(values)
	}
}

func TestSchemasAcceptTheBundledBooks(t *testing.T) {
	validate, seen := validator(t, Data()), map[string]bool{}
	files, _ := load.Open("").Load()
	for _, record := range files.Records {
		if source := record.Source; !seen[source.Path] {
			if err := validate(source.Text); err != nil {
				t.Errorf("%s: %v", source.Path, err)
			}
			seen[source.Path] = true
		}
	}
	if err := validator(t, Site())(files.Config.Place("title").Source.Text); err != nil {
		t.Error(err)
	}
}

func TestSchemaRefusesMistakes(t *testing.T) {
	validate := validator(t, Data())
	for _, text := range []string{
		"[[rules]]\nid = 'a'\nname = 'A'",
		"[[rule]]\nid = 'a'",
		"[[rule]]\nid = 'A b'\nname = 'A'",
		"[[rule]]\nid = 'a'\nname = 'A'\nrev = 1",
		"[[rule]]\nid = 'a'\nname = 'A'\norigin = 'mine'",
		"[[table]]\nid = 'a'\nname = 'A'\nrows = [{ again = 'yes' }]",
	} {
		if validate(text) == nil {
			t.Errorf("the schema accepts %q", text)
		}
	}
}
