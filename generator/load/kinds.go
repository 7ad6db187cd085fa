package load

import (
	"reflect"

	"loremaster/generator/games"
	"loremaster/generator/internal/datafile"
	"loremaster/generator/internal/decode"
	"loremaster/generator/internal/layout"
	"loremaster/generator/internal/walk"
	"loremaster/rules/book"
)

// engineKinds describes the kinds that every site has, and so none may declare.
var engineKinds = games.Set{}.Kinds()

// ownKinds is the kinds that a site declares. Any file may hold their records, so they are found before all else is read.
type ownKinds struct {
	datafile.Declared
	described book.Descriptions
	shapes    []*decode.Shape
	byFile    map[walk.File]*declaring
}

// declaring is what one data file declared when it was last read.
type declaring struct {
	parsed
	declared datafile.Declared
}

// declare finds the kinds that some files declare. If those have changed, every file of the site's own is read afresh.
func (l *Loader) declare(files []walk.File) {
	found := ownKinds{byFile: map[walk.File]*declaring{}}
	for _, f := range files {
		if !f.OnDisk() || layout.RoleOf(f.Path) != layout.Records {
			continue
		}
		file := l.own.byFile[f]
		if file == nil || !file.unchanged() {
			file = &declaring{parsed: parsed{File: f}}
			source, _ := file.readSource(f) // a file that cannot be read is reported when its records are wanted
			file.declared = datafile.Declarations(source.Text, engineKinds)
		}
		found.byFile[f] = file
		found.Add(file.declared)
	}
	for _, declared := range found.Sound {
		found.described = append(found.described, declared.Describe())
		found.shapes = append(found.shapes, decode.ShapeOf(declared))
	}
	if !reflect.DeepEqual(found.Declared, l.own.Declared) {
		for f := range l.last {
			if f.OnDisk() {
				delete(l.last, f)
			}
		}
	}
	l.own = found
}

// dataFile says how to read a file of records. In a site's own files, a kind that it declares hides a game's.
func (l *Loader) dataFile(p *parsed) datafile.File {
	file := datafile.File{Source: p.source, Kinds: l.games.Kinds(), Taken: engineKinds}
	if p.OnDisk() {
		file.Kinds = file.Kinds.With(l.own.described...)
		file.Lost = l.own.Lost
	}
	return file
}
