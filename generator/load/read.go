package load

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"loremaster"
	"loremaster/generator/problem"
)

const (
	configName = "site.toml"
	lockName   = "site.lock"
)

// A role is what a file is to the site.
type role int

const (
	unused role = iota
	configFile
	lockFile
	recordFile
	pageFile
	assetFile
	themeFile
	misnamed // as Notepad saves rules.toml, unless it is told otherwise
)

func roleOf(name string) role {
	folder, _, _ := strings.Cut(name, "/")
	switch extension := strings.ToLower(path.Ext(name)); {
	case name == configName:
		return configFile
	case name == lockName:
		return lockFile
	case folder == name:
		return unused
	case folder == "themes":
		return themeFile
	case extension == ".txt" && (roleOf(name[:len(name)-4]) == recordFile || roleOf(name[:len(name)-4]) == pageFile):
		return misnamed
	case folder == "data" && extension == ".toml":
		return recordFile
	case folder == "content" && isMarkdown(name):
		return pageFile
	case folder == "content":
		return assetFile
	}
	return unused
}

func isMarkdown(name string) bool {
	extension := path.Ext(name)
	return strings.EqualFold(extension, ".md") || strings.EqualFold(extension, ".markdown")
}

// parsed is what one file gave when it was last read.
type parsed struct {
	file
	role     role
	stamps   []stamp // of the file, and then of those that it names
	source   *problem.Source
	problems problem.List

	config  *Config
	page    *Page
	records []*Record
	unread  []string
	bytes   []byte         // of a theme's file
	script  *problem.Place // in an asset
}

// A stamp tells whether a file has changed.
type stamp struct {
	disk string
	info fs.FileInfo // nil if the file could not be read
	// fresh is set if the file was read so soon after it was saved that a
	// second save could have the same time.
	fresh bool
}

func (s stamp) holds() bool {
	now, err := os.Stat(s.disk)
	return err == nil && s.info != nil && !s.fresh && now.Size() == s.info.Size() && now.ModTime().Equal(s.info.ModTime()) && os.SameFile(now, s.info)
}

func (p *parsed) current() bool {
	for _, stamp := range p.stamps {
		if !stamp.holds() {
			return false
		}
	}
	return true
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// readFile reads a file into a buffer, unless it is too big.
func readFile(f file, limit int64, into *bytes.Buffer) (fs.FileInfo, error) {
	var opened fs.File
	var err error
	if f.disk == "" {
		opened, err = loremaster.Bundled.Open(f.path)
	} else {
		opened, err = os.OpenFile(f.disk, forReading, 0)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read this file: %w", cause(err))
	}
	defer func() { _ = opened.Close() }()
	info, err := opened.Stat()
	if err == nil && info.Size() > limit {
		return nil, tooBig(limit)
	}
	if err == nil && info.Mode().Type()&^fs.ModeIrregular != 0 {
		return nil, errNotText
	}
	if err == nil {
		into.Grow(int(info.Size()) + bytes.MinRead)
		_, err = into.ReadFrom(opened)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read this file: %w", cause(err))
	}
	return info, nil
}

func tooBig(limit int64) error {
	return fmt.Errorf("this file is too big; the limit is %d MB", limit>>20)
}

// readSource reads and decodes a file, and stamps p with it.
func (p *parsed) readSource(f file) (*problem.Source, error) {
	buffer, _ := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buffer)
	buffer.Reset()
	limit := int64(MaxTextBytes)
	if p.role == lockFile || p.role == assetFile { // the lock grows with the whole site
		limit = MaxAssetBytes
	}
	info, err := readFile(f, limit, buffer)
	if f.disk != "" {
		const coarsestClock = 2 * time.Second // FAT's
		p.stamps = append(p.stamps, stamp{f.disk, info, info != nil && time.Since(info.ModTime()).Abs() < coarsestClock})
	}
	source := &problem.Source{Path: f.path, Bundled: f.disk == ""}
	if err != nil {
		return source, err
	}
	if p.role == themeFile && !isThemeText(f.path) {
		p.bytes = bytes.Clone(buffer.Bytes())
		return source, nil
	}
	source.Text, err = Text(buffer.Bytes())
	return source, err
}

// read returns what a file gives, which is last if the file has not changed.
func (l *Loader) read(f file, last *parsed) *parsed {
	if last != nil && last.current() {
		return last
	}
	p := &parsed{file: f, role: roleOf(f.path)}
	switch p.role {
	case unused, misnamed:
		p.checkPlace()
		return p
	case assetFile:
		if info, err := os.Stat(f.disk); err == nil && info.Size() > MaxAssetBytes {
			p.problems.Add(problem.In(f.path), "%s", tooBig(MaxAssetBytes))
		}
		p.checkPlace()
		if p.findScript(); p.stamps == nil {
			p.stamps = []stamp{{}} // never current, since its size is checked each time
		}
		return p
	default:
	}
	source, err := p.readSource(f)
	if errors.Is(err, fs.ErrNotExist) && p.role != configFile {
		p.role = unused // an editor is replacing it
		return p
	}
	if err != nil {
		p.problems.Add(problem.Place{Source: source}, "%s", err)
	} else if last != nil && len(last.stamps) == 1 && last.stamps[0].info != nil && last.source.Text == source.Text && source.Text != "" {
		last.stamps = p.stamps
		return last
	}
	p.source = source
	l.parse(p)
	return p
}

func (l *Loader) parse(p *parsed) {
	switch p.role {
	case configFile:
		p.config = readConfig(p.source, &p.problems)
	case pageFile:
		p.page = readPage(p.source, &p.problems)
	case themeFile:
		if p.disk != "" {
			p.checkTheme()
		}
	case recordFile:
		beside := func(name string) (*problem.Source, error) { return l.readBeside(p, name) }
		(&dataFile{parsed: p, kinds: l.games.Kinds(), beside: beside}).read()
	default:
	}
	if len(p.problems) > MaxProblems {
		p.problems = p.problems[:MaxProblems]
		p.problems.Add(problem.Place{Source: p.source}, "this file has too many problems to list; the limit is %d", MaxProblems)
	}
}

// readBeside reads a file that a data file names.
func (l *Loader) readBeside(p *parsed, name string) (*problem.Source, error) {
	name = strings.ReplaceAll(name, `\`, "/")
	f := file{path: path.Join(path.Dir(p.path), name)}
	if path.IsAbs(name) || !filepath.IsLocal(f.path) {
		return nil, errOutside
	}
	if p.disk != "" {
		var err error
		if f.disk, err = confine(l.root, l.spelling(f.path)); err != nil {
			p.stamps = append(p.stamps, stamp{})
			return nil, err
		}
	}
	return p.readSource(f)
}

// spelling finds a file on disk whatever the case and accents of its name, so
// that a site written on Windows or macOS builds anywhere.
func (l *Loader) spelling(name string) string {
	disk := filepath.Join(l.root, name)
	if _, err := os.Lstat(disk); err == nil || name == "." {
		return disk
	}
	folder := l.spelling(path.Dir(name))
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if strings.EqualFold(fileName(entry.Name()), path.Base(name)) {
			return filepath.Join(folder, entry.Name())
		}
	}
	return disk
}
