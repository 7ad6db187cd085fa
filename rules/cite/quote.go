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
	title       string
	lines       []string
	revision    string
	status      string // whose words these are, as "House rule"
	credit      string // the book and its heading
	rulings     []*book.Ruling
	siteURL     string
	url         string
	bookURL     string // if the book is online
	decisionURL string // of the place where a ruling was made
}

func newQuote(b *book.Book, record book.Record, siteURL string) quote {
	meta := record.Head()
	q := quote{
		book:     b,
		title:    titleOf(b, record),
		lines:    Words(b, record),
		revision: Revision(b, record),
		status:   b.Say(statusOf(record)),
		rulings:  rulingsOn(b, record),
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
func rulingsOn(b *book.Book, record book.Record) []*book.Ruling {
	quoted := []string{record.Head().ID}
	for _, rule := range book.RulesOf(b, record.Head().ID) {
		quoted = append(quoted, rule.ID)
	}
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

// gist is the first sentence or so of a ruling's answer, with a space before each word.
func gist(answer string) string {
	const enough, most = 40, 200
	var words string
	for word := range strings.FieldsSeq(answer) {
		if len(words) >= enough && strings.HasSuffix(words, ".") {
			break
		}
		if len(words)+len(word) > most {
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

// linkStyle is how a quote shows its links.
type linkStyle int

const (
	clickable linkStyle = iota
	speltOut            // for plain text, which has no links
)

func (style linkStyle) link(url, label string) *view.Node {
	if style == speltOut {
		return view.Group(label, " <", url, ">")
	}
	return view.Href(url, label)
}

// view lays the quote out: the words, and under them the credit, the rulings and the permanent link.
func (q quote) view(style linkStyle) *view.Node {
	quoted := view.El("p", view.El("strong", q.title))
	for _, line := range q.lines {
		quoted.Add(view.El("br"), line)
	}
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
		footer.Add(q.url)
	} else {
		footer.Add(view.Href(q.url, q.book.Say("Permanent link, revision {revision}", q.revision)))
	}
	return view.Group(view.El("blockquote", quoted), footer)
}

func (q quote) addRulings(footer *view.Node, style linkStyle) {
	const mostListed = 3
	listed := q.rulings[:min(len(q.rulings), mostListed)]
	for _, ruling := range listed {
		link := style.link(q.pageOf(ruling.Head()), ruling.Name)
		footer.Add(view.El("br"), q.book.SayParts("See the {ruling}: {link}", q.book.Say(ruling.Status+" ruling"), link))
		if ruling.Status != "editorial" {
			footer.Add(gist(ruling.Text))
		}
	}
	if rest := len(q.rulings) - len(listed); rest > 0 {
		footer.Add(view.El("br"), q.book.Say("More rulings are on the rule's page ({count}).", rest))
	}
}

// write returns the quote in a markup, shortened at a sentence if it would not fit in a post.
func (q quote) write(markup *view.Markup) string {
	style := clickable
	if markup == view.Plain {
		style = speltOut
	}
	pieces := cutPoints(q.lines)
	return view.Fit(len(pieces), func(kept int) string {
		shortened := q
		if kept < len(pieces) {
			text := strings.TrimSpace(strings.Join(pieces[:kept], "")) + " …"
			shortened.lines = strings.Split(text, "\n")
		}
		return markup.Write(shortened.view(style), q.siteURL)
	})
}

// cutPoints splits lines into the pieces after which a quote may be cut short, which are its sentences.
func cutPoints(lines []string) (pieces []string) {
	for _, line := range lines {
		pieces = append(pieces, strings.SplitAfter(line+"\n", ". ")...)
	}
	// A first sentence that is too long by itself can only be cut at a word.
	if len(pieces) > 0 && len(pieces[0]) > view.LongestPost/2 {
		pieces = append(strings.SplitAfter(pieces[0], " "), pieces[1:]...)
	}
	return pieces
}
