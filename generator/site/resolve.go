package site

import (
	"cmp"
	"net/url"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"loremaster/generator/load"
	"loremaster/generator/markdown"
	"loremaster/generator/problem"
	"loremaster/rules/book"
	"loremaster/rules/cite"
	"loremaster/rules/names"
	"loremaster/rules/table"
	"loremaster/rules/tool"
)

// Resolver resolves a site, and again after each edit, parsing only the
// Markdown and locks that changed. Its zero value is ready to use.
type Resolver struct {
	// BaseURL, if set, takes the place of the site's own.
	BaseURL string
	// ServedAt, if set, takes the place of LocalURL.
	ServedAt string

	docs    map[docDigest]*markdown.Doc
	queries map[plainTable]string
	locks   parsedLocks
	passed  []uint32 // what runExamples last returned
}

// resolution is the state of one Resolve.
type resolution struct {
	*Site
	files    *load.Files
	problems problem.List
	texts    []*Text
	kits     tool.Kits
	kinds    book.Descriptions

	byFile   map[string]*Entry // by lowercase path under content/, without its extension
	byFolded map[string]*Entry // by lowercase address
	assets   map[string]string // by lowercase path, to the path
	shadowed map[string]*Entry // bundled records whose ids the site has taken
	dropped  map[string]bool   // the folded names of records and files whose own mistake kept them out
	byName   func() map[string][]*Entry
	hints    int

	displaced map[string][]*Entry // records of added books that have had to give up an id, by that id
	credits   map[string]*Entry   // the record that credits each added book

	recordsByName func() map[string][]*Entry // by folded title

	byFolder map[string]*Entry // the placed page that stands for each lowercase folder
	clashes  map[string]int    // how many pages have been refused each address
	moved    []move
	former   map[string]Target // where each former address leads, by its linkKey
	written  fileSet

	excerpts     map[excerptKey]*Entry // nil where a page has no such part
	excerptBytes int

	// earlierQueries is what the last Resolve put in queries.
	queries, earlierQueries map[plainTable]string

	byAlias               func() map[string]*Entry   // by folded name
	notePaths, assetPaths func() map[string][]string // the keys of byFile and of assets, by their last parts

	assetsByName map[string]string // by lowercase name without its folder, to the first path that has it
}

// Resolve returns the model and every problem in it. The model is only fit to
// render if none of the problems is an error.
func (r *Resolver) Resolve(files *load.Files) (*Site, problem.List) {
	s := &resolution{
		Site: &Site{
			Config: files.Config, Assets: files.Assets, Theme: files.Theme, Aliases: map[string]*Entry{},
			byID: map[string]*Entry{}, bySlot: map[string]*Entry{}, byAddress: make(map[string]*Entry, len(files.Pages)),
		},
		files: files, byFile: make(map[string]*Entry, len(files.Pages)), byFolded: make(map[string]*Entry, len(files.Pages)),
		assets: map[string]string{}, shadowed: map[string]*Entry{}, dropped: map[string]bool{},
	}
	s.Games, s.Offered = files.Games, files.Offered
	s.themeSources = files.ThemeSources
	s.kits, s.kinds = files.Games.Kits(), files.Games.Kinds()
	s.byFolder, s.clashes, s.former = map[string]*Entry{}, map[string]int{}, map[string]Target{}
	s.byAlias = sync.OnceValue(s.indexAliases)
	s.notePaths = sync.OnceValue(func() map[string][]string { return byLastName(s.byFile) })
	s.assetPaths = sync.OnceValue(func() map[string][]string { return byLastName(s.assets) })
	s.byName = sync.OnceValue(s.indexNames)
	s.recordsByName = sync.OnceValue(s.indexRecordNames)
	s.setBaseURL(r.BaseURL, cmp.Or(r.ServedAt, LocalURL))
	earlier, earlierLocks := r.docs, r.locks
	r.docs, r.locks = make(map[docDigest]*markdown.Doc, max(len(earlier), len(files.Pages))), parsedLocks{}

	s.earlierQueries, s.queries = r.queries, make(map[plainTable]string, len(r.queries))
	r.queries = s.queries

	s.forgive(s.addPages)
	s.forgive(func() { s.compile(s.texts, earlier, r.docs) })
	pageTexts := len(s.texts)
	s.titlePages()
	s.addRecords()
	s.compile(s.texts[pageTexts:], earlier, r.docs)
	s.replace()
	s.resolveRefs()
	s.setOptions()
	inherited, places := s.readLocks(earlierLocks, r.locks)
	s.retire(inherited, places)
	s.addGenerated()
	s.addQuestions()
	s.forgive(s.addAssets)
	s.addTags()
	s.addRedirects()
	s.addExcerpts(earlier, r.docs)
	s.forgive(s.resolveTexts)
	s.openBook()
	s.relate()
	s.recall(inherited)
	s.relateSheets()
	s.forgive(s.checkAnchors)
	s.checkWindowsNames()
	if !s.problems.Failed() && len(files.Unread) == 0 {
		s.forgive(s.checkQueries)
		r.passed = s.runExamples(r.passed)
	}
	s.checkEmbeds()
	s.releaseSources()
	return s.Site, s.problems
}

// releaseSources lets go of the pages' Markdown, which is a quarter of a large build's memory.
func (s *resolution) releaseSources() {
	for _, text := range s.texts {
		text.key, text.at = docKey{}, nil
	}
	for _, page := range s.Pages {
		page.sourceID, page.about, page.variable = "", load.About{}, nil
		if page.Source != nil {
			page.Source = &problem.Source{Path: page.Source.Path, Bundled: page.Source.Bundled, Book: page.Source.Book}
		}
	}
}

func (s *resolution) setBaseURL(override, local string) {
	if override != "" {
		s.Config.BaseURL = strings.TrimSuffix(override, "/") + "/"
	}
	s.BaseURL = cmp.Or(s.Config.BaseURL, local)
	if address, err := url.Parse(s.BaseURL); err == nil {
		s.Public = address.Host != "" && address.Hostname() != "localhost" && address.Hostname() != "127.0.0.1"
	}
}

func onAllCores[T any](items []T, do func(T)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(items); i = int(next.Add(1)) - 1 {
				do(items[i])
			}
		})
	}
	workers.Wait()
}

// setOptions gives options the defaults that site.toml sets.
func (s *resolution) setOptions() {
	facts, keys := map[string]*book.Fact{}, []string{}
	for _, entry := range s.Records {
		if fact, ok := entry.Record.(*book.Fact); ok && fact.Option && entry.Replacement == nil {
			facts[fact.Key] = fact
			keys = append(keys, fact.Key)
		}
	}
	for key, value := range s.Config.Options {
		at := s.Config.Place("options." + key)
		fact := facts[key]
		if fact == nil {
			s.problems.Add(at, "there is no option %q", key).Suggest(names.Nearest(key, keys))
			continue
		}
		param := tool.FactParam(fact)
		read, err := param.Read(s.draft(), string(value))
		if err != nil {
			s.problems.Add(at, "option %s: %s", key, err)
			continue
		}
		fact.Default = book.Value(read)
	}
}

// bookOf makes a book of the records that pass the test.
func (s *resolution) bookOf(keep func(*Entry) bool) *book.Book {
	var records []book.Record
	for _, entry := range s.Records {
		if keep(entry) {
			records = append(records, entry.Record)
		}
	}
	return s.bookHolding(records)
}

// draft is a book of the records in force as they stand. A replacement takes
// its original's place in the order too.
func (s *resolution) draft() *book.Book {
	var records []book.Record
	for _, entry := range s.Records {
		if entry.Original == nil {
			records = append(records, entry.InForce().Record)
		}
	}
	return s.bookHolding(records)
}

func (s *resolution) engine(b *book.Book) *tool.Engine {
	// A build is the same every time, so its answers need a fixed seed.
	fixedSeed := func() string { return "example" }
	return &tool.Engine{Book: b, Tools: s.kits.Tools(b), BaseURL: s.BaseURL, Local: !s.Public, NewSeed: fixedSeed}
}

// openBook finishes the records for the tools, and runs the rules' own checks.
func (s *resolution) openBook() {
	var faults []book.Fault
	onAllCores(s.Records, s.flatten)
	for _, entry := range s.Records {
		if t, ok := entry.Record.(*book.Table); ok {
			faults = append(faults, table.Prepare(t)...)
		}
	}
	onAllCores(s.Records, func(entry *Entry) { entry.Record.Head().Rev = revOf(entry.Record) })
	s.Book = s.draft()
	s.Engine = s.engine(s.Book)
	onAllCores(s.Records, func(entry *Entry) {
		entry.revision, entry.prose = cite.Revision(s.Book, entry.Record), cite.Prose(s.Book, entry.Record)
	})
	for _, entry := range s.Tools {
		entry.Tool, _ = s.Engine.Tool(entry.Tool.Name)
		entry.Description = s.Say(entry.Tool.Summary)
	}
	checked := s.Book.Reader()
	s.reportFaults(append(faults, s.kits.Check(checked)...))
	s.checkNumbers(checked)
}

// inherited reports whether an entry comes from a book that the site builds on, and so is not its author's to mend.
func (s *resolution) inherited(entry *Entry) bool { return !entry.own() && s.files.Dir != "" }

// reported tells whether a name is missing because of a mistake that has its own message.
func (s *resolution) reported(name string) bool {
	folded := names.Fold(name)
	return s.files.Unread[name] || s.files.Unread[folded] || s.dropped[folded]
}

func (s *resolution) drop(known ...string) {
	for _, name := range known {
		s.dropped[names.Fold(name)] = true
	}
}

// hint returns the nearest candidate. Each search reads them all, so a flood of
// mistakes gets no more hints than anyone would read.
func (s *resolution) hint(word string, candidates func() []string) string {
	const mostHints = 100
	s.hints++
	if s.hints > mostHints {
		return ""
	}
	return names.Nearest(word, candidates())
}

func (s *resolution) bookHolding(records []book.Record) *book.Book {
	made := s.kinds.Book(records...)
	made.Speak(s.Language())
	return made
}
