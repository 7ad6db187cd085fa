package assets

import (
	"cmp"
	"encoding/json"
	"path"
	"regexp"
	"strconv"
	"strings"

	"loremaster/generator/internal/language"
	"loremaster/rules/words"
)

var cssEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\a `, "\r", "", "\f", "")

// translate puts the phrases of a script or a style sheet into the site's language, so that a page fetches only those it uses.
func translate(name, text string, spoken *words.Language) string {
	if path.Ext(name) == ".css" {
		return replacePhrases(language.InStyles, text, func(_, english string) string {
			return `"` + cssEscaper.Replace(spoken.Say(english)) + `"`
		})
	}
	if spoken == nil {
		return text
	}
	return replacePhrases(language.InScripts, text, func(call, english string) string {
		said := spoken.Phrases[english]
		if said == "" {
			said = english
		}
		return call + asJSON(said)
	})
}

// replacePhrases takes a pattern whose groups are the opening of a call and the phrase in its quotes.
func replacePhrases(pattern *regexp.Regexp, text string, replace func(call, english string) string) string {
	if !strings.Contains(text, "say") {
		return text
	}
	return pattern.ReplaceAllStringFunc(text, func(match string) string {
		groups := pattern.FindStringSubmatch(match)
		english, err := strconv.Unquote(groups[2])
		if err != nil {
			return match
		}
		return replace(groups[1], english)
	})
}

func asJSON(value any) string {
	encoded, _ := json.Marshal(value) // text and maps of text always encode
	return string(encoded)
}

// defineLanguage gives scripts the constants that scripts/globals.d.ts declares for the language.
func defineLanguage(constants map[string]string, wording *language.Wording) {
	spoken := wording.Language
	constants["LANGUAGE"] = asJSON(cmp.Or(wording.Code, language.English))
	constants["PLURALS"] = `""`
	constants["PLURAL_FORMS"] = "0"
	constants["MODULE_LANGUAGE"] = `""`
	if spoken != nil {
		constants["PLURALS"] = asJSON(spoken.Plurals)
		constants["PLURAL_FORMS"] = strconv.Itoa(spoken.Forms)
		constants["MODULE_LANGUAGE"] = asJSON(asJSON(spoken))
	}
}
