package site

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"loremaster/generator/internal/limit"
	"loremaster/generator/load"
	"loremaster/generator/markdown"
	"loremaster/generator/problem"
	"loremaster/rules/names"
)

// reserved lists the top folders that the generator writes itself.
var reserved = []string{"r", "tools", "search", "sheets", "loremaster"}

func withoutExtension(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }

// addressOf gives a Markdown file's address. index.md is its folder's page too,
// as in other generators, unless the folder has an _index.md of the same site.
func addressOf(page *load.Page, folderPages map[string]bool) string {
	folder, name := path.Split(withoutExtension(page.Path))
	if strings.EqualFold(name, "_index") || strings.EqualFold(name, "index") && !folderPages[folder] {
		return folder
	}
	return folder + name + "/"
}

func (s *resolution) addPages() {
	s.addPlaced()
	folderPages, own := map[string]bool{}, map[string]bool{}
	for _, page := range s.Pages {
		own[page.Address] = true
	}
	for _, page := range s.files.Pages {
		if folder, name := path.Split(withoutExtension(page.Path)); strings.EqualFold(name, "_index") && !page.Source.Bundled {
			folderPages[folder] = true
		}
	}
	for _, page := range s.files.Pages {
		if !page.Source.Bundled {
			own[addressOf(page, folderPages)] = true
		}
	}
	for _, page := range s.files.Pages {
		if address := addressOf(page, folderPages); !page.Source.Bundled || !own[address] {
			s.addPage(page, address)
		}
	}
	for i := 0; i < len(s.Pages); i++ { //nolint:intrange // folders without a page join the list as it is read
		s.adopt(s.Pages[i])
	}
	s.Home = s.folder("")
	s.Home.Template = "home.html"
	s.Credits = s.newCredits(s.Home, s.files.Credits)
}

// addPage returns the page's entry, or nil if it cannot have its address.
func (s *resolution) addPage(page *load.Page, address string) *Entry {
	front := page.Front
	entry := &Entry{
		Address: address,
		// Copies, so that the page's whole text can be let go.
		Title:       strings.Clone(front.Title),
		Description: strings.Clone(front.Description),
		Label:       "Page",
		Template:    "page.html",
		Source:      page.Source,
		Game:        front.Game,
		Colour:      front.Colour,
		diceLinks:   front.DiceLinks,
		weight:      front.Weight,
		loaded:      page.Record,
		about:       page.About,
		Names:       page.About.Names,
		Questions:   tidyQuestions(slices.Concat(front.Questions, page.About.Questions)),
		Unsearched:  page.About.Unsearched,
		placed:      page.Placed != nil,
		file:        page.Path,
		sourceID:    front.Source,
	}
	if entry.placed || s.Config.Lenient() && !page.Source.Bundled {
		s.settle(entry)
	} else if !s.allowed(address, entry.Place("")) || !s.claim(entry) {
		s.drop(page.Path, address, withoutExtension(path.Base(page.Path)))
		return nil
	}
	s.Pages = append(s.Pages, entry)
	if page.Source == nil {
		return entry
	}
	if list := page.About.TooMany; list != "" && page.Source.Own() {
		s.problems.Warn(entry.Place(""), "this page has too many %s, so the last are left out; the limit is %d", list, limit.PageNames)
	}
	s.byFile[strings.ToLower(withoutExtension(page.Path))] = entry
	text, inFile := withFields(page, s.markdownOf(page))
	entry.Text = s.newText(entry, text, markdown.Options{TakeTitle: true, Title: front.Title},
		func(offset int) problem.Place {
			return problem.Place{Source: page.Source, Offset: page.Body + inFile(offset)}
		})
	entry.Text.folder = path.Dir(page.Path)
	entry.Credits = s.newCredits(entry, s.creditsOf(page, entry))
	return entry
}

// markdownOf returns a page's Markdown. One that is past a limit becomes a block of code, or nothing in a strict site.
func (s *resolution) markdownOf(page *load.Page) string {
	body := page.Source.Text[page.Body:]
	switch {
	case !page.Verbatim:
		return body
	case s.Config.Lenient():
		return "    " + strings.ReplaceAll(body, "\n", "\n    ")
	}
	return ""
}

// creditsOf returns a page's credits. In a lenient site, a source that is no record's id is one too.
func (s *resolution) creditsOf(page *load.Page, entry *Entry) []load.Credit {
	source := page.Front.Source
	isSource := func(record *load.Record) bool { return record.Head().ID == source }
	isLenient := s.Config.Lenient() && entry.own() || s.files.Shelf.IsLenient(entry.addedBook())
	if source == "" || !isLenient || slices.ContainsFunc(s.files.Records, isSource) {
		return page.About.Credits
	}
	entry.sourceID = ""
	return append([]load.Credit{{Kind: "source", Text: source}}, page.About.Credits...)
}

// allowed reports an author's file whose address the generator needs for itself.
func (s *resolution) allowed(address string, at problem.Place) bool {
	if isReserved(address) {
		top, _, _ := strings.Cut(strings.ToLower(address), "/")
		s.problems.Add(at, "the address %s is reserved for the site's own pages; rename the file or its folder", top+"/")
		return false
	}
	return true
}

// claim gives the entry its address, unless another has it. Case is ignored, as
// Windows and macOS would write both to one file.
func (s *resolution) claim(entry *Entry) bool {
	folded := strings.ToLower(entry.Address)
	if other := s.byFolded[folded]; other != nil {
		s.clash(entry, other)
		return false
	}
	s.byFolded[folded], s.byAddress[entry.Address] = entry, entry
	s.Entries = append(s.Entries, entry)
	return true
}

func (s *resolution) clash(entry, other *Entry) {
	how := "the same address, /" + entry.Address
	if entry.Address != other.Address {
		how = "addresses that differ only in case, /" + entry.Address + " and /" + other.Address
	}
	s.problems.Add(entry.Place(""), "%s and %s have %s; rename one", entry.Source.Path, other.Source.Path, how).
		Note(other.Place(""), "this is the other file")
}

func (s *resolution) adopt(page *Entry) {
	if page.Address == "" || page.placed {
		return
	}
	above, _ := path.Split(strings.TrimSuffix(page.Address, "/"))
	if other := s.byFolded[strings.ToLower(above)]; other != nil && other.Address != above {
		s.problems.Add(s.firstFile(page).Place(""), "the folder /%s differs only in case from /%s (%s); rename one",
			above, other.Address, s.firstFile(other).Place("").Path())
		above = other.Address
	}
	page.Parent = s.folder(above)
	page.Parent.Children = append(page.Parent.Children, page)
}

// firstFile returns the page or, for a folder without one, the first page in it.
func (s *resolution) firstFile(page *Entry) *Entry {
	for page.Source == nil && len(page.Children) > 0 {
		page = page.Children[0]
	}
	return page
}

// folder returns a folder's page, making one if its author wrote none.
func (s *resolution) folder(address string) *Entry {
	entry := s.byAddress[address]
	if entry == nil {
		entry = &Entry{Address: address, Label: "Page", Template: "page.html"}
		s.claim(entry)
		s.Pages = append(s.Pages, entry)
	}
	return entry
}

// titlePages settles titles, which may come from a first heading, and then order.
func (s *resolution) titlePages() {
	s.Home.untitled = s.Config.Title
	for _, page := range s.Pages {
		if page.Title == "" && page.Text != nil {
			page.Title = page.Text.Title
		}
		if page.Title == "" {
			page.Title = cmp.Or(page.untitled, names.Label(path.Base(page.Address)))
		}
	}
	onlySaysHome := s.Home.placed && slices.Contains([]string{"home", "index", "readme"}, strings.ToLower(s.Home.Title))
	if strings.TrimSpace(s.Home.Title) == "" || s.Home.bundled() || onlySaysHome {
		s.Home.Title = s.Config.Title
	}
	if s.Home.Description == "" {
		s.Home.Description = s.Config.Description
	}
	for _, page := range s.Pages {
		slices.SortFunc(page.Children, func(a, b *Entry) int {
			return cmp.Or(cmp.Compare(a.order(), b.order()), strings.Compare(a.Address, b.Address))
		})
	}
	for _, page := range s.Home.Children {
		if page.Game != "" {
			page.Book, page.Label = page, "Book"
			s.Books = append(s.Books, page)
		}
	}
}

// order puts pages without a weight after those with one.
func (e *Entry) order() int {
	if e.weight == 0 {
		return 1 << 30
	}
	return e.weight
}

func (s *resolution) addAssets() {
	s.Assets, s.assetsByName = nil, map[string]string{}
	for _, asset := range s.files.Assets {
		at := problem.Place{Source: &problem.Source{Path: "content/" + asset.Path}}
		folded := strings.ToLower(asset.Path)
		if s.forgiving() && strings.Contains(asset.Path, "/") {
			asset.Path = outOfReserved(asset.Path)
		}
		address := strings.ToLower(asset.Path)
		page := cmp.Or(s.byFolded[address+"/"], s.byFolded[strings.TrimSuffix(address, "index.html")])
		switch other := s.assets[folded]; {
		case !s.allowed(asset.Path, at):
			s.drop(asset.Path, path.Base(asset.Path))
		case other != "":
			s.problems.Add(at, "content/%s and content/%s have addresses that differ only in case; rename one", asset.Path, other)
		case page != nil:
			s.problems.Add(at, "this file has the address of the page /%s; rename one", page.Address)
		default:
			s.assets[folded] = asset.Path
			s.assetsByName[path.Base(folded)] = cmp.Or(s.assetsByName[path.Base(folded)], asset.Path)
			s.Assets = append(s.Assets, asset)
		}
	}
}
