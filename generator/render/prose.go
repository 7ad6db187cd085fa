package render

import (
	"bytes"
	"fmt"
	"html/template"
	"strconv"

	"loremaster/generator/markdown"
	"loremaster/generator/site"
	"loremaster/rules/book"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// Prose is the entry's own text.
func (v *View) Prose() (template.HTML, error) { return v.prose(v.Text) }

// Field is one of a record's Markdown values, by its key path.
func (v *View) Field(key string) (template.HTML, error) { return v.prose(v.Fields[key]) }

// Passages lists the labelled prose that follows a record's text. Field shows each by its key.
func (v *View) Passages() []book.Passage {
	if v.Record == nil {
		return nil
	}
	return v.Described.PassagesOf(v.Record)
}

func (v *View) prose(text *site.Text) (template.HTML, error) {
	return collect(func(out *bytes.Buffer) error { return v.writeText(out, text) })
}

func (v *View) writeText(out *bytes.Buffer, text *site.Text) (err error) {
	if text == nil {
		return nil
	}
	prefix := ""
	if v.Embedded() || v.repeated {
		v.page.texts++
		prefix = "t" + strconv.Itoa(v.page.texts) + "-"
	}
	fill := func(i int, _ *markdown.Hole) {
		if err == nil {
			err = v.fill(out, prefix, text, i)
		}
	}
	if v.page.site.LinksDice(text) {
		text.WriteWithDice(out, prefix, v.page.root, fill)
	} else {
		text.Write(out, prefix, fill)
	}
	return err
}

func write(out *bytes.Buffer, parts ...string) {
	for _, part := range parts {
		out.WriteString(part)
	}
}

func (v *View) fill(out *bytes.Buffer, prefix string, text *site.Text, index int) error {
	hole, target := &text.Holes[index], &text.Targets[index]
	level := min(max(int(hole.Level), 1)+v.Level-1, 6)
	switch hole.Kind {
	case markdown.Href:
		v.page.attributes(out, " href", prefix, target)
	case markdown.Src:
		v.page.attributes(out, " src", prefix, target)
	case markdown.HeadingOpen:
		write(out, "<h", strconv.Itoa(level), ` id="`, prefix, view.Escape(hole.Target), `">`)
	case markdown.HeadingEnd:
		write(out, "</h", strconv.Itoa(level), ">\n")
		if cited := v.page.site.Named(hole.Target); hole.Citable && cited != nil {
			return v.Of(cited).execute(out, "parts/citable.html")
		}
	case markdown.DiceOpen:
		openRoller(out, target.URL)
	case markdown.DiceEnd:
		v.page.closeRoller(out, text.RollLinks(index)...)
	case markdown.OddsHeading:
		out.WriteString(oddsHeading(v.page.site.Say("Odds")))
	case markdown.Contents:
		writeContents(out, prefix, text)
	case markdown.DrawByName, markdown.DrawByAddress:
		query := text.Draw(index)
		if query == "" {
			return v.wikilink(out, prefix, hole, target, level+1)
		}
		write(out, `<a class="draw" href="`, v.page.tableAddress(query), `">`, view.Escape(target.Words), "</a>")
	default:
		return v.wikilink(out, prefix, hole, target, level+1)
	}
	return nil
}

// writeContents lists a text's headings where its author asked for them, down to the second level that it uses.
func writeContents(out *bytes.Buffer, prefix string, text *site.Text) {
	top := uint8(6)
	for i := range text.Holes {
		if hole := &text.Holes[i]; hole.Kind == markdown.HeadingOpen {
			top = min(top, hole.Level)
		}
	}
	out.WriteString(`<ul class="listed-headings">`)
	for i := range text.Holes {
		hole := &text.Holes[i]
		if hole.Kind != markdown.HeadingOpen || hole.Level > top+1 {
			continue
		}
		item := "<li>"
		if hole.Level > top {
			item = `<li class="under">`
		}
		write(out, item, `<a href="#`, prefix, view.Escape(hole.Target), `">`, view.Escape(hole.Label), "</a></li>")
	}
	out.WriteString("</ul>\n")
}

func (v *View) wikilink(out *bytes.Buffer, prefix string, hole *markdown.Hole, target *site.Target, level int) error {
	switch target.Use {
	case site.Whole:
		return v.page.embed(out, target.Entry, level)
	case site.Widget:
		return v.widget(out, target.Entry, hole.Label, target.URL)
	case site.Answer:
		v.page.needStyles(target.Entry.Tool.Name)
		out.WriteString(v.page.site.AnswerHTML(target, v.page.root))
		return nil
	case site.Part:
		return v.embedPart(out, target, level-1)
	}
	if hole.Kind == markdown.Embed {
		out.WriteString("<p>")
		defer out.WriteString("</p>\n")
	}
	switch target.Use {
	case site.Nothing:
		out.WriteString(view.Escape(target.Words))
	case site.Image:
		write(out, `<img src="`, view.Escape(v.page.root+target.URL), `"`, markdown.Described(target.Words), ">")
	default:
		out.WriteString("<a")
		v.page.attributes(out, " href", prefix, target)
		write(out, ">", view.Escape(target.Words), "</a>")
	}
	return nil
}

// embedPart writes a theme's part. Its size is known only now, so it is here that it is held to the limit.
func (v *View) embedPart(out *bytes.Buffer, target *site.Target, level int) error {
	part := v.page.view(v.Entry, level)
	part.Args = map[string]string{}
	args, _ := tool.ParseQuery(target.URL) // a wikilink is far shorter than the limit
	for _, arg := range args {
		part.Args[arg.Name] = arg.Value
	}
	before := out.Len()
	err := part.execute(out, "parts/"+target.Words+".html")
	v.page.partBytes += out.Len() - before
	if err == nil && v.page.partBytes > site.MaxPageBytes {
		const tooLong = "the part %q, with the others that the page /%s embeds, makes it too long; the limit is %d MB"
		return fmt.Errorf(tooLong, target.Words, v.page.entry.Address, site.MaxPageBytes>>20)
	}
	return err
}

func (p *page) attributes(out *bytes.Buffer, name, prefix string, target *site.Target) {
	switch target.Use {
	case site.Nothing:
	case site.Away:
		write(out, name, `="`, view.Escape(target.URL), `"`)
	case site.Here:
		write(out, name, `="#`, prefix, view.Escape(target.URL), `"`)
	default:
		write(out, name, `="`, p.root, view.Escape(target.URL), `"`)
		if target.Entry != nil && target.Entry.Record != nil {
			write(out, ` data-record="`, target.Entry.ID, `"`)
		}
	}
}

func (p *page) link(entry *site.Entry, label string) template.HTML {
	return collectText(func(out *bytes.Buffer) { p.writeLink(out, entry, label) })
}

func (p *page) writeLink(out *bytes.Buffer, entry *site.Entry, label string) {
	out.WriteString("<a")
	p.attributes(out, " href", "", &site.Target{Use: site.Link, Entry: entry, URL: entry.URL()})
	write(out, ">", view.Escape(label), "</a>")
}
