package scenario

import (
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/internal/reading"
	"loremaster/rules/names"
	"loremaster/rules/table"
	"loremaster/rules/tool"
)

// mostFigure bounds the counts, distances and points in a scenario's rule.
const mostFigure = 1000

// Check returns the faults in the records from which scenarios are set up and scored.
func Check(b *book.Book) []book.Fault {
	return slices.Concat(
		reading.Check(b, Tool, checkKinds, checkScenarioTable, checkMapsheets),
		reading.Check(b, BidTool, checkBidding),
		reading.Check(b, VictoryTool, checkKinds, checkScoring),
	)
}

func checkBidding(in *reading.Reader) {
	in.Numbers(bidding).Wholes(-mostFigure, mostFigure, "some", "half")
}

func checkScoring(in *reading.Reader) {
	readRanks(in)
	points := in.Numbers(pointsRule)
	points.Wholes(-mostFigure, mostFigure, "exited", "defender_destroyed", "attacker_stopped", "attacker_forced_off")
}

func checkKinds(in *reading.Reader) {
	const longestOdds, mostCandidates, worstSkill = 100, 20, 8
	for _, rule := range kinds(in.Book) {
		numbers := in.NumbersOf(rule)
		numbers.Optional(1, longestOdds, "attacker_ratio", "defender_ratio")
		numbers.Optional(-longestOdds, longestOdds, "defender_experience", "extra_mapsheets")
		numbers.Optional(0, mostFigure, "single_row", "hidden_one_in", "defender_turn")
		switch rule.ID {
		case extraction:
			numbers.Wholes(0, mostFigure, "target_rows", "target_margin")
		case trialOfPosition:
			numbers.Whole("candidates", 1, mostCandidates)
			numbers.Wholes(0, worstSkill, "candidate_piloting", "candidate_gunnery", "opponent_piloting", "opponent_gunnery")
			numbers.Wholes(0, mostFigure, "edge_hexes", "apart_hexes")
		}
	}
}

func checkScenarioTable(in *reading.Reader) {
	var known []string
	for _, rule := range kinds(in.Book) {
		known = append(known, rule.Name)
	}
	for _, cell := range in.Table("scenario-type").Results() {
		if !cell.Row.Again && ruleOf(in.Book, table.Outcome{Row: cell.Row.Row, Text: cell.Text}) == nil {
			cell.Filled("a scenario")
			cell.Word(known...)
			cell.Warn(`no rule with type = "scenario" is called %s, so it gets the common set-up`, tool.Quote(cell.Text))
		}
	}
}

// readRanks returns what each number of kills in a Trial earns, from the fewest up.
func readRanks(in *reading.Reader) (ranks []Candidate) {
	var bands reading.Bands
	for _, row := range in.Table("trial-ranks").InOrder("Kills", "Victory", "Rank").Rows() {
		kills, victory := bands.Next(row.At(0)), row.At(1)
		// A club may name its victories, but an unknown word for no kills would make every candidate a winner.
		victories := []string{"None", "Marginal", "Complete"}
		if kills == 0 && row.Index == 0 {
			victory.OneOf(victories...)
		} else {
			victory.Word(victories...)
		}
		ranks = append(ranks, Candidate{
			Kills:   kills,
			Victory: strings.ToLower(victory.Filled("None, or the kind of victory")),
			Rank:    row.At(2).Filled("a rank, or None"),
		})
	}
	return ranks
}

// terrainTableOf is the id of the table of mapsheets that a row of the terrain table leads to.
func terrainTableOf(row *book.Row) string {
	if len(row.Next) > 0 {
		return row.Next[0]
	}
	return terrainPrefix + strings.Join(names.Words(row.Text), "-")
}

func checkMapsheets(in *reading.Reader) {
	in.Numbers("mapsheet-count").Whole("units_per_sheet", 1, mostFigure)
	checkMapSets(in)
	tables := []reading.Table{in.Table("random-mapsheets")}
	for _, row := range in.Table("terrain-type").Rolled().Rows() {
		id := terrainTableOf(row.Row)
		if next := book.Peek[*book.Table](in.Book, id); next != nil {
			tables = append(tables, in.TableOf(next))
		} else if !row.Again && len(row.Next) == 0 {
			row.At(0).Fail("this terrain has no mapsheets; add the table %s, or name another with next", id)
		}
	}
	for _, t := range book.All[*book.Table](in.Book) {
		if strings.HasPrefix(t.ID, terrainPrefix) && t.Rolls() {
			tables = append(tables, in.TableOf(t))
		}
	}
	read := map[*book.Row]bool{}
	for _, t := range tables {
		for _, row := range t.Ends() {
			if !read[row.Row] {
				read[row.Row] = true
				checkMapsheet(in, row)
			}
		}
	}
}

func checkMapSets(in *reading.Reader) {
	sets := book.Peek[*book.Table](in.Book, "map-sets")
	if sets == nil {
		return
	}
	for _, row := range in.TableOf(sets).InOrder("Code", "Product").Rows() {
		if code := row.At(0); len(tool.Split(code.Text)) != 1 {
			code.Needs("one code, such as MS2")
		}
		row.At(1).Filled("the product's name")
	}
}

// checkMapsheet finds a row that names no sheet, or whose brackets look like codes that the chart of sets lacks.
func checkMapsheet(in *reading.Reader, row reading.Row) {
	if row.Text == "" {
		row.At(0).Needs("a mapsheet's name, as the row's text")
		return
	}
	at := strings.LastIndex(row.Text, " (")
	if at < 0 || sheetOf(row.Text, mapSets(in.Book)).Sets != nil {
		return
	}
	codes := strings.TrimSuffix(row.Text[at+len(" ("):], ")")
	if codes != strings.ToUpper(codes) || codes == strings.ToLower(codes) {
		return
	}
	fault := row.At(0).Fault("(%s) is not a list of codes from map-sets, so every player is taken to own this mapsheet", codes)
	sets := in.Book.Lookup("table", "map-sets")
	fault.Cause, fault.CauseKey = sets, "rows"
	// A club's sheet from a box of its own works as it is. A sheet that has lost its box from the chart does not.
	fault.Warning = sets == nil || sets.Head().House == "" || fault.Record.Head().House != ""
	in.Add(fault)
}
