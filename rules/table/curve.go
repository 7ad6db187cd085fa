package table

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"loremaster/rules/dice"
	"loremaster/rules/view"
	"loremaster/rules/words"
)

// curve is an expression with its odds.
type curve struct {
	name string
	dice.Distribution
}

func (c curve) average() words.Decimal {
	// A float holds about 15 digits, so the hundredths of a longer number are noise.
	const mostWithHundredths = 1e13
	if math.Abs(c.Mean) >= mostWithHundredths {
		return words.Decimal(strconv.FormatFloat(c.Mean, 'f', 0, 64))
	}
	return words.Decimal(strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(c.Mean, 'f', 2, 64), "0"), "."))
}

func (c curve) sentence(total int) *view.Node {
	return view.El("p", view.Say("The chance of {total} or more is {chance}. The average is {average}.",
		total, view.Percent(c.AtLeast(total)), c.average()))
}

// oddsView gives the odds of a roll, and of a second expression if there is one.
func oddsView(curves []curve, total int) *view.Node {
	all := view.Group(curves[0].sentence(total))
	if len(curves) > 1 {
		first, second := curves[0], curves[1]
		higher, same, lower := first.Against(second.Distribution)
		all.Add(view.El("p",
			view.Say("{first} rolls higher than {second} {higher} of the time, the same {same} and lower {lower}.",
				first.name, second.name, view.El("strong", view.Percent(higher)), view.Percent(same), view.Percent(lower)),
			" ", view.Say("The average of {dice} is {average}.", second.name, second.average())))
	}
	return all.Add(oddsFigure(curves, total))
}

// band is the totals that share one bar of the drawing and one row of the table.
type band struct{ from, to int }

// mostSingleTotals is as many as a D66 has.
const mostBands, mostSingleTotals = 32, 36

// bandsOf gives each total a band of its own if they are few. Otherwise it cuts the
// likely totals into equal bands, and the first and the last take in the rest.
func bandsOf(curves []curve, rolled int) (bands []band) {
	lowest, highest := math.MaxInt, math.MinInt
	likely := band{from: rolled, to: rolled}
	for _, c := range curves {
		lowest = min(lowest, c.Totals[0].Total)
		highest = max(highest, c.Totals[len(c.Totals)-1].Total)
		own := c.likely()
		likely = band{from: min(likely.from, own.from), to: max(likely.to, own.to)}
	}
	if len(curves) == 1 && len(curves[0].Totals) <= mostSingleTotals {
		for _, each := range curves[0].Totals {
			bands = append(bands, band{from: each.Total, to: each.Total})
		}
		return bands
	}
	if highest-lowest < mostBands {
		likely = band{from: lowest, to: highest}
	}
	width := (likely.to-likely.from)/mostBands + 1
	for from := likely.from; from <= likely.to; from += width {
		bands = append(bands, band{from: from, to: from + width - 1})
	}
	bands[0].from = min(lowest, rolled)
	bands[len(bands)-1].to = max(highest, rolled)
	return bands
}

// likely is the run of totals that leaves out less than one chance in a thousand at each end.
func (c curve) likely() band {
	const tail = 0.001
	found, sofar := band{from: c.Totals[0].Total}, 0.0
	for _, each := range c.Totals {
		if sofar < tail {
			found.from = each.Total
		}
		if sofar < 1-tail {
			found.to = each.Total
		}
		sofar += each.Chance
	}
	return found
}

func (b band) holds(total int) bool { return total >= b.from && total <= b.to }

// oddsFigure draws the chance of each total, and lists it with the chance of at least that total.
func oddsFigure(curves []curve, rolled int) *view.Node {
	bands := bandsOf(curves, rolled)
	if len(bands) < 2 {
		return nil
	}
	figure := view.El("div.dice-odds", drawCurves(curves, bands, rolled))
	headings := []any{view.Say("Total"), view.Say("Chance"), view.Say("At least")}
	if len(curves) > 1 {
		headings = []any{view.Say("Total"), curves[0].name, view.Say("At least"), curves[1].name, view.Say("At least")}
		figure.Add(view.PageOnly(view.El("p.caption.key",
			view.El("span.curve-1", curves[0].name), " ", view.El("span.curve-2", curves[1].name))))
	}
	rows := make([]*view.Node, len(bands))
	for i, each := range bands {
		rows[i] = view.El("tr", view.El("th", Span(each.from, each.to)).Set("scope", "row"))
		for _, c := range curves {
			atLeast := view.Odds(c.AtLeast(each.from))
			if len(curves) > 1 { // two columns of bars would not fit a phone
				atLeast = view.El("td.number", view.Percent(c.AtLeast(each.from)))
			}
			rows[i].Add(view.El("td.number", view.Percent(c.Between(each.from, each.to))), atLeast)
		}
		if each.holds(rolled) {
			rows[i].Class("rolled")
		}
	}
	return figure.Add(view.TableUnder(headings, rows...))
}

func drawCurves(curves []curve, bands []band, rolled int) *view.Node {
	const width, height, labelRoom, mostLabels = 360.0, 110.0, 18.0, 8
	tallest := 0.0
	for _, c := range curves {
		for _, each := range bands {
			tallest = max(tallest, c.Between(each.from, each.to))
		}
	}
	step := width / float64(len(bands))
	barWidth := 0.84 * step / float64(len(curves))
	var shapes []*view.Node
	for i, each := range bands {
		left := step * float64(i)
		for n, c := range curves {
			tall := height * c.Between(each.from, each.to) / tallest
			bar := view.El(fmt.Sprint("rect.curve-", n+1))
			bar.Set("x", left+0.08*step+barWidth*float64(n), "y", height-tall, "width", barWidth, "height", tall)
			if n == 0 && each.holds(rolled) {
				bar.Class("chosen")
			}
			shapes = append(shapes, bar)
		}
		// The first band may start far from the rest, so the labels start with the second.
		if every := (len(bands)-1)/mostLabels + 1; i%every == min(1, every-1) {
			shapes = append(shapes, view.El("text", each.from).Set("x", left+step/2, "y", height+labelRoom-4))
		}
	}
	return view.PageOnly(view.Worded(func(language *words.Language) *view.Node {
		return view.Drawing(language.Say("The chance of each total, as the table below gives it."), width, height+labelRoom, shapes)
	}))
}
