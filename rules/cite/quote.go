package cite

import (
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/tool"
	"loremaster/rules/view"
	"loremaster/rules/words"
)

// quote is a record as it is posted. It must stand alone, since classic forums unfurl no links.
type quote struct {
	book        *book.Book
	body        []*view.Node // the title, and all that the record says
	revision    string
	status      string // whose words these are, as "House rule"
	credit      string // the book and its heading
	rulings     []*book.Ruling
	listed      int // how many of the rulings it names
	siteURL     string
	url         string
	bookURL     string // if the book is online
	decisionURL string // of the place where a ruling was made
}

func newQuote(b *book.Book, record book.Record, siteURL string) quote {
	meta := record.Head()
	gathered := &writer{book: b}
	blocks := gathered.body(record)
	if len(blocks) == 0 {
		blocks = []*view.Node{view.El("p", view.El("em", gathered.leftOut("")))}
	}
	q := quote{
		book:     b,
		body:     titled(label(titleOf(b, record), gathered.readingMark(meta), ""), blocks),
		revision: Revision(b, record),
		status:   b.Say(statusOf(record)),
		rulings:  rulingsOn(b, gathered.quoted),
		siteURL:  siteURL,
	}
	q.url = q.pageOf(meta) + "?rev=" + q.revision
	q.credit, q.bookURL = tool.Work(b, meta)
	if meta.Section != "" {
		q.credit += ", " + b.Say("“{text}”", meta.Section)
	}
	if ruling, ok := record.(*book.Ruling); ok {
		q.addHistory(b, ruling)
	}
	const mostListed = 3
	q.listed = min(len(q.rulings), mostListed)
	return q
}

func (q quote) pageOf(meta *book.Meta) string { return q.siteURL + "r/" + meta.OwnID() + "/" }

// titleOf names a record in full, since a quote has no page around it to say whose rule it is.
func titleOf(b *book.Book, record book.Record) string {
	switch record := record.(type) {
	case *book.Formation:
		return tool.FullName(b, record)
	case *book.Rule:
		if formation := book.Peek[*book.Formation](b, record.Formation); formation != nil {
			return record.Name + " (" + tool.FullName(b, formation) + ")"
		}
	}
	return record.Head().Name
}

// addHistory says when and where a ruling was made, and what has superseded it.
func (q *quote) addHistory(b *book.Book, ruling *book.Ruling) {
	q.decisionURL = ruling.URL
	if ruling.Date != "" {
		q.status = b.Say("{status} of {date}", q.status, ruling.Date)
	}
	for _, later := range book.All[*book.Ruling](b) {
		if later.Supersedes == ruling.ID && later.Status != "withdrawn" {
			q.status = b.Say("{status}, now superseded", q.status)
			q.rulings = slices.Insert(q.rulings, 0, later)
		}
	}
}

// rulingsOn returns the rulings on all that is quoted. Those that bind a player come before the editors' readings.
func rulingsOn(b *book.Book, quoted []string) []*book.Ruling {
	var binding, readings []*book.Ruling
	for _, id := range quoted {
		for _, ruling := range book.RulingsOn(b, id) {
			switch {
			case slices.Contains(binding, ruling) || slices.Contains(readings, ruling):
				// It is about more than one of the quoted records.
			case ruling.Status == "editorial":
				readings = append(readings, ruling)
			default:
				binding = append(binding, ruling)
			}
		}
	}
	return append(binding, readings...)
}

// gist is the first sentences of a ruling's answer, with a space before each word, and an ellipsis if there is more.
func gist(answer string) string {
	const enough, most = 200, 300
	var words string
	for word := range strings.FieldsSeq(answer) {
		if len(words) >= enough && strings.HasSuffix(words, ".") || len(words)+len(word) > most {
			return words + " …"
		}
		words += " " + word
	}
	return words
}

// Statuses says what a ruling of each status is.
var Statuses = map[string]string{
	"official":  words.Phrase("Official ruling"),
	"editorial": words.Phrase("Editorial reading (unofficial)"),
	"house":     words.Phrase("House ruling"),
	"withdrawn": words.Phrase("Withdrawn ruling"),
}

func statusOf(record book.Record) string {
	meta := record.Head()
	if ruling, ok := record.(*book.Ruling); ok {
		return Statuses[ruling.Status]
	}
	switch {
	case meta.House != "":
		return words.Phrase("House rule, played in place of the original")
	case meta.Origin == book.House && meta.Source != "":
		return words.Phrase("House rule, not stated in the source")
	case meta.Origin == book.House:
		return words.Phrase("House rule")
	case meta.Origin == book.Inferred:
		return words.Phrase("Inferred value, not stated in the source")
	case meta.Origin == book.Recovered:
		return words.Phrase("Recovered figures")
	case meta.Origin == book.Missing:
		return words.Phrase("Missing from the source")
	case meta.Source != "":
		return words.Phrase("Paraphrase")
	}
	return words.Phrase("The site's own wording")
}

// view lays the quote out with at most so many pieces of its words. Under them are the credit, the rulings and the link.
func (q quote) view(f forum, pieces int) *view.Node {
	cutting := newCutter(f, pieces)
	quoted := view.El("blockquote", cutting.copyAll(q.body))
	if pieces == 0 {
		quoted.Add(view.El("p", q.body[0].Kids[0]))
	}
	if cutting.cut {
		quoted.Add(view.El("p", view.El("em", q.book.Say("Cut short to fit a post. The link below has the rest."))))
	}
	return view.Group(quoted, q.footer(f.links))
}

func (q quote) footer(style linkStyle) *view.Node {
	work := view.Group(q.credit)
	if q.bookURL != "" {
		work = style.link(q.bookURL, q.credit)
	}
	footer := view.El("p", q.book.SayParts("{status}. Source: {work}", q.status, work), ".")
	if q.decisionURL != "" {
		footer.Add(" ", style.link(q.decisionURL, q.book.Say("Where it was decided")), ".")
	}
	q.addRulings(footer, style)
	footer.Add(view.El("br"))
	if style == speltOut {
		return footer.Add(q.url)
	}
	return footer.Add(view.Href(q.url, q.book.Say("Permanent link, revision {revision}", q.revision)))
}

func (q quote) addRulings(footer *view.Node, style linkStyle) {
	for _, ruling := range q.rulings[:q.listed] {
		link := style.link(q.pageOf(ruling.Head()), ruling.Name)
		footer.Add(view.El("br"))
		if ruling.Status == "editorial" {
			footer.Add(q.book.SayParts("Our reading, not the source's: {link}", link))
		} else {
			footer.Add(q.book.SayParts("See the {ruling}: {link}", q.book.Say(ruling.Status+" ruling"), link), gist(ruling.Text))
		}
	}
	if rest := len(q.rulings) - q.listed; rest > 0 {
		footer.Add(view.El("br"), q.book.Say("More rulings are on the rule's page ({count}).", rest))
	}
}

// write returns the quote for a forum. To fit a post it gives up its links to editorial rulings, and then its last words.
func (q quote) write(f forum) string {
	// Every piece has a character at least, so a quote with more is too long anyway.
	mostPieces := f.longest
	write := func(pieces int) string { return f.markup.Write(q.view(f, pieces), q.siteURL) }
	if whole := write(mostPieces); view.Length(whole) <= f.longest {
		return whole
	}
	for q.listed > 0 && q.rulings[q.listed-1].Status == "editorial" {
		q.listed--
	}
	counting := newCutter(f, mostPieces)
	counting.copyAll(q.body)
	// The one more keeps any heading that has nothing after it.
	return view.FitIn(f.longest, mostPieces-counting.left+1, write)
}

// Posts returns a record's quote in each format, by the format's name, just as the cite tool exports them.
func Posts(b *book.Book, record book.Record, siteURL string) map[string]string {
	q := newQuote(b, record, siteURL)
	posts := map[string]string{}
	for format, each := range forums {
		posts[format] = q.write(each) + "\n"
	}
	return posts
}
