package site

import (
	"path"
	"strings"

	"loremaster/generator/markdown"
	"loremaster/generator/problem"
)

// A move is an address that a page had, or would have had.
type move struct {
	from string
	to   *Entry
}

// addRedirects adds a page at each former address, and finds where the pages that have moved now are.
func (s *resolution) addRedirects() {
	for _, page := range s.Pages {
		for _, former := range page.about.Former {
			s.moved = append(s.moved, move{from: page.inItsBook(former), to: page})
		}
	}
	if len(s.moved)+len(s.files.Redirects) > 0 {
		s.written = s.listWritten()
	}
	for _, m := range s.moved {
		s.redirect(m.from, Target{Use: Link, Entry: m.to, URL: m.to.URL(), Words: m.to.Title})
	}
	settings := s.looseText(s.Home)
	for _, redirect := range s.files.Redirects {
		s.redirect(redirect.From, s.destination(settings, redirect.To))
	}
	for _, page := range s.Pages {
		if page.about.MovedTo != "" && page.Text != nil {
			s.forward(page, s.destination(page.Text, page.about.MovedTo))
		}
	}
}

// looseText stands in for a text where a link is written in the site's settings.
func (s *resolution) looseText(owner *Entry) *Text {
	return &Text{Owner: owner, folder: ".", at: func(int) problem.Place { return problem.Place{} }}
}

// destination resolves the link that a redirect leads to. One that is dead is only a warning, as the page can stay.
func (s *resolution) destination(text *Text, link string) Target {
	reported := len(s.problems)
	target := s.address(text, &markdown.Hole{Kind: markdown.Href, Target: link})
	for _, p := range s.problems[reported:] {
		p.Warning = true
	}
	target.Words = link
	if target.Entry != nil {
		target.Words = target.Entry.Title
	}
	return target
}

// forward has a page lead on to a target, unless that would lead back to it.
func (s *resolution) forward(page *Entry, target Target) {
	const mostSteps = 20
	next := target.Entry
	for step := 0; next != nil && next != page && next.MovedTo != nil && step < mostSteps; step++ {
		next = next.MovedTo.Entry
	}
	switch {
	case next == page || next != nil && next.MovedTo != nil:
		s.problems.Warn(page.Place(""), "redirect_to leads round in a loop, so this page stays where it is")
	case target.Use == Link || target.Use == Away && page.addedBook() == "":
		page.MovedTo = &target
	}
}

// redirect has links to an address lead to a target, and writes a page there if nothing else is.
func (s *resolution) redirect(from string, target Target) {
	address, wellFormed := cleanAddress(from)
	if !wellFormed || address == "" || target.Use != Link && target.Use != Away {
		return
	}
	if _, taken := s.former[linkKey(address)]; !taken {
		s.former[linkKey(address)] = target
	}
	s.addStub(address, target)
	// Hosts serve an address that has no slash at its end from a file with .html added.
	if !isHTML(address) && !strings.HasSuffix(from, "/") {
		s.addStub(strings.TrimSuffix(address, "/")+".html", target)
	}
}

func (s *resolution) addStub(address string, target Target) {
	stub := &Entry{Address: address, Title: target.Words, Label: "Page", Template: "page.html", MovedTo: &target}
	file := strings.ToLower(stub.File())
	top, _, _ := strings.Cut(file, "/")
	if isReserved(address) && top != "tools" && top != "search" || s.written.collides(file) {
		return
	}
	s.written.add(file)
	s.Redirects = append(s.Redirects, stub)
}

// fileSet holds the lowercase paths of files, and of their folders with a slash.
type fileSet map[string]bool

func (s *resolution) listWritten() fileSet {
	written := fileSet{}
	for _, entry := range s.Entries {
		written.add(strings.ToLower(entry.File()))
	}
	for _, asset := range s.Assets {
		written.add(strings.ToLower(asset.Path))
	}
	return written
}

func (set fileSet) add(file string) {
	set[file] = true
	for folder := path.Dir(file); folder != "." && !set[folder+"/"]; folder = path.Dir(folder) {
		set[folder+"/"] = true
	}
}

// collides reports whether a file cannot be written beside those of the set.
func (set fileSet) collides(file string) bool {
	for name := file; name != "."; name = path.Dir(name) {
		if set[name] {
			return true
		}
	}
	return set[file+"/"]
}
