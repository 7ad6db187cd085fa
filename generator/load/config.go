package load

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"loremaster/generator/internal/advice"
	"loremaster/generator/internal/decode"
	"loremaster/generator/internal/document"
	"loremaster/generator/problem"
	"loremaster/rules/book"
	"loremaster/rules/names"
)

const (
	defaultTitle = "Rules"
	bundledBooks = "bundled" // the one value of extends
)

// readConfig reads site.toml. Even with mistakes it returns what was most likely
// meant, since without the bundled books every link to them would be reported too.
func readConfig(source *problem.Source, kinds book.Descriptions, problems *problem.List) *Config {
	d := document.TOML(source, problems)
	config := &Config{Place: d.ValuePlace}
	if d.Values == nil {
		if strings.Contains(source.Text, bundledBooks) {
			config.Extends = bundledBooks
		}
		return config
	}
	if lacksTitle(d.Values) {
		d.Values["title"] = defaultTitle // an empty site.toml still marks a site
	}
	liftSettings(d, problems)
	decoder := &decode.Decoder{Places: d, Problems: problems}
	decoder.NoteOn = func(key string) string {
		if kinds.Of(book.Kind(key)) == nil {
			return ""
		}
		return "records go in a file in the data folder, such as data/club.toml"
	}
	decoder.Struct(d.Values, config, "file")
	config.Place = func(key string) problem.Place { return d.ValuePlace(decoder.Spellings().Typed(key)) }
	if d.Values["extends"] != nil {
		config.Extends = bundledBooks
	}
	config.checkLanguage(problems)
	config.checkAddresses(problems)
	config.checkBooks(problems)
	return config
}

// lacksTitle reports whether no title is given, even under a misspelt key.
func lacksTitle(values map[string]any) bool {
	if title, given := values["title"]; given {
		return title == ""
	}
	for name := range values {
		if advice.NearestKey(name, []string{"title"}) != "" {
			return false
		}
	}
	return true
}

// liftSettings reports a setting that was added at the end of the file, where
// TOML takes it for part of the last table, and reads it as it was meant.
func liftSettings(d *document.Document, problems *problem.List) {
	settings := []string{"base_url", "edit_url", "allow_html", "extends", "strict", "written_for", "share", "author", "licence"}
	for _, header := range []string{"options", "retired"} {
		table, _ := d.Values[header].(map[string]any)
		for _, key := range settings {
			if value, given := table[key]; given {
				problems.Add(d.KeyPlace(document.Join(header, key)), "%s is under [%s] here; move it to the top of the file", key, header)
				d.Values[key] = value
				delete(table, key)
			}
		}
	}
}

var languageTag = regexp.MustCompile(`^[a-zA-Z]{2,3}(-[a-zA-Z0-9]+)*$`)

func (c *Config) checkLanguage(problems *problem.List) {
	if c.Language != "" && !languageTag.MatchString(c.Language) {
		problems.Add(c.Place("language"), "%q is not a language's code; write one such as en, de or pt-BR", advice.Clip(c.Language))
	}
}

// checkAddresses clears an address that cannot be used.
func (c *Config) checkAddresses(problems *problem.List) {
	base, err := BaseURL(c.BaseURL)
	if err != nil {
		problems.Add(c.Place("base_url"), "base_url: %s", err)
	}
	c.BaseURL = base
	if c.EditURL != "" && !opensEditor(c.EditURL) {
		problems.Add(c.Place("edit_url"), "edit_url must be a full address, such as https://example.org/club/edit/main/")
		c.EditURL = ""
	}
}

func opensEditor(typed string) bool {
	address, err := url.Parse(typed)
	return err == nil && (isWeb(address) || address.Scheme == "obsidian" || address.Scheme == "vscode")
}

// checkBooks takes all the books if one that is chosen does not exist.
func (c *Config) checkBooks(problems *problem.List) {
	if c.Books != nil && c.Extends == "" {
		problems.Add(c.Place("books"), `books chooses among the bundled books, so it needs the line extends = "bundled"`)
	}
	chosen, bundled := c.Books, Books()
	for i, name := range chosen {
		if !slices.Contains(bundled, name) {
			at := c.Place(document.Item("books", i))
			problems.Add(at, "there is no bundled book %q; expected %s", advice.Clip(name), advice.OneOf(bundled)).
				Suggest(names.Nearest(name, bundled))
			c.Books = nil
		}
	}
}

// BaseURL checks the address of a site and ends it with a slash. It leaves "" as it is.
func BaseURL(typed string) (string, error) {
	typed = strings.TrimSpace(typed)
	if typed == "" {
		return "", nil
	}
	address, err := url.Parse(typed)
	switch {
	case err != nil || !isWeb(address):
		return "", fmt.Errorf("%q is not a full address; write it like https://example.org/club/", advice.Clip(typed))
	case address.User != nil || strings.ContainsAny(typed, "?#"):
		return "", errors.New("a site's address cannot hold a ?, a # or a password")
	}
	address.Path = strings.TrimSuffix(address.Path, "/index.html")
	return address.JoinPath("/").String(), nil
}

func isWeb(address *url.URL) bool {
	return (address.Scheme == "http" || address.Scheme == "https") && address.Hostname() != ""
}
