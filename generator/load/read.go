package load

import (
	"bytes"
	"errors"
	"io/fs"
	"sync"

	"loremaster/generator/internal/advice"
	"loremaster/generator/internal/dialect"
	"loremaster/generator/internal/layout"
	"loremaster/generator/internal/limit"
	"loremaster/generator/internal/plaintext"
	"loremaster/generator/internal/walk"
	"loremaster/generator/problem"
	"loremaster/internal/shelf"
)

// parsed is what one file gave when it was last read.
type parsed struct {
	walk.File
	role     layout.Role
	ofGuest  bool
	stamps   []walk.Stamp // of the file, and then of those that it names
	source   *problem.Source
	problems problem.List

	// Which of the rest are set depends on its role.
	config  *Config
	page    *Page
	front   dialect.Value // of a guest's page
	records []*Record
	named   []shelf.File // by its records
	unread  []string
	bytes   []byte         // of a theme's file that is not text
	script  *problem.Place // in an asset
}

func (p *parsed) unchanged() bool {
	for _, stamp := range p.stamps {
		if !stamp.Holds() {
			return false
		}
	}
	return true
}

// problemsUnder returns its problems as a site reports them. A lenient one can do without any page or asset.
func (p *parsed) problemsUnder(config *Config) problem.List {
	if config.Lenient() && (p.role == layout.Page || p.role == layout.Asset) {
		return asWarnings(p.problems)
	}
	return p.problems
}

func asWarnings(problems problem.List) (warnings problem.List) {
	for _, p := range problems {
		warning := *p
		warning.Warning = true
		warnings = append(warnings, &warning)
	}
	return warnings
}

// readAgainNextTime is for a result that no file's stamp can vouch for.
func (p *parsed) readAgainNextTime() { p.stamps = append(p.stamps, walk.Stamp{}) }

// read returns what a file gives, which is the same as last time if the file has not changed.
func (l *Loader) read(f walk.File) *parsed {
	last := l.last[f]
	role, ofGuest := layout.RoleOf(f.Path), l.guest.holds(f)
	if ofGuest {
		role = l.guest.roleOf(f)
	}
	if last != nil && (last.ofGuest != ofGuest || last.role != role) {
		last = nil
	}
	if last != nil && last.unchanged() {
		return last
	}
	p := &parsed{File: f, role: role, ofGuest: ofGuest}
	switch p.role {
	case layout.Unused, layout.Misnamed:
		p.checkUnread()
		return p
	case layout.Asset:
		p.checkAsset()
		return p
	}
	source, err := p.readSource(f)
	switch {
	case errors.Is(err, fs.ErrNotExist) && p.role != layout.Config:
		p.role = layout.Unused // an editor is replacing it
		return p
	case err != nil:
		p.problems.Add(problem.Place{Source: source}, "%s", err)
	case last.cameOnlyFrom(source.Text):
		last.stamps = p.stamps
		return last
	}
	p.source = source
	l.parse(p)
	return p
}

// cameOnlyFrom reports whether the file had this text, and named no other file.
func (p *parsed) cameOnlyFrom(text string) bool {
	return p != nil && p.source != nil && len(p.stamps) == 1 && text != "" && p.source.Text == text
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// readSource reads and decodes p's own file or one that it names, and stamps p with it.
func (p *parsed) readSource(f walk.File) (*problem.Source, error) {
	buffer, _ := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buffer)
	buffer.Reset()
	most := int64(limit.TextBytes)
	if p.role == layout.Asset || p.role == layout.Lock { // the lock grows with the whole site
		most = limit.AssetBytes
	}
	stamp, err := f.Read(buffer, most)
	if f.OnDisk() {
		p.stamps = append(p.stamps, stamp)
	}
	source := sourceOf(f)
	switch {
	case err != nil:
	case p.role == layout.Theme && !isThemeText(f.Path):
		p.bytes = bytes.Clone(buffer.Bytes())
	default:
		source.Text, err = plaintext.Decode(buffer.Bytes())
	}
	return source, err
}

func (l *Loader) parse(p *parsed) {
	switch p.role {
	case layout.Config:
		p.config = readConfig(p.source, l.games.Kinds(), &p.problems)
	case layout.Page:
		l.parsePage(p)
	case layout.Records:
		l.readRecords(p)
	case layout.Theme:
		if p.OnDisk() {
			advice.CheckThemeFile(p.Path, bundledThemePaths(), &p.problems)
		}
	}
	if len(p.problems) > limit.Problems {
		p.problems = p.problems[:limit.Problems]
		p.problems.Add(problem.Place{Source: p.source}, "this file has too many problems to list; the limit is %d", limit.Problems)
	}
}

func (l *Loader) readRecords(p *parsed) {
	beside := func(name string) (*problem.Source, error) {
		named, err := l.beside(p.File, name)
		if err != nil {
			p.readAgainNextTime()
			return nil, err
		}
		source, err := p.readSource(named)
		p.named = append(p.named, asItIs(named, len(source.Text)))
		return source, err
	}
	file := l.dataFile(p)
	file.Beside = beside
	records, unread := file.Read(&p.problems)
	for _, record := range records {
		p.records = append(p.records, (*Record)(record))
	}
	p.unread = unread
}

// checkUnread warns if a site's file was meant as a page or as records, and is not read as either.
func (p *parsed) checkUnread() {
	text := func() string {
		source, _ := p.readSource(p.File) // a file that cannot be read holds no records
		return source.Text
	}
	if p.OnDisk() && !p.ofGuest {
		advice.CheckUnread(p.Path, text, &p.problems)
	}
}
