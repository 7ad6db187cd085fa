package battletech

import (
	"encoding/json"
	"fmt"
	"slices"

	"loremaster/generator/games"
	"loremaster/rules/book"
	"loremaster/rules/movement"
)

// ChartFolder holds the movement chart's data, and its pages after the first.
const ChartFolder = "loremaster/chart/"

// ChartRows is the most 'Mechs on one page of the chart.
const ChartRows = 250

// ChartAddress is where a page of the chart is, counting from 1.
func ChartAddress(page int) string { return fmt.Sprintf("%s%d/", ChartFolder, page) }

// chartPages gives a chart too long for one page a page for each stretch of
// it, so that every 'Mech can be read without a script.
func chartPages(b *book.Book) (pages []games.Page) {
	units := len(b.Records("unit"))
	if units <= ChartRows || !movement.Tool.Offered(b) {
		return nil
	}
	for page := 1; (page-1)*ChartRows < units; page++ {
		pages = append(pages, games.Page{
			Address:     ChartAddress(page),
			Title:       fmt.Sprintf("Revised movement chart, page %d", page),
			Description: "The 'Mechs of this site under the realistic movement rules.",
			Template:    "chart.html",
		})
	}
	return pages
}

// chartFiles publishes the whole chart: for its page's script, and for a spreadsheet.
func chartFiles(b *book.Book) ([]games.File, error) {
	lines, err := ChartLines(b)
	if len(lines) == 0 {
		return nil, err
	}
	encoded, err := json.Marshal(lines)
	return []games.File{
		{Path: ChartFolder + "movement-chart.json", Content: append(encoded, '\n')},
		{Path: ChartFolder + "movement-chart.csv", Content: ChartCSV(lines)},
	}, err
}

// Chart is the stretch of the movement chart that one page shows.
type Chart struct {
	Lines          []*ChartLine
	Total, PerPage int
	// Scale is the highest speed of any line.
	Scale int
	// Classes, Tonnages and Speeds are the filters' choices.
	Classes          []string
	Tonnages, Speeds []int
	Pages            []ChartPage
}

// ChartPage is a link to one stretch of a long chart.
type ChartPage struct {
	Href, From string
	Current    bool
}

// Chart returns this page's stretch of the movement chart, or nil if the site has none.
func (h Helpers) Chart() (*Chart, error) {
	all, err := ChartLines(h.Book)
	if len(all) == 0 {
		return nil, err
	}
	chart := &Chart{Total: len(all), PerPage: ChartRows, Lines: all[:min(len(all), ChartRows)]}
	chart.listChoices(all)
	if len(all) <= ChartRows {
		return chart, nil
	}
	current := 0
	for lines := range slices.Chunk(all, ChartRows) {
		address := ChartAddress(len(chart.Pages) + 1)
		if address == h.Address {
			chart.Lines, current = lines, len(chart.Pages)
		}
		chart.Pages = append(chart.Pages, ChartPage{Href: h.Root + address, From: lines[0].unit.Chassis})
	}
	chart.Pages[current].Current = true
	return chart, nil
}

func (c *Chart) listChoices(all []*ChartLine) {
	lighter := func(a, b *ChartLine) int { return a.Tons - b.Tons }
	for _, line := range slices.SortedStableFunc(slices.Values(all), lighter) {
		c.Classes = append(c.Classes, line.Class)
		c.Tonnages = append(c.Tonnages, line.Tons)
		c.Speeds = append(c.Speeds, line.Speed)
	}
	slices.Sort(c.Speeds)
	c.Classes = slices.Compact(c.Classes)
	c.Tonnages = slices.Compact(c.Tonnages)
	c.Speeds = slices.Compact(c.Speeds)
	c.Scale = slices.Max(c.Speeds)
}
