package starter

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"loremaster/generator/internal/layout"
	"loremaster/generator/load"
	"loremaster/rules/names"
)

// Copy returns a file that takes the place of a record or of a file of the
// theme, and its path in the site.
func Copy(files *load.Files, typed string) (name, text string, err error) {
	themePath := load.ThemePath(filepath.ToSlash(typed))
	if source := files.ThemeSources[themePath]; source != nil {
		name = source.Path
		if source.Bundled {
			name = "themes/" + themePath
		}
		if source.Text != "" { // as it is written, since the theme may hold only some of a list of styles
			return name, source.Text, nil
		}
		content, err := fs.ReadFile(files.Theme, themePath)
		return name, string(content), err
	}
	text, id, err := replacement(files.Records, typed)
	folder, _, _ := strings.Cut(themePath, "/")
	looksLikeAPath := path.Ext(themePath) != "" || slices.Contains(layout.ThemeFolders, folder)
	if err != nil && looksLikeAPath {
		message := "the theme has no file %q; it has these:\n  %s"
		if slices.Contains(layout.ThemeFolders, strings.TrimSuffix(themePath, "/")) {
			message = "%q is a folder of the theme; name one of its files:\n  %s"
		}
		err = fmt.Errorf(message, typed, strings.Join(themeFiles(files, folder), "\n  "))
	}
	return "data/" + id + ".toml", text, err
}

// themeFiles lists one of the theme's folders, or all of them if it has no such folder.
func themeFiles(files *load.Files, folder string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(files.ThemeSources)), func(name string) bool {
		return slices.Contains(layout.ThemeFolders, folder) && !strings.HasPrefix(name, folder+"/")
	})
}

// replacement returns a commented copy of a record that takes the record's
// place, and the id that the copy has.
func replacement(records []*load.Record, id string) (text, houseID string, err error) {
	original, err := inForce(records, id)
	if err != nil {
		return "", "", err
	}
	id = original.Head().ID
	values := maps.Clone(original.Raw)
	// The original keeps its former ids and its credit, and is shown beside the copy.
	for _, key := range []string{"aliases", "source", "section", "supersedes"} {
		delete(values, key)
	}
	houseID = "house-" + id
	values["id"] = houseID
	values["replaces"] = id
	values["origin"] = "house"
	if values["status"] != nil {
		values["status"] = "house"
	}
	var out strings.Builder
	fmt.Fprintf(&out, "# Our version of %q. Change what you like, and save.\n", original.Head().Name)
	out.WriteString("# To go back to the original, delete this file; if it was published, loremaster check says how to retire it.\n")
	writeTable(&out, string(original.Kind()), values, reflect.TypeOf(original.Record).Elem())
	return out.String(), houseID, nil
}

// inForce finds the one record that a name or an id means, unless it has been replaced.
func inForce(records []*load.Record, typed string) (*load.Record, error) {
	found := matching(records, typed)
	if len(found) == 0 {
		var ids []string
		for _, record := range records {
			ids = append(ids, record.Head().ID)
		}
		return nil, fmt.Errorf("there is no record %q%s", typed, names.Hint(typed, ids))
	}
	id := found[0].Head().ID
	if len(found) > 1 {
		return nil, fmt.Errorf("%d records have the name %q; give an id, such as %s or %s", len(found), typed, id, found[1].Head().ID)
	}
	for _, record := range records {
		if record.Head().Replaces == id {
			return nil, fmt.Errorf("%q is already replaced by %q; edit that at %s", id, record.Head().ID, record.Place("id", 0))
		}
	}
	return found[0], nil
}

// matching returns the record with this id or former id, or else the originals with this name.
func matching(records []*load.Record, typed string) (named []*load.Record) {
	// The site's own records come last, and win.
	for _, record := range slices.Backward(records) {
		if record.Head().ID == typed || slices.Contains(record.Head().Aliases, typed) {
			return []*load.Record{record}
		}
	}
	for _, record := range records {
		if record.Head().Replaces == "" && names.Fold(record.Head().Name) == names.Fold(typed) {
			named = append(named, record)
		}
	}
	return named
}
