package solo

import (
	"fmt"
	"slices"
	"strconv"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// ScanTool makes one scan from a full deck, or reads one made with real cards.
var ScanTool = &tool.Tool{
	Name:    "scan",
	Title:   "Scan a blip",
	Summary: "Draws a solo game's scan, or reads your own cards, with the exact odds.",
	Verb:    "Draw",
	Needs:   []string{scanRule},
	Reads:   []book.Kind{"rule", "fact", "ruling"},
	Params: func(b *book.Book) []tool.Param {
		own := []tool.Param{
			{Name: "distance", Label: "Distance in hexes", Type: tool.Number, Max: maxDistance, Help: "From your unit to the blip."},
			cardsParam,
			levelParam(b, "contact", "solo-contact-level", contactRule, "an enemy"),
			{
				Name: "preview", Label: "Only show the odds", Type: tool.Flag,
				Help: "Draws nothing. Without a distance, lists the odds at each.",
			},
			tool.Rolled,
			tool.Seed,
		}
		return append(own, tool.Options(b, returnContact)...)
	},
	Run: runScan,
}

// levelParam offers a level's every value, with the chance that the roll reaches it. The default is the middle one.
func levelParam(b *book.Book, name, levelRule, rollRule, success string) tool.Param {
	param := tool.Param{
		Name: name, Label: names.Label(name) + " level", Type: tool.Choice,
		Help: "The total to reach for " + success + ".",
	}
	level, roll := book.Peek[*book.Rule](b, levelRule), book.Peek[*book.Rule](b, rollRule)
	if level == nil || roll == nil {
		return param
	}
	d := sixSided(int(roll.Numbers["dice"]))
	least := max(int(level.Numbers["least"]), 1)
	most := d.Max()
	if limit, ok := level.Numbers["most"]; ok {
		most = min(int(limit), dice.MaxSides)
	}
	for value := least; value <= most; value++ {
		param.Choices = append(param.Choices, view.Choice{Value: strconv.Itoa(value), Label: levelWords(value, success, d)})
	}
	param.Default = strconv.Itoa((least + most + 1) / 2)
	return param
}

func levelWords(level int, success string, rolled dice.Dice) string {
	return fmt.Sprintf("%d (%s %s of the time)", level, success, dice.Percent(rolled.Odds().AtLeast(level)))
}

// ScanResult is the scan tool's result.
type ScanResult struct {
	// Outcome is that of the player's own scan, and Return that of the blip's, if it made one.
	Outcome string  `json:"outcome"`
	Return  *string `json:"return"`
	Contact *int    `json:"contact"`
	// Blip is null while the typed cards leave the return scan unfinished.
	Blip  *string  `json:"blip"`
	Cards []string `json:"cards"`
	Odds  Odds     `json:"odds"`
}

// orNull makes a zero value null in JSON.
func orNull[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

func runScan(r *tool.Run) error {
	s := newScanner(r, r.Int("contact"))
	if r.Flag("preview") {
		r.Note(scanRule, "Odds from a full deck, at contact level %d", s.contactLevel)
		if r.Has("distance") {
			previewOneDistance(r, s)
		} else {
			previewEveryDistance(r, s)
		}
		return nil
	}
	if err := r.Require("distance"); err != nil {
		return err
	}
	typed, _ := parseCards(r.Text(cardsParam.Name))
	x := s.play(newDeck(), r.Int("distance"), typed, "scan")
	x.tell(r.Note)
	result := ScanResult{
		Outcome: x.scan.outcome,
		Return:  orNull(x.returnScan.outcome),
		Contact: orNull(x.contact),
		Blip:    orNull(x.blip),
		Odds:    s.odds(newDeck(), x.distance),
	}
	for _, c := range x.cards() {
		result.Cards = append(result.Cards, cardMarks[c])
	}
	r.Result = result
	r.Show(func() *view.Node {
		return view.Group(
			view.Headline(view.El("strong", names.Label(x.scan.outcome)), ": ", x.sequel()),
			x.hand(),
			tool.Breakdown(r.Book, r.Steps()),
			result.Odds.view(),
		)
	})
	return nil
}

func previewOneDistance(r *tool.Run, s *scanner) {
	odds := s.odds(newDeck(), r.Int("distance"))
	r.Result = map[string]Odds{"odds": odds}
	r.Show(func() *view.Node {
		return view.Group(view.Headline(view.El("strong", dice.Percent(odds.Resolved)), " to resolve the blip"), odds.view())
	})
}

func previewEveryDistance(r *tool.Run, s *scanner) {
	// The odds change only between the lowest card's range and one past the highest's.
	nearest := s.values[0]
	furthest := min(slices.Max(s.values[:joker])+1, maxDistance)
	var all []Odds
	for distance := nearest; distance <= furthest; distance++ {
		all = append(all, s.odds(newDeck(), distance))
	}
	r.Result = map[string][]Odds{"distances": all}
	r.Show(func() *view.Node {
		var rows []*view.Node
		for _, odds := range all {
			label := strconv.Itoa(odds.Distance)
			switch odds.Distance {
			case furthest:
				label += " or more"
			case nearest:
				label += " or less"
			}
			rows = append(rows, view.Row(label, view.Odds(odds.Resolved), view.Odds(odds.Found)))
		}
		return view.Group(view.El("p", "From a full deck:"), view.Table([]string{"Hexes", "You resolve it", "It finds you"}, rows...))
	})
}
