package games

import (
	"io/fs"
	"slices"
	"strings"

	"loremaster/generator/module"
	"loremaster/rules/book"
	"loremaster/rules/cite"
	"loremaster/rules/effect"
	"loremaster/rules/table"
	"loremaster/rules/tool"
)

// Set is some games: those that a program offers, or those that a site uses.
type Set []*Game

// Named returns the game with this name, or nil.
func (s Set) Named(name string) *Game {
	for _, game := range s {
		if game.Name == name {
			return game
		}
	}
	return nil
}

// Kits returns the games' kits, and then the engine's own.
func (s Set) Kits() (kits tool.Kits) {
	for _, game := range s {
		kits = append(kits, game.Kit)
	}
	return append(kits, table.Kit, effect.Kit, cite.Kit)
}

// Kinds describes the engine's kinds and the games'.
func (s Set) Kinds() book.Descriptions { return s.Kits().Kinds() }

// Rollers is the smaller module, which is the same for every site. It rolls tables and dice.
var Rollers = module.Recipe{Kits: tool.Kits{table.Kit}}

// Recipe is the larger module of a site that uses these games. It holds every tool of the site.
func (s Set) Recipe() module.Recipe {
	recipe := module.Recipe{Kits: s.Kits(), Sources: map[*tool.Kit]fs.FS{}}
	for _, game := range s {
		if game.Sources != nil {
			recipe.Sources[game.Kit] = game.Sources
		}
	}
	return recipe
}

// Recipes lists every module that a site could need with these games on offer, as a release carries them.
func (s Set) Recipes() []module.Recipe {
	choices := []Set{nil}
	for _, game := range s {
		for _, without := range choices {
			choices = append(choices, append(slices.Clone(without), game))
		}
	}
	recipes := []module.Recipe{Rollers}
	for _, chosen := range choices {
		recipes = append(recipes, chosen.Recipe())
	}
	return recipes
}

// Evidence is what a site shows of the games that it uses.
type Evidence struct {
	Records []Written
	// Templates holds the text of each of the site's own templates.
	Templates []string
}

// Written is a record with the keys that its author gave.
type Written struct {
	Record  book.Record
	Keys    map[string]any
	Bundled bool
}

// UsedBy returns the games that a site uses.
func (s Set) UsedBy(site Evidence) (used Set) {
	ids := make(map[string]bool, len(site.Records))
	for _, written := range site.Records {
		meta := written.Record.Head()
		ids[meta.ID] = true
		for _, alias := range meta.Aliases {
			ids[alias] = true
		}
	}
	for _, game := range s {
		if slices.ContainsFunc(site.Records, game.owns) || game.canRun(ids) || slices.ContainsFunc(site.Templates, game.mentionedIn) {
			used = append(used, game)
		}
	}
	return used
}

func (g *Game) owns(written Written) bool {
	kind := written.Record.Kind()
	if written.Bundled {
		return slices.Contains(g.Books, written.Record.Head().Book)
	}
	if _, ofOwnKind := written.Record.(*book.Item); ofOwnKind {
		return false
	}
	if book.CoreKinds.Of(kind) == nil {
		return book.Descriptions(g.Kit.Kinds).Of(kind) != nil
	}
	return slices.ContainsFunc(g.Keys[kind], func(key string) bool { return written.Keys[key] != nil })
}

// canRun reports whether a site with these ids has the records that any of the game's tools needs.
func (g *Game) canRun(ids map[string]bool) bool {
	lacking := func(id string) bool { return !ids[id] }
	for _, each := range g.Kit.Tools {
		if len(each.Needs) > 0 && !slices.ContainsFunc(each.Needs, lacking) {
			return true
		}
	}
	return false
}

func (g *Game) mentionedIn(template string) bool {
	if strings.Contains(template, `.For "`+g.Name+`"`) {
		return true
	}
	return slices.ContainsFunc(g.Mentions, func(mention string) bool { return strings.Contains(template, mention) })
}
