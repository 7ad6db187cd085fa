package render

import (
	"bytes"
	"html/template"
	"strconv"
	"strings"

	"loremaster/generator/markdown"
	"loremaster/generator/site"
	"loremaster/rules/book"
	"loremaster/rules/table"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

func openRoller(out *bytes.Buffer, query string) {
	write(out, `<figure class="dice-table" data-query="`, view.Escape(query), `">`)
}

// closeRoller ends a dice table with plain links, which the page's script makes roll in place.
func (p *page) closeRoller(out *bytes.Buffer, links ...site.RollLink) {
	for _, link := range links {
		label := p.site.Say("Roll {dice}", link.Dice)
		if link.Dice == "" {
			label = p.site.Say("Draw{#button}")
		}
		if link.Name != "" && len(links) > 1 {
			label += ": " + link.Name
		}
		write(out, `<a class="roll" href="`, p.tableAddress(link.Query), `"`)
		if link.Cells != "" {
			write(out, ` data-cells="`, link.Cells, `"`)
		}
		write(out, ">", view.Escape(label), "</a>")
	}
	out.WriteString("</figure>\n")
}

// tableAddress is the escaped address at which the table tool answers a query.
func (p *page) tableAddress(query string) string {
	return p.root + view.Escape(tool.Address(table.Tool.Name, query))
}

// Rows is a table record's rows, with their exact odds and a roller if it has dice.
func (v *View) Rows() (template.HTML, error) {
	t, ok := v.Record.(*book.Table)
	if !ok {
		return "", nil
	}
	return collect(func(out *bytes.Buffer) error {
		// A replaced table is shown for reference; rolling on its id rolls the replacement.
		if t.Rolls() && v.Replacement == nil {
			query := tool.Query("id", t.LinkID())
			openRoller(out, query)
			defer v.page.closeRoller(out, site.RollLink{Dice: t.Dice, Query: query})
		}
		out.WriteString(`<div class="scroll" tabindex="0"><table>`)
		defer out.WriteString("</tbody></table></div>\n")
		writeHeadings(out, v.Site().Book, t)
		return v.writeRows(out, t)
	})
}

func writeHeadings(out *bytes.Buffer, b *book.Book, t *book.Table) {
	headings := t.Columns
	if len(headings) == 0 {
		headings = []string{b.Say("Result")}
	}
	out.WriteString("<thead><tr>")
	if t.Rolls() {
		write(out, `<th scope="col">`, view.Escape(b.Say(table.Heading(t))), "</th>")
	}
	for column, heading := range headings {
		switch {
		case heading == "":
			out.WriteString("<td></td>")
		case len(headings) > 1 && numeric(t, column):
			write(out, `<th class="number" scope="col">`, view.Escape(heading), "</th>")
		default:
			write(out, `<th scope="col">`, view.Escape(heading), "</th>")
		}
	}
	if t.Rolls() {
		write(out, oddsHeading(b.Say("Odds")))
	}
	for _, odds := range table.OddsBeyond(t) {
		write(out, oddsHeading(view.Plain.Write(odds.Heading().In(b.Language()), "")))
	}
	out.WriteString("</tr></thead><tbody>")
}

func oddsHeading(text string) string {
	return `<th class="odds" scope="col">` + view.Escape(text) + "</th>"
}

func (v *View) writeRows(out *bytes.Buffer, t *book.Table) error {
	var ways []float64
	var of float64
	if t.Rolls() {
		ways, of = table.Ways(t, 0)
	}
	figures := make([]bool, max(len(t.Columns), 1))
	for column := range figures {
		figures[column] = len(figures) > 1 && numeric(t, column)
	}
	beyond := table.OddsBeyond(t)
	for i, anchor := range v.RowAnchors() {
		if v.repeated {
			out.WriteString("<tr>")
		} else {
			write(out, `<tr id="`, anchor, `">`)
		}
		if t.Rolls() {
			label := view.Escape(t.RollLabelIn(v.Site().Language(), &t.Rows[i]))
			write(out, `<th scope="row"><a href="`, v.Href(), "#", anchor, `">`, label, "</a></th>")
		}
		if err := v.writeCells(out, t, i, figures); err != nil {
			return err
		}
		if t.Rolls() {
			out.WriteString(markdown.OddsCell(ways[i] / of))
		}
		for _, odds := range beyond {
			out.WriteString(markdown.OddsCell(odds.Ways[i] / of))
		}
		out.WriteString("</tr>\n")
	}
	return nil
}

// writeCells writes the results of one row. figures says, for each column, whether it holds only figures.
func (v *View) writeCells(out *bytes.Buffer, t *book.Table, row int, figures []bool) error {
	columns := len(figures)
	cells := min(max(len(t.Rows[row].Cells), 1), columns)
	for column := range cells {
		switch {
		case cells < columns:
			write(out, `<td colspan="`, strconv.Itoa(columns), `">`)
		case figures[column]:
			out.WriteString(`<td class="number">`)
		default:
			out.WriteString("<td>")
		}
		if err := v.writeText(out, v.Cell(row, column)); err != nil {
			return err
		}
		if column == cells-1 {
			out.WriteString(string(v.Show(view.Mark(string(t.Rows[row].Origin)))))
		}
		out.WriteString("</td>")
	}
	return nil
}

// numeric reports whether a column holds only figures, going by its first rows.
func numeric(t *book.Table, column int) bool {
	if column == 0 && !t.Rolls() {
		return false // it labels the rows
	}
	for i := range t.Rows[:min(len(t.Rows), 20)] {
		if strings.Trim(t.Rows[i].Cell(column), "0123456789+-–.,") != "" {
			return false
		}
	}
	return true
}
