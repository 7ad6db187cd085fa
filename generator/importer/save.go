package importer

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"loremaster/generator/load"
	"loremaster/generator/output"
	"loremaster/rules/book"
)

// Folder is where a site's imported records go, one to a file.
const Folder = "data/imported"

const megaMek = "source-megamek"

// Outcome is what became of a unit.
type Outcome int

// The outcomes.
const (
	Added   Outcome = iota
	Updated         // its file has changed since it was last imported
	Present         // the site has it, with the same figures
	Kept            // its figures differ from a record that an author has edited, which stands
)

// Saved is one unit's place in the site.
type Saved struct {
	From    *Unit
	Outcome Outcome
	ID      string
	Path    string // of the record's file, from the site's folder

	record *book.Unit
}

// Save writes a record for each unit that was read and not skipped. It never
// changes a file that an author has touched. progress may be nil.
func Save(site *load.Files, units []*Unit, progress func(done, total int)) ([]*Saved, error) {
	Design(site, units)
	plan := newPlanner(site).plan(units)
	for i, saved := range plan {
		if saved.Outcome == Added || saved.Outcome == Updated {
			if err := saved.write(site.Dir); err != nil {
				return plan[:i], fmt.Errorf("%s: %w", saved.Path, output.Explain(err))
			}
		}
		if progress != nil {
			progress(i+1, len(plan))
		}
	}
	return plan, nil
}

func (s *Saved) write(dir string) error {
	content, err := encode(s.record)
	if err != nil {
		return err
	}
	name := filepath.Join(dir, filepath.FromSlash(s.Path))
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	return output.Replace(name, content)
}

// planner decides each unit's id and outcome, without writing.
type planner struct {
	site    *load.Files
	byID    map[string]*load.Record   // aliases too
	written map[string][]*load.Record // units that no import wrote, by knownAs
	claimed map[string]bool           // the ids that units of this import stand for
}

func newPlanner(site *load.Files) *planner {
	p := &planner{
		site:    site,
		byID:    map[string]*load.Record{},
		written: map[string][]*load.Record{},
		claimed: map[string]bool{},
	}
	for _, record := range site.Records {
		for _, id := range append([]string{record.Head().ID}, record.Head().Aliases...) {
			p.byID[id] = record
		}
		if unit, ok := record.Record.(*book.Unit); ok && unit.Imported == "" {
			for _, key := range knownAs(unit) {
				p.written[key] = append(p.written[key], record)
			}
		}
	}
	return p
}

// plan first matches the units that the site already has, so that a changed
// unit can never take the record of an unchanged one with the same name.
func (p *planner) plan(units []*Unit) (plan []*Saved) {
	for _, unit := range units {
		if unit.Err == nil && unit.Skipped == "" {
			saved := &Saved{From: unit, record: new(*unit.record)}
			saved.record.Imported = strings.ToValidUTF8(path.Base(filepath.ToSlash(unit.Path)), "?")
			p.match(saved)
			plan = append(plan, saved)
		}
	}
	// Two files with the same figures make one record.
	twins := map[figures]*Saved{}
	for _, saved := range plan {
		twin := twins[figuresOf(saved.record)]
		switch {
		case twin != nil:
			saved.Outcome = Present
			saved.ID = twin.ID
			saved.Path = twin.Path
		case saved.ID == "":
			p.place(saved)
			twins[figuresOf(saved.record)] = saved
		}
	}
	return plan
}

// candidate is the nth id that a unit may have: 'Mechs may share a name.
func candidate(base string, n int) string {
	if n == 1 {
		return base
	}
	return base + "-" + strconv.Itoa(n)
}

// match settles a unit that the site already has with the same figures, and leaves any other without an id.
func (p *planner) match(saved *Saved) {
	own := figuresOf(saved.record)
	for _, key := range knownAs(saved.record) {
		same := func(r *load.Record) bool { return figuresOf(unitOf(r)).movementFigures == own.movementFigures }
		if at := slices.IndexFunc(p.written[key], same); at >= 0 {
			p.settle(saved, Present, p.written[key][at])
			return
		}
	}
	base := idFor(saved.record.Name)
	for n := 1; p.byID[candidate(base, n)] != nil; n++ {
		if record := p.byID[candidate(base, n)]; figuresOf(unitOf(record)) == own {
			p.settle(saved, Present, record)
			return
		}
	}
}

// place gives a new or changed unit the first id that is free, or that an earlier import of its file took.
func (p *planner) place(saved *Saved) {
	base := idFor(saved.record.Name)
	for n := 1; saved.ID == ""; n++ {
		id := candidate(base, n)
		if p.claimed[id] {
			continue
		}
		if record := p.byID[id]; record != nil {
			p.takeOver(saved, record)
		} else {
			p.takeFree(saved, id)
		}
	}
}

// takeOver settles a unit on a record that no other unit has, if that came from a file of the
// same name, or is the same unit from before imports took designs.
func (p *planner) takeOver(saved *Saved, record *load.Record) {
	plain := figuresOf(saved.record)
	plain.design = ""
	sameFile := strings.EqualFold(unitOf(record).Imported, saved.record.Imported)
	if p.claimed[record.Head().ID] || !sameFile && figuresOf(unitOf(record)) != plain {
		return
	}
	if unedited(record.Source.Text) {
		p.settle(saved, Updated, record)
	} else {
		p.settle(saved, Kept, record)
	}
}

// takeFree gives a unit an id that no record has.
func (p *planner) takeFree(saved *Saved, id string) {
	saved.Path = Folder + "/" + id + ".toml"
	saved.Outcome = Added
	if p.site.Unread[id] || p.exists(saved.Path) {
		// An edit has broken the record or changed its id.
		saved.Outcome = Kept
	}
	p.claim(saved, id)
}

func (p *planner) settle(saved *Saved, outcome Outcome, record *load.Record) {
	saved.Outcome = outcome
	saved.Path = record.Source.Path
	p.claim(saved, record.Head().ID)
}

func (p *planner) claim(saved *Saved, id string) {
	saved.ID = id
	saved.record.ID = id
	p.claimed[id] = true
	if p.byID[megaMek] != nil {
		saved.record.Source = megaMek
	}
}

func (p *planner) exists(file string) bool {
	_, err := os.Lstat(filepath.Join(p.site.Dir, filepath.FromSlash(file)))
	return err == nil
}

// unitOf returns the record as a unit, which is blank for any other kind.
func unitOf(record *load.Record) *book.Unit {
	unit, _ := record.Record.(*book.Unit)
	return cmp.Or(unit, new(book.Unit))
}
