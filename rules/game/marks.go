package game

import (
	"fmt"
	"slices"
	"strings"

	"loremaster/rules/eventlog"
	"loremaster/rules/tool"
)

var (
	markAction = action{
		Name: "mark", Label: "Mark", Code: 'K', Decide: (*fight).decideMark, Apply: (*fight).applyMark,
		Fields: []tool.Param{
			unitField,
			{Name: "as", Label: "As", Type: tool.Choice, Choices: tool.Choices(statuses...), Required: true},
		},
	}
	retreatAction = action{
		Name: "retreat", Label: "Give up the field", Code: 'Q', Decide: (*fight).decideRetreat, Apply: (*fight).applyRetreat,
		Fields: []tool.Param{{Name: "side", Label: "Side", Type: tool.Number, Min: 1, Max: 2, Required: true}},
	}
)

// whyNotMark says why a unit cannot be given a status, or is "".
func (f *fight) whyNotMark(u *Unit, status string) string {
	switch {
	case u.onSheet() == destroyed || u.onSheet() == crippled && status == fighting:
		return "its record sheet shows it " + u.onSheet() + ", so correct that first"
	case status == crippled && u.isPoint():
		return "only a 'Mech can be crippled"
	case status == away && f.kind.Pins(f.role(u.side)):
		return "in this scenario the " + f.role(u.side) + " may not leave the map and return"
	case status == away && u.Status == crippled:
		return "a crippled 'Mech cannot flank"
	}
	return ""
}

type unitMarked struct {
	Unit, Status string
}

func (f *fight) decideMark(in eventlog.Input) ([]any, error) {
	u, status := f.chosen(in, unitField.Name), in.Text("as")
	if status == u.Status {
		return nil, fmt.Errorf("%s is marked so already", u)
	}
	if why := f.whyNotMark(u, status); why != "" {
		return nil, tool.Invalid(eventlog.Field("as"), "%s", why)
	}
	return eventlog.Values(unitMarked{Unit: u.ID, Status: status}), nil
}

func (f *fight) applyMark(e eventlog.Event) {
	marked := eventlog.Read[unitMarked](e)
	e.Expect(slices.Contains(statuses, marked.Status), "it is a mark of an unknown kind")
	f.mark(f.named(e, marked.Unit), marked.Status, e)
}

func (f *fight) mark(u *Unit, status string, e eventlog.Event) {
	u.mark = status
	f.restate(u, e, nil)
}

// followOrders sends a unit off the map when its sealed orders are filed, and brings it back when they are revealed.
func (f *fight) followOrders(e eventlog.Event) {
	for _, u := range f.everyone() {
		sealed := f.UnderOrders(u.String())
		switch {
		case sealed && !u.ordered && u.Status == fighting:
			f.mark(u, away, e)
		case !sealed && u.ordered && u.Status == away:
			f.mark(u, fighting, e)
		}
		u.ordered = sealed
	}
}

type sideRetreated struct {
	Side int
}

func (f *fight) decideRetreat(in eventlog.Input) ([]any, error) {
	side := in.Int("side") - 1
	if !slices.ContainsFunc(f.units[side], func(u *Unit) bool { return !u.isOut() }) {
		return nil, fmt.Errorf("%s has no unit left", f.g.Sides[side].Player)
	}
	return eventlog.Values(sideRetreated{Side: side + 1}), nil
}

// applyRetreat takes all of a side's units off the map. An attacker that gives up running a gauntlet has not reached
// its home edge, and its cripples stay where they are.
func (f *fight) applyRetreat(e eventlog.Event) {
	side := e.Within(eventlog.Read[sideRetreated](e).Side, 1, 2) - 1
	f.Add("honor-retreat", "%s gives up the field.", f.g.Sides[side].Player)
	stopped := f.kind.Gauntlet() && side == f.attacker
	for _, u := range f.units[side] {
		switch {
		case u.isOut() || stopped && u.Status == crippled:
		case stopped:
			f.mark(u, forcedOff, e)
		default:
			u.emptyHanded = true
			f.mark(u, gone, e)
		}
	}
}

// markLabel words a status for a unit's menu, with a warning if honor forbids it. retreat is its side's level of honor.
func (f *fight) markLabel(u *Unit, status, retreat string) string {
	label := f.words(u, status)
	forGoal := u.side == f.attacker && (f.kind.Gauntlet() || f.kind.IsExtraction())
	forbidden := retreat == "strict" || retreat == "liberal" && u.Status != crippled
	if status == gone && u.Status != gone && forbidden && !forGoal && !u.isPoint() && !f.kind.IsTrial() {
		return strings.Replace(label, "by its home edge", "against its honor", 1)
	}
	return label
}
