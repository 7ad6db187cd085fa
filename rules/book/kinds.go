package book

import (
	"maps"
	"slices"
	"strings"

	"loremaster/rules/names"
	"loremaster/rules/words"
)

// The descriptions of the kinds that every site has. Each function is given only records of its own kind.

var ruleKind = &Description{
	Kind:      "rule",
	New:       func() Record { return new(Rule) },
	Word:      func(record Record) string { return record.(*Rule).Type },
	Reference: true,
	Search: func(_ *Book, record Record) Finding {
		if record.(*Rule).Formation != "" {
			return Finding{Filter: words.Phrase("Formation rule"), Weight: 0.7}
		}
		return Finding{}
	},
}

var tableKind = &Description{
	Kind:      "table",
	New:       func() Record { return new(Table) },
	Lines:     func(b *Book, record Record) []string { return record.(*Table).quotedRows(b) },
	Reference: true,
	Search: func(_ *Book, record Record) Finding {
		return Finding{Weight: 0.9, Details: record.(*Table).searchedRows()}
	},
}

var formationKind = &Description{
	Kind:      "formation",
	New:       func() Record { return new(Formation) },
	Word:      func(record Record) string { return record.(*Formation).Level },
	Parts:     func(b *Book, record Record) []*Rule { return RulesOf(b, record.Head().ID) },
	Reference: true,
	Search: func(b *Book, record Record) Finding {
		formation := record.(*Formation)
		finding := Finding{Names: []string{formation.ShortName()}, NoInitials: true}
		for _, rule := range RulesOf(b, formation.ID) {
			finding.Details = append(finding.Details, rule.Name)
		}
		return finding
	},
	// A formation may be typed with its level, though its name does not say it, and with the names of those above it.
	Typed: func(b *Book, record Record) (others, qualifiers []string) {
		formation := record.(*Formation)
		qualifiers = []string{formation.Level}
		for _, parent := range Lineage(b, formation)[1:] {
			qualifiers = append(qualifiers, namesOf(parent)...)
		}
		return nil, qualifiers
	},
}

var rulingKind = &Description{
	Kind: "ruling",
	New:  func() Record { return new(Ruling) },
	Passages: func(record Record) []Passage {
		ruling := record.(*Ruling)
		return []Passage{
			{Key: "source_says", Label: words.Phrase("What the source says"), Text: ruling.SourceSays},
			{Key: "why", Label: words.Phrase("Why"), Text: ruling.Why},
		}
	},
	Search: func(b *Book, record Record) Finding {
		if !record.(*Ruling).inForce(b) {
			return Finding{Weight: 0.4}
		}
		return Finding{Weight: 0.55}
	},
}

var factKind = &Description{
	Kind: "fact",
	New:  func() Record { return new(Fact) },
	Word: func(record Record) string {
		if record.(*Fact).Option {
			return "option"
		}
		return ""
	},
	Search: func(_ *Book, record Record) Finding {
		if record.(*Fact).Option {
			return Finding{Filter: words.Phrase("Option"), Weight: 0.45}
		}
		return Finding{Weight: MinorWeight}
	},
}

var subjectKind = &Description{
	Kind:   "subject",
	New:    func() Record { return new(Subject) },
	Search: weighing(MinorWeight),
}

var calculatorKind = &Description{
	Kind: "calculator",
	New:  func() Record { return new(Calculator) },
}

// EquipmentKind describes equipment in words that suit any game. A game may describe it again in its own.
var EquipmentKind = &Description{
	Kind:      "equipment",
	New:       func() Record { return new(Equipment) },
	Word:      func(record Record) string { return record.(*Equipment).Type },
	Lines:     func(b *Book, record Record) []string { return weaponLine(b, record.(*Equipment)) },
	Figures:   func(b *Book, record Record) []Stat { return record.(*Equipment).Figures(b) },
	Reference: true,
	Typed: func(_ *Book, record Record) (others, qualifiers []string) {
		return nil, []string{record.(*Equipment).Tech}
	},
	Search: func(b *Book, record Record) Finding {
		item := record.(*Equipment)
		return Finding{Details: weaponLine(b, item), Synonyms: Sayings(item.Name, item.Nicknames...)}
	},
}

func weaponLine(b *Book, item *Equipment) []string {
	if item.Long == 0 {
		return nil
	}
	return []string{b.Say("Damage {damage}, range {short}/{medium}/{long}.", item.Damage, item.Short, item.Medium, item.Long)}
}

var termKind = &Description{
	Kind: "term",
	New:  func() Record { return new(Term) },
	Home: "glossary/",
	Search: func(_ *Book, record Record) Finding {
		term := record.(*Term)
		finding := Finding{Filter: words.Phrase("Glossary"), Weight: 0.8, Synonyms: Sayings(term.Name, term.Nicknames...)}
		if len(term.See) > 0 {
			finding.LeadsTo = term.See[0]
		}
		return finding
	},
}

var sourceKind = &Description{
	Kind:    "source",
	New:     func() Record { return new(Source) },
	Figures: func(b *Book, record Record) []Stat { return record.(*Source).figures(b) },
	Search:  weighing(0.5),
}

var exampleKind = &Description{
	Kind:   "example",
	New:    func() Record { return new(Example) },
	Search: weighing(0.4),
	Lines: func(b *Book, record Record) []string {
		example := record.(*Example)
		if example.Text != "" {
			return nil
		}
		return []string{b.Say("A worked example for the {tool} tool.", strings.ToLower(names.Label(example.Tool)))}
	},
}

var sheetKind = &Description{
	Kind: "sheet",
	New:  func() Record { return new(Sheet) },
	// The pages that it makes are found in its place.
	Search: func(*Book, Record) Finding { return Finding{Hidden: true} },
}

var synonymKind = &Description{
	Kind: "synonym",
	New:  func() Record { return new(Synonym) },
	Search: func(_ *Book, record Record) Finding {
		words := record.(*Synonym).Words
		finding := Finding{Hidden: true}
		for _, word := range slices.Sorted(maps.Keys(words)) {
			finding.Synonyms = append(finding.Synonyms, Sayings(word, words[word].List()...)...)
		}
		return finding
	},
}
