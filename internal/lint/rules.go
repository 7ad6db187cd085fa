//go:build ruleguard

// Package lint holds the project's own rules for golangci-lint, which runs them through ruleguard.
package lint

import "github.com/quasilyte/go-ruleguard/dsl"

// unkeyedFields finds what go vet does not: a struct of the same package, built without its fields' names.
func unkeyedFields(m dsl.Matcher) {
	m.Match(`$typ{$first, $*_}`).
		Where(m["$$"].Type.Underlying().Is(`struct{$*_}`) && !m["first"].Node.Is("KeyValueExpr")).
		Report(`name the fields of $typ`)
}
