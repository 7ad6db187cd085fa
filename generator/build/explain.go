package build

import (
	"cmp"
	"errors"
	"regexp"
	"strconv"
	"strings"

	"loremaster/generator/assets"
	"loremaster/generator/load"
	"loremaster/generator/problem"
	"loremaster/generator/render"
)

// Explain returns the mistakes in the theme that an error from rendering stands
// for, with their places, or nil if it is an error of another sort.
func (b *Build) Explain(err error) problem.List { return explain(err, b.theme.sources) }

// templateError matches the innermost template that an error passed through.
var templateError = regexp.MustCompile(`(?s).*template: ?([^\s:]+\.html):(?:(\d+):)?(?:(\d+):)? (?:executing "[^"]*" )?(.*)`)

func explain(err error, sources map[string]*problem.Source) (problems problem.List) {
	if err == nil {
		return nil
	}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, err := range joined.Unwrap() {
			problems = append(problems, explain(err, sources)...)
		}
		return problems
	}
	if failure, ok := errors.AsType[*render.Failure](err); ok {
		problems.Add(failure.Place, "%s", failure)
		return problems
	}
	if styles, ok := errors.AsType[*assets.Error](err); ok {
		for _, p := range styles.Problems {
			if p.Source != nil {
				p.Source = cmp.Or(sources[load.ThemePath(p.Source.Path)], p.Source)
			}
		}
		return styles.Problems
	}
	match := templateError.FindStringSubmatch(err.Error())
	if match == nil || sources["templates/"+match[1]] == nil {
		return nil
	}
	at := problem.Place{Source: sources["templates/"+match[1]]}
	line, _ := strconv.Atoi(match[2])
	column, _ := strconv.Atoi(match[3])
	for range line - 1 {
		at.Offset += strings.IndexByte(at.Source.Text[at.Offset:], '\n') + 1
	}
	at.Offset = min(at.Offset+column, len(at.Source.Text))
	problems.Add(at, "this template fails: %s", match[4])
	return problems
}
