package force

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/internal/organisation"
	"loremaster/rules/internal/reading"
	"loremaster/rules/names"
	"loremaster/rules/table"
	"loremaster/rules/tool"
)

// Check returns the faults in the records from which forces are raised and commands drawn.
func Check(b *book.Book) []book.Fault {
	return slices.Concat(
		reading.Check(b, Tool, checkLine, checkWeights, checkSkills, checkAssignment, checkHeadings, checkFormations),
		reading.Check(b, CommandTool, checkCommands),
	)
}

// standing returns the results of a table, bar those that are rolled again.
func standing(t reading.Table, headings ...string) []reading.Cell {
	return slices.DeleteFunc(t.Results(headings...), func(cell reading.Cell) bool { return cell.Row.Again })
}

func checkLine(in *reading.Reader) {
	for _, cell := range standing(in.Table("force-line")) {
		readLine(cell)
	}
}

func readLine(cell reading.Cell) string {
	line := wordOf(cell.Text, Front, Second)
	if line == "" {
		cell.Needs("Front-line or Second-line")
	}
	return line
}

func checkWeights(in *reading.Reader) {
	readWeightClasses(in)
	for _, each := range book.All[*organisation.Record](in.Book) {
		checkOrganisation(in, each)
	}
	if clans := organisation.Clans(in.Book); !slices.Contains(book.All[*organisation.Record](in.Book), clans) {
		checkOrganisation(in, clans)
	}
}

// checkOrganisation reads an organisation, and the tables that it names.
func checkOrganisation(in *reading.Reader, o *organisation.Record) {
	counts := o.Check(in)
	for i, size := range o.Sizes {
		if size.Weights != "" {
			checkStarTypes(in, o, size, counts.Groups[i])
		}
	}
	if len(o.Composition) > 0 && len(o.Composition) != len(Classes) {
		in.Fail(o, "composition", "list four tables: for a light, a medium, a heavy and an assault group")
	}
	for _, id := range o.Composition {
		for _, cell := range standing(in.Table(id)) {
			readComposition(cell, counts.Units)
		}
	}
}

// checkStarTypes reads the weight classes of the groups in one size.
func checkStarTypes(in *reading.Reader, o *organisation.Record, size organisation.Size, groups organisation.Count) {
	types := in.Table(size.Weights)
	var sharers []string // the larger sizes that have a column each on this table
	for _, other := range o.Sizes[1:] {
		if other.Weights == size.Weights {
			sharers = append(sharers, other.Name)
		}
	}
	var cells []reading.Cell
	if size == o.Group() {
		cells = standing(types)
	} else if all := standing(types, sharers...); len(all) > 0 {
		cells = standing(types, size.Name)
	}
	if len(cells) == 0 {
		return
	}
	ways, _ := table.Ways(types.Record, 0)
	givesMechs := false
	for _, cell := range cells {
		if wordOf(cell.Text, nova, "supernova") == "" {
			classes := readStarWeights(cell, groups, o.Group().Name)
			givesMechs = givesMechs || ways[cell.Row.Index] > 0 && !slices.Contains(classes, elemental)
		}
	}
	if !givesMechs {
		in.Fail(types.Record, "rows", "no roll gives a %s a weight class of 'Mechs, so the rolls might never end", size.Name)
	}
}

// readStarWeights reads one class for all of the Stars, or one for each. called is what one of them is.
func readStarWeights(cell reading.Cell, groups organisation.Count, called string) []string {
	stars := groups.Value
	classes, sound := readWeights(cell.Text)
	if sound && len(classes) == 1 {
		return slices.Repeat(classes, stars)
	}
	if !sound || len(classes) != stars {
		fault := cell.Unreadable(`weight classes written like "Light" or "1 Light, 1 Medium", for ` + names.Count(stars, called))
		fault.Cause, fault.CauseKey = groups.Record, groups.Key
		cell.Add(fault)
	}
	return classes
}

// readComposition reads a class for each 'Mech of a Star.
func readComposition(cell reading.Cell, units organisation.Count) []string {
	classes, sound := readWeights(cell.Text)
	if !sound || len(classes) != units.Value || slices.Contains(classes, elemental) {
		fault := cell.Unreadable(`weight classes written like "4 Light, 1 Medium", for ` + names.Count(units.Value, "'Mech"))
		fault.Cause, fault.CauseKey = units.Record, units.Key
		cell.Add(fault)
	}
	return classes
}

// readWeights reads "Light" or "4 Light, 1 Medium" as one class for each, lightest first.
// It is not sound if a count has no class after it, or if a count or a class is misspelt.
func readWeights(text string) (classes []string, sound bool) {
	const most = 100
	count, counted := 1, false
	for _, word := range names.Words(text) {
		number, err := strconv.Atoi(strings.Trim(word, "x"))
		class := wordOf(word, weights...)
		switch {
		case err == nil && counted:
			return nil, false
		case err == nil:
			count, counted = min(max(number, 0), most), true
		case class != "":
			classes = append(classes, slices.Repeat([]string{class}, count)...)
			count, counted = 1, false
		case '0' <= word[0] && word[0] <= '9', names.Misspelt(word, weights) != "":
			return nil, false
		}
	}
	slices.SortFunc(classes, func(a, b string) int { return slices.Index(weights, a) - slices.Index(weights, b) })
	return classes, !counted
}

// weightClass is a class, with the least that a 'Mech in it weighs.
type weightClass struct {
	name string
	tons int
}

// ClassOf is the weight class of this many tons.
func ClassOf(r *tool.Run, tons int) string {
	found := Classes[0]
	for _, class := range reading.Need(r, "weight classes", readWeightClasses) {
		if tons >= class.tons {
			found = class.name
		}
	}
	return found
}

// readWeightClasses reads the movement table's first two columns. Package movement checks how the tonnages are written.
func readWeightClasses(in *reading.Reader) (classes []weightClass) {
	chart := in.Table("movement-table").InOrder("Class", "Tons")
	for _, row := range chart.Rows() {
		name := wordOf(row.Cell(0), Classes...)
		from, _, _ := strings.Cut(strings.ReplaceAll(row.Cell(1), "–", "-"), "-")
		tons, err := strconv.Atoi(strings.TrimSpace(from))
		switch {
		case name == "":
			row.At(0).Word(Classes...)
		case row.Cell(1) != "":
			classes = append(classes, weightClass{name: name, tons: tons})
			if err != nil {
				row.At(1).Needs("the lightest and the heaviest tonnage, written like 60-75")
			}
		}
	}
	for _, name := range Classes {
		if chart.Fit() && !slices.ContainsFunc(classes, func(class weightClass) bool { return class.name == name }) {
			in.Fail(chart.Record, "rows", "forces take their weight classes from this table, and no row gives the tons for %s", name)
		}
	}
	return classes
}

// levelOf is the experience level that a row names: one of Levels, or a club's own.
func levelOf(text string) string {
	return cmp.Or(wordOf(text, Levels...), strings.Join(names.Words(text), "-"))
}

func readSkill(cell reading.Cell) int { return cell.Whole(0, worstSkill) }

func checkSkills(in *reading.Reader) {
	const largestBonus = 100
	rule := in.Numbers(skillRule)
	rule.Wholes(0, worstSkill, "piloting", "gunnery")
	rule.Whole("clan_bonus", -largestBonus, largestBonus)
	in.Numbers("bidding").Wholes(-largestBonus, largestBonus, "some", "half")
	levels := slices.Clone(Levels)
	for _, cell := range standing(in.Table("experience-level")) {
		level := levelOf(cell.Text)
		switch {
		case slices.Contains(levels, level):
			// Its table is read below.
		case in.Book.Lookup("table", "skills-"+level) != nil:
			levels = append(levels, level)
		default:
			cell.Word(Levels...)
			cell.Needs("Green, Regular, Veteran, Elite or a level with a table skills-<level>")
		}
	}
	for _, level := range levels {
		for _, cell := range in.Table("skills-"+level).Results("Piloting", "Gunnery") {
			readSkill(cell)
		}
	}
}

// checkAssignment reads each table that some formation rolls its 'Mechs on.
func checkAssignment(in *reading.Reader) {
	if split := in.Table("split-cell").Rolled(); split.Fit() && len(split.Record.Rows) > 2 {
		in.Fail(split.Record, "rows", "a tool needs two rows here: one for the first 'Mech of a shared cell, then one for the second")
	}
	type column struct {
		table *book.Table
		index int
	}
	read := map[column]bool{}
	for _, formation := range book.All[*book.Formation](in.Book) {
		for _, slot := range assignmentSlots {
			own := &book.Formation{Meta: book.Meta{ID: formation.ID}, Tables: formation.Tables}
			t := tableOf(in.Book, own, slot.line, slot.class)
			if t == nil {
				continue
			}
			if used := (column{table: t, index: classColumn(t, slot.class)}); !read[used] {
				read[used] = true
				checkDesigns(in, in.TableOf(t), slot.class)
			}
		}
	}
}

// checkHeadings warns of a heading that is nearly a weight class, since a force would pass over its column.
func checkHeadings(in *reading.Reader) {
	for _, t := range book.All[*book.Table](in.Book) {
		if !strings.HasPrefix(t.ID, "rat-") {
			continue
		}
		for _, word := range names.Words(strings.Join(t.Columns, " ")) {
			if class := names.Misspelt(word, Classes); class != "" && columnHeaded(t, class) < 0 {
				message := tool.Quote(word) + " is not a weight class, so no force draws on that column"
				in.Add(book.Fault{Record: t, Key: "columns", Message: message, Suggestion: class, Warning: true})
			}
		}
	}
}

type assignmentSlot struct{ line, class string }

// assignmentSlots lists the tables that a formation needs.
var assignmentSlots = func() (slots []assignmentSlot) {
	for _, line := range []string{Front, Second} {
		for _, class := range Classes {
			slots = append(slots, assignmentSlot{line: line, class: class})
		}
	}
	return slots
}()

func checkDesigns(in *reading.Reader, t reading.Table, class string) {
	ends := t.Ends()
	named := false
	var unknown []reading.Cell
	for _, row := range ends {
		cell := designCell(row, class)
		// A row of several columns cannot be marked as missing in just one.
		if row.Origin == book.Missing || cell.Text == "" && len(row.Cells) > 1 {
			continue
		}
		named = true
		if slices.ContainsFunc(strings.Split(cell.Text, "/"), func(name string) bool { return strings.TrimSpace(name) == "" }) {
			cell.Needs(`a 'Mech, two with a slash between them, or origin = "missing"`)
		} else if !namesUnits(in.Book, cell, class) {
			unknown = append(unknown, cell)
		}
	}
	if len(ends) > 0 && !named {
		in.Fail(t.Record, "rows", "every row of this table is missing, so it can give no 'Mech")
	}
	// A club may list designs that it has no records for, so a table gets one warning for them all.
	if len(unknown) > 0 {
		others := ""
		if len(unknown) > 1 {
			others = "; so too with " + names.Count(len(unknown)-1, "later row")
		}
		unknown[0].Warn("no unit is called %s, so a force lists it by name alone, with no tons%s", tool.Quote(unknown[0].Text), others)
	}
}

// designCell is the cell of a row that a place of this class reads.
func designCell(row reading.Row, class string) reading.Cell {
	return row.At(classColumn(row.At(0).Table(), class))
}

// namesUnits reports whether the site has each design in a cell.
func namesUnits(b *book.Book, cell reading.Cell, class string) bool {
	// Links need no search by name, which is slow to start. A row's links are those of all its cells.
	if row := cell.Row; len(row.Links) > 0 && len(row.Cells) <= 1 {
		return !slices.ContainsFunc(row.Links, func(id string) bool { return b.Lookup("unit", id) == nil })
	}
	return !slices.ContainsFunc(designsOn(b, cell.Table(), class)[cell.Row.Index], func(d design) bool { return d.record == nil })
}

// checkFormations warns of each topmost formation that no force can be raised from. Those under it share its lack.
func checkFormations(in *reading.Reader) {
	for _, formation := range book.Subordinates(in.Book, "") {
		if own := organisation.Of(in.Book, formation.ID); own != organisation.Clans(in.Book) && !own.Honor {
			continue // its 'Mechs can be drawn from the site's designs
		}
		var lacking []string
		for _, slot := range assignmentSlots {
			if tableOf(in.Book, formation, slot.line, slot.class) == nil {
				lacking = append(lacking, "rat-"+formation.ID+"-"+slot.line+"-"+slot.class)
			}
		}
		if len(lacking) == 0 {
			continue
		}
		lack := "lacks an assignment table, so a force that needs it cannot be raised; add " + strings.Join(lacking, ", ")
		if len(lacking) == len(assignmentSlots) {
			lack = "has no assignment tables, so no force can be raised from it; give it a parent, or add tables such as " + lacking[0]
		}
		message := formation.Name + " " + lack + ", or list another Clan's in its tables"
		in.Add(book.Fault{Record: formation, Key: "id", Message: message, Warning: true})
	}
}

func checkCommands(in *reading.Reader) {
	const highest = 1000
	for _, formation := range book.All[*book.Formation](in.Book) {
		if list := book.Peek[*book.Table](in.Book, "commands-"+formation.ID); list != nil {
			for _, cell := range in.TableOf(list).Results() {
				if cell.Row.Origin != book.Missing {
					cell.Filled("a command")
				}
			}
		}
	}
	if stray := book.Peek[*book.Table](in.Book, "commands-stray"); stray != nil {
		for _, row := range in.TableOf(stray).InOrder("Number", "Command").Rows() {
			row.At(0).Whole(1, highest)
			row.At(1).Filled("a command")
		}
	}
}
