package dialect

import (
	"regexp"
	"strings"

	"loremaster/generator/internal/advice"
	"loremaster/generator/internal/limit"
)

// patterns is a list of the paths that settings leave out. The last pattern to match a path decides.
type patterns []pattern

type pattern struct {
	matcher *regexp.Regexp
	keeps   bool
}

func (list patterns) match(name string) (matched bool) {
	for _, p := range list {
		if p.matcher.MatchString(name) {
			matched = !p.keeps
		}
	}
	return matched
}

// A patternReader makes one list of patterns, and warns of the first that it cannot take.
type patternReader struct {
	folder folder
	list   patterns
	warned bool
}

// addRegexp adds a regular expression. One that Go cannot read matches nothing.
func (r *patternReader) addRegexp(expression string) { r.add(expression, expression, false) }

// add adds the regular expression for a pattern. The limit is on the pattern as its author wrote it.
func (r *patternReader) add(written, expression string, keeps bool) {
	if len(r.list) >= limit.Patterns || len(written) > limit.PatternBytes {
		if !r.warned {
			const unused = "the settings' pattern %q is not used, so what it names may be published; the limit is %d patterns of %d bytes"
			r.folder.warn(unused, advice.Clip(written), limit.Patterns, limit.PatternBytes)
		}
		r.warned = true
		return
	}
	if matcher, err := regexp.Compile(expression); err == nil {
		r.list = append(r.list, pattern{matcher: matcher, keeps: keeps})
	}
}

// addRootedGlob adds a pattern that starts from the site's root, where * also crosses folders, as Jekyll's do.
func (r *patternReader) addRootedGlob(glob string) {
	glob = strings.Trim(strings.TrimPrefix(glob, "./"), "/")
	if glob != "" {
		r.add(glob, "^"+globExpression(glob, ".*")+"(/|$)", false)
	}
}

func (f folder) rootedGlobs(globs []string) patterns {
	reader := patternReader{folder: f}
	for _, glob := range globs {
		reader.addRootedGlob(glob)
	}
	return reader.list
}

// ignoreLines reads patterns in the form of a .gitignore.
func (f folder) ignoreLines(text string) patterns {
	reader := patternReader{folder: f}
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(" "+line, " #")
		glob, keeps := strings.CutPrefix(strings.TrimSpace(line), "!")
		start := "(^|/)"
		if strings.Contains(strings.TrimSuffix(glob, "/"), "/") {
			start = "^"
		}
		if glob = strings.Trim(glob, "/"); glob != "" {
			reader.add(glob, start+globExpression(glob, "[^/]*")+"(/|$)", keeps)
		}
	}
	return reader.list
}

// globExpression turns a glob into a regular expression, given what one star stands for.
func globExpression(glob, star string) string {
	wildcards := strings.NewReplacer(`\*\*/`, "(.*/)?", `\*\*`, ".*", `\*`, star, `\?`, "[^/]", `\[!`, "[^", `\[`, "[", `\]`, "]")
	return wildcards.Replace(regexp.QuoteMeta(glob))
}
