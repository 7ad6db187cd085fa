package crusade

import (
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/internal/reading"
)

// mostPoints bounds every cost, count and limit in the rules.
const mostPoints = 1_000_000

// Check returns the faults in the records that the Crusade tools read.
func Check(b *book.Book) []book.Fault {
	return slices.Concat(
		reading.Check(b, RequisitionTool, checkRequisitions),
		reading.Check(b, RosterTool, checkRoster, checkHonours),
		reading.Check(b, CampaignTool, func(in *reading.Reader) { in.Numbers(heroRule).Whole("battles", 0, mostPoints) }),
	)
}

func checkRequisitions(in *reading.Reader) {
	var ids []string
	for _, rule := range book.All[*book.Rule](in.Book) {
		if isRequisition(rule) {
			ids = append(ids, rule.ID)
			numbers := in.NumbersOf(rule)
			numbers.Whole("cost", 0, mostPoints)
			numbers.Optional(-mostPoints, mostPoints, "per_honour", "per_earlier")
			numbers.Optional(0, mostPoints, "honours_per_rp", "most", "planet_discount", "supply", "planet_supply")
		}
	}
	for _, row := range in.Table(planetChart).InOrder("Planet", "Helps with").Rows() {
		row.At(0).Filled("the planet's name")
		// A planet may help with nothing, or in a way that the players apply themselves.
		help := row.At(1)
		if slug(help.Text) != "" && !slices.ContainsFunc(ids, func(id string) bool { return helpsWith(row.Row, id) }) {
			help.Word(ids...)
			help.Warn("this names no requisition, so the tools give nothing for holding the planet")
		}
	}
}

// helpsWith reports whether a planet's row names a requisition.
func helpsWith(planet *book.Row, requisition string) bool {
	return slices.Contains(planet.Links, requisition) || strings.Contains(slug(planet.Cell(1)), requisition)
}

func checkRoster(in *reading.Reader) {
	in.Numbers(orderRule).Wholes(0, mostPoints, "supply", "rp")
	in.Numbers(rpRule).Whole("per_round", 0, mostPoints)
	in.Numbers(heroRule).Whole("battles", 0, mostPoints)
	in.Numbers(relicRule).Whole("value", 0, mostPoints)
	in.Numbers(advanceRule).Whole("rerolls", 0, mostPoints)
	in.Numbers(honourRule).Wholes(0, mostPoints, "points", "titanic_points")
	readRanks(in, rankChart, highRankChart)
	if teams := book.Peek[*book.Table](in.Book, teamChart); teams != nil {
		for _, row := range in.TableOf(teams).Rows() {
			row.At(0).Filled("the team's name")
		}
	}
}

// readRanks reads charts of ranks, each of which goes on from the one before.
func readRanks(in *reading.Reader, charts ...string) (ranks []rank) {
	for _, id := range charts {
		var bands reading.Bands
		chart := in.Table(id)
		if chart.Fit() && chart.Record.Rows[0].Roll == "" {
			chart = chart.InOrder("XP", "Rank")
		}
		for _, row := range chart.Rows() {
			read := rank{from: bands.Next(row.Label()), name: row.At(1).Filled("the rank's name")}
			if row.Index == 0 && len(ranks) > 0 && read.from <= ranks[len(ranks)-1].from {
				last := ranks[len(ranks)-1]
				fault := row.Label().Fault("%s starts at %d XP, but must come after %s, at %d", read.name, read.from, last.name, last.from)
				fault.Cause, fault.CauseKey = in.Book.Lookup("table", charts[0]), "rows"
				in.Add(fault)
			}
			ranks = append(ranks, read)
		}
	}
	return ranks
}

func checkHonours(in *reading.Reader) {
	checkTitles(in.Table(scarTable))
	effects, weapons := in.Numbers(weaponRule), in.Table(weaponTable)
	if titles := checkTitles(weapons); titles > 0 && effects.Whole("effects", 1, mostPoints) > titles {
		in.Add(book.Fault{
			Record: weapons.Record, Key: "rows", Cause: effects.Record, CauseKey: "numbers.effects",
			Message: "a weapon modification takes more effects than the table " + weapons.Record.Name + " has",
		})
	}
	for _, row := range in.Table(traitChart).InOrder("Table", "Keywords").Rows() {
		row.At(1).Filled("the keywords that open this table to a unit")
		if len(row.Links) == 0 || in.Book.Lookup("table", row.Links[0]) == nil {
			row.At(0).Needs("a link to a table of Battle Traits, such as [[crusade-traits-character]]")
			continue
		}
		checkTitles(in.Table(row.Links[0]))
	}
}

// checkTitles reads a table of honours or scars, and counts the different ones on it.
func checkTitles(t reading.Table) int {
	titles := map[string]bool{}
	for _, row := range t.Rolled().Rows() {
		switch title := titleOf(row.Cell(0)); {
		case row.Again:
		case title == "":
			row.At(0).Needs(`a result that starts with its name, as in "Brutal: +1 Strength"`)
		default:
			titles[title] = true
		}
	}
	return len(titles)
}
