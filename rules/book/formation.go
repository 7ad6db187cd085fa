package book

import (
	"cmp"
	"slices"
	"strings"

	"loremaster/rules/names"
)

// Formation is a faction, or a part of one down to a single commander.
type Formation struct {
	Meta
	Level  string           `json:"level,omitempty" is:"prose,kept" doc:"What readers call it, such as Army, Regiment, Company or Commander."`
	Parent string           `json:"parent,omitempty" is:"ref=formation,kept" doc:"The formation that it belongs to, whose rules it inherits; or a faction, which is a value of the fact force."`
	Colour string           `json:"colour,omitempty" is:"prose,kept" doc:"The accent of its pages and of those under it, as #rrggbb."`
	Tables []string         `json:"tables,omitempty" is:"ref=table,kept" doc:"Its own tables, shown on its page."`
	Traits map[string]Value `json:"traits,omitempty" is:"kept" doc:"Facts that hold for it and for those under it, such as morale = \"high\"."`
}

// Kind implements Record.
func (*Formation) Kind() Kind { return "formation" }

// ShortName is its name without its level: "Iron" for Iron Legion, whose level is Legion.
func (f *Formation) ShortName() string {
	level := names.Label(cmp.Or(f.Level, "formation"))
	return strings.TrimSuffix(strings.TrimPrefix(f.Name, level+" "), " "+level)
}

// Lineage returns a formation and then each one above it, without counting
// them as read.
func Lineage(b *Book, formation *Formation) []*Formation {
	const deepest = 32 // ends a loop of parents, which the build reports
	var line []*Formation
	for formation != nil && len(line) < deepest {
		line = append(line, formation)
		formation = Peek[*Formation](b, formation.Parent)
	}
	return line
}

// Subordinates returns the formations directly under one, or the topmost for "".
// They do not count as read.
func Subordinates(b *Book, parent string) []*Formation {
	return Index(b, "subordinates", func() map[string][]*Formation {
		under := map[string][]*Formation{}
		for _, formation := range All[*Formation](b) {
			under[formation.Parent] = append(under[formation.Parent], formation)
		}
		return under
	})[parent]
}

// RulesOf returns a formation's own rules. They do not count as read.
func RulesOf(b *Book, formation string) []*Rule {
	return Index(b, "rules by formation", func() map[string][]*Rule {
		rules := map[string][]*Rule{}
		for _, rule := range All[*Rule](b) {
			if rule.Formation != "" {
				rules[rule.Formation] = append(rules[rule.Formation], rule)
			}
		}
		return rules
	})[formation]
}

// Factions lists the sides that have no record and may still be played, or be a formation's parent:
// the values of the fact "force".
func Factions(b *Book) []string {
	fact := FactByKey(b, "force")
	if fact == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(fact.Values), func(id string) bool { return b.Lookup("formation", id) != nil })
}

// FactionAbove returns the faction at the head of a formation's line of parents, or "".
func FactionAbove(b *Book, formation *Formation) string {
	line := Lineage(b, formation)
	if len(line) == 0 {
		return ""
	}
	return line[len(line)-1].Parent
}
