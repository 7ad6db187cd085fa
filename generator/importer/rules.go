package importer

import (
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"loremaster/generator/load"
	"loremaster/generator/site"
	"loremaster/rules/battletech"
	"loremaster/rules/book"
	"loremaster/rules/movement"
)

// Rules returns the movement rules that decide which units are skipped: the
// site's own or, if it has none, those of the bundled books.
func Rules(files *load.Files) (*movement.Rules, error) {
	rules, err := movement.Load(bookOf(files))
	if err != nil {
		bundled, _ := load.New("", files.Offered).Load()
		return movement.Load(bookOf(bundled))
	}
	return rules, nil
}

// bookOf resolves only the kinds of record that hold the rules, since a site
// may have thousands of units and pages. Their dead links do not matter here.
func bookOf(files *load.Files) *book.Book {
	few := *files
	few.Pages = nil
	few.Records = nil
	for _, record := range files.Records {
		switch record.Kind() {
		case "rule", "table", "equipment", "catalog":
			few.Records = append(few.Records, record)
		}
	}
	model, _ := new(site.Resolver).Resolve(&few)
	return model.Book
}

// Design works out the armor, slots and Battle Value of each unit that was read. The items are
// the site's own or, if it has no rule for Battle Value, those of the bundled books.
func Design(files *load.Files, units []*Unit) {
	waiting := slices.DeleteFunc(slices.Clone(units), func(unit *Unit) bool { return unit.Err != nil || unit.record != nil })
	if len(waiting) == 0 {
		return
	}
	b := bookOf(files)
	if b.Lookup("rule", "battle-value") == nil {
		bundled, _ := load.New("", files.Offered).Load()
		b = bookOf(bundled)
	}
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for _, unit := range waiting {
		workers.Go(func() error {
			unit.value(b)
			return nil
		})
	}
	_ = workers.Wait() // each unit keeps its own error
}

// value gives the unit its record and its Battle Value. A design that cannot be worked out is left off the record.
func (u *Unit) value(b *book.Book) {
	u.record, u.NoDesign = u.File.DesignedUnit(b)
	if u.NoDesign != nil {
		return
	}
	design, err := battletech.DesignOf(b, u.record)
	if err != nil {
		u.record.Design = nil
		u.NoDesign = err
		return
	}
	if design.BV != nil {
		u.BV = new(*design.BV) // a copy, so that its steps are not kept
	}
	u.Unknown = design.Unknown
}
