package battletech

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"loremaster/rules/book"
	"loremaster/rules/movement"
	"loremaster/rules/names"
	"loremaster/rules/view"
)

// ChartLine is one 'Mech on the movement chart. scripts/chart.ts reads its JSON.
type ChartLine struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Also holds its other names, for the filter.
	Also     string `json:"also,omitempty"`
	Tons     int    `json:"tons"`
	Class    string `json:"class"`
	Standard string `json:"standard"`
	Speed    int    `json:"speed"`
	Profile  string `json:"profile"`
	// Bands holds the MP in each mode, for the drawing.
	Bands   []int    `json:"bands"`
	Boosted string   `json:"boosted,omitempty"`
	Jump    int      `json:"jump"`
	Legs    int      `json:"legs"`
	Engine  int      `json:"engine"`
	Freed   *float64 `json:"freed"`
	// BV is its Battle Value as published, or nil if the site cannot give it.
	BV *int `json:"bv"`

	unit *book.Unit
}

// Segment is one mode's stretch of a line's drawing.
type Segment struct {
	Mode        string
	From, Width int
}

// Segments lays the line's bands end to end.
func (l *ChartLine) Segments() (segments []Segment) {
	from := 0
	for mode, width := range l.Bands {
		segments = append(segments, Segment{Mode: movement.Mode(mode).Key(), From: from, Width: width})
		from += width
	}
	return segments
}

// movementRules returns the site's movement rules, or nil if it has none.
func movementRules(b *book.Book) (*movement.Rules, error) {
	if !movement.Tool.Offered(b) {
		return nil, nil
	}
	load := book.Index(b, "movement rules", func() func() (*movement.Rules, error) {
		return sync.OnceValues(func() (*movement.Rules, error) { return movement.Load(b) })
	})
	return load()
}

// ChartLines converts every 'Mech that the rules cover, in order of chassis and model.
func ChartLines(b *book.Book) ([]*ChartLine, error) {
	rules, err := movementRules(b)
	if rules == nil || err != nil {
		return nil, err
	}
	values := censusOf(b).values
	return book.Index(b, "movement chart", func() (lines []*ChartLine) {
		order := map[*book.Unit]string{}
		for _, unit := range book.All[*book.Unit](b) {
			// The page of a unit that the rules refuse says why.
			if conversion, refusal := rules.Convert(unit); refusal == nil {
				line := chartLine(conversion)
				line.BV = values[unit]
				lines = append(lines, line)
				order[unit] = chartOrder(unit)
			}
		}
		slices.SortStableFunc(lines, func(a, b *ChartLine) int { return cmp.Compare(order[a.unit], order[b.unit]) })
		return lines
	}), nil
}

// chartOrder puts a chassis's primary configuration before its others.
func chartOrder(unit *book.Unit) string {
	return strings.Join(names.Words(unit.Chassis), " ") + "\x00" + strings.TrimPrefix(names.Fold(unit.Model), "prime")
}

func chartLine(c *movement.Conversion) *ChartLine {
	unit := c.Unit
	line := &ChartLine{
		ID:       unit.OwnID(),
		Name:     unit.Name,
		Also:     strings.TrimSpace(unit.InnerSphereName + " " + strings.Join(unit.Nicknames, " ")),
		Tons:     c.Tons,
		Class:    c.Class.Class,
		Standard: c.Published(),
		Speed:    c.Speed,
		Profile:  c.Profile.String(),
		Jump:     c.Jump,
		Legs:     c.Legs,
		Engine:   c.Rating,
		unit:     unit,
	}
	from := 0
	for _, limit := range c.Profile {
		if limit > from {
			line.Bands = append(line.Bands, limit-from)
			from = limit
		}
	}
	if len(c.Gear) > 0 {
		line.Boosted = c.Boosted.String()
	}
	if c.Freed != nil {
		line.Freed = new(c.Freed.Total())
	}
	return line
}

// ChartCSV writes the chart for a spreadsheet. A profile is spread over four
// columns, since a spreadsheet takes text such as 4/6/4 for a date.
func ChartCSV(lines []*ChartLine) []byte {
	rows := [][]string{strings.Split("Name,Inner Sphere name,Tons,Class,Standard walk,Standard jump,Standard engine,Top speed,"+
		"Walk,Run,Sprint,Overdrive,Gear,Top speed with gear,Jump,Long Legs,Engine,Tons freed,Battle Value", ",")}
	for _, l := range lines {
		freed, boosted := "", strings.Split(strings.TrimRight(l.Boosted, "/-"), "/")
		if l.Freed != nil {
			freed = fmt.Sprint(*l.Freed)
		}
		value := ""
		if l.BV != nil {
			value = strconv.Itoa(*l.BV)
		}
		rows = append(rows, slices.Concat(
			[]string{l.Name, l.unit.InnerSphereName, strconv.Itoa(l.Tons), l.Class},
			figures(l.unit.Walk, l.unit.Jump, cmp.Or(l.unit.Engine, l.Tons*l.unit.Walk), l.Speed),
			strings.Split(strings.ReplaceAll(l.Profile, "-", ""), "/"),
			[]string{strings.Join(l.unit.Gear, " "), boosted[len(boosted)-1]},
			figures(l.Jump, l.Legs, l.Engine), []string{freed, value}))
	}
	// Without the mark, Excel reads the file in the machine's own encoding.
	return []byte("\ufeff" + view.CSV(rows))
}

func figures(numbers ...int) []string {
	texts := make([]string, len(numbers))
	for i, number := range numbers {
		texts[i] = strconv.Itoa(number)
	}
	return texts
}
