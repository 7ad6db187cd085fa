package tool

import (
	"fmt"

	"loremaster/rules/book"
)

// Kit is kinds, tools and checks that go together: one part of the engine, or the
// half of a game that runs in the browser as well as in the generator.
type Kit struct {
	// Package is the import path of the package that holds this value as its variable Kit.
	// The generator compiles a site's WebAssembly module from the packages of its kits.
	Package string
	// Kinds adds kinds of record, or describes one of the engine's again.
	Kinds []*book.Description
	Tools []*Tool
	// RecordTools returns the tools that a site's records declare, such as its calculators.
	RecordTools func(*book.Book) []*Tool
	// Checks find the mistakes in a site's records that only these tools would trip over.
	Checks []func(*book.Book) []book.Fault
}

// Kits is all the kits of one site.
type Kits []*Kit

// Kinds describes every kind of record that the kits can read.
func (kits Kits) Kinds() book.Descriptions {
	kinds := book.CoreKinds
	for _, kit := range kits {
		kinds = kinds.With(kit.Kinds...)
	}
	return kinds
}

// BuiltIn lists the tools that are written in Go.
func (kits Kits) BuiltIn() (tools []*Tool) {
	for _, kit := range kits {
		tools = append(tools, kit.Tools...)
	}
	return tools
}

// Tools lists every tool, in the order that the site shows them.
func (kits Kits) Tools(b *book.Book) []*Tool {
	var declared []*Tool
	taken := map[string]bool{}
	for _, kit := range kits {
		if kit.RecordTools != nil {
			declared = append(declared, kit.RecordTools(b)...)
		}
	}
	for _, each := range declared {
		taken[each.Name] = true
	}
	var tools []*Tool
	for _, each := range kits.BuiltIn() {
		if !each.GivesWay || !taken[each.Name] {
			tools = append(tools, each)
		}
	}
	return append(tools, declared...)
}

// Check returns the faults that the kits find in a book.
func (kits Kits) Check(b *book.Book) (faults []book.Fault) {
	for _, kit := range kits {
		for _, check := range kit.Checks {
			faults = append(faults, check(b)...)
		}
	}
	return append(faults, kits.takenAddresses(b)...)
}

// takenAddresses finds the calculators whose ids are the names of built-in tools.
func (kits Kits) takenAddresses(b *book.Book) (faults []book.Fault) {
	for _, each := range kits.BuiltIn() {
		if calculator := b.Lookup("calculator", each.Name); calculator != nil && !each.GivesWay {
			message := fmt.Sprintf("a built-in tool has the address tools/%s/; give the calculator another id", each.Name)
			faults = append(faults, book.Fault{Record: calculator, Key: "id", Message: message})
		}
	}
	return faults
}
