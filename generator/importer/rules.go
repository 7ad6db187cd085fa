package importer

import (
	"loremaster/generator/load"
	"loremaster/generator/site"
	"loremaster/rules/movement"
)

// Rules returns the movement rules that decide which units are skipped: the
// site's own or, if it has none, those of the bundled books.
func Rules(files *load.Files) (*movement.Rules, error) {
	rules, err := rulesOf(files)
	if err != nil {
		bundled, _ := load.New("", files.Offered).Load()
		return rulesOf(bundled)
	}
	return rules, nil
}

// rulesOf resolves only the kinds of record that hold the rules, since a site
// may have thousands of units and pages. Their dead links do not matter here.
func rulesOf(files *load.Files) (*movement.Rules, error) {
	few := *files
	few.Pages = nil
	few.Records = nil
	for _, record := range files.Records {
		switch record.Kind() {
		case "rule", "table", "equipment":
			few.Records = append(few.Records, record)
		}
	}
	model, _ := new(site.Resolver).Resolve(&few)
	return movement.Load(model.Book)
}
