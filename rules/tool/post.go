package tool

import (
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/view"
	"loremaster/rules/words"
)

// LocalWarning is shown beside a link of a site that has no public address.
const LocalWarning = "This site has no public address (base_url), so the link is local: it may not work for anyone else."

// Local reports whether the site has no public address.
func (r *Run) Local() bool { return r.engine.Local }

// Work returns the name of the work that a record is from, and its URL if it is online.
func Work(b *book.Book, meta *book.Meta) (name, url string) {
	if source := book.Peek[*book.Source](b, meta.Source); source != nil {
		return source.Name, source.URL
	}
	return meta.Work, ""
}

// credit is a work that an answer rests on, with the first few of its sections that were used.
type credit struct {
	work, url string
	sections  []string
}

// addSection names the section that a record is from, unless it is named already or the list is full.
func (c *credit) addSection(b *book.Book, meta *book.Meta) {
	const mostSections = 4
	var section string
	switch {
	case meta.Origin == book.House:
		section = ", " + b.Say("house rule “{name}”", meta.Name)
	case meta.Section != "":
		section = ", " + b.Say("“{text}”", meta.Section)
	default:
		return
	}
	if len(c.sections) < mostSections && !slices.Contains(c.sections, section) {
		c.sections = append(c.sections, section)
	}
}

// credits answers "where does the book say that?" for the steps that applied.
func (a *Answer) credits() *view.Node {
	var credits []credit
	for _, step := range a.Steps {
		if !step.Applied || step.Rule == "" {
			continue
		}
		record := a.run.Book.Any(step.Rule)
		if record == nil {
			continue
		}
		work, url := Work(a.run.Book, record.Head())
		at := slices.IndexFunc(credits, func(c credit) bool { return c.work == work })
		if at < 0 {
			at = len(credits)
			credits = append(credits, credit{work: work, url: url})
		}
		credits[at].addSection(a.run.Book, record.Head())
	}
	if credits == nil {
		return view.El("p")
	}
	works := view.Group()
	before := ""
	for _, c := range credits {
		name := view.Group(c.work)
		if c.url != "" {
			name = view.Href(c.url, c.work)
		}
		works.Add(before, name, strings.Join(c.sections, ""))
		before = "; "
	}
	return view.El("p", a.run.Book.SayParts("Rules from {works}", works))
}

// post shortens an answer written for Discord until it fits in one message. It
// gives up the breakdown first, then the credits, then the link, and last the end of the headline.
func (a *Answer) post(whole string) string {
	if view.Fits(whole) {
		return whole
	}
	write := func(parts ...any) string { return view.Discord.Write(view.Group(parts...), a.run.Root()) }
	headline := view.FindHeadline(a.Body())
	credits := a.credits()
	link := view.El("p", view.Href(a.Link, a.run.Say("{tool}: the whole answer", words.Later(a.run.tool.Title))))
	noLink := view.El("p", a.run.Say("The link to the whole answer is too long for a post."))
	steps := a.stepItems()
	for _, ending := range []*view.Node{view.Group(credits, link), link, view.Group(credits, noLink)} {
		post := view.Fit(len(steps), func(kept int) string { return write(headline, view.El("ul", steps[:kept]), ending) })
		if view.Fits(post) {
			return post
		}
	}
	if !view.Fits(write(view.El("p", "…"), link)) {
		link = noLink
	}
	letters := []rune(view.Plain.Write(headline, a.run.Root()))
	return view.Fit(len(letters), func(kept int) string { return write(view.El("p", string(letters[:kept]), "…"), link) })
}

// stepItems lists the steps that applied, without their links.
func (a *Answer) stepItems() []*view.Node {
	var items []*view.Node
	for _, step := range a.Steps {
		switch {
		case step.Applied && step.Kind == ModifierStep:
			items = append(items, view.El("li", view.Signed(step.Value), " ", step.Text))
		case step.Applied:
			items = append(items, view.El("li", step.Text))
		}
	}
	return items
}
