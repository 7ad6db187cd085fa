package attack

import (
	"errors"
	"slices"
	"strconv"

	"loremaster/rules/battle"
	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/eventlog"
	"loremaster/rules/force"
	"loremaster/rules/internal/design"
	"loremaster/rules/internal/livesheet"
	"loremaster/rules/internal/mech"
	"loremaster/rules/internal/printlist"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// SheetTool keeps one unit's record sheet through a battle.
var SheetTool = &tool.Tool{
	Name:     "record-sheet",
	Title:    "Record sheet",
	Summary:  "Keeps a 'Mech's damage, heat and ammunition, and works out its shots and the rolls that are due.",
	More:     "the battle, for the formations' rules",
	Needs:    []string{recordsheet.DamageRule, toHitRule, "movement-table", "fact-force"},
	Reads:    []book.Kind{"unit", "equipment", "rule", "table", "formation", "fact", "subject"},
	Excerpt:  sheetExcerpt,
	Saved:    true,
	GivesWay: true,
	Params:   sheetParams,
	Run:      runSheet,
}

// setUp lists what the form asks for whatever the unit.
var setUp = []string{"mech", "file", "gunnery", "piloting", "force", "enemy", labelParam.Name}

var labelParam = tool.Param{
	Name: printlist.LabelParam, Label: "Which unit", Type: tool.Text, Unset: "Star 1, 2",
	Help: "Tells its sheet from those of other units of the same design.",
}

// labelled is a sheet's title, with the label that it has been given.
func labelled(r *tool.Run, title string) string {
	if label := r.Text(labelParam.Name); label != "" {
		return title + " · " + label
	}
	return title
}

func sheetParams(b *book.Book) []tool.Param {
	unit := mech.Named
	unit.Label = "'Mech or battle armor"
	unit.Help = "A 'Mech, or a suit of battle armor for a Point of it, by name or id."
	unit.Unset = "Mad Cat Prime, Elemental…"
	unit.Parse = parseUnit
	unit.Suggest = unitNames
	unit.Owns = []string{mech.Carried.Name, "troopers", "weapon", "unit.type", "move", "fire", "at", tool.Seed.Name}
	params := slices.Concat([]tool.Param{unit, mech.Dropped, mech.Carried}, battle.SheetParams(b), []tool.Param{labelParam})
	for i := range params {
		param := &params[i]
		param.Rare = !slices.Contains(setUp, param.Name)
		switch param.Name {
		case "attack":
			withhold(param, append([]string{"weapon", "from-rear", "minimum-range"}, notFired...))
		case effect.Off:
			// A game's list may name rules that bear on no sheet, which the page's excerpt lacks.
			param.Of = ""
			param.Type = tool.Text
			param.Many = false
		case "unit.state":
			withhold(param, []string{recordsheet.Prone})
		}
	}
	params = slices.DeleteFunc(params, func(param tool.Param) bool { return param.Name == "turn" })
	return slices.Concat(params, pointParams(b), livesheet.Params(), sheetActions.Params(), []tool.Param{eventlog.Shown})
}

// parseUnit takes a 'Mech or, failing that, a suit.
func parseUnit(b *book.Book, text string) (string, error) {
	id, err := mech.Parse(b, text)
	if err == nil {
		return id, nil
	}
	if suit, _ := tool.Find(b, "equipment", text, isSuit); suit != nil {
		return suit.Head().LinkID(), nil
	}
	return "", err
}

func unitNames(b *book.Book) []string {
	all := mech.Names(b)
	for _, suit := range b.Records("equipment") {
		if isSuit(suit) {
			all = append(all, suit.Head().Name)
		}
	}
	return all
}

// sheetState is a sheet, with its events in words.
type sheetState struct {
	eventlog.History
	sheet *recordsheet.Sheet
}

// sheetEntry is the event of any action on a sheet.
type sheetEntry struct{ Events []recordsheet.Event }

var sheetActions = sheetTracker()

func sheetTracker() (tracker eventlog.Tracker[sheetState]) {
	for _, action := range livesheet.Actions {
		tracker = append(tracker, eventlog.Action[sheetState]{
			Name: action.Name, Label: action.Label, Code: 'M', Fields: action.Fields, Apply: applySheet,
			Decide: func(s *sheetState, in eventlog.Input) ([]any, error) {
				events, _ := s.unit(in.Run).Take(action, in)
				if len(events) == 0 {
					return nil, errors.New("that would change nothing")
				}
				return eventlog.Values(sheetEntry{Events: events}), nil
			},
		})
	}
	return tracker
}

func applySheet(s *sheetState, e eventlog.Event) {
	s.sheet.Replay(e, eventlog.Read[sheetEntry](e).Events, func(rule, text string) {
		s.Group = "Turn " + strconv.Itoa(s.sheet.Turn)
		s.Add(rule, "%s", text)
	})
}

// unit puts the sheet in the battle that the parameters describe.
func (s *sheetState) unit(r *tool.Run) *livesheet.Unit {
	r.Set("turn", strconv.Itoa(s.sheet.Turn)) // which is no parameter here, and so stays out of the link
	facts := battle.Facts(r)
	facts["unit.weight"] = force.ClassOf(r, s.sheet.Design.Tons)
	return &livesheet.Unit{Sheet: s.sheet, Run: r, Side: effect.New(r.Book, facts), Aim: battle.Aimer(r, facts, 0)}
}

func runSheet(r *tool.Run) error {
	if suit := book.Get[*book.Equipment](r.Book, r.Text("mech")); suit != nil {
		return runPointSheet(r, suit)
	}
	for _, name := range livesheet.SheetFacts {
		if r.Has(name) {
			r.Notice("The sheet itself settles %s, so that is left out.", tool.Quote(effect.Label(r.Book, name)))
			r.Set(name, "")
		}
	}
	r.Asks = func(name string) bool { return slices.Contains(setUp, name) }
	whole, err := mech.Asked(r)
	if err != nil {
		return err
	}
	design.ReadProcedure(r.Book)
	fresh := recordsheet.New(whole, recordsheet.Load(r), r.Int("gunnery"), r.Int("piloting"))
	s, events, err := sheetActions.Play(r, func() *sheetState { return &sheetState{sheet: fresh.Clone()} })
	if err != nil {
		return err
	}
	showSheet(r, s, events)
	return nil
}

// foldSetUp tucks the form away, with the fields that asks accepts. A log is one unit's, so it settles which.
func foldSetUp(r *tool.Run, asks func(name string) bool) {
	r.Folded = "Set-up: skills, formation and options"
	r.Underway = true
	r.Asks = func(name string) bool {
		if name == mech.Named.Name || name == mech.Dropped.Name {
			return !r.Has(eventlog.Log)
		}
		return asks(name)
	}
}

func showSheet(r *tool.Run, s *sheetState, events []eventlog.Event) {
	unit := s.unit(r)
	result := unit.Result()
	result.Title = labelled(r, result.Title)
	r.Result = result
	s.AddSteps(r)
	for _, due := range result.Due {
		r.Note(due.Rule, "Roll due. %s", due.Text)
	}
	sums, open := unit.Explain(unit.Picked())
	for _, step := range sums {
		r.Add(step)
	}
	r.Open = open
	unit.Finish()
	foldSetUp(r, func(name string) bool {
		isOnSheet := livesheet.IsAboutAttack(r.Book, name) || slices.Contains(livesheet.SheetFacts, name)
		return slices.Contains(setUp, name) || !isOnSheet && (unit.Asked(name) || r.Has(name))
	})
	r.Show(func() *view.Node {
		limits := view.El("p.caption", view.Link(livesheet.LimitsRule, "What this sheet leaves out"))
		return unit.View(s.Latest(r, events), valueLine(unit.Design, result), limits, s.Recent(r), printButton(unit))
	})
	eventlog.ExportReport(r, func() *view.Node {
		return view.Group(unit.Report(), valueLine(unit.Design, result), tool.Breakdown(r.Book, sums), s.Report(r, 0))
	})
}

// printButton leads to the same sheet on paper, undamaged.
func printButton(unit *livesheet.Unit) *view.Node {
	which := mech.Arg(unit.Design.Unit)
	pairs := []string{which.Name, which.Value}
	for _, name := range []string{"gunnery", "piloting", "force", printlist.RealisticParam} {
		if unit.Run.Has(name) {
			pairs = append(pairs, name, unit.Run.Text(name))
		}
	}
	return view.Controls(view.Href(tool.Address(printlist.Tool, tool.Query(pairs...)), "Print a blank sheet").Class("button"))
}

func valueLine(whole *design.Design, result livesheet.Result) *view.Node {
	if result.BV == nil {
		return view.El("p.caption", whole.WhyNoValue())
	}
	line := view.El("p.caption", view.Link(design.ValueRule, "Battle Value"), " ", *result.BV)
	if *result.AdjustedBV != *result.BV {
		line.Add(", or ", *result.AdjustedBV, " with this warrior")
	}
	return line.Add(".")
}
