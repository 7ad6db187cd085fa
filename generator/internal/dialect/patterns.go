package dialect

import (
	"regexp"
	"strings"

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

// withRegexp adds a regular expression. One that Go cannot read matches nothing.
func (list patterns) withRegexp(expression string, keeps bool) patterns {
	return list.with(expression, expression, keeps)
}

// with adds the regular expression for a pattern. The limit is on the pattern as its author wrote it.
func (list patterns) with(written, expression string, keeps bool) patterns {
	if len(list) >= limit.Patterns || len(written) > limit.PatternBytes {
		return list
	}
	matcher, err := regexp.Compile(expression)
	if err != nil {
		return list
	}
	return append(list, pattern{matcher: matcher, keeps: keeps})
}

// rootedGlobs reads patterns that start from the site's root, where * also crosses folders, as Jekyll's do.
func rootedGlobs(globs []string) (list patterns) {
	for _, glob := range globs {
		glob = strings.Trim(strings.TrimPrefix(glob, "./"), "/")
		if glob != "" {
			list = list.with(glob, "^"+globExpression(glob, ".*")+"(/|$)", false)
		}
	}
	return list
}

// ignoreLines reads patterns in the form of a .gitignore.
func ignoreLines(text string) (list patterns) {
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(" "+line, " #")
		glob, keeps := strings.CutPrefix(strings.TrimSpace(line), "!")
		start := "(^|/)"
		if strings.Contains(strings.TrimSuffix(glob, "/"), "/") {
			start = "^"
		}
		if glob = strings.Trim(glob, "/"); glob != "" {
			list = list.with(glob, start+globExpression(glob, "[^/]*")+"(/|$)", keeps)
		}
	}
	return list
}

// globExpression turns a glob into a regular expression, given what one star stands for.
func globExpression(glob, star string) string {
	wildcards := strings.NewReplacer(`\*\*/`, "(.*/)?", `\*\*`, ".*", `\*`, star, `\?`, "[^/]", `\[!`, "[^", `\[`, "[", `\]`, "]")
	return wildcards.Replace(regexp.QuoteMeta(glob))
}
